import { memoize } from "../system/collections.ts";
import type { Document } from "./document.ts";

/** What every language counts as part of a word. A longer word is told by its runs of these. */
const LETTERS = /[A-Za-z_]+/g;
const IS_LETTER = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(String.fromCharCode(code).search(LETTERS) === 0),
);
const SMALLEST_FILTER = 64;
/** The hash between runs. A run that happens to have it is not recorded, and so is not asked for. */
const NO_RUN = 0;

const extend = (hash: number, code: number): number => Math.imul(hash + code, 0x9e3779b1);

/** A set of hashes, which may also seem to have one that it was never given. */
class HashFilter {
  readonly #shift: number;
  readonly #bytes: Uint8Array;

  constructor(atLeastBits: number) {
    this.#shift = Math.clz32(Math.max(atLeastBits, SMALLEST_FILTER));
    this.#bytes = new Uint8Array(2 ** (32 - this.#shift) / 8);
  }

  add(hash: number): void {
    const bit = hash >>> this.#shift;
    this.#bytes[bit >>> 3] = (this.#bytes[bit >>> 3] as number) | (1 << (bit & 7));
  }

  has(hash: number): boolean {
    const bit = hash >>> this.#shift;
    return ((this.#bytes[bit >>> 3] as number) & (1 << (bit & 7))) !== 0;
  }
}

/** With a bit for each character of the text, few are set. */
const filterOf = memoize(({ text }: Document): HashFilter => {
  const filter = new HashFilter(text.length);
  let hash = NO_RUN;
  for (let at = 0; at < text.length; at += 1) {
    const code = text.charCodeAt(at);
    if (code < IS_LETTER.length && IS_LETTER[code] === 1) hash = extend(hash, code);
    else if (hash !== NO_RUN) {
      filter.add(hash);
      hash = NO_RUN;
    }
  }
  filter.add(hash);
  return filter;
});

const hashOfRun = (run: string): number =>
  [...run].reduce((hash, letter) => extend(hash, letter.charCodeAt(0)), NO_RUN);

/** A Bloom filter: false only for a document that certainly lacks one of these whole words. */
export function wordTest(words: readonly string[]): (document: Document) => boolean {
  const hashes = [...new Set(words.join(" ").match(LETTERS))]
    .map(hashOfRun)
    .filter((hash) => hash !== NO_RUN);
  return (document) => {
    const filter = filterOf(document);
    return hashes.every((hash) => filter.has(hash));
  };
}
