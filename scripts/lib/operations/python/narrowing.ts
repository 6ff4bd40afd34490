// What a type checker has learnt about a name, or an attribute, from the tests before some code.
import {
  armsOf,
  bodyOf,
  childOfType,
  descendants,
  field,
  is,
  type Node,
  plainAssignment,
  withoutParentheses,
} from "../../languages/python/ast.ts";
import { operandsOf } from "../../languages/python/expression-edits.ts";
import { bodyCompletes } from "../../languages/python/flow.ts";
import type { PythonSource } from "../../languages/python/source.ts";

/** `not None` rules out only that, and `other` is any further test of a value's type. */
export interface Narrowing {
  subject: string;
  to: "not None" | "other";
  /** False for an assignment. */
  isTest: boolean;
}

/** A function with a name such as `is_file` may be a `TypeGuard`. */
const TESTS_TYPE = /\b(?:isinstance|issubclass|callable|hasattr|type|_*is_\w+)\(([\w.]+)|^([\w.]+) is /g;

function learntFrom(source: PythonSource, test: Node | undefined, outcome: boolean): Narrowing[] {
  if (!test) return [];
  const node = withoutParentheses(test);
  const [first] = node.children;
  if (is(node, "not_operator")) return learntFrom(source, first, !outcome);
  const operands = operandsOf(node, outcome ? "and" : "or");
  if (operands.length > 1) return operands.flatMap((operand) => learntFrom(source, operand, outcome));
  const text = source.textOf(is(node, "named_expression") ? first : node);
  if (/^[\w.]+$/.test(text)) return outcome ? [{ subject: text, to: "not None", isTest: true }] : [];
  const [, compared, negation] = /^\(?([\w.]+)(?: :=.*\))? (?:is|==|(is not|!=)) None$/s.exec(text) ?? [];
  if (compared)
    return [{ subject: compared, to: outcome === Boolean(negation) ? "not None" : "other", isTest: true }];
  const [, equal, isNegated] = /^([\w.]+) (?:==|in|(!=|not in)) /.exec(text) ?? [];
  if (equal) return outcome === Boolean(isNegated) ? [] : [{ subject: equal, to: "not None", isTest: true }];
  return [...text.matchAll(TESTS_TYPE)].map(([, argument, operand = ""]) => ({
    subject: argument ?? operand,
    to: "other",
    isTest: true,
  }));
}

/** A variable that every branch sets has the type of those values. */
const namesSetIn = (source: PythonSource, statement: Node): Narrowing[] =>
  descendants(statement, "assignment")
    .map((assignment) => field(assignment, "left"))
    .filter((target) => is(target, "identifier"))
    .map((target) => ({ subject: source.textOf(target), to: "other", isTest: false }));

/** What holds after a statement that makes sure of something. */
export function learntAfter(source: PythonSource, statement: Node): Narrowing[] {
  if (is(statement, "assert_statement")) return learntFrom(source, statement.children[0], true);
  const assigned = plainAssignment(statement);
  if (assigned) {
    const subject = source.textOf(assigned.target);
    const fallback = source.textOf(assigned.value).startsWith(`${subject} or `);
    return [{ subject, to: fallback ? "not None" : "other", isTest: false }];
  }
  if (is(statement, "try_statement", "with_statement")) return namesSetIn(source, statement);
  if (!is(statement, "if_statement")) return [];
  const isSet = (arm: Node, subject: string): boolean =>
    bodyOf(arm).some((inner) => source.textOf(plainAssignment(inner)?.target) === subject);
  const tested = armsOf(statement).flatMap((arm) =>
    learntFrom(source, field(arm, "condition"), false).filter(
      ({ subject }) => !bodyCompletes(arm) || isSet(arm, subject),
    ),
  );
  return childOfType(statement, "else_clause") ? [...tested, ...namesSetIn(source, statement)] : tested;
}

/** What is known where a node starts, the latest first. */
export function learntBefore(source: PythonSource, node: Node): Narrowing[] {
  const { parent } = node;
  if (!parent || is(parent, "function_definition")) return [];
  const earlier = parent.children.slice(0, parent.children.indexOf(node)).reverse();
  const own = (): Narrowing[] => {
    if (is(parent, "block")) return earlier.flatMap((statement) => learntAfter(source, statement));
    if (is(node, "block")) return learntFrom(source, field(parent, "condition"), true);
    if (node.field !== "alternative") return [];
    return earlier.flatMap((part) =>
      learntFrom(source, part.field === "condition" ? part : field(part, "condition"), false),
    );
  };
  return [...own(), ...learntBefore(source, parent)];
}

/** Whether some code names the subject of a narrowing. */
export const usesSubject = (source: PythonSource, nodes: readonly Node[], { subject }: Narrowing): boolean =>
  nodes.some((node) =>
    descendants(node, "identifier", "attribute").some((one) => source.textOf(one) === subject),
  );
