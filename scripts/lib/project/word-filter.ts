import { memoize } from "../system/collections.ts";
import type { Document } from "./document.ts";

/** What every language counts as part of a word. A longer word is told by its runs of these. */
const LETTERS = /[A-Za-z_]+/g;
const IS_LETTER = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(String.fromCharCode(code).search(LETTERS) === 0),
);
const SMALLEST_FILTER = 64;

const extend = (hash: number, code: number): number => Math.imul(hash + code, 0x9e3779b1);

/** One bit for each character of the text, so that about one in thirty is set. */
const filterOf = memoize(({ text }: Document): Int32Array => {
  const shift = Math.clz32(Math.max(text.length, SMALLEST_FILTER));
  const bits = new Int32Array(2 ** (32 - shift) / 32);
  let hash = 0;
  for (let at = 0; at <= text.length; at += 1) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    if (code < IS_LETTER.length && IS_LETTER[code] === 1) hash = extend(hash, code);
    else if (hash !== 0) {
      const bit = hash >>> shift;
      bits[bit >>> 5] = (bits[bit >>> 5] as number) | (1 << bit);
      hash = 0;
    }
  }
  return bits;
});

const hashOfRun = (run: string): number =>
  [...run].reduce((hash, letter) => extend(hash, letter.charCodeAt(0)), 0);

/** A Bloom filter: false only for a document that certainly lacks one of these whole words. */
export function wordTest(words: readonly string[]): (document: Document) => boolean {
  const hashes = [...new Set(words.join(" ").match(LETTERS))].map(hashOfRun).filter(Boolean);
  return (document) => {
    const bits = filterOf(document);
    const shift = Math.clz32(bits.length * 32 - 1);
    return hashes.every((hash) => ((bits[(hash >>> shift) >>> 5] as number) & (1 << (hash >>> shift))) !== 0);
  };
}
