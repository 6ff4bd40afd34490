import {
  dottedName,
  hasNode,
  is,
  isFunction,
  type Node,
  type NodeOf,
} from "../../languages/javascript/ast.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { Mutant, Side } from "./goals.ts";
import type { JavaScriptChanges } from "./javascript-changes.ts";

const BOUNDARIES: Record<string, string> = { "<": "<=", "<=": "<", ">": ">=", ">=": ">" };
const OPERATORS: Record<string, string> = {
  ...BOUNDARIES,
  ...{ "===": "!==", "!==": "===", "==": "!=", "!=": "==", "&&": "||", "||": "&&", "??": "&&" },
  ...{
    "+": "-",
    "-": "+",
    "*": "/",
    "/": "*",
    "%": "*",
    "**": "*",
    "&": "|",
    "|": "&",
    "<<": ">>",
    ">>": "<<",
  },
  ...{ "+=": "-=", "-=": "+=", "*=": "/=", "/=": "*=", "||=": "&&=", "&&=": "||=", "??=": "=" },
};
/** These often change nothing that a caller could see, since the value has the form already. */
const CONVERSION = /^(Array\.from|Boolean|Promise\.resolve|Object\.freeze)$|\.(entries|values)$/;

const TAKES_LIMIT = /^(slice|substring|substr)$/;

/** Finds the slips for one version. The old one gets few of values, or dead code could never go. */
export class Mutator {
  readonly #changes: JavaScriptChanges;
  readonly #other: JavaScriptChanges;
  readonly #side: Side;

  constructor(changes: JavaScriptChanges, other: JavaScriptChanges, side: Side) {
    this.#changes = changes;
    this.#other = other;
    this.#side = side;
  }

  all(): Mutant[] {
    return this.#changes.touched.flatMap((node) => this.#of(node));
  }

  #of(node: Node): Mutant[] {
    const { parent } = node;
    if (is(node, "ExpressionStatement")) return this.#ofStatement(node);
    if (!parent || !this.#isValue(node, parent)) return [];
    const hasMoved = this.#changes.hasMoved(node, this.#other);
    if (!hasMoved)
      return [
        ...this.#ofOperator(node),
        ...this.#ofCall(node),
        ...this.#ofCopy(node),
        ...this.#ofLeaf(node, parent),
      ];
    // Code that only moved works as it did. What counts is that its result is seen, and on which side of a limit.
    const boundary =
      is(node, "BinaryExpression") && node.operator in BOUNDARIES ? this.#ofOperator(node) : [];
    const isWhole = this.#side === "after" && !this.#changes.hasMoved(parent, this.#other);
    return [...boundary, ...(isWhole && !is(parent, "ExpressionStatement") ? this.#changedValue(node) : [])];
  }

  #textOf(node: Node): string {
    return this.#changes.source.textOf(node);
  }

  #isValue(node: Node, parent: Node): boolean {
    if (isFunction(node) || is(node, "Super") || is(parent, "ImportDeclaration", "JSXAttribute"))
      return false;
    if (is(node, "Identifier")) {
      const reference = scopesOf(this.#changes.source).referenceOf(node);
      if (!reference || reference.isWrite || (is(parent, "Property") && parent.shorthand)) return false;
    }
    const fields = parent as unknown as Record<string, unknown>;
    const isInPattern =
      is(parent, "ArrayPattern", "RestElement") ||
      (is(parent, "Property") && is(parent.parent, "ObjectPattern"));
    const isDeleted = is(parent, "UnaryExpression") && parent.operator === "delete";
    const isInChain =
      fields.object === node && hasNode(node, (part) => "optional" in part && part.optional === true);
    if (
      isInPattern ||
      isDeleted ||
      isInChain ||
      is(parent, "TSNonNullExpression", "TaggedTemplateExpression")
    )
      return false;
    const isTarget = fields.left === node && !is(parent, "BinaryExpression", "LogicalExpression");
    const isKey = fields.key === node && !fields.computed;
    return (
      !isTarget && !isKey && fields.callee !== node && !is(parent, "UpdateExpression", "ChainExpression")
    );
  }

  #ofStatement(node: NodeOf<"ExpressionStatement">): Mutant[] {
    const { expression, directive } = node;
    const target = is(expression, "AssignmentExpression")
      ? expression.left
      : is(expression, "UpdateExpression") && expression.argument;
    // A store to a variable that is gone is dead code, which no input could notice.
    const isDead =
      target && is(target, "Identifier") && this.#side === "before" && !this.#other.stillNames(target.name);
    return directive || isDead ? [] : [{ start: node.start, end: node.end, text: ";", kind: "dropped" }];
  }

  #ofOperator(node: Node): Mutant[] {
    const mutant = (text: string): Mutant[] => [{ start: node.start, end: node.end, text, kind: "operator" }];
    if (is(node, "UnaryExpression") && "!-".includes(node.operator))
      return mutant(`(${this.#textOf(node.argument)})`);
    if (!is(node, "BinaryExpression", "LogicalExpression", "AssignmentExpression")) return [];
    const operator = OPERATORS[node.operator];
    if (!operator || (!is(node, "BinaryExpression") && !this.#changes.isRewritten(node))) return [];
    const operand = (part: Node): string =>
      is(part, "Identifier", "Literal", "MemberExpression", "CallExpression")
        ? this.#textOf(part)
        : `(${this.#textOf(part)})`;
    return mutant(`(${operand(node.left)} ${operator} ${operand(node.right)})`);
  }

  #ofCall(node: Node): Mutant[] {
    if (!is(node, "CallExpression", "NewExpression") || is(node.parent, "ExpressionStatement")) return [];
    const { callee } = node;

    const isConversion = CONVERSION.test(dottedName(callee) ?? "");
    const isOnlyAround =
      !this.#changes.isTouched(callee) &&
      node.arguments.some((value) => isFunction(value) && this.#changes.isTouched(value));
    if (isConversion || isOnlyAround) return [];
    const [first] = node.arguments;
    const isStatic =
      !is(callee, "MemberExpression") || /^[A-Z][a-z]\w*\.\w+$|^JSON\./.test(dottedName(callee) ?? "");
    const kept = isStatic ? first : callee.object;
    const text = !kept || is(kept, "SpreadElement", "Super") ? "undefined" : `(${this.#textOf(kept)})`;
    return [{ start: node.start, end: node.end, text, kind: "dropped" }, ...this.#ofLimit(node)];
  }

  /** A copy may guard against a change that no input makes, so one that goes must be seen to have mattered. */
  #ofCopy(node: Node): Mutant[] {
    const [only, other] = is(node, "ArrayExpression")
      ? node.elements
      : is(node, "ObjectExpression")
        ? node.properties
        : [];
    if (this.#side === "after" || other || !is(only, "SpreadElement")) return [];
    return [{ start: node.start, end: node.end, text: `(${this.#textOf(only.argument)})`, kind: "dropped" }];
  }

  /** Only an input that is as long as a limit shows where the limit is applied. */
  #ofLimit({ callee, arguments: values }: NodeOf<"CallExpression" | "NewExpression">): Mutant[] {
    const limit = values.at(-1);
    const isLimited = is(callee, "MemberExpression") && TAKES_LIMIT.test(dottedName(callee.property) ?? "");
    if (!isLimited || !limit || is(limit, "SpreadElement")) return [];
    return [{ start: limit.start, end: limit.end, text: `((${this.#textOf(limit)}) + 1)`, kind: "operator" }];
  }

  #ofLeaf(node: Node, parent: Node): Mutant[] {
    const isData =
      is(node, "Literal") &&
      is(parent, "ArrayExpression", "CallExpression", "BinaryExpression", "SwitchCase");
    const isNew =
      this.#side === "after" && is(node, "Literal", "Identifier", "MemberExpression", "TemplateLiteral");
    return isData || isNew ? this.#changedValue(node) : [];
  }

  #changedValue(node: Node): Mutant[] {
    const mutant = (text: string): Mutant[] => [{ start: node.start, end: node.end, text, kind: "value" }];
    if (/^(undefined|null)$/.test(this.#textOf(node))) return mutant("(1)");
    if (!is(node, "Literal")) return mutant("undefined");
    const { value } = node;
    if (typeof value === "boolean") return mutant(String(!value));
    if (typeof value === "number") return mutant(`(${value + 1})`);
    return typeof value === "string" ? mutant(JSON.stringify(`~${value}`)) : [];
  }
}
