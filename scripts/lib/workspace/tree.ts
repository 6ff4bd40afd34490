import { languageOf, parserFor } from "../languages/registry.ts";
import { NO_GRAMMAR, Skipped, type Source } from "../languages/source.ts";
import type { Replacement, Span } from "../languages/text.ts";
import { appendTo, compareText } from "../system/collections.ts";
import { Recent } from "../system/recent.ts";
import { mindMemory } from "../system/v8.ts";
import { Document } from "./document.ts";
import { Revision } from "./revision.ts";
import { findRoot } from "./root.ts";
import { type Contents, type Snapshot, workingTree } from "./snapshot.ts";

/** A syntax tree takes some forty times the memory of its text, so only the recent ones are kept. */
const PARSED_CHARACTERS_KEPT = 1_000_000;

/** Kept whatever their size, since the gate compares two versions and a rule two files. */
const PARSED_FILES_KEPT = 4;

export interface TextChange {
  path: string;
  before: Document | undefined;
  after: Document | undefined;
}

/** A change to one file that may yet be refused. */
export interface Draft extends TextChange {
  replacements: readonly Replacement[];
}

export function draftOf(
  path: string,
  before: Document | undefined,
  replacements: readonly Replacement[],
): Draft {
  return { path, before, after: (before ?? new Document("")).withReplacements(replacements), replacements };
}

/** What the edits have made of a file. Undefined when none has touched it. */
export type Edited = Document | "deleted" | undefined;

const asDocument = (contents: Contents): Document | undefined =>
  contents instanceof Document ? contents : undefined;

/** The working tree with edits laid over it in memory. Everything reads source through here. */
export class Tree {
  readonly snapshot: Snapshot;
  /** The path of each change, in order. Caches read it to learn what is out of date. */
  readonly log: string[] = [];
  readonly #originals = new Map<string, Contents>();
  readonly #edited = new Map<string, Document | undefined>();
  readonly #revisions = new Map<string, Revision[]>();
  readonly #parsed = new Recent<Document, Source | Skipped>(PARSED_CHARACTERS_KEPT, PARSED_FILES_KEPT);
  #hasNewLayout = false;

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
  }

  paths(): string[] {
    const { paths } = this.snapshot.listing();
    const created = [...this.#edited.keys()].filter((path) => !this.original(path));
    return created.length > 0 ? [...new Set([...paths, ...created])].sort(compareText) : paths;
  }

  original(path: string): Contents {
    if (!this.#originals.has(path)) this.#originals.set(path, this.snapshot.read(path));
    return this.#originals.get(path);
  }

  /** Every path that anything has asked for, whether or not it exists. */
  pathsRead(): string[] {
    return [...this.#originals.keys()];
  }

  read(path: string): Contents {
    return this.#edited.has(path) ? this.#edited.get(path) : this.original(path);
  }

  edited(path: string): Edited {
    return this.#edited.has(path) ? (this.#edited.get(path) ?? "deleted") : undefined;
  }

  get hasEdits(): boolean {
    return this.#edited.size > 0;
  }

  /** Whether an edit has added or deleted a file, or changed one that is not source code, such as a manifest. */
  get hasNewLayout(): boolean {
    return this.#hasNewLayout;
  }

  document(path: string): Document | undefined {
    return asDocument(this.read(path));
  }

  source(path: string): Source | Skipped {
    const contents = this.read(path) ?? new Skipped("no such file");
    return contents instanceof Skipped ? contents : this.parse(path, contents);
  }

  /** The same, for callers that do not ask why a file cannot be parsed. */
  parsed(path: string): Source | undefined {
    const source = this.source(path);
    return source instanceof Skipped ? undefined : source;
  }

  parse(path: string, document: Document): Source | Skipped {
    const { text, derivation } = document;
    return this.#parsed.get(document, text.length, () => {
      const source = parserFor(path)?.(path, text, derivation) ?? NO_GRAMMAR;
      mindMemory(text.length);
      return source;
    });
  }

  /** For a caller that has finished with a file. A syntax tree that is dropped young costs little to collect. */
  release(path: string): void {
    this.#parsed.forgetEach((source) => !(source instanceof Skipped) && source.path === path);
  }

  accept({ path, before, after, replacements }: Draft): void {
    if (before) {
      appendTo(this.#revisions, path, new Revision(before.hash(), replacements));
      this.#parsed.forget(before);
    }
    this.#edited.set(path, after);
    this.#hasNewLayout ||= !before || !after || !languageOf(path);
    this.log.push(path);
  }

  /** Takes every edit back. */
  reset(): void {
    for (const path of this.#edited.keys()) this.log.push(path);
    this.#edited.clear();
    this.#revisions.clear();
    this.#hasNewLayout = false;
  }

  /** Whether no other file has been edited since the log had this length. */
  hasOnlyEdited(path: string, logLength: number): boolean {
    return this.log.slice(logLength).every((edited) => edited === path);
  }

  /** Whether a file has had this hash, now or before an edit. */
  hasHad(path: string, hash: string): boolean {
    return (
      this.document(path)?.hash() === hash ||
      this.#revisionsOf(path).some((revision) => revision.hash === hash)
    );
  }

  /** Where a span of the version with this hash, by default the first, is now. Undefined if it was edited. */
  follow(path: string, span: Span, hash?: string): Span | undefined {
    if (hash !== undefined && this.document(path)?.hash() === hash) return span;
    const revisions = this.#revisionsOf(path);
    const first = hash === undefined ? 0 : revisions.findLastIndex((revision) => revision.hash === hash);
    return revisions
      .slice(first)
      .reduce<Span | undefined>((moved, revision) => moved && revision.forward(moved), span);
  }

  /** The line of the original file that a current line comes from. */
  originOf(path: string, line: number): { line: number; isNew: boolean } {
    const [original, current] = [asDocument(this.original(path)), this.document(path)?.lines()];
    if (!original || !current) return { line, isNew: true };
    const { offset, isNew } = this.originOfOffset(
      path,
      current.startOf(line) + current.indentOf(line).length,
    );
    return { line: original.lines().lineAt(offset), isNew };
  }

  originOfOffset(path: string, current: number): { offset: number; isNew: boolean } {
    let place = { offset: current, isNew: false };
    for (const revision of this.#revisionsOf(path).toReversed()) {
      const { offset, isNew } = revision.backward(place.offset);
      place = { offset, isNew: isNew || place.isNew };
    }
    return place;
  }

  /** The files that differ from the snapshot. */
  changes(): TextChange[] {
    return [...this.#edited]
      .map(([path, after]) => ({ path, before: asDocument(this.original(path)), after }))
      .filter(({ before, after }) => before?.text !== after?.text)
      .sort((a, b) => compareText(a.path, b.path));
  }

  #revisionsOf(path: string): Revision[] {
    return this.#revisions.get(path) ?? [];
  }
}

/** For a stage that only reads source, and needs no configuration or state. */
export const openTree = (): Tree => new Tree(workingTree(findRoot()));
