// Edits from outside that can be proven in one batch. Each lies within a function of its own, and the normal form
// of one function says nothing of another's, so a proof for all of them is a proof for each.

import { type Construct, enclosing, functionAround } from "../languages/outline.ts";
import type { Source } from "../languages/source.ts";
import { contains, type Replacement, type Span, spanOf } from "../languages/text.ts";
import { changedDocstring } from "./inert/docstrings.ts";

const wordsIn = (text: string): string => String(text.match(/\w+/g));

function outermostFunction(inner: Construct): Construct {
  const outer = enclosing(inner, "function");
  return outer ? outermostFunction(outer) : inner;
}

/** The body of the function that an edit rewrites. An edit that keeps every word may be `inert`, and is graded alone. */
export function rewrittenFunction(source: Source, sorted: readonly Replacement[]): Span | undefined {
  const changesWords = sorted.some(
    ({ start, end, text }) => wordsIn(text) !== wordsIn(source.text.slice(start, end)),
  );
  const edited = sorted[0] && spanOf(sorted[0], sorted.at(-1));
  const inner = changesWords && edited && functionAround(source.outline(), edited);
  const body = inner && outermostFunction(inner).body;
  return body && contains(body, edited) ? body : undefined;
}

/** What an edit may do to a comment depends on the finding, so a batch leaves them all as they are. */
export function keepsComments(before: Source, after: Source): boolean {
  const commentsOf = (source: Source): string => JSON.stringify(source.comments.map(({ body }) => body));
  return commentsOf(before) === commentsOf(after) && !changedDocstring(before, after);
}
