// Short runs of lines. A copy of one may rename its variables, and must have the same literals and keys.

import { type Construct, isUnit } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import type { Span } from "../../languages/text.ts";
import { type Token, tokensOf } from "../../languages/tokens.ts";
import { isTypeScriptFile } from "../../workspace/paths.ts";
import { contentOf, hashText, isLayout, mix, type Piece, shapeHashesOf } from "./shapes.ts";

/** Lines with only brackets count for nothing. */
const MIN_LINES = 5;
const MAX_LINES = 16;
const MIN_DISTINCT_LINES = 4;
const MIN_TOKENS = 38;
/** A literal counts as a token for this many characters, up to a limit. */
const CHARACTERS_A_TOKEN = 8;
const MOST_TOKENS_A_LITERAL = 8;
const SIGNATURE = /=>|\)\s*:\s*[\w{[]/;
const VARIABLE = hashText("$");

export interface CodeLine extends Piece {
  tokens: number;
}

export interface Run extends Piece {
  /** The lines around it, and where in those it starts and ends. */
  passage: CodeLine[];
  first: number;
  last: number;
}

/** `size` in `{ size: 1 }` or `f(size=1)`, which is not a variable that could have any name. */
function isKey(
  { text }: Source,
  { start, end }: Token,
  previous: Token | undefined,
  line: CodeLine,
): boolean {
  const next = text[end];
  if (next === "=") return true;
  return (
    (next === ":" || next === "?") &&
    (start === line.start || previous?.text === "," || previous?.text === "{")
  );
}

/** A type that lists functions is repeated by what implements it. Only the value of a typed declaration is code. */
function signatureIn({ path, text }: Source, { kind, start, end, children }: Construct): Span | undefined {
  if (!isTypeScriptFile(path) || (kind !== "declaration" && kind !== "other")) return undefined;
  const code = children.find((child) => child.kind === "call" || child.kind === "function");
  const span = { start, end: code?.start ?? end };
  return SIGNATURE.test(text.slice(span.start, span.end)) ? span : undefined;
}

/** What is no part of any run, since it cannot move into a shared function. A function's end also ends a run. */
function gapsIn(source: Source): Span[] {
  const gaps: Span[] = [];
  const visit = (construct: Construct, isInFunction: boolean): void => {
    const { kind, start, end, body, children } = construct;
    const isImport =
      kind === "import" || (!isInFunction && construct.isStatement && children[0]?.name === "require");
    if (isImport || kind === "docstring" || construct.name === "__all__") return void gaps.push(construct);
    const signature = !isInFunction && signatureIn(source, construct);
    if (signature) gaps.push(signature);
    const hasHead =
      kind === "function" &&
      body &&
      (isUnit(construct) || source.text.slice(start, body.start).includes("\n"));
    if (hasHead) gaps.push({ start, end: body.start });
    for (const child of children)
      if (!hasHead || child.start >= body.start) visit(child, isInFunction || kind === "function");
    if (hasHead) gaps.push({ start: end, end });
  };
  visit(source.outline().root, false);
  return gaps;
}

/** The stretches of lines between the gaps. */
function passagesOf(source: Source): CodeLine[][] {
  const { text } = source;
  const [tokens, shapes, gaps] = [tokensOf(source), shapeHashesOf(source), gapsIn(source)];
  const passages: CodeLine[][] = [];
  let passage: CodeLine[] = [];
  let nextGap = 0;
  for (let at = 0; at < tokens.length; ) {
    const { start } = tokens[at] as Token;
    if (start >= (gaps[nextGap]?.start ?? Infinity)) {
      const gapEnd = gaps[nextGap++]?.end ?? 0;
      while ((tokens[at]?.start ?? Infinity) < gapEnd) at += 1;
      if (passage.length >= MIN_LINES) passages.push(passage);
      passage = [];
      continue;
    }
    const line = { start, end: start, hash: 1, tokens: 0 };
    const limit = gaps[nextGap]?.start ?? text.length;
    let lineEnd = -1;
    let lastWord = "";
    for (let token = tokens[at]; token; token = tokens[++at]) {
      if (token.start >= limit || (lineEnd >= 0 && token.start > lineEnd)) break;
      // A literal can take the line on over several.
      if (token.end > lineEnd) lineEnd = text.indexOf("\n", token.end) >>> 0;
      line.end = token.end;
      if (isLayout(token)) continue;
      const { kind } = token;
      let hash = shapes[at] as number;
      if (
        kind === "literal" ||
        kind === "number" ||
        (hash === VARIABLE && isKey(source, token, tokens[at - 1], line))
      )
        hash = hashText(contentOf(token));
      line.hash = mix(line.hash, hash);
      line.tokens +=
        kind === "literal"
          ? Math.min(Math.ceil(token.text.length / CHARACTERS_A_TOKEN), MOST_TOKENS_A_LITERAL)
          : 1;
      if (kind !== "symbol") lastWord = token.text;
    }
    // A name alone on its line is an item of a list, and all that tells that list from another.
    if (line.tokens === 1 && lastWord) line.hash = hashText(lastWord.replace(/["']/g, ""));
    if (lastWord) passage.push(line);
  }
  return passage.length >= MIN_LINES ? [...passages, passage] : passages;
}

/** From each line, the shortest run that is large enough to be worth sharing. */
export function runsOf(source: Source): Run[] {
  const runs: Run[] = [];
  for (const passage of passagesOf(source)) {
    for (let first = 0; first + MIN_LINES <= passage.length; first += 1) {
      const seen: number[] = [];
      let hash = 2;
      let tokens = 0;
      for (let last = first; last < passage.length && last < first + MAX_LINES; last += 1) {
        const line = passage[last] as CodeLine;
        hash = mix(hash, line.hash);
        tokens += line.tokens;
        if (!seen.includes(line.hash)) seen.push(line.hash);
        if (tokens < MIN_TOKENS || last - first + 1 < MIN_LINES || seen.length < MIN_DISTINCT_LINES) continue;
        runs.push({ hash, start: (passage[first] as CodeLine).start, end: line.end, passage, first, last });
        break;
      }
    }
  }
  return runs;
}
