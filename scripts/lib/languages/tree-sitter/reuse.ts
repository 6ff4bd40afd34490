import type { Edit, Parser, Point, Tree } from "web-tree-sitter";
import { byStart, type Derivation, Lines } from "../text.ts";

const PARSE_SECONDS = 20;
/** The gate may try several drafts of one version, and read its neighbours, before it accepts one. */
const TREES_KEPT = 12;
const SHORTEST_FILE = 400;

interface Kept {
  text: string;
  tree: Tree;
}

function pointAfter({ row, column }: Point, text: string): Point {
  const lines = text.split("\n");
  const last = lines.at(-1)?.length ?? 0;
  return { row: row + lines.length - 1, column: lines.length > 1 ? last : column + last };
}

/** From the end of the text to its start, so that no edit moves the next. */
function editsOf({ earlier, replacements }: Derivation): Edit[] {
  // The extra character gives the end of the text a line to be on.
  const lines = new Lines(`${earlier} `);
  const pointAt = (offset: number): Point => {
    const line = lines.lineAt(offset);
    return { row: line - 1, column: offset - lines.startOf(line) };
  };
  return replacements
    .toSorted(byStart)
    .reverse()
    .map(
      ({ start, end, text }) =>
        ({
          startIndex: start,
          oldEndIndex: end,
          newEndIndex: start + text.length,
          startPosition: pointAt(start),
          oldEndPosition: pointAt(end),
          newEndPosition: pointAfter(pointAt(start), text),
        }) as Edit,
    );
}

/** Keeps its latest trees, so that an edited text is parsed only where it changed. */
export class ReusingParser {
  readonly #parser: Parser;
  readonly #files: Kept[] = [];
  /** Rules parse many comments as code, and those must not push out the files. */
  readonly #fragments: Kept[] = [];

  constructor(parser: Parser) {
    this.#parser = parser;
  }

  /** Null when it takes too long. The tree is freed after a few more calls, so read it at once. */
  parse(text: string, derivation?: Derivation): Tree | null {
    const reused = derivation && this.#reparse(text, derivation);
    const tree = reused ?? this.#run(text, null);
    const kept = text.length < SHORTEST_FILE ? this.#fragments : this.#files;
    if (tree) kept.push({ text, tree });
    if (kept.length > TREES_KEPT) kept.shift()?.tree.delete();
    return tree;
  }

  /** Recovery from a syntax error depends on the earlier tree, so a text with one is parsed afresh. */
  #reparse(text: string, derivation: Derivation): Tree | null {
    const earlier = this.#files.find((kept) => kept.text === derivation.earlier);
    if (!earlier || earlier.tree.rootNode.hasError) return null;
    this.#files.push(...this.#files.splice(this.#files.indexOf(earlier), 1));
    const edited = earlier.tree.copy();
    for (const edit of editsOf(derivation)) edited.edit(edit);
    const tree = this.#run(text, edited);
    edited.delete();
    if (!tree?.rootNode.hasError) return tree;
    tree.delete();
    return null;
  }

  #run(text: string, earlier: Tree | null): Tree | null {
    const deadline = Date.now() + PARSE_SECONDS * 1000;
    this.#parser.reset();
    return this.#parser.parse(text, earlier, { progressCallback: () => Date.now() > deadline });
  }
}
