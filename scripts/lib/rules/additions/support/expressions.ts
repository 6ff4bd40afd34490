// The expressions of a file that could be given a name.
import {
  constructAround,
  constructsIn,
  enclosing,
  functionAround,
  ofKind,
} from "../../../languages/outline.ts";
import type { Source } from "../../../languages/source.ts";
import { byStart, contains, overlapping, type Span, spanOf } from "../../../languages/text.ts";
import { type Token, tokensIn, tokensOf } from "../../../languages/tokens.ts";
import { groupBy, memoize } from "../../../system/collections.ts";
import { textOf } from "../../design/support/routines.ts";

const FEWEST_OPTIONS = 3;
const MOST_TOKENS_OF_A_RECORD = 80;
const ASSIGNS = /[^=!<>]=$/;

/** Three or more strings in a row, as in a list of options or a union type. */
function optionListsIn(source: Source): Span[] {
  const lists: Token[][] = [];
  for (const [at, token] of tokensOf(source).entries()) {
    if (token.kind !== "literal") continue;
    const [list, before] = [lists.at(-1), tokensOf(source)[at - 1]?.text ?? ""];
    if (list && list.at(-1) === tokensOf(source)[at - 2] && /^[,|]$/.test(before)) list.push(token);
    else lists.push([token]);
  }
  return lists.flatMap((list) =>
    list.length >= FEWEST_OPTIONS ? spanOf(list[0] as Token, list.at(-1)) : [],
  );
}

/** Object literals, dictionaries and object types that hold no statement. */
function recordsIn(source: Source): Span[] {
  const [tokens, outline] = [tokensOf(source), source.outline()];
  const open: number[] = [];
  return tokens.flatMap((token, at) => {
    if (token.text === "{") open.push(at);
    const first = token.text === "}" ? open.pop() : undefined;
    if (first === undefined || !/^[:?]$/.test(tokens[first + 2]?.text ?? "")) return [];
    const record = spanOf(tokens[first] as Token, token);
    const isPlain =
      at - first <= MOST_TOKENS_OF_A_RECORD &&
      !constructsIn(outline, record).some(({ isStatement }) => isStatement);
    // The entries of a table are alike by nature.
    return isPlain && functionAround(outline, record) && constructAround(outline, record).kind !== "member"
      ? record
      : [];
  });
}

/** A call that is a whole statement is there for its effect, and an awaited one gives a new answer each time. */
export function isEffect(source: Source, span: Span): boolean {
  const { kind, parent, start } = constructAround(source.outline(), span);
  const isStatement = parent?.kind === "expression" && parent.start === start;
  return (
    kind === "call" &&
    start === span.start &&
    (isStatement || /\b(await|raise|throw) $/.test(source.text.slice(Math.max(0, start - 6), start)))
  );
}

/** The texts of an expression's tokens. One inside an f-string has none of its own, and is split here. */
export function tokenTextsOf(source: Source, span: Span): string[] {
  const tokens = tokensIn(source, span);
  if (tokens.length > 1) return tokens.map(({ text }) => text);
  return textOf(source, span).match(/"[^"]*"|'[^']*'|[\w$]+|\S/g) ?? [];
}

/** By their text without spaces. */
export const expressionsOf = memoize((source: Source): Map<string, Span[]> => {
  const outline = source.outline();
  const { uses, operations } = source.symbols();
  const expressions = [
    ...ofKind(outline, "call", "logical", "ternary").filter(
      (one) => enclosing(one, "function") && source.text[one.start - 1] !== "@",
    ),
    ...operations.filter((one) => !ASSIGNS.test(one.operator) && functionAround(outline, one)),
    ...recordsIn(source),
    // The outline does not look into an f-string.
    ...uses.filter(
      (use) =>
        use.action === "call" && overlapping(outline.literals, use).some((text) => contains(text, use)),
    ),
    ...optionListsIn(source),
  ];
  return groupBy(expressions.sort(byStart), (one) => textOf(source, one).replace(/\s+/g, ""));
});
