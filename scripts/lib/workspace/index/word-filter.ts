import type { Document } from "../document.ts";

/** What every language counts as part of a word. A longer word is told by its runs of these. */
const LETTERS = /[A-Za-z_]+/g;
const IS_LETTER = Uint8Array.from({ length: 256 }, (_, code) =>
  Number(String.fromCharCode(code).search(LETTERS) === 0),
);
const SMALLEST_FILTER = 64;
/** Building a filter costs about as much as this many searches of the text. A small diff needs fewer. */
const SEARCHES_BEFORE_FILTER = 5;
/** The hash between runs. A run that happens to have it is not recorded, and so is not asked for. */
const NO_RUN = 0;

const extend = (hash: number, code: number): number => Math.imul((hash + code) | 0, 0x9e3779b1);

/** The two bits that a hash sets in its byte. */
const bitsOf = (hash: number): number => (1 << ((hash >>> 4) & 7)) | (1 << ((hash >>> 7) & 7));

/** A Bloom filter: a set of hashes, which may also seem to have one that it was never given. */
class HashFilter {
  readonly #shift: number;
  readonly #bytes: Uint8Array;

  constructor(atLeastBits: number) {
    this.#shift = Math.clz32(Math.max(atLeastBits, SMALLEST_FILTER));
    this.#bytes = new Uint8Array(2 ** (32 - this.#shift) / 8);
  }

  add(hash: number): void {
    const at = (hash >>> this.#shift) >>> 3;
    this.#bytes[at] = (this.#bytes[at] as number) | bitsOf(hash);
  }

  has(hash: number): boolean {
    return ((this.#bytes[(hash >>> this.#shift) >>> 3] as number) & bitsOf(hash)) === bitsOf(hash);
  }
}

/** With a bit for each character of the text, few are set. */
function filterOf(text: string | Buffer): HashFilter {
  const filter = new HashFilter(text.length);
  let hash = NO_RUN;
  // Bytes are read several times faster than a string's characters.
  const bytes = typeof text === "string" ? Buffer.from(text) : text;
  for (let at = 0; at < bytes.length; at += 1) {
    const code = bytes[at] as number;
    if (IS_LETTER[code] === 1) hash = extend(hash, code);
    else if (hash !== NO_RUN) {
      filter.add(hash);
      hash = NO_RUN;
    }
  }
  if (hash !== NO_RUN) filter.add(hash);
  return filter;
}

function hasRun(text: string | Buffer, run: string): boolean {
  const isLetterAt = (at: number): boolean =>
    IS_LETTER[typeof text === "string" ? text.charCodeAt(at) : (text[at] ?? 0)] === 1;
  for (let at = text.indexOf(run); at >= 0; at = text.indexOf(run, at + run.length))
    if (!isLetterAt(at - 1) && !isLetterAt(at + run.length)) return true;
  return false;
}

/** Words to look for, split into their runs of letters. */
export type Wanted = readonly { run: string; hash: number }[];

export const wanted = (words: readonly string[]): Wanted =>
  [...new Set(words.join(" ").match(LETTERS))]
    .map((run) => ({
      run,
      hash: [...run].reduce((hash, letter) => extend(hash, letter.charCodeAt(0)), NO_RUN),
    }))
    .filter(({ hash }) => hash !== NO_RUN);

/** Tells quickly that a text lacks a word. */
export class WordFilter {
  readonly #document: Document;
  #searches = 0;
  #filter: HashFilter | undefined;

  constructor(document: Document) {
    this.#document = document;
  }

  /** False only when the text certainly lacks one of the words. */
  mayHave(words: Wanted): boolean {
    const { contents } = this.#document;
    for (const { run, hash } of words) {
      if (this.#searches++ === SEARCHES_BEFORE_FILTER) this.#filter = filterOf(contents);
      if (!(this.#filter ? this.#filter.has(hash) : hasRun(contents, run))) return false;
    }
    return true;
  }
}
