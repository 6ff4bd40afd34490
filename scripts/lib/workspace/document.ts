import { isAscii, isUtf8 } from "node:buffer";
import { extname } from "node:path";
import type { Edit } from "../../../schemas/records.ts";
import { Skipped } from "../languages/source.ts";
import { applyReplacements, type Derivation, Lines, type Replacement } from "../languages/text.ts";
import { once } from "../system/collections.ts";
import { sha256 } from "../system/hash.ts";
import { anyOf, inSequence } from "../system/words.ts";

export const MAX_SOURCE_BYTES = 2 * 1024 * 1024;
export const TOO_LARGE = new Skipped("larger than 2 MB");
const BINARY = new Skipped("binary");

const BOM = "\ufeff";
const BOM_BYTES = 3;
const HEADER_LENGTH = 1000;
const GENERATED = anyOf(
  "im",
  /^\W*(@generated\b|(this (file|code|module) (is|was|has been) |code )?(auto[- ]?|automatically )generated\b)/,
  /^\W*(this (file|code|module) (is|was|has been) |code )?generated (by|from|with|using)\b/,
  /^\W*\w.*\b(this (file|code|module) (is|was|has been) (auto[- ]?|automatically )?generated)\b/,
  /^\W*(.*\bgenerated\b.*\bdo not (edit|modify)|do not (edit|modify)\b.*\b(generated|file))/,
);
/** A line that goes on with the sentence above it, unless that is a notice or this names a generator. */
const RUNS_ON = inSequence(
  "gm",
  /^(?!.*(?:[Cc]opyright|[Ll]icen[cs]|SPDX|lint|coding|#!|@))/,
  /(\W*[A-Za-z][\w ,'-]*[A-Za-z,])[ \t]*\r?\n[ \t*#/]*/,
  /(?=(?:code |auto[- ]?|automatically )?generated\b(?!.*(?:gen\b|generator|proto|compiler|script|swagger|openapi)))/,
);
/** As in "Auto-generated ids are sorted here". */
const ABOUT_OTHER_THINGS =
  /^\W*(auto[- ]?|automatically )generated (?!by|from|with|using)(\w+ ){1,3}(are|is|get|must)\b(?!.*(edit|overwrit)).*/gim;
const HEADER = /^(\s*((\/\/|#).*|\/\*[\s\S]*?(\*\/|$)|"""[\s\S]*?("""|$)|["']use strict["'];?))*/;
/** Go's mark may follow a licence of any length. Java's is an annotation on the class. */
const MARKED_GENERATED: Record<string, RegExp> = {
  ".go": /^(?:(?!package ).*\r?\n)*?\/\/ Code generated .* DO NOT EDIT\.\r?\n/,
  ".java": /^@([\w.]+\.)?Generated\b/m,
};
const MINIFIED_LINE_LENGTH = 300;

/** One version of a text file. `text` has no BOM, and `bytes()` puts it back. */
export class Document {
  /** UTF-8 stays as bytes until its text is wanted, since most files are only searched or hashed. */
  #contents: string | Buffer;
  readonly hasBom: boolean;
  /** Any other encoding is read as Latin-1, which keeps every byte, and is never edited. */
  readonly isUtf8: boolean;
  /** Lets a parser reuse the parts of the earlier version that are the same. */
  readonly derivation: Derivation | undefined;

  readonly lines = once(() => new Lines(this.text));
  readonly hash = once(() => sha256(this.isUtf8 && !this.hasBom ? this.#contents : this.bytes()));

  constructor(contents: string | Buffer, hasBom = false, isUtf8 = true, derivation?: Derivation) {
    this.#contents = contents;
    this.hasBom = hasBom;
    this.isUtf8 = isUtf8;
    this.derivation = derivation;
  }

  get text(): string {
    if (typeof this.#contents !== "string")
      this.#contents = this.#contents.toString(isAscii(this.#contents) ? "latin1" : "utf8");
    return this.#contents;
  }

  /** The text or its bytes, whichever is at hand. */
  get contents(): string | Buffer {
    return this.#contents;
  }

  get wholeText(): string {
    return this.hasBom ? BOM + this.text : this.text;
  }

  bytes(): Buffer {
    return Buffer.from(this.wholeText, this.isUtf8 ? "utf8" : "latin1");
  }

  equals({ text, hasBom, isUtf8 }: Document): boolean {
    return text === this.text && hasBom === this.hasBom && isUtf8 === this.isUtf8;
  }

  withText(text: string): Document {
    return new Document(text, this.hasBom, this.isUtf8);
  }

  withReplacements(replacements: readonly Replacement[]): Document {
    const derivation = { earlier: this.text, replacements };
    return new Document(applyReplacements(this.text, replacements), this.hasBom, this.isUtf8, derivation);
  }
}

export const editOf = (file: string, document: Document, { start, end, text }: Replacement): Edit => ({
  file,
  old_string: document.text.slice(start, end),
  new_string: text,
  offset: start,
  file_hash: document.hash(),
});

/** The document may keep the bytes, so they must not change. */
export function decode(bytes: Buffer): Document | Skipped {
  if (bytes.includes(0)) return BINARY;
  if (bytes.length > MAX_SOURCE_BYTES) return TOO_LARGE;
  if (!isUtf8(bytes)) return new Document(bytes.toString("latin1"), false, false);
  const hasBom = bytes.toString("utf8", 0, BOM_BYTES) === BOM;
  return new Document(hasBom ? bytes.subarray(BOM_BYTES) : bytes, hasBom);
}

function hasLines(text: string, atLeast: number): boolean {
  let lines = 0;
  for (let at = 0; at < text.length && lines < atLeast; lines += 1)
    at = text.indexOf("\n", at) + 1 || text.length;
  return lines >= atLeast;
}

/** Git counts lines by line feeds and editors by these too, so no line number would suit both. */
export function hasCarriageReturnLines({ text }: Document): boolean {
  const alone = text.includes("\r") ? (text.match(/\r(?!\r*\n)/g)?.length ?? 0) : 0;
  return alone > 0 && !hasLines(text, alone + 2);
}

function saysItIsGenerated(text: string): boolean {
  const header = HEADER.exec(text.slice(0, HEADER_LENGTH))?.[0] ?? "";
  return (
    /generated|do not/i.test(header) &&
    GENERATED.test(header.replace(RUNS_ON, "$1 ").replace(ABOUT_OTHER_THINGS, ""))
  );
}

/** Why a file's text shows that no person maintains it. */
export function whyNotHandWritten(path: string, document: Document, isCode: boolean): string | undefined {
  const { text } = document;
  if (saysItIsGenerated(text)) return "generated";
  if (MARKED_GENERATED[extname(path)]?.test(text)) return "generated";
  const isDense =
    isCode && text.length > HEADER_LENGTH && !hasLines(text, text.length / MINIFIED_LINE_LENGTH);
  return isDense || /\.min\.\w+$/.test(path) ? "minified" : undefined;
}
