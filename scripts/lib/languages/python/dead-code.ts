import { groupBy, memoize } from "../../system/collections.ts";
import { contains, type Replacement, type Span, spanOf } from "../text.ts";
import { armsOf, blockOf, descendants, field, is, type Node, withParentheses } from "./ast.ts";
import { endOf, headerOf, unwrap } from "./block-edits.ts";
import { holdsClassCell } from "./class-cell.ts";
import { isMisreadWalrus, replaceExpression, textAt } from "./expression-edits.ts";
import { isSpelledOut } from "./named-in-text.ts";
import { isOpenToReflection } from "./reflection.ts";
import { removeClause, removeStatements } from "./removal.ts";
import { roleOf } from "./roles.ts";
import { type Binding, type Scope, scopesOf } from "./scopes.ts";
import type { PythonSource } from "./source.ts";

const yieldsByScope = memoize(
  (source: PythonSource): Map<Scope, Node[]> =>
    groupBy(source.nodes("yield"), (node) => scopesOf(source).around(node)),
);

/** Whether a variable that is used outside a span would no longer belong to its scope without it. */
function isAnchoredIn(dead: Span, { sites, references, scope }: Binding): boolean {
  const isOutside = ({ identifier }: { identifier: Node }): boolean => !contains(dead, identifier);
  if (sites.some((site) => site.scope === scope && isOutside(site))) return false;
  return references.some(isOutside) || sites.some(isOutside);
}

/**
 * Whether consecutive nodes that never run can go. The compiler reads them all the same: a `yield` makes
 * a generator, `global` governs the whole function, and a binding makes its name local.
 */
export function canDropUnrun(source: PythonSource, nodes: Node[]): boolean {
  const [first] = nodes;
  if (!first) return true;
  const scopes = scopesOf(source);
  const [dead, scope] = [spanOf(first, nodes.at(-1)), scopes.around(first)];
  const yields = yieldsByScope(source).get(scope) ?? [];
  if (yields.length > 0 && yields.every((node) => contains(dead, node))) return false;
  if (holdsClassCell(source, first, dead)) return false;
  if (scope.kind !== "module" && isOpenToReflection(source, scope)) return false;
  const mattersToCompiler = (node: Node): boolean => {
    if (is(node, "await")) return scope.kind === "comprehension";
    if (is(node, "assignment")) return scope.kind !== "function" && field(node, "type") !== undefined;
    const [role, binding] = [roleOf(node), scopes.bindingOf(node)];
    if (role === "declaration" && scopes.around(node) === scope) return true;
    return binding !== undefined && role !== "read" && isAnchoredIn(dead, binding);
  };
  return !nodes.some((node) =>
    descendants(node, "identifier", "assignment", "await").some(mattersToCompiler),
  );
}

const orNothing = (replacement: Replacement | undefined): Replacement[] | undefined =>
  replacement && [replacement];

function takeArm(source: PythonSource, statement: Node, arm: Node, later: Node[]): Replacement[] | undefined {
  if (!canDropUnrun(source, later)) return undefined;
  if (arm === statement) return orNothing(unwrap(source, statement, [arm]));
  const header = { ...headerOf(arm), text: "else:" };
  return later.length === 0
    ? [header]
    : [header, { start: endOf(source, arm), end: endOf(source, statement), text: "" }];
}

function skipArm(
  source: PythonSource,
  statement: Node,
  arm: Node,
  next: Node | undefined,
): Replacement[] | undefined {
  if (!canDropUnrun(source, [blockOf(arm) as Node])) return undefined;
  if (arm !== statement) return [removeClause(source, arm)];
  if (!next) return orNothing(removeStatements(source, [statement]));
  if (is(next, "else_clause")) return orNothing(unwrap(source, statement, [next]));
  return [{ start: statement.start, end: next.start + "elif".length, text: "if" }];
}

function pickBranch(source: PythonSource, node: Node, outcome: boolean): Replacement[] | undefined {
  const [yes, test, no] = node.children as [Node, Node, Node];
  // The grammar hides a `*` or an `as` in a branch, and a string alone in a statement may become a docstring.
  const isMisread =
    isMisreadWalrus(node) || source.text[node.start] === "*" || descendants(no, "as_pattern").length > 0;
  if (isMisread || isSpelledOut(node) || is(withParentheses(node).parent, "expression_statement"))
    return undefined;
  if (!canDropUnrun(source, outcome ? [test, no] : [yes, test])) return undefined;
  return [replaceExpression(source, node, textAt(source, outcome ? yes : no, "or"))];
}

/** The test of an `if`, an `elif`, a `while` or a conditional expression. */
export const testOf = (choice: Node): Node => (field(choice, "condition") ?? choice.children[1]) as Node;

/** Rewrites a choice whose test has no effect and always has this outcome. */
export function resolveTest(source: PythonSource, arm: Node, outcome: boolean): Replacement[] | undefined {
  if (is(arm, "conditional_expression")) return pickBranch(source, arm, outcome);
  const statement = is(arm, "elif_clause") ? (arm.parent as Node) : arm;
  const later = armsOf(statement).filter(({ start }) => start > arm.start);
  if (!canDropUnrun(source, [testOf(arm)])) return undefined;
  return outcome ? takeArm(source, statement, arm, later) : skipArm(source, statement, arm, later[0]);
}
