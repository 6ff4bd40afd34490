import { memoize } from "../system/collections.ts";
import type { ImportSite } from "./imports.ts";
import type { Outline } from "./outline.ts";
import type { Symbols } from "./symbols.ts";
import { contains, type Derivation, type Lines, type Span } from "./text.ts";

/** Deeper trees are skipped, which lets every walk be a plain recursion. */
export const MAX_DEPTH = 700;

export interface Comment extends Span {
  style: "line" | "block" | "doc";
  /** The text without the comment's markers. */
  body: string;
}

/** What other code, and people, rely on. The gate compares it before and after an edit. */
export interface Surface {
  /** Each exported name, with its signature. */
  exports(): Map<string, string>;
  strings(): string[];
  assertions(): string[];
}

/** A parsed file. Each language adds its own syntax tree, for its own rules. */
export interface Source {
  readonly path: string;
  readonly text: string;
  readonly lines: Lines;
  /** In order. */
  readonly comments: readonly Comment[];
  outline(): Outline;
  /** Empty in a language that has only an outline. */
  imports(): ImportSite[];
  /** Empty in a language that has only an outline, where the rules that read this find nothing. */
  symbols(): Symbols;
  /** Equal for two files only when they have the same syntax tree. */
  fingerprint(): string;
  /** A quicker way than comparing fingerprints. */
  hasTreeOf?(other: this): boolean;
  /** What a check stricter than the parser objects to, without positions. */
  errors(): string[];
  readonly surface: Surface;
  /** Whether some text, such as a comment's, would parse as statements here. */
  parsesAsCode(fragment: string): boolean;
  /** The release of the language that this version of a file needs, if an earlier version did not. */
  newerReleaseThan?(earlier: this): string | undefined;
  /** Something correct that reviewers and linters reject, of which this version has more than an earlier one. */
  awkwardnessBeyond?(earlier: this): string | undefined;
  /** For a comment that this language's own tools act on: what it acts on, as text to compare. */
  placeOfDirective?(comment: Comment): string | undefined;
  /** Whether the comments in a span are documentation, or hold the layout of the code around them. */
  needsComments?(span: Span): boolean;
  /** The tests in a file that also has other code. */
  testCode?(): Span[];
  /** Every name that is a parameter or a local variable somewhere in the file. */
  localNames?(): ReadonlySet<string>;
}

const lastComparison = memoize((_: Source): { text?: string; isSame?: boolean } => ({}));

/** Several checks ask this of each edit, so the last answer is kept. */
export function haveSameTree(before: Source, after: Source): boolean {
  const last = lastComparison(before);
  if (last.text !== after.text) {
    last.isSame = before.hasTreeOf?.(after) ?? before.fingerprint() === after.fingerprint();
    last.text = after.text;
  }
  return last.isSame === true;
}

export const isInTestCode = (source: Source, span: Span): boolean =>
  source.testCode?.().some((tests) => contains(tests, span)) === true;

export class Skipped {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

export const NO_GRAMMAR = new Skipped("no grammar for this kind of file");
export const TOO_DEEP = new Skipped("nested deeper than the parser can follow");

export type Parse = (path: string, text: string, derivation?: Derivation) => Source | Skipped;
