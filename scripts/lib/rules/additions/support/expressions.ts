// The expressions of a file that could be given a name.
import { enclosing, functionAround, ofKind } from "../../../languages/outline.ts";
import type { Source } from "../../../languages/source.ts";
import { byStart, contains, overlapping, type Span, spanOf } from "../../../languages/text.ts";
import { type Token, tokensOf } from "../../../languages/tokens.ts";
import { groupBy, memoize } from "../../../system/collections.ts";
import { textOf } from "../../design/support/routines.ts";
import { codeTokens } from "./copies.ts";

const FEWEST_OPTIONS = 3;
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

/** `{ ok: false }` in `return { ok: false };`. */
function returnedRecord(source: Source, statement: Span): Span[] {
  const [, ...tokens] = codeTokens(source, statement);
  return tokens[0]?.text === "{" ? [spanOf(tokens[0], tokens.at(-1))] : [];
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
    ...ofKind(outline, "return").flatMap((statement) => returnedRecord(source, statement)),
    // The outline does not look into an f-string.
    ...uses.filter(
      (use) =>
        use.action === "call" && overlapping(outline.literals, use).some((text) => contains(text, use)),
    ),
    ...optionListsIn(source),
  ];
  return groupBy(expressions.sort(byStart), (one) => textOf(source, one).replace(/\s+/g, ""));
});
