import { frameworkOf } from "../components/framework.ts";
import { deleteLines } from "../deletion.ts";
import { indentAt, indentUnit, reindent } from "../layout.ts";
import { contains, type Replacement, reachingInto, type Span, spanOf } from "../text.ts";
import { hasNode, is, isFunction, type Node, neighbourOf, siblingsOf } from "./ast.ts";
import { type Binding, type Scope, scopeChain, varScopeOf } from "./bindings.ts";
import { scopesOf } from "./scopes.ts";
import { canEndOpenAt, canStartAt, isOpenEnded, skipTrivia, statementSpan, wouldContinue } from "./seams.ts";
import type { JavaScriptSource } from "./source.ts";

/** A node's text, moved to a line with this indentation. */
export const movedTo = (source: JavaScriptSource, node: Span, indent: string): string =>
  reindent(source, node, indentAt(source, node.start), indent);

/** What is between a block's braces, comments included, or a bare statement, moved to this indentation. */
export function contentsOf(source: JavaScriptSource, body: Node, indent: string): string {
  if (!is(body, "BlockStatement")) return movedTo(source, body, indent);
  const inside = source.text.slice(body.start + 1, body.end - 1);
  const start = body.end - 1 - inside.trimStart().length;
  const first = body.body[0]?.start ?? start;
  const from = source.lines.startsLine(first)
    ? indentAt(source, first)
    : indentAt(source, body.start) + indentUnit(source);
  return reindent(source, { start, end: start + inside.trim().length }, from, indent);
}

function wouldClash(source: JavaScriptSource, { name, scope: block }: Binding, target: Scope): boolean {
  const body = varScopeOf(target);
  const outermost = body.parent ?? body;
  for (const scope of scopeChain(target)) {
    if (scope.bindings.has(name) || scope.blockFunctions?.has(name)) return true;
    if (scope === outermost) break;
  }
  return scopesOf(source)
    .referencesIn(target.node, name)
    .some(({ identifier, binding }) => {
      const staysInside = binding && binding.scope !== target && contains(target.node, binding.scope.node);
      return !contains(block.node, identifier) && !staysInside;
    });
}

const declaresVar = (body: Node): boolean =>
  hasNode(
    body,
    (node) => is(node, "VariableDeclaration") && node.kind === "var",
    (node) => !isFunction(node),
  );

/** Whether a block's statements would mean the same in the list that `place` is in. */
export function canUnwrap(source: JavaScriptSource, body: Node, place: Node): boolean {
  // Vue shows a template only the names that are declared in no block.
  if (frameworkOf(source.path) && is(place.parent, "Program") && declaresVar(body)) return false;
  if (!is(body, "BlockStatement")) return !is(body, "FunctionDeclaration");
  const scopes = scopesOf(source);
  const bindings = [...scopes.scopeAt(body).bindings.values()];
  if (bindings.length === 0) return true;
  const target = scopes.scopeAt(place.parent ?? place);
  if (target.isDynamic || (target === scopes.top && scopes.topLevel !== "module")) return false;
  // A component's template would see the names.
  if (target === scopes.top && frameworkOf(source.path)) return false;
  // The other cases of a `switch` share its scope, and linters object to names declared there.
  if (is(target.node, "SwitchStatement")) return false;
  return bindings.every(
    (binding) => binding.kind !== "using" && !binding.isDynamic && !wouldClash(source, binding, target),
  );
}

const mayEndInComment = (text: string): boolean => text.includes("//", text.lastIndexOf("\n"));
const isClosed = (text: string): boolean => text.endsWith(";") && !mayEndInComment(text);

/**
 * Puts statements, each starting a line, in the place of a run of statements in a list. Undefined when
 * one would run into its neighbour or become a directive.
 */
export function rewriteStatements(
  source: JavaScriptSource,
  first: Node,
  last: Node,
  pieces: string[],
): Replacement | undefined {
  const written = pieces.filter(Boolean);
  const [head, tail] = [written[0], written.at(-1)];
  if (head === undefined || tail === undefined) return removeStatements(source, first, last);
  if (!siblingsOf(first) || !canStartAt(source, first, head)) return undefined;
  if (written.slice(1).some((piece, index) => wouldContinue(piece) && !isClosed(written[index] ?? "")))
    return undefined;
  const span = statementSpan(source, first, last);
  if (!isClosed(tail) && !canEndOpenAt(source, span.end)) return undefined;
  if (mayEndInComment(tail) && !source.lines.endsLine(span.end)) return undefined;
  return {
    ...span,
    text: written.join(source.lines.breakAt(first.start) + indentAt(source, first.start)),
  };
}

/** Puts a block's contents in the place of the statement that holds it. */
export function unwrap(source: JavaScriptSource, place: Node, body: Node): Replacement | undefined {
  const indent = indentAt(source, place.start);
  if (!siblingsOf(place))
    return is(body, "BlockStatement") ? { ...spanOf(place), text: movedTo(source, body, indent) } : undefined;
  if (!canUnwrap(source, body, place)) return undefined;
  const contents = contentsOf(source, body, indent);
  const isOnlyComments = contents !== "" && skipTrivia(contents, 0) === contents.length;
  return isOnlyComments ? undefined : rewriteStatements(source, place, place, [contents]);
}

/**
 * Deletes a run of statements in a list, or a wider span around them. Undefined when the statements on
 * either side would run together, or a string would become a directive.
 */
export function removeStatements(
  source: JavaScriptSource,
  first: Node,
  last: Node,
  span: Span = statementSpan(source, first, last),
): Replacement | undefined {
  const { lines, text } = source;
  if (!siblingsOf(first) || !canStartAt(source, first, text, span.end)) return undefined;
  if (lines.standsAlone(span)) return deleteLines(source, span);
  const previous = neighbourOf(first, -1);
  if (isOpenEnded(source, previous) && !lines.startsLine(span.start) && !canEndOpenAt(source, span.end))
    return undefined;
  let { start, end } = span;
  if (lines.endsLine(end)) while (/[ \t]/.test(text.charAt(start - 1))) start -= 1;
  else while (/[ \t]/.test(text.charAt(end))) end += 1;
  return { start, end, text: "" };
}

/** Deletes one of several items that commas separate. */
export function removeListItem({ text }: JavaScriptSource, items: readonly Node[], item: Node): Replacement {
  const index = items.indexOf(item);
  const [previous, next] = [items[index - 1], items[index + 1]];
  if (!next) return { start: previous?.end ?? item.start, end: item.end, text: "" };
  // In `var{a}=b,c=1`, only the pattern keeps the keyword from the next name.
  const followsKeyword = /\w/.test(text.charAt(item.start - 1));
  return { start: item.start, end: next.start, text: followsKeyword ? " " : "" };
}

/** A run of statements with the edges of its neighbours: all that its removal depends on nearby. */
export const withEdges = (first: Node, last: Node): Span =>
  reachingInto(neighbourOf(first, -1), spanOf(first, last), neighbourOf(last, 1));
