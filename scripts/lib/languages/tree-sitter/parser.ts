import { join } from "node:path";
import type * as TreeSitter from "web-tree-sitter";
import { once } from "../../system/collections.ts";
import { isBundled, packageRoot, requireExternal } from "../../system/installation.ts";
import { Recent } from "../../system/recent.ts";
import { type Comment, MAX_DEPTH, Skipped, TOO_DEEP } from "../source.ts";
import type { Derivation } from "../text.ts";
import { type CursorCalls, type FlatTree, flatten, NUMBERS_A_NODE } from "./flat-tree.ts";
import type { Node } from "./node.ts";
import { ReusingParser } from "./reuse.ts";

/** Parsing is slow and a flat tree small, some four bytes for each character, so many are kept. */
const FLAT_CHARACTERS_KEPT = 32_000_000;

export interface Grammar {
  /** The package that has it, which is also the name of its `.wasm` file. */
  name: string;
  /** The types of node that are comments. */
  comments: string[];
  readComment(raw: string): Pick<Comment, "style" | "body">;
  /** A type of node that is only layout. */
  layout?: string;
  /** Where a node really ends, if the grammar counts more as part of it. */
  endOf?(node: Node): number;
}

export interface ParsedModule {
  root: Node;
  comments: Comment[];
  /** Outer before inner, in the order of the text. */
  nodes: Node[];
}

function firstErrorLine(root: TreeSitter.Node): number {
  let node = root;
  for (let depth = 0; depth < MAX_DEPTH && !node.isError; depth += 1) {
    const inner = node.children.find((child) => child?.hasError);
    if (!inner) break;
    node = inner;
  }
  return node.startPosition.row + 1;
}

/** The names of a grammar's types and fields, by number. */
interface Names {
  types: { type: string; isNamed: boolean }[];
  fields: (string | null)[];
}

/** Shared by the nodes that have nothing in them, which are most. */
const NO_NODES: Node[] = [];

const isNamedNode = (node: Node): boolean => node.isNamed;

/** Each read of a tree-sitter node crosses into WebAssembly, so rules get plain objects instead. */
function build(flat: FlatTree, names: Names, grammar: Grammar, text: string): ParsedModule {
  const comments: Comment[] = [];
  const nodes: Node[] = [];
  // An array that grows reserves room for many more items, so each node's parts are cut from this one.
  const unclaimed: Node[] = [];
  let next = 0;
  const isInside = (depth: number): boolean => next < flat.length && (flat[next + 4] as number) > depth;
  const read = (parent: Node | undefined, depth: number): Node => {
    const { type, isNamed } = names.types[flat[next] as number] as Names["types"][number];
    const field = names.fields[flat[next + 1] as number] ?? null;
    const start = flat[next + 2] as number;
    const end = flat[next + 3] as number;
    const node: Node = { type, field, isNamed, start, end, parent, children: NO_NODES, parts: NO_NODES };
    next += NUMBERS_A_NODE;
    if (grammar.comments.includes(type)) {
      const raw = text.slice(start, end).replace(/\r?\n?$/, "");
      comments.push({ start, end: start + raw.length, ...grammar.readComment(raw) });
      while (isInside(depth)) next += NUMBERS_A_NODE;
      return node;
    }
    if (type !== grammar.layout) {
      unclaimed.push(node);
      if (isNamed) nodes.push(node);
    }
    if (!isInside(depth)) return node;
    const firstPart = unclaimed.length;
    while (isInside(depth)) read(node, depth + 1);
    node.parts = unclaimed.splice(firstPart);
    node.children = node.parts.every(isNamedNode) ? node.parts : node.parts.filter(isNamedNode).slice();
    if (grammar.endOf) node.end = grammar.endOf(node);
    return node;
  };
  return { root: read(undefined, 0), comments, nodes };
}

export type TreeParser = (text: string, derivation?: Derivation) => ParsedModule | Skipped;

const loadRuntime = once(async () => {
  const runtime: typeof TreeSitter = requireExternal("web-tree-sitter");
  // Emscripten adds the module's functions to the options that it is given.
  const options = {};
  await runtime.Parser.init(options);
  return { ...runtime, calls: options as CursorCalls };
});

export async function loadGrammar(grammar: Grammar): Promise<TreeParser> {
  const { Parser, Language, calls } = await loadRuntime();
  const file = `${grammar.name}.wasm`;
  const language = await Language.load(
    isBundled ? join(packageRoot, "dist", file) : requireExternal.resolve(`${grammar.name}/${file}`),
  );
  const names: Names = {
    types: Array.from(language.types, (type, id) => ({ type, isNamed: language.nodeTypeIsNamed(id) })),
    fields: language.fields,
  };
  const parser = new ReusingParser(new Parser().setLanguage(language));
  const parse = (text: string, derivation?: Derivation): FlatTree | Skipped => {
    const tree = parser.parse(text, derivation);
    if (!tree) return new Skipped("takes too long to parse");
    if (tree.rootNode.hasError) return new Skipped(`does not parse (line ${firstErrorLine(tree.rootNode)})`);
    return flatten(tree, calls) ?? TOO_DEEP;
  };
  const recent = new Recent<string, FlatTree | Skipped>(FLAT_CHARACTERS_KEPT);
  return (text, derivation) => {
    const flat = recent.get(text, text.length, () => parse(text, derivation));
    return flat instanceof Skipped ? flat : build(flat, names, grammar, text);
  };
}
