import { resultKey, type Store } from "../../../../state/store.ts";
import { Skipped, type Source } from "../../languages/source.ts";
import { memoize, once } from "../../system/collections.ts";
import { sha256 } from "../../system/hash.ts";
import type { Document } from "../document.ts";
import type { Eligibility } from "../eligibility/eligibility.ts";
import type { Tree } from "../tree.ts";
import { type HiddenFiles, readHiddenFiles } from "./hidden-files.ts";
import { searchable } from "./searchable.ts";
import { type Prefilter, Table } from "./table.ts";
import { WordFilter, wanted } from "./word-filter.ts";

/** Facts that are extracted from a file's syntax tree. They are JSON, and are cached by the file's hash. */
export interface FactKind<Facts> {
  name: string;
  extract(source: Source): Facts;
}

/** A look-up over the whole repository, to which each file adds rows. */
export interface TableKind<Key, Row extends { path: string }> {
  rowsOf(index: CrossFileIndex, path: string): [Key, Row][];
  /** Whether the hidden files add rows too. */
  searchesHidden?: boolean;
  /** The order of the rows under one key. */
  compare?(a: Row, b: Row): number;
  /** For a table whose rows take a parse: whether a file's are at hand. Other tables' rows come from the text. */
  isParsed?(index: CrossFileIndex, path: string): boolean;
}

type Finder<Answer> = (index: CrossFileIndex, path: string) => Answer;

/** By the function that found them, and then by path. */
type Answers = Map<object, Map<string, unknown>>;

/** Answers questions about other files. It is filled on demand, and follows the tree's edits. */
export class CrossFileIndex {
  readonly tree: Tree;
  readonly eligibility: Eligibility;
  readonly #root: string;
  readonly #cache: Store;
  #hidden: HiddenFiles | undefined;
  #trace: Map<string, Trace[number]> | undefined;
  readonly #factsOf = memoize((_: Document) => new Map<string, unknown>());
  readonly #filters = new Map<string, WordFilter>();
  /** How much of the tree's log the filters have caught up with. */
  #filtersAt = 0;
  readonly #tables = new Map<object, unknown>();
  readonly #answersUnedited: Answers = new Map();
  #answersEdited = { edits: 0, answers: new Map() as Answers };

  constructor(root: string, tree: Tree, eligibility: Eligibility, cache: Store) {
    this.#root = root;
    this.tree = tree;
    this.eligibility = eligibility;
    this.#cache = cache;
  }

  /** Answers a question about other files, and adds it to the trace that is being taken. */
  readonly ask: Ask = (query, ...args) => {
    const answer = query.answer(this, ...args);
    const question = this.#trace && JSON.stringify([query.name, args]);
    // The first answer is the one from before any edit that the work tried.
    if (question && !this.#trace?.has(question))
      this.#trace?.set(question, [query.name, args, digest(answer)]);
    return answer;
  };

  /** Another file's syntax tree. A traced result then rests on that file's whole text. */
  readonly sourceOf = (path: string): Source | undefined => {
    this.ask(hashOfFile, path);
    return this.tree.parsed(path);
  };

  /** Another file's facts. A traced result then rests on that file's whole text. */
  tracedFacts<Facts>(kind: FactKind<Facts>, path: string): Facts | null {
    this.ask(hashOfFile, path);
    return this.facts(kind, path);
  }

  /** Does some work, and gives the questions that it asked. Only one trace is taken at a time. */
  async traced<Result>(work: () => Result | Promise<Result>): Promise<Traced<Result>> {
    const trace = new Map<string, Trace[number]>();
    this.#trace = trace;
    try {
      return { result: await work(), trace: [...trace.values()] };
    } finally {
      this.#trace = undefined;
    }
  }

  hidden(): HiddenFiles {
    this.#hidden ??= readHiddenFiles(this.#root, this.tree);
    return this.#hidden;
  }

  get hasReadHidden(): boolean {
    return this.#hidden !== undefined;
  }

  /** Whether some files cannot be searched, so that finding no use of a name shows nothing. */
  isPartial(): boolean {
    return this.tree.snapshot.listing().isSparse || !this.hidden().isComplete;
  }

  /** The text in which to look for a file's uses of names. The file may be a hidden one. */
  searchable(path: string): Document | undefined {
    const document = this.#hidden?.documents.get(path) ?? this.tree.document(path);
    return document && searchable(path, document);
  }

  /** Null for a file that cannot be parsed. */
  facts<Facts>(kind: FactKind<Facts>, path: string): Facts | null {
    const document = this.tree.document(path);
    if (!document) return null;
    const known = this.#factsOf(document);
    if (!known.has(kind.name)) known.set(kind.name, this.#load(kind, path, document));
    return known.get(kind.name) as Facts | null;
  }

  /** The facts of an earlier text of a file, if the cache still has them. */
  savedFacts<Facts>(kind: FactKind<Facts>, path: string, hash: string): Facts | undefined {
    return this.#cache.get(resultKey(kind.name, path, hash)) as Facts | undefined;
  }

  /** Takes facts that a worker thread extracted from the same text. */
  adoptFacts<Facts>(kind: FactKind<Facts>, path: string, facts: Facts): void {
    const document = this.tree.document(path);
    if (document) this.#factsOf(document).set(kind.name, facts);
  }

  hasFactsAtHand(kind: FactKind<unknown>, path: string): boolean {
    const document = this.tree.document(path);
    return document !== undefined && this.#factsOf(document).has(kind.name);
  }

  /** Files that the prefilter rejects are not indexed for this look-up, so their rows may be missing. */
  lookUp<Key, Row extends { path: string }>(
    kind: TableKind<Key, Row>,
    key: Key,
    prefilter?: Prefilter,
  ): readonly Row[] {
    if (!this.#tables.has(kind))
      this.#tables.set(
        kind,
        new Table(this.tree, {
          rowsOf: (path) => kind.rowsOf(this, path),
          compare: kind.compare,
          morePaths: kind.searchesHidden ? [...this.hidden().documents.keys()] : [],
          isParsed: kind.isParsed && ((path) => kind.isParsed?.(this, path) === true),
        }),
      );
    return (this.#tables.get(kind) as Table<Key, Row>).get(key, prefilter);
  }

  /** A prefilter that matches every file that has all of these words, and a few that do not. */
  havingWords(words: readonly string[]): Prefilter {
    const runs = once(() => wanted(words));
    return (path) => this.#filterOf(path)?.mayHave(runs()) === true;
  }

  /** An answer about a file that is slow to find and often wanted. It is kept until the next edit. */
  remember<Answer>(find: Finder<Answer>, path: string): Answer {
    return this.#remembered(find, path, this.tree.hasEdits);
  }

  /** The same for an answer that rests only on which files there are and on settings. It outlasts edits to code. */
  rememberLayout<Answer>(find: Finder<Answer>, path: string): Answer {
    return this.#remembered(find, path, this.tree.hasNewLayout);
  }

  /** The same for an answer that rests only on the file's own text. It outlasts edits to other files. */
  rememberOwn<Answer>(find: Finder<Answer>, path: string): Answer {
    return this.#remembered(find, path, this.tree.edited(path) !== undefined);
  }

  #remembered<Answer>(find: Finder<Answer>, path: string, isEdited: boolean): Answer {
    const edits = this.tree.log.length;
    if (this.#answersEdited.edits !== edits) this.#answersEdited = { edits, answers: new Map() };
    const answers = isEdited ? this.#answersEdited.answers : this.#answersUnedited;
    const byPath = answers.get(find) ?? new Map<string, unknown>();
    answers.set(find, byPath);
    if (!byPath.has(path)) byPath.set(path, find(this, path));
    return byPath.get(path) as Answer;
  }

  #filterOf(path: string): WordFilter | undefined {
    const { log } = this.tree;
    while (this.#filtersAt < log.length) this.#filters.delete(log[this.#filtersAt++] as string);
    const known = this.#filters.get(path);
    const document = known ? undefined : this.searchable(path);
    if (!document) return known;
    const filter = new WordFilter(document);
    this.#filters.set(path, filter);
    return filter;
  }

  #load<Facts>(kind: FactKind<Facts>, path: string, document: Document): unknown {
    const key = resultKey(kind.name, path, document.hash());
    const cached = this.#cache.get(key);
    if (cached !== undefined) return cached;
    const source = this.tree.source(path);
    const facts = source instanceof Skipped ? null : kind.extract(source);
    this.#cache.put(key, facts);
    return facts;
  }
}

/** A question about other files. Its arguments and its answer are JSON. */
export interface Query<Args extends unknown[], Answer> {
  name: string;
  answer(index: CrossFileIndex, ...args: Args): Answer;
}

/** The questions that were asked to compute a result. The result is valid while their answers stay the same. */
export type Trace = [query: string, args: unknown[], answerHash: string][];

export interface Traced<Result> {
  result: Result;
  trace: Trace;
}

const queries = new Map<string, Query<unknown[], unknown>>();

export function defineQuery<Args extends unknown[], Answer>(
  name: string,
  answer: (index: CrossFileIndex, ...args: Args) => Answer,
): Query<Args, Answer> {
  const query = { name, answer };
  queries.set(name, query as Query<unknown[], unknown>);
  return query;
}

export type Ask = <Args extends unknown[], Answer>(query: Query<Args, Answer>, ...args: Args) => Answer;

const DIGEST_LENGTH = 16;

/** Most answers are shorter than a hash, such as `false` or `[]`. */
function digest(answer: unknown): string {
  const json = JSON.stringify(answer ?? null);
  return json.length < DIGEST_LENGTH ? json : sha256(json).slice(0, DIGEST_LENGTH);
}

export const stillHolds = (index: CrossFileIndex, trace: Trace): boolean =>
  trace.every(([name, args, answerHash]) => {
    const query = queries.get(name);
    return query !== undefined && digest(query.answer(index, ...args)) === answerHash;
  });

const hashOfFile = defineQuery("hash", (index, path: string) => index.tree.document(path)?.hash());
