import { join } from "node:path";
import type * as TreeSitter from "web-tree-sitter";
import { once } from "../../system/collections.ts";
import { isBundled, packageRoot, requireExternal } from "../../system/installation.ts";
import { type Comment, MAX_DEPTH, Skipped, TOO_DEEP } from "../source.ts";
import type { Node } from "./node.ts";

const PARSE_SECONDS = 20;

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

/** Each read of a tree-sitter node crosses into WebAssembly, so rules get plain objects instead. */
function copyTree(
  cursor: TreeSitter.TreeCursor,
  language: TreeSitter.Language,
  grammar: Grammar,
  text: string,
): ParsedModule | Skipped {
  const comments: Comment[] = [];
  const nodes: Node[] = [];
  let isTooDeep = false;
  const copy = (parent: Node | undefined, depth: number): Node => {
    const { nodeType: type, startIndex: start, endIndex: end, nodeIsNamed: isNamed } = cursor;
    const field = language.fields[cursor.currentFieldId] ?? null;
    const node: Node = { type, field, isNamed, start, end, parent, children: [], parts: [] };
    if (grammar.comments.includes(type)) {
      const raw = text.slice(start, end).replace(/\r?\n?$/, "");
      comments.push({ start, end: start + raw.length, ...grammar.readComment(raw) });
      return node;
    }
    if (type !== grammar.layout) {
      parent?.parts.push(node);
      if (isNamed) parent?.children.push(node);
      if (isNamed) nodes.push(node);
    }
    isTooDeep ||= depth > MAX_DEPTH;
    if (isTooDeep || !cursor.gotoFirstChild()) return node;
    do copy(node, depth + 1);
    while (cursor.gotoNextSibling());
    cursor.gotoParent();
    if (grammar.endOf) node.end = grammar.endOf(node);
    return node;
  };
  const root = copy(undefined, 0);
  return isTooDeep ? TOO_DEEP : { root, comments, nodes };
}

export type TreeParser = (text: string) => ParsedModule | Skipped;

const loadRuntime = once(async () => {
  const runtime: typeof TreeSitter = requireExternal("web-tree-sitter");
  await runtime.Parser.init();
  return runtime;
});

export async function loadGrammar(grammar: Grammar): Promise<TreeParser> {
  const { Parser, Language } = await loadRuntime();
  const file = `${grammar.name}.wasm`;
  const language = await Language.load(
    isBundled ? join(packageRoot, "dist", file) : requireExternal.resolve(`${grammar.name}/${file}`),
  );
  const parser = new Parser().setLanguage(language);
  return (text) => {
    const deadline = Date.now() + PARSE_SECONDS * 1000;
    parser.reset();
    const tree = parser.parse(text, null, { progressCallback: () => Date.now() > deadline });
    if (!tree) return new Skipped("takes too long to parse");
    const cursor = tree.walk();
    try {
      if (tree.rootNode.hasError)
        return new Skipped(`does not parse (line ${firstErrorLine(tree.rootNode)})`);
      return copyTree(cursor, language, grammar, text);
    } finally {
      cursor.delete();
      tree.delete();
    }
  };
}
