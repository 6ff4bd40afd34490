import { loadParserFor } from "../../../languages/registry.ts";
import { decode, MAX_SOURCE_BYTES, TOO_LARGE } from "../../../project/document.ts";
import { type Project, viewOf } from "../../../project/project.ts";
import type { Contents, Snapshot } from "../../../project/snapshot.ts";
import { chunk, compareText } from "../../../system/collections.ts";
import { git, gitBlobs } from "../../../system/git.ts";
import { type Edit, linesOf } from "../page/data.ts";
import { type Change, type Entry, readablePath, SUBMODULE } from "./changes.ts";

/** Whoever reads one file of a commit soon reads its neighbours, and starting git costs more than they do. */
const READ_TOGETHER = 200;
const PLAIN_DIFF = [
  "--no-color",
  "--no-ext-diff",
  "--no-textconv",
  "--text",
  "--histogram",
  "--indent-heuristic",
];
const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

export interface Line {
  number: number;
  text: string;
}

/** Reads files as commits have them. */
export class History {
  readonly project: Project;
  readonly root: string;
  /** Null for a blob that is too large to read. */
  readonly #blobs = new Map<string, Buffer | null>();
  readonly #sizes = new Map<string, number>();
  readonly #edits = new Map<string, Edit[]>();
  readonly #views = new Map<string, Project>();

  constructor(project: Project) {
    this.project = project;
    this.root = project.root;
  }

  /** Reads the files of some changes in one go, and loads their parsers. */
  async prepare(changes: readonly Change[]): Promise<void> {
    const entries = changes.flatMap(({ before, after }) => [before, after]);
    this.#load(entries.flatMap((entry) => (entry && entry.mode !== SUBMODULE ? entry.id : [])));
    for (const { path } of changes) await loadParserFor(path);
  }

  bytesOf(id: string): Buffer | undefined {
    this.#load([id]);
    return this.#blobs.get(id) ?? undefined;
  }

  sizeOf({ id, mode }: Entry): number {
    if (mode !== SUBMODULE) this.#load([id]);
    return this.#sizes.get(id) ?? 0;
  }

  /** Empty where there is no file, and undefined for one that is binary or too large. */
  textOf(entry: Entry | undefined): string | undefined {
    if (!entry) return "";
    if (entry.mode === SUBMODULE) return `Subproject commit ${entry.id}\n`;
    const bytes = this.bytesOf(entry.id);
    const document = bytes && decode(bytes);
    return document && "wholeText" in document ? document.wholeText : undefined;
  }

  /** None when either side is not text. */
  editsOf({ before, after }: Pick<Change, "before" | "after">): Edit[] {
    const key = `${before?.id} ${after?.id}`;
    const edits = this.#edits.get(key) ?? this.#compare(before, after);
    this.#edits.set(key, edits);
    return edits;
  }

  linesChangedBy(change: Change): { added: Line[]; removed: Line[] } {
    const pick = (entry: Entry | undefined, spanOf: (edit: Edit) => [number, number]): Line[] => {
      const lines = linesOf(this.textOf(entry) ?? "");
      return this.editsOf(change)
        .map(spanOf)
        .flatMap(([at, length]) =>
          lines.slice(at, at + length).map((text, index) => ({ number: at + index + 1, text })),
        );
    };
    return {
      added: pick(change.after, ({ newAt, added }) => [newAt, added]),
      removed: pick(change.before, ({ oldAt, removed }) => [oldAt, removed]),
    };
  }

  /** The project as a commit has it. */
  at(commit: string): Project {
    const view = this.#views.get(commit) ?? viewOf(this.project, this.#snapshotOf(commit));
    this.#views.set(commit, view);
    return view;
  }

  #compare(before: Entry | undefined, after: Entry | undefined): Edit[] {
    const [old, current] = [this.textOf(before), this.textOf(after)];
    if (old === undefined || current === undefined || old === current) return [];
    if (!before || !after || [before.mode, after.mode].includes(SUBMODULE))
      return [{ oldAt: 0, removed: linesOf(old).length, newAt: 0, added: linesOf(current).length }];
    const args = ["diff", ...PLAIN_DIFF, "--unified=0", "--inter-hunk-context=0", before.id, after.id];
    const patch = git(this.root, args, { env: { ...process.env, GIT_DIFF_OPTS: undefined } }).toString();
    return patch.split("\n").flatMap((line) => {
      const [header, oldLine, removed = "1", newLine, added = "1"] = HUNK.exec(line) ?? [];
      if (!header) return [];
      // An empty side names the line before it.
      const indexOf = (number: string | undefined, length: string) =>
        Number(number) - (length === "0" ? 0 : 1);
      return {
        oldAt: indexOf(oldLine, removed),
        removed: Number(removed),
        newAt: indexOf(newLine, added),
        added: Number(added),
      };
    });
  }

  #load(ids: readonly string[]): void {
    const wanted = [...new Set(ids)].filter((id) => !this.#blobs.has(id));
    if (wanted.length === 0) return;
    const input = `${wanted.join("\n")}\n`;
    const sizes = git(this.root, ["cat-file", "--batch-check=%(objectsize)"], { input })
      .toString()
      .split("\n");
    const isTooLarge = (index: number): boolean => Number(sizes[index]) > MAX_SOURCE_BYTES;
    const blobs = gitBlobs(
      this.root,
      wanted.filter((_, index) => !isTooLarge(index)),
    );
    for (const [index, id] of wanted.entries()) {
      this.#sizes.set(id, Number(sizes[index]));
      this.#blobs.set(id, blobs.get(id) ?? null);
    }
  }

  #snapshotOf(commit: string): Snapshot {
    const files = git(this.root, ["ls-tree", "-r", "-z", "--full-tree", commit])
      .toString("latin1")
      .split("\0")
      .flatMap((entry) => {
        const [, id, raw] = /^100\d+ blob (\w+)\t(.*)$/s.exec(entry) ?? [];
        return id && raw ? { id, path: readablePath(raw) } : [];
      });
    const places = new Map(
      chunk(files, READ_TOGETHER).flatMap((batch) =>
        batch.map(({ path, id }) => [path, { id, batch }] as const),
      ),
    );
    const paths = [...places.keys()].sort(compareText);
    const listing = { paths, untracked: new Set<string>(), excluded: new Map(), isSparse: false };
    const read = (path: string): Contents => {
      const place = places.get(path);
      if (!place) return undefined;
      if (!this.#blobs.has(place.id)) this.#load(place.batch.map(({ id }) => id));
      const bytes = this.bytesOf(place.id);
      return bytes ? decode(bytes) : TOO_LARGE;
    };
    return { listing: () => listing, read, whyUnwritable: () => "in a commit" };
  }
}
