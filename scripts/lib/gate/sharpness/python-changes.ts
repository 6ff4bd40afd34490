import { diffArrays } from "diff";
import { ancestor, blockOf, childOfType, is, type Node } from "../../languages/python/ast.ts";
import { fingerprintOf } from "../../languages/python/fingerprint.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { byStart, contains, overlaps, type Span } from "../../languages/text.ts";
import { memoize, once } from "../../system/collections.ts";
import { changedTokens, type Excerpt } from "./changed-tokens.ts";
import type { ChangedCode, Side } from "./goals.ts";

const EXPRESSION = new RegExp(
  "_(operator|comprehension)$|^(conditional|generator|named)_expression$|" +
    "^(identifier|attribute|subscript|call|await|string|concatenated_string|integer|float|true|false|none|" +
    "list|tuple|set|dictionary)$",
);
const NOT_RUN = /^(type|type_parameter|decorator|parameters|case_pattern|\w*import\w*_statement)$/;

export const isStatement = (node: Node): boolean =>
  is(node.parent, "block", "module") && !is(node, "case_clause");

export const isExpression = (node: Node): boolean => EXPRESSION.test(node.type);

/** The nodes of one version that an edit touches. */
export class PythonChanges {
  readonly source: PythonSource;
  /** Those that hold a changed token, outer ones first. */
  readonly touched: Node[] = [];
  readonly spans: readonly Span[];
  readonly #touched = new Set<Node>();
  readonly #codeOf = memoize((node: Node) => fingerprintOf(node, this.source.text));

  /** The code of each expression in the touched statements. */
  readonly #expressions = once(() => {
    const codes = new Set<string>();
    const add = (node: Node): void => {
      if (NOT_RUN.test(node.type) || (isStatement(node) && !this.isTouched(node))) return;
      if (isExpression(node)) codes.add(this.#codeOf(node));
      node.children.forEach(add);
    };
    add(this.source.root);
    return codes;
  });

  constructor({ source, spans }: ChangedCode<PythonSource>) {
    this.source = source;
    this.spans = spans;
    const visit = (node: Node): void => {
      if (NOT_RUN.test(node.type) || !this.touches(node)) return;
      this.touched.push(node);
      this.#touched.add(node);
      node.children.forEach(visit);
    };
    source.root.children.forEach(visit);
  }

  touches(code: Span): boolean {
    return this.spans.some((span) => overlaps(code, span));
  }

  isTouched(node: Node | undefined): boolean {
    return node !== undefined && this.#touched.has(node);
  }

  /** Whether a keyword, operator or bracket of the node itself has changed, and not only its parts. */
  isRewritten(node: Node): boolean {
    const isInChild = (span: Span): boolean =>
      node.children.some((child) => contains(child, span) && span.start < child.end);
    return this.spans.some((span) => overlaps(node, span) && !isInChild(span));
  }

  /** Whether the other version has the same expression in a statement that the edit touches. */
  hasMoved(node: Node, other: PythonChanges): boolean {
    return isExpression(node) && other.#expressions().has(this.#codeOf(node));
  }

  /** Whether a touched function of this version has a variable of this name. */
  stillNames(name: string): boolean {
    const scopes = scopesOf(this.source);
    return this.touched.some(
      (node) => is(node, "function_definition") && scopes.lookUp(name, scopes.openedBy(node)) !== undefined,
    );
  }

  /** The variables that changed tokens name. */
  namesChanged(): string[] {
    const scopes = scopesOf(this.source);
    return this.touched.filter((node) => scopes.bindingOf(node)).map((node) => this.source.textOf(node));
  }
}

function firstTokenOf(node: Node): Node {
  const [first] = node.parts;
  return first && !is(node, "string") ? firstTokenOf(first) : node;
}

const depthOf = (node: Node | undefined): number =>
  node ? Number(is(node, "block")) + depthOf(node.parent) : 0;

/** Statements, and clauses such as `else`, whose meaning also depends on how far they are indented. */
function indentedIn({ source, start, end }: Excerpt & { source: PythonSource }): Node[] {
  return source
    .nodes("module", "block")
    .flatMap((block) => [
      ...block.children,
      ...(block.parent?.type.endsWith("_clause") ? [block.parent] : []),
    ])
    .filter((node) => contains({ start, end }, node))
    .sort(byStart);
}

/** A statement that enters or leaves a block changes, and so does the block's owner, though no token does. */
function reindented(excerpts: Record<Side, Excerpt & { source: PythonSource }>): Record<Side, Span[]> {
  const nodes = { before: indentedIn(excerpts.before), after: indentedIn(excerpts.after) };
  const heads = (side: Side): string[] =>
    nodes[side].map((node) =>
      excerpts[side].source.text.slice(node.start, blockOf(node)?.start ?? node.end).replace(/\s/g, ""),
    );
  const changed: Record<Side, Span[]> = { before: [], after: [] };
  const next = { before: 0, after: 0 };
  const shifts = new Map<Node | undefined, number>();
  for (const { count, added, removed } of diffArrays(heads("before"), heads("after"))) {
    for (let index = 0; index < count && !added && !removed; index += 1) {
      const pair = {
        before: nodes.before[next.before + index] as Node,
        after: nodes.after[next.after + index] as Node,
      };
      const shift = depthOf(pair.after) - depthOf(pair.before);
      shifts.set(pair.after, shift);
      const owner = is(pair.after.parent, "block") ? pair.after.parent?.parent : pair.after.parent;
      if (shift === (shifts.get(owner) ?? 0)) continue;
      const deeper = shift > 0 ? "after" : "before";
      const colon = childOfType(ancestor(pair[deeper], "block")?.parent, ":");
      if (colon) changed[deeper].push(colon);
      changed.before.push(firstTokenOf(pair.before));
      changed.after.push(firstTokenOf(pair.after));
    }
    if (!added) next.before += count;
    if (!removed) next.after += count;
  }
  return changed;
}

/** Where two versions differ, in tokens or in indentation. Without `within`, the whole files are compared. */
export function changedPython(
  sources: Record<Side, PythonSource>,
  within?: Record<Side, Span>,
): Record<Side, ChangedCode<PythonSource>> {
  const excerptOf = (side: Side): Excerpt & { source: PythonSource } => {
    const source = sources[side];
    const { start, end } = within?.[side] ?? { start: 0, end: source.text.length };
    return { source, start, end, literals: source.nodes("string_content") };
  };
  const excerpts = { before: excerptOf("before"), after: excerptOf("after") };
  const [tokens, indents] = [changedTokens(excerpts.before, excerpts.after), reindented(excerpts)];
  const changedIn = (side: Side): ChangedCode<PythonSource> => ({
    source: sources[side],
    spans: [...tokens[side], ...indents[side]].map(({ start, end }) => ({ start, end })).sort(byStart),
  });
  return { before: changedIn("before"), after: changedIn("after") };
}
