// Where the bodies of some functions differ, if that is only in values that a parameter can stand for.
import { is, type Node, parameterName } from "../../../languages/python/ast.ts";
import { onlySiteOf, parametersOf } from "../../../languages/python/definitions.ts";
import { fingerprintOf, significantParts } from "../../../languages/python/fingerprint.ts";
import { isSpelledOut } from "../../../languages/python/named-in-text.ts";
import { isConstant } from "../../../languages/python/purity.ts";
import { roleOf } from "../../../languages/python/roles.ts";
import { type Binding, scopesOf } from "../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../languages/python/source.ts";
import { contains, type Span } from "../../../languages/text.ts";
import { clip } from "../../../system/words.ts";
import { refuse } from "../../operator.ts";
import { onLine } from "../names.ts";

/** A place in the first function, and the code for its value in each function. */
export interface Difference extends Span {
  nodes: Node[];
  values: string[];
  /** Whether the place is some of an f-string's text, which becomes a field. */
  isText: boolean;
}

/** The length of the whole words that all of some lists of words start with. */
function sharedLength(lists: string[][]): number {
  const [first = []] = lists;
  const differs = first.findIndex((word, at) =>
    lists.some((list) => list[at] !== word || at >= list.length - 1),
  );
  return first.slice(0, Math.max(differs, 0)).join("").length;
}

export class Comparison {
  readonly differences: Difference[] = [];
  /** For each variable of the first function, the one that stands for it in each function. */
  readonly counterparts = new Map<Binding, Binding[]>();
  readonly #source: PythonSource;
  readonly #definitions: Node[];

  constructor(source: PythonSource, definitions: Node[], bodies: Node[][]) {
    this.#source = source;
    this.#definitions = definitions;
    this.#compareLists(bodies, definitions);
  }

  #mismatch(nodes: Node[]): never {
    const source = this.#source;
    const [first] = nodes as [Node];
    const other = nodes.find((node) => source.textOf(node) !== source.textOf(first)) ?? (nodes[1] as Node);
    const quote = (node: Node): string => `\`${clip(source.textOf(node), 40)}\` ${onLine(source, node)}`;
    return refuse(
      `the functions differ in more than literals and constants: ${quote(first)}, and ${quote(other)}`,
    );
  }

  #compareLists(lists: Node[][], owners: Node[]): void {
    const [first] = lists as [Node[]];
    if (lists.some(({ length }) => length !== first.length)) this.#mismatch(owners);
    for (const at of first.keys()) this.#compare(lists.map((list) => list[at] as Node));
  }

  #localAt(node: Node, at: number): Binding | undefined {
    const binding = scopesOf(this.#source).bindingOf(node);
    return binding && contains(this.#definitions[at] as Node, binding.scope.node) ? binding : undefined;
  }

  /** Whether working an expression out sooner can make no difference. */
  #isFixed(node: Node, at: number): boolean {
    const source = this.#source;
    if (isSpelledOut(node) || is(node.parent, "concatenated_string", "case_pattern")) return false;
    if (!is(node, "identifier")) return isConstant(source, node);
    if (roleOf(node) !== "read" || this.#localAt(node, at)) return false;
    const binding = scopesOf(source).bindingOf(node);
    const site = binding && onlySiteOf(binding);
    return !binding || (site !== undefined && (site.kind !== "assignment" || /^_*[A-Z]/.test(binding.name)));
  }

  #matchVariables(variables: Binding[], nodes: Node[]): void {
    const [first] = variables as [Binding];
    const isParameter = ({ scope }: Binding, variable: Binding): boolean =>
      parametersOf(scope.node).some((one) => parameterName(one) === variable.sites[0]?.identifier);
    const clashes = [...this.counterparts].some(([own, known]) =>
      known.some((one, at) => (one === variables[at]) !== (own === first)),
    );
    if (clashes || variables.some((one) => isParameter(one, one) !== isParameter(first, first)))
      this.#mismatch(nodes);
    this.counterparts.set(first, variables);
  }

  /** The text of f-strings, between two of their fields. */
  #compareText(nodes: Node[]): void {
    const texts = nodes.map((node) => this.#source.textOf(node));
    const words = texts.map((text) => text.match(/\\.|\w+|\W/gs) ?? []);
    const head = sharedLength(words);
    const tail = sharedLength(texts.map((text) => (text.slice(head).match(/\\.|\w+|\W/gs) ?? []).reverse()));
    const opening = nodes.map(({ parent }) => this.#source.textOf(parent?.parts[0]).replace(/f/i, ""));
    const middles = texts.map((text) => text.slice(head, text.length - tail));
    if (middles.some((text) => /[{}]|\\$/.test(text))) this.#mismatch(nodes);
    const values = middles.map((text, at) => opening[at] + text + opening[at]?.replace(/^\w+/, ""));
    const { start, end } = nodes[0] as Node;
    this.differences.push({ start: start + head, end: end - tail, nodes, values, isText: true });
  }

  #compare(nodes: Node[]): void {
    const source = this.#source;
    const [first] = nodes as [Node];
    const variables = nodes.flatMap((node, at) => this.#localAt(node, at) ?? []);
    if (variables.length === nodes.length) {
      this.#matchVariables(variables, nodes);
      return;
    }
    const isLeaf =
      first.parts.length === 0 ||
      is(first, "string_content") ||
      nodes.every((node) => isConstant(source, node));
    const shapes = new Set(
      nodes.map((node) =>
        is(node, "string_content") ? source.textOf(node) : fingerprintOf(node, source.text),
      ),
    );
    if (isLeaf && shapes.size === 1 && variables.length === 0) return;
    if (nodes.every((node, at) => this.#isFixed(node, at)))
      this.differences.push({
        start: first.start,
        end: first.end,
        nodes,
        values: nodes.map((node) => source.textOf(node)),
        isText: false,
      });
    else if (
      nodes.every((node) => is(node, "string_content") && /f/i.test(source.textOf(node.parent?.parts[0])))
    )
      this.#compareText(nodes);
    else if (
      isLeaf ||
      nodes.some(({ type }) => type !== first.type) ||
      (is(first, "format_specifier") && new Set(nodes.map((node) => source.textOf(node))).size > 1)
    )
      this.#mismatch(nodes);
    else this.#compareLists(nodes.map(significantParts), nodes);
  }
}
