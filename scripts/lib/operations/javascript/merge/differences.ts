import {
  type FunctionNode,
  is,
  isCallee,
  keyName,
  type Node,
  stringValue,
} from "../../../languages/javascript/ast.ts";
import { type Binding, isConstant } from "../../../languages/javascript/bindings.ts";
import {
  fingerprintOf,
  isPrimitive,
  primitiveText,
  significantFields,
} from "../../../languages/javascript/fingerprint.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { contains } from "../../../languages/text.ts";
import { clip } from "../../../system/words.ts";
import { refuse } from "../../operator.ts";
import { lineOf } from "../source.ts";

/** A place at which functions differ, with each one's node there. */
export interface Difference {
  /** A literal, a constant from outside, the key in `a.key`, or the text of a template. */
  kind: "literal" | "constant" | "key" | "text";
  nodes: [Node, ...Node[]];
}

const isLiteral = (node: Node): boolean =>
  (is(node, "Literal") && !("regex" in node)) || stringValue(node) !== undefined;

/** Whether an argument could be written in the place of a node. */
function isValue({ parent, start }: Node): boolean {
  if (!parent || /^TS(?!As|NonNull|Satisfies)/.test(parent.type)) return false;
  if (is(parent, "ExpressionStatement", "ImportExpression", "TaggedTemplateExpression")) return false;
  if (is(parent, "CallExpression") && keyName(parent.callee) === "require") return false;
  return !("key" in parent && parent.key.start === start && !("computed" in parent && parent.computed));
}

/** Walks the bodies of functions side by side. Their own variables may have different names. */
class Comparison {
  readonly differences: Difference[] = [];
  /** For each variable of the first function, its counterpart in every function. */
  readonly counterparts = new Map<Binding, Binding[]>();
  readonly #source: JavaScriptSource;
  readonly #functions: FunctionNode[];

  constructor(source: JavaScriptSource, functions: FunctionNode[]) {
    this.#source = source;
    this.#functions = functions;
  }

  compare(nodes: [Node, ...Node[]]): void {
    const [first] = nodes;
    const bindings = nodes.map((node) => scopesOf(this.#source).bindingOf(node));
    const isOwn = (binding: Binding | undefined, index: number): binding is Binding =>
      binding !== undefined && contains(this.#functions[index] as Node, binding.scope.node);
    const areSame = (): boolean => nodes.every((node) => fingerprintOf(node) === fingerprintOf(first));
    if (bindings.some(isOwn)) {
      if (!bindings.every(isOwn) || !this.#pair(bindings)) this.#refuse(nodes);
      this.#compareFields(nodes, "name");
    } else if (
      nodes.every((node) => is(node, "Identifier", "Literal", "TemplateElement") || isLiteral(node))
    ) {
      if (!areSame() || bindings.some((one) => one !== bindings[0]))
        this.differences.push({ kind: this.#kindOf(nodes) ?? this.#refuse(nodes), nodes });
    } else this.#compareFields(nodes, "shorthand");
  }

  #pair(bindings: Binding[]): boolean {
    const [first] = bindings as [Binding];
    const known = this.counterparts.get(first);
    if (known) return known.every((one, index) => one === bindings[index]);
    const isTaken = [...this.counterparts.values()].some((others) =>
      others.some((one) => bindings.includes(one)),
    );
    this.counterparts.set(first, bindings);
    return !isTaken && bindings.every(({ kind }) => (kind === "parameter") === (first.kind === "parameter"));
  }

  #kindOf(nodes: [Node, ...Node[]]): Difference["kind"] | undefined {
    const [first] = nodes;
    const { parent } = first;
    if (is(first, "TemplateElement"))
      return is(parent?.parent, "TaggedTemplateExpression") ? undefined : "text";
    if (is(parent, "MemberExpression") && parent.property === first && !parent.computed)
      return isCallee(parent) ? undefined : "key";
    if (!isValue(first)) return undefined;
    if (nodes.every(isLiteral)) return "literal";
    const isFixed = (node: Node): boolean => {
      const reference = scopesOf(this.#source).referenceOf(node);
      const binding = reference?.binding;
      if (!reference) return isLiteral(node);
      // An import may change, and a global may be missing. One in capitals is taken for a constant or a class.
      return binding && binding.kind !== "import"
        ? isConstant(binding)
        : /^([A-Z]|undefined$)/.test(reference.identifier.name);
    };
    return nodes.every(isFixed) ? "constant" : undefined;
  }

  #compareFields(nodes: Node[], ignored: string): void {
    const fields = nodes.map((node) => new Map(significantFields(node)));
    if (nodes.some(({ type }) => type !== nodes[0]?.type)) this.#refuse(nodes);
    for (const key of fields[0]?.keys() ?? [])
      if (key !== ignored)
        this.#compareValues(
          fields.map((own) => own.get(key)),
          nodes,
        );
  }

  #compareValues(values: unknown[], owners: Node[]): void {
    const [first] = values;
    if (Array.isArray(first)) {
      const lists = values as unknown[][];
      if (lists.some(({ length }) => length !== first.length)) this.#refuse(owners);
      for (const index of first.keys())
        this.#compareValues(
          lists.map((list) => list[index]),
          owners,
        );
    } else if (values.some(isPrimitive)) {
      if (values.some((value) => primitiveText(value) !== primitiveText(first))) this.#refuse(owners);
    } else this.compare(values as [Node, ...Node[]]);
  }

  #refuse(nodes: Node[]): never {
    const texts = nodes.map((node) => this.#source.textOf(node).replace(/\s+/g, " "));
    const other = Math.max(
      1,
      texts.findIndex((text) => text !== texts[0]),
    );
    const quote = (index: number): string =>
      `\`${clip(texts[index] ?? "", 40)}\` on ${lineOf(this.#source, nodes[index] as Node)}`;
    refuse(`they differ in more than a value that could be passed: ${quote(0)}, and ${quote(other)}`);
  }
}

export function compareBodies(
  source: JavaScriptSource,
  functions: FunctionNode[],
): Pick<Comparison, "differences" | "counterparts"> {
  const comparison = new Comparison(source, functions);
  comparison.compare(functions.map(({ body }) => body) as [Node, ...Node[]]);
  return comparison;
}
