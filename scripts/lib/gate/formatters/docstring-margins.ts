import { ofKind } from "../../languages/outline.ts";
import { isFullyRead } from "../../languages/registry.ts";
import { Skipped } from "../../languages/source.ts";
import { applyReplacements, type Span } from "../../languages/text.ts";
import type { Document } from "../../workspace/document.ts";
import type { Draft, Tree } from "../../workspace/tree.ts";

/** The text as `help` and doctest see it: without the margin that its later lines share. */
function withoutMargin(docstring: string): string {
  const [first, ...rest] = docstring.split("\n");
  const margin = rest.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  );
  return [first, ...rest.map((line) => line.slice(margin))].join("\n");
}

/**
 * A formatter moves a docstring's lines along with its function. That is layout, though the string changes, so
 * its output is graded with the old margins put back.
 */
export function withOldMargins(tree: Tree, draft: Draft): Draft {
  const { path, before, after } = draft;
  if (!before || !after || !isFullyRead(path)) return draft;
  const docstringsIn = (document: Document): Span[] => {
    const source = tree.parse(path, document);
    return source instanceof Skipped ? [] : ofKind(source.outline(), "docstring");
  };
  const old = docstringsIn(before).map(({ start, end }) => before.text.slice(start, end));
  const restored = docstringsIn(after).flatMap(({ start, end }, index) => {
    const [text = "", current] = [old[index], after.text.slice(start, end)];
    return text !== current && withoutMargin(text) === withoutMargin(current) ? { start, end, text } : [];
  });
  return restored.length > 0
    ? { ...draft, after: after.withText(applyReplacements(after.text, restored)) }
    : draft;
}
