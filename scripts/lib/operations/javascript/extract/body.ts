import { isDirective } from "../../../languages/directives.ts";
import { writesOf } from "../../../languages/javascript/assignments.ts";
import { is, isAnonymousDefinition, type Node } from "../../../languages/javascript/ast.ts";
import type { Binding } from "../../../languages/javascript/bindings.ts";
import { atLeast, written } from "../../../languages/javascript/expressions.ts";
import { canComplete } from "../../../languages/javascript/flow.ts";
import { semicolonOf } from "../../../languages/javascript/habits.ts";
import { skipTrivia } from "../../../languages/javascript/seams.ts";
import { commentsIn, indentAt, indentUnit, isOneLine } from "../../../languages/layout.ts";
import { contains, type Replacement, type Span, spanOf } from "../../../languages/text.ts";
import { rewritten, withoutGuardingSemicolon } from "../source.ts";
import { bodyIndentIn, typed } from "../writing.ts";
import type { Annotations } from "./annotations.ts";
import type { Exit } from "./exits.ts";
import type { Passage } from "./passage.ts";
import type { Plan } from "./plan.ts";
import { refuseWait } from "./timing.ts";

export interface Body {
  comment: string[];
  statements: string[];
}

/** The results as one value, or as the pattern that takes it apart. */
export function resultsOf({ results, areWrapped }: Plan): string {
  const names = results.map(({ name }) => name).join(", ");
  return areWrapped ? `{ ${names} }` : names;
}

/** The comment that heads a whole passage describes the new function. One of several stays with its own part. */
function headingOf({ source, span, nodes, code }: Passage): Span[] {
  const heading = commentsIn(source, { start: span.start, end: code.start });
  const isHeading = (comment: Span): boolean =>
    source.lines.startsLine(comment.start) && !nodes.some((node) => contains(node, comment));
  const isPlain = heading.every((comment) => comment.style === "line" && !isDirective(source, comment));
  return isPlain && !commentsIn(source, code).some(isHeading) ? heading : [];
}

/** The new function returns the promise that the passage waited for. */
function withoutAwait({ source, wait }: Passage): Replacement[] {
  if (!wait) return [];
  const end = skipTrivia(source.text, wait.start + "await".length);
  return [{ start: wait.start, end, text: is(wait.parent, "ExpressionStatement") ? "return " : "" }];
}

function rewrittenExit({ passage, ending, results }: Plan, exit: Exit): Replacement[] {
  const { source, last } = passage;
  if (ending.kind === "returns" || ending.kind === "early value") return [];
  const span = withoutGuardingSemicolon(source, exit);
  const stop = results.length > 0 ? "return null" : "return false";
  const text = (ending.kind === "guard" ? stop : "return") + (source.text[span.end - 1] === ";" ? ";" : "");
  return exit === last ? [] : [{ ...span, text }];
}

/** What the new function returns when the passage runs to its end. */
function lastValueOf(plan: Plan): string | undefined {
  const { ending, results, passage } = plan;
  if (!passage.nodes.every(canComplete)) return undefined;
  if (results.length > 0) return resultsOf(plan);
  if (ending.kind === "guard") return "true";
  return ending.kind === "early value" ? "undefined" : undefined;
}

/** The assignment or declarator that is a whole statement and sets this variable. */
function storeIn(statement: Node, binding: Binding): [name: Node, value: Node] | undefined {
  const isIt = (name: Node): boolean => [...binding.identifiers, ...writesOf(binding)].includes(name);
  if (is(statement, "VariableDeclaration")) {
    const [{ id, init }, other] = statement.declarations as [Node & { id: Node; init: Node | null }, Node?];
    return !other && init && isIt(id) && !("typeAnnotation" in id && id.typeAnnotation)
      ? [id, init]
      : undefined;
  }
  const store = is(statement, "ExpressionStatement") ? statement.expression : undefined;
  const isPlain =
    is(store, "AssignmentExpression") && store.operator === "=" && store.start === statement.start;
  return isPlain && isIt(store.left) ? [store.left, store.right] : undefined;
}

const usesIn = ({ code }: Passage, { references }: Binding): Node[] =>
  references.flatMap(({ identifier }) => (contains(code, identifier) ? identifier : []));

/** Turns a last statement that only sets the one result into a `return`. */
function directReturn({ passage, results: [result], areWrapped }: Plan): Replacement | undefined {
  const { source, last } = passage;
  const [name, value] = (result && !areWrapped && storeIn(last, result)) || [];
  if (!result || !name || !value || isAnonymousDefinition(value)) return undefined;
  const mentions = [
    ...usesIn(passage, result),
    ...result.identifiers.filter((one) => contains(passage.code, one)),
  ];
  const end = skipTrivia(source.text, skipTrivia(source.text, name.end) + 1);
  const head = { start: last.start, end };
  if (mentions.some((one) => one !== name) || commentsIn(source, head).length > 0) return undefined;
  return { ...head, text: "return " };
}

function expressionBody({ passage, home }: Plan, replacements: Replacement[]): string {
  const { source, first } = passage;
  const [from, to] = [indentAt(source, first.start), bodyIndentIn(source, home)];
  if (is(first, "JSXElement", "JSXFragment") && !isOneLine(source, first)) {
    const [inner, lineBreak] = [to + indentUnit(source), source.lines.breakAt(0)];
    return `(${lineBreak}${inner}${rewritten(source, first, replacements, from, inner)}${lineBreak}${to})`;
  }
  return atLeast("assignment", {
    ...written(source, first),
    text: rewritten(source, first, replacements, from, to),
  });
}

/** The code of the new function. `receiver` is the parameter that stands for `this`. */
export function bodyOf(plan: Plan, { entering }: Annotations, receiver: string): Body {
  const { passage, home, ending, locals, receivers, results } = plan;
  const { source, span, nodes, first, last, wait } = passage;
  const semicolon = semicolonOf(source);
  const returned = directReturn(plan);
  const storesAwaited = is(wait?.parent, "VariableDeclarator", "AssignmentExpression") && wait !== last;
  if (wait && !returned && (storesAwaited || results.length > 0))
    refuseWait(source, wait, "The lines can hand on only the awaited value, in one plain variable");
  const replacements = [
    ...receivers.map((node) => ({ ...spanOf(node), text: receiver })),
    ...ending.exits.flatMap((exit) => rewrittenExit(plan, exit)),
    ...(returned ? [returned] : []),
    ...withoutAwait(passage),
  ];
  const declarations = locals.flatMap((local) => {
    if (returned && local === results[0]) return [];
    const [use, ...later] = usesIn(passage, local);
    const opener = nodes.find((node) => storeIn(node, local)?.[0] === use);
    const declared = typed(local.name, entering.get(local));
    const keyword = local.kind === "var" ? "var" : "let";
    if (!opener || !use) return `${keyword} ${declared}${semicolon}`;
    const isFinal = keyword === "let" && !later.some((one) => writesOf(local).includes(one));
    replacements.push({ ...spanOf(use), text: `${isFinal ? "const" : keyword} ${declared}` });
    return [];
  });
  if (passage.isExpression)
    return {
      comment: [],
      statements: [...declarations, `return ${expressionBody(plan, replacements)}${semicolon}`],
    };
  const heading = headingOf(passage);
  const dropsLast = ending.kind === "one way" && ending.exits.includes(last as Exit) && nodes.length > 1;
  const end = dropsLast ? span.start + source.text.slice(span.start, last.start).trimEnd().length : span.end;
  const moved = { start: heading.length > 0 ? first.start : span.start, end };
  const code = rewritten(
    source,
    moved,
    replacements,
    indentAt(source, first.start),
    bodyIndentIn(source, home),
  );
  const value = returned ? undefined : lastValueOf(plan);
  return {
    comment: heading.map((comment) => source.textOf(comment).trimEnd()),
    statements: [...declarations, code, ...(value ? [`return ${value}${semicolon}`] : [])],
  };
}
