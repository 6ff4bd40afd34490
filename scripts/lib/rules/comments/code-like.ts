import type { Source } from "../../languages/source.ts";
import { type CommentBlock, subjectOf } from "./blocks.ts";

/** Much prose parses: `cleanup`, `note: later`, `x in y`. Code has a call, an assignment or a keyword's shape. */
const STATEMENT_SHAPES = [
  /^(await |yield |new |del(ete)? )?[\w$.?[\]'"]+\(/,
  /^[\w$.[\]'"]+(, [\w.]+)* (\+|-|\*|\/|\|\||\?\?)?= \S/,
  /^(export )?(const|let|var) [\w${[]/,
  /^(export )?(default )?(async )?(function\b|def \w+\(|class \w+.*[{:]$|interface \w+|type \w+ =)/,
  /^(import ["'{*]|import [a-z_.]+( as \w+)?$|import \w+.* from ["']|from [\w.]+ import \S|export [{*])/,
  /^(if|for|while|switch) ?\(|^(if|for|while|with) .+:$|^(try|else|finally) ?[{:]$/,
  /^(return|throw|raise|assert)\b.*([;)\]]$|\w\()/,
  // Go, Rust and Java.
  /^\w+(, \w+)* := \S|^(defer|go) [\w.]+\(|^(if|for|while|switch|match) .*\{$|^(pub )?(async )?(func|fn) [\w(]/,
  /^\w+(::\w+)*!\(|^\w+(::\w+)+\(|^use \w+::.*;$|^import (static )?\w+\.[\w.*]+;$/,
  /^(final )?[\w.]+(<.*>|\[\])? \w+ = .*;$|^(public|protected|private) .*[;{]$/,
];

export const hasStatementShape = (line: string): boolean =>
  STATEMENT_SHAPES.some((shape) => shape.test(line.trim()));

/** `name: value,`, `name=value,` or `name,`. A last entry may lack the comma, and then only a name in camel case tells it from prose. */
const ENTRY = /^\s*([a-z_$][\w$]*((: |=)\S+)?,|[a-z]+[A-Z]\w*: [\w$.]+)\s*((\/\/|#) .*)?$/;

export const hasEntryShape = (line: string): boolean => ENTRY.test(line);

/** Whether a comment ends in a switched-off entry of the object, list or call that it stands in. */
export const endsInEntries = (source: Source, block: CommentBlock): boolean =>
  block.style === "line" &&
  hasEntryShape(block.lines.at(-1) ?? "") &&
  source.lines.startsLine(block.start) &&
  !subjectOf(source, block)?.isStatement;

function withoutMargin(lines: readonly string[]): string {
  const margin = lines.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  );
  return lines.map((line) => line.slice(margin)).join("\n");
}

/** Python reads `spawn() is not available` as a comparison, and a lone word, outside a chain or brackets, as a statement. */
const READS_AS_PROSE =
  /^\s*(?!(pass|break|continue|return|raise|debugger)\s*$)[a-z]+\s*$(?!\s*[.)\]}])|^\s*[\w.]+\(.*\) (is|in|not|and|or|if) [\w ]+$/im;

export function isCode(source: Source, { lines }: CommentBlock): boolean {
  const fragment = withoutMargin(lines);
  return lines.some(hasStatementShape) && !READS_AS_PROSE.test(fragment) && source.parsesAsCode(fragment);
}

/** Cheaper than parsing, for rules that only need to stay away from code. */
export const mayBeCode = ({ lines }: CommentBlock): boolean => lines.some(hasStatementShape);

/** `total = price * count` or `f(x)` with nothing else to it is as likely a formula or a label. */
const CLEARLY_CODE =
  /["'`]|[;{}:,]\s*$|\w\.\w+\(|\w\.\w+ \S?= |\w := |^\s*(const|let|var|import|from|return|raise|throw|await|def|print)\b/m;
const PLACEHOLDER = /\.\.\.(?![\w$[({])|…|import \*$|\b(foo|bar|baz|my[A-Z_]\w+)\b/m;

/** Whether a comment, if it parses, is more than a formula or an example with placeholders. */
export function readsAsRealCode({ style, lines }: CommentBlock): boolean {
  const text = lines.join("\n");
  return style !== "doc" && CLEARLY_CODE.test(text) && !PLACEHOLDER.test(text);
}
