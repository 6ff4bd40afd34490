import {
  ancestor,
  field,
  is,
  isStringStatement,
  type Node,
  statementOf,
} from "../../languages/python/ast.ts";
import { roleOf } from "../../languages/python/roles.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import { contains } from "../../languages/text.ts";
import type { Mutant, Side } from "./goals.ts";
import { isExpression, type PythonChanges } from "./python-changes.ts";
import { isEchoed } from "./python-decisions.ts";

const BOUNDARIES: Record<string, string> = { "<": "<=", "<=": "<", ">": ">=", ">=": ">" };
const OPERATORS: Record<string, string> = {
  ...BOUNDARIES,
  ...{ "==": "!=", "!=": "==", is: "is not", "is not": "is", in: "not in", "not in": "in" },
  ...{ and: "or", or: "and", "+": "-", "-": "+", "*": "/", "/": "*", "//": "*", "%": "*", "**": "*" },
  ...{ "&": "|", "|": "&", "<<": ">>", ">>": "<<", "+=": "-=", "-=": "+=", "*=": "/=", "/=": "*=" },
  ...{ "|=": "&=", "&=": "|=" },
};
/** These often change nothing that a caller could see, since the value has the form already. */
const CONVERSION = /^(bool|list|tuple|iter|dict|str|int|float|(typing\.)?cast)$|\.keys$/;

const replacing = ({ start, end }: Node, text: string, kind: Mutant["kind"]): Mutant[] => [
  { start, end, text, kind },
];

/** Whether a node is, or is part of, what an assignment or the like binds. */
function isTarget(node: Node): boolean {
  const { parent } = node;
  if (!parent) return false;
  if (is(parent, "delete_statement", "as_pattern_target")) return true;
  if (is(parent, "pattern_list", "tuple_pattern", "list_pattern", "expression_list")) return isTarget(parent);
  return node.field === "left" && !isExpression(parent);
}

/** Finds the slips for one version. The old one gets few of values, or dead code could never go. */
export class Mutator {
  readonly #changes: PythonChanges;
  readonly #other: PythonChanges;
  readonly #side: Side;

  constructor(changes: PythonChanges, other: PythonChanges, side: Side) {
    this.#changes = changes;
    this.#other = other;
    this.#side = side;
  }

  all(): Mutant[] {
    return this.#changes.touched.flatMap((node) => this.#of(node));
  }

  #of(node: Node): Mutant[] {
    const { parent } = node;
    if (is(node, "expression_statement")) return this.#ofStatement(node);
    if (is(node, "augmented_assignment")) return this.#isDeadStore(node) ? [] : this.#ofOperators(node);
    if (!parent || !this.#isValue(node)) return [];
    const hasMoved = this.#changes.hasMoved(node, this.#other);
    if (!hasMoved) return [...this.#ofOperators(node), ...this.#ofCall(node), ...this.#ofLeaf(node, parent)];
    // Code that only moved works as it did. What counts is that its result is seen, and on which side of a limit.
    const boundaries = this.#ofOperators(node).filter(({ text }) => text in BOUNDARIES);
    const around = is(parent, "argument_list", "keyword_argument") ? ancestor(node, "call") : parent;
    const isWhole = this.#side === "after" && around && !this.#changes.hasMoved(around, this.#other);
    return [
      ...boundaries,
      ...(isWhole && !is(parent, "expression_statement") ? this.#changedValue(node) : []),
    ];
  }

  #textOf(node: Node | undefined): string {
    return this.#changes.source.textOf(node);
  }

  #isValue(node: Node): boolean {
    const statement = statementOf(node);
    if (!isExpression(node) || isTarget(node) || isEchoed(node) || isStringStatement(statement)) return false;
    if (node.field === "function" || is(node.parent, "concatenated_string", "await")) return false;
    const handler = ancestor(node, "except_clause");
    if (handler && !contains(handler, statement)) return false;
    if (this.#isDeadStore(statement.children[0])) return false;
    return !is(node, "identifier") || roleOf(node) === "read";
  }

  /** A store to a variable that is gone is dead code, which no input could notice. */
  #isDeadStore(node: Node | undefined): boolean {
    const target = is(node, "assignment", "augmented_assignment") ? field(node, "left") : undefined;
    if (!target || this.#side === "after" || this.#other.stillNames(this.#textOf(target))) return false;
    const reads = scopesOf(this.#changes.source).bindingOf(target)?.references;
    return reads?.every(({ identifier }) => isTarget(identifier)) === true;
  }

  #ofStatement(node: Node): Mutant[] {
    const [expression] = node.children;
    const target = is(expression, "assignment", "augmented_assignment")
      ? field(expression, "left")
      : undefined;
    const isGone =
      is(target, "identifier") && this.#side === "before" && !this.#other.stillNames(this.#textOf(target));
    const isIdle =
      isStringStatement(node) || is(expression, "ellipsis") || (target && !field(expression, "right"));
    return isIdle || isGone ? [] : replacing(node, "pass", "dropped");
  }

  #ofOperators(node: Node): Mutant[] {
    if (is(node, "not_operator", "unary_operator"))
      return replacing(node, `(${this.#textOf(field(node, "argument"))})`, "operator");
    if (is(node, "boolean_operator", "augmented_assignment") && !this.#changes.isRewritten(node)) return [];
    return node.parts.flatMap((part) => {
      const operator = part.field?.startsWith("operator") ? OPERATORS[part.type] : undefined;
      return operator ? replacing(part, operator, "operator") : [];
    });
  }

  #ofCall(node: Node): Mutant[] {
    if (!is(node, "call") || is(node.parent, "expression_statement")) return [];
    const [callee, list] = [field(node, "function"), field(node, "arguments")];
    const receiver = field(callee, "object");
    const isChanged = this.#changes.isTouched(field(callee, "attribute") ?? callee);
    if (CONVERSION.test(this.#textOf(callee)) || !isChanged) return [];
    const kept = receiver ?? (is(list, "argument_list") ? list?.children[0] : list);
    const isPlain = kept && !is(kept, "keyword_argument", "list_splat", "dictionary_splat");
    return replacing(node, isPlain ? `(${this.#textOf(kept)})` : "None", "dropped");
  }

  #ofLeaf(node: Node, parent: Node): Mutant[] {
    const isLiteral = is(node, "string", "integer", "float", "true", "false", "none");
    const isData = isLiteral && is(parent, "list", "tuple", "set", "argument_list", "comparison_operator");
    const isNew = this.#side === "after" && (isLiteral || is(node, "identifier", "attribute", "subscript"));
    return isData || isNew ? this.#changedValue(node) : [];
  }

  #changedValue(node: Node): Mutant[] {
    const text = this.#textOf(node);
    const mutant = (value: string): Mutant[] => replacing(node, value, "value");
    if (is(node, "none")) return mutant("(1)");
    if (is(node, "true", "false")) return mutant(is(node, "true") ? "False" : "True");
    if (is(node, "integer", "float")) return mutant(`(${text} + 1)`);
    return mutant(is(node, "string") ? text.replace(/^\w*("""|'''|"|')/, "$&~") : "None");
  }
}
