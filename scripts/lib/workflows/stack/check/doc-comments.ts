import { ofKind } from "../../../languages/outline.ts";
import type { Span } from "../../../languages/text.ts";
import { type Check, type Code, codeIn, foundAt } from "./subject.ts";

const MARKS = /^\s*(\/\*\*|[rRuU]?("""|''')|\*(?!\/))?|(\*\/|"""|''')?\s*$/g;
/** A tag with a type is code, and a licence is not ours to shorten. */
const TYPED_TAG = /^@\w+ *\{|^@(template|import|overload)\b/;
const LICENCE = /@(license|preserve|copyright)\b|SPDX-|Copyright /;

function newLinesOfProse({ source, isAdded }: Code, { start, end }: Span): number {
  const text = source.text.slice(start, end);
  if (LICENCE.test(text)) return 0;
  return [...text.matchAll(/.+/g)].filter((line) => {
    const words = line[0].replace(MARKS, "").trim();
    return words !== "" && !TYPED_TAG.test(words) && isAdded(start + line.index);
  }).length;
}

export const checkDocComments: Check = (subject) =>
  [...codeIn(subject)].flatMap((code) =>
    [
      ...code.source.comments.filter(({ style }) => style === "doc"),
      ...ofKind(code.source.outline(), "docstring"),
    ].flatMap((doc) => {
      const lines = newLinesOfProse(code, doc);
      return lines > 1 ? foundAt(code, doc.start, `a doc comment has ${lines} new lines of text`) : [];
    }),
  );
