import {
  ancestor,
  bodyOf,
  childOfType,
  descendants,
  field,
  is,
  isStringStatement,
  type Node,
  withoutParentheses,
} from "../../languages/python/ast.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { spanOf } from "../../languages/text.ts";
import { betweenChanges } from "./between-changes.ts";
import type { Decision } from "./goals.ts";
import { isExpression, isStatement, type PythonChanges } from "./python-changes.ts";

const EXTREMES: Record<string, Decision["kind"]> = { min: "least", max: "greatest" };
const DECLARES = /_definition$|import\w*_statement$|^(global|nonlocal)_statement$/;

const at = ({ start, end }: Node, kind: Decision["kind"], ways: number[]): Decision => ({
  start,
  end,
  kind,
  ways,
});

/** A declaration does nothing by being reached, and neither does a docstring. */
const reached = (statement: Node): Decision[] =>
  ancestor(statement, "function_definition") &&
  !DECLARES.test(statement.type) &&
  !isStringStatement(statement)
    ? [at(statement, "reach", [0])]
    : [];

function truthOf(test: Node | undefined): Decision[] {
  const node = test && withoutParentheses(test);
  if (is(node, "not_operator")) return truthOf(field(node, "argument"));
  return !node || is(node, "true", "false", "none", "integer", "lambda") ? [] : [at(node, "truth", [0, 1])];
}

/** Whether only the truth of an expression counts, and not its value. */
function isTested(node: Node, source: PythonSource): boolean {
  const { parent } = node;
  if (!parent) return false;
  if (is(parent, "parenthesized_expression", "boolean_operator")) return isTested(parent, source);
  if (is(parent, "conditional_expression")) return parent.children[1] === node;
  if (is(parent, "generator_expression") && node.field === "body")
    return /^(any|all)$/.test(source.textOf(field(parent.parent, "function")));
  return is(parent, "not_operator", "if_clause") || node.field === "condition";
}

function ofComparison({ children, parts }: Node, hasMoved: boolean): Decision[] {
  const [left, right] = children;
  if (!left || children.length > 2 || !is(right, "none") || !is(parts[1], "is", "is not", "==", "!="))
    return [];
  // Code that only moved treats a falsy value as it did before.
  return [at(withoutParentheses(left), "presence", hasMoved ? [0, 1] : [0, 1, 2])];
}

function ofCall(node: Node, source: PythonSource): Decision[] {
  const name = source.textOf(field(node, "function"));
  const kind = Object.hasOwn(EXTREMES, name) ? EXTREMES[name] : undefined;
  const list = field(node, "arguments");
  const values = is(list, "argument_list") ? (list?.children ?? []) : [];
  const isPlain = !values.some((value) => is(value, "keyword_argument", "list_splat", "dictionary_splat"));
  if (!kind || !values[0] || values.length < 2 || !isPlain) return [];
  return [{ ...spanOf(values[0], values.at(-1)), kind, ways: [...values.keys()] }];
}

/** The choices that an expression makes by itself. */
function ofExpression(node: Node, source: PythonSource, hasMoved: boolean): Decision[] {
  switch (node.type) {
    case "conditional_expression":
      return truthOf(node.children[1]);
    case "if_clause":
      return truthOf(node.children[0]);
    case "boolean_operator":
      return [
        ...truthOf(field(node, "left")),
        ...(isTested(node, source) ? truthOf(field(node, "right")) : []),
      ];
    case "comparison_operator":
      return ofComparison(node, hasMoved);
    case "call":
      return hasMoved ? [] : ofCall(node, source);
    default:
      return [];
  }
}

const clausesOf = (statement: Node): Node[] =>
  is(statement, "match_statement")
    ? bodyOf(statement)
    : [statement, ...statement.children.filter((child) => bodyOf(child).length > 0)];

/** A rewritten statement has each arm begun, or all of them run where a statement may raise to a handler. */
function ofStatement(node: Node, changes: PythonChanges): Decision[] {
  if (DECLARES.test(node.type)) return [];
  const clauses = clausesOf(node);
  const isRewritten = (clause: Node): boolean =>
    changes.isRewritten(clause) ||
    (is(clause, "except_clause", "case_clause") &&
      clause.children.some((child) => !is(child, "block") && changes.touches(child)));
  if (![node, ...clauses].some(isRewritten)) return reached(node);
  const arms = clauses.flatMap((clause) =>
    bodyOf(clause).slice(0, is(node, "try_statement") ? undefined : 1),
  );
  const tests = clauses.flatMap((clause) => truthOf(field(clause, "condition")));
  return [...reached(node), ...tests, ...arms.flatMap(reached)];
}

function mayChange(statement: Node, names: ReadonlySet<string>, source: PythonSource): boolean {
  const isNamed = (node: Node | undefined): boolean =>
    node !== undefined && descendants(node, "identifier").some((name) => names.has(source.textOf(name)));
  return descendants(statement, "assignment", "augmented_assignment", "call").some((node) =>
    isNamed(is(node, "call") ? node : field(node, "left")),
  );
}

/** Code that moves past a statement may see what that does to its variables, so the statement has to run. */
function passedOver(changes: PythonChanges, other: PythonChanges): Node[] {
  const names = new Set([...changes.namesChanged(), ...other.namesChanged()]);
  const statements = betweenChanges<Node>(
    changes.spans,
    changes.touched.filter((node) => is(node, "function_definition")),
    changes.source.nodes("expression_statement"),
    (node) => ancestor(node, "function_definition"),
  );
  return statements.filter((node) => mayChange(node, names, changes.source));
}

/** `f"{x=}"` prints its own code, so a probe in it would show. */
export const isEchoed = (node: Node): boolean =>
  childOfType(ancestor(node, "interpolation"), "=") !== undefined;

export function decisionsIn(changes: PythonChanges, other: PythonChanges): Decision[] {
  const { source } = changes;
  const decisions = changes.touched.flatMap((node) => {
    if (isStatement(node)) return ofStatement(node, changes);
    if (isEchoed(node)) return [];
    const own = ofExpression(node, source, changes.hasMoved(node, other));
    const isOwn = changes.isRewritten(node) || is(node, "call", "comparison_operator");
    const asTest = isExpression(node) && isTested(node, source) ? truthOf(node) : [];
    return [...asTest, ...own.filter((one) => isOwn || changes.touches(one))];
  });
  const all = [...decisions, ...passedOver(changes, other).flatMap(reached)];
  const distinct = new Map(all.map((one) => [`${one.kind} ${one.start} ${one.end}`, one]));
  const isReach = ({ kind }: Decision): number => Number(kind === "reach");
  const isList = ({ kind }: Decision): number => Number(kind === "least" || kind === "greatest");
  return [...distinct.values()].sort(
    (a, b) => a.start - b.start || b.end - a.end || isReach(b) - isReach(a) || isList(b) - isList(a),
  );
}
