import type { Edited, Tree } from "../tree.ts";

/** Each prefilter is tried on every file that has no rows yet. After this many, it is cheaper to index all files. */
const MOST_SEARCHES = { ofText: 6, ofParsedFiles: 1000 };

/** A quick test that is false only for files that cannot have the wanted rows. */
export type Prefilter = (path: string) => boolean;

const everyFile: Prefilter = () => true;

interface Contents<Key, Row> {
  rowsOf(path: string): [Key, Row][];
  compare: ((a: Row, b: Row) => number) | undefined;
  /** Absent when rows take no parse. */
  isParsed: ((path: string) => boolean) | undefined;
  /** Files with rows that the tree does not list. */
  morePaths: readonly string[];
}

/** Rows by key, from the files of a tree. A file's rows are worked out when a look-up first needs them. */
export class Table<Key, Row extends { path: string }> {
  readonly #tree: Tree;
  readonly #contents: Contents<Key, Row>;
  readonly #rows = new Map<Key, Row[]>();
  /** For each indexed file, the version that gave its rows, and their keys. */
  readonly #added = new Map<string, { contents: Edited; keys: Key[] }>();
  readonly #sorted = new WeakSet<Row[]>();
  readonly #waiting = new Set<string>();
  readonly #searched = new Set<Prefilter>();
  #logPosition: number;

  constructor(tree: Tree, contents: Contents<Key, Row>) {
    this.#tree = tree;
    this.#contents = contents;
    this.#logPosition = tree.log.length;
    for (const path of new Set([...tree.paths(), ...contents.morePaths])) {
      if (contents.isParsed?.(path)) this.#add(path);
      else this.#waiting.add(path);
    }
  }

  /**
   * Rows from every file that the prefilter matches. Others may be included; callers must not rely on them.
   * The files are searched once for each prefilter.
   */
  get(key: Key, prefilter = everyFile): readonly Row[] {
    this.#catchUp();
    if (this.#waiting.size > 0 && !this.#searched.has(prefilter)) this.#search(prefilter);
    const rows = this.#rows.get(key) ?? [];
    const { compare } = this.#contents;
    if (rows.length > 1 && compare && !this.#sorted.has(rows)) this.#sorted.add(rows.sort(compare));
    return rows;
  }

  #search(prefilter: Prefilter): void {
    this.#searched.add(prefilter);
    const most = this.#contents.isParsed ? MOST_SEARCHES.ofParsedFiles : MOST_SEARCHES.ofText;
    const passes = this.#searched.size > most ? everyFile : prefilter;
    for (const path of this.#waiting) if (passes(path)) this.#add(path);
    if (this.#waiting.size === 0) this.#searched.clear();
  }

  #add(path: string): void {
    const rows = this.#contents.rowsOf(path);
    this.#waiting.delete(path);
    for (const [key, row] of rows) {
      const known = this.#rows.get(key);
      if (!known) this.#rows.set(key, [row]);
      else {
        known.push(row);
        this.#sorted.delete(known);
      }
    }
    this.#added.set(path, { contents: this.#tree.edited(path), keys: rows.map(([key]) => key) });
  }

  #catchUp(): void {
    const { log } = this.#tree;
    if (this.#logPosition === log.length) return;
    const isOutdated = (path: string): boolean => this.#added.get(path)?.contents !== this.#tree.edited(path);
    const edited = new Set(log.slice(this.#logPosition).filter(isOutdated));
    this.#logPosition = log.length;
    for (const key of new Set([...edited].flatMap((path) => this.#added.get(path)?.keys ?? []))) {
      this.#rows.set(key, this.#rows.get(key)?.filter(({ path }) => !edited.has(path)) ?? []);
    }
    for (const path of edited) this.#add(path);
  }
}
