import { groupBy } from "../../system/collections.ts";
import { type Comment, Skipped } from "../source.ts";
import { byStart, Lines, type Span } from "../text.ts";
import type { Node } from "./node.ts";
import type { ParsedModule, TreeParser } from "./parser.ts";

/** What a file has in any language that tree-sitter parses. */
export class ParsedFile {
  readonly path: string;
  readonly text: string;
  readonly lines: Lines;
  readonly comments: Comment[];
  readonly root: Node;
  readonly #parse: TreeParser;
  readonly #nodes: Map<string, Node[]>;

  constructor(path: string, text: string, parsed: ParsedModule, parse: TreeParser) {
    this.path = path;
    this.text = text;
    this.lines = new Lines(text);
    this.root = parsed.root;
    this.comments = parsed.comments;
    this.#parse = parse;
    this.#nodes = groupBy(parsed.nodes, ({ type }) => type);
  }

  /** Every node of these types, in the order of the text. */
  nodes(...types: string[]): Node[] {
    const nodes = ([] as Node[]).concat(...types.map((type) => this.#nodes.get(type) ?? []));
    return types.length > 1 ? nodes.sort(byStart) : nodes;
  }

  textOf(span: Span | undefined): string {
    return span ? this.text.slice(span.start, span.end) : "";
  }

  /** These grammars take statements as well as declarations for a whole file. */
  parsesAsCode(fragment: string): boolean {
    return !(this.#parse(`${fragment}\n`) instanceof Skipped);
  }
}
