import { join } from "node:path";
import type * as TreeSitter from "web-tree-sitter";
import { isBundled, packageRoot, requireExternal } from "../../system/installation.ts";
import { type Comment, MAX_DEPTH, Skipped, TOO_DEEP } from "../source.ts";
import type { Node } from "./ast.ts";

const GRAMMAR = "tree-sitter-python.wasm";
const PARSE_SECONDS = 20;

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
  text: string,
): ParsedModule | Skipped {
  const comments: Comment[] = [];
  const nodes: Node[] = [];
  let isTooDeep = false;
  const copy = (parent: Node | undefined, depth: number): Node => {
    const { nodeType: type, startIndex: start, endIndex: end, nodeIsNamed: isNamed } = cursor;
    const field = language.fields[cursor.currentFieldId] ?? null;
    const node: Node = { type, field, isNamed, start, end, parent, children: [], parts: [] };
    if (type === "comment") {
      const raw = text.slice(start, end).replace(/\r$/, "");
      comments.push({ start, end: start + raw.length, style: "line", body: raw.slice(1) });
    } else if (type !== "line_continuation") {
      parent?.parts.push(node);
      if (isNamed) parent?.children.push(node);
      if (isNamed) nodes.push(node);
    }
    isTooDeep ||= depth > MAX_DEPTH;
    if (isTooDeep || !cursor.gotoFirstChild()) return node;
    do copy(node, depth + 1);
    while (cursor.gotoNextSibling());
    cursor.gotoParent();
    // The grammar counts the comments after a block as part of it.
    if (type === "block" || node.parts.some(endsInBlock)) node.end = node.parts.at(-1)?.end ?? end;
    return node;
  };
  const root = copy(undefined, 0);
  return isTooDeep ? TOO_DEEP : { root, comments, nodes };
}

const endsInBlock = (node: Node): boolean => node.type === "block" || node.field === "definition";

export type PythonParser = (text: string) => ParsedModule | Skipped;

export async function loadParser(): Promise<PythonParser> {
  const { Parser, Language }: typeof TreeSitter = requireExternal("web-tree-sitter");
  await Parser.init();
  const grammar = isBundled
    ? join(packageRoot, "dist", GRAMMAR)
    : requireExternal.resolve(`tree-sitter-python/${GRAMMAR}`);
  const language = await Language.load(grammar);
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
      return copyTree(cursor, language, text);
    } finally {
      cursor.delete();
      tree.delete();
    }
  };
}
