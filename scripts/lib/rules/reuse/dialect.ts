import { linesMentioning } from "../../graph/mentions.ts";
import type { Source } from "../../languages/source.ts";
import type { Span } from "../../languages/text.ts";
import type { Fix, RuleContext } from "../rule.ts";

/** A function at the top level of its file. */
export interface Definition<Parsed extends Source = Source> {
  source: Parsed;
  name: string;
  span: Span;
  /** An offset that a test reaches only by calling it. */
  entry: number;
}

/** A fix, or why there can be none, to follow "but". */
export type Reuse = Fix | string;

/** What it takes, in one language, to replace a function with its twin. */
export interface Dialect<
  Parsed extends Source = Source,
  Found extends Definition<Parsed> = Definition<Parsed>,
> {
  definitionsIn(source: Parsed): Found[];
  /** Whether two have one normal form, whatever the names that they take from their files mean. */
  readAlike(one: Found, other: Found): boolean;
  reuse(context: RuleContext<Parsed>, copy: Found, original: Found): Reuse;
  /** Deletes a function and points its callers at another of the same file, which is defined by the time they run. */
  merge(context: RuleContext<Parsed>, copy: Found, kept: Found): Fix | undefined;
}

/** Whether another file may put something else in the place of an export. */
export function mayBePatched({ ask }: RuleContext, path: string, name: string): boolean {
  const word = name.replaceAll("$", "\\$");
  const quoted = `["']${word}["']`;
  const patch = new RegExp(
    [
      `(?<!\\b(exports|this|self|prototype))(\\.${word}|\\[${quoted}\\])\\s*=(?!=)`,
      `\\b(setattr|defineProperty|Reflect\\.set)\\((?!exports\\b).*${quoted}`,
      `\\b(Object\\.assign|defineProperties)\\((?!\\{|(module\\.)?exports\\b)`,
    ].join("|"),
  );
  return ask(linesMentioning, path, name)?.some(({ text }) => patch.test(text)) ?? true;
}

/** Whether a comment or a string outside a span has a name in it, and would be left behind by a new one. */
export function isMentioned(source: Source, name: string, except: Span): boolean {
  return [...source.comments, ...source.outline().literals]
    .filter(({ start, end }) => end <= except.start || start >= except.end)
    .some(({ start, end }) =>
      source.text
        .slice(start, end)
        .split(/[^\p{L}\p{N}_$]/u)
        .includes(name),
    );
}
