import { loadParserFor } from "../../languages/registry.ts";
import { Skipped } from "../../languages/source.ts";
import { chunk, compareText } from "../../system/collections.ts";
import { Problem } from "../../system/errors.ts";
import { git, gitBlobs } from "../../system/git.ts";
import { decode, MAX_SOURCE_BYTES, TOO_LARGE } from "../document.ts";
import { type Project, viewOf } from "../project.ts";
import type { Contents, Snapshot } from "../snapshot.ts";
import { type Entry, type GitChange, readablePath, SUBMODULE } from "./changes.ts";

/** Whoever reads one file of a commit soon reads its neighbours, and starting git costs more than they do. */
const READ_TOGETHER = 200;

/** Reads files as git's commits and trees have them. */
export class GitObjects {
  readonly project: Project;
  readonly root: string;
  /** Null for a blob that is too large to read, or missing. */
  readonly #blobs = new Map<string, Buffer | null>();
  readonly #missing = new Set<string>();
  readonly #sizes = new Map<string, number>();
  readonly #views = new Map<string, Project>();

  constructor(project: Project) {
    this.project = project;
    this.root = project.root;
  }

  /** Reads the files of some changes in one go, and loads their parsers. */
  async prepare(changes: readonly GitChange[]): Promise<void> {
    const entries = changes.flatMap(({ before, after }) => [before, after]);
    this.#load(entries.flatMap((entry) => (entry && entry.mode !== SUBMODULE ? entry.id : [])));
    for (const { path } of changes) await loadParserFor(path);
  }

  bytesOf(id: string): Buffer | undefined {
    this.#load([id]);
    if (this.#missing.has(id))
      throw new Problem(`git lacks the object ${id}. Run \`git fetch\` and try again.`);
    return this.#blobs.get(id) ?? undefined;
  }

  sizeOf({ id, mode }: Entry): number {
    if (mode !== SUBMODULE) this.#load([id]);
    return this.#sizes.get(id) ?? 0;
  }

  /** The project as a commit has it. */
  at(commit: string): Project {
    const view = this.#views.get(commit) ?? viewOf(this.project, this.#snapshotOf(commit));
    this.#views.set(commit, view);
    return view;
  }

  #load(ids: readonly string[]): void {
    const wanted = [...new Set(ids)].filter((id) => !this.#blobs.has(id));
    if (wanted.length === 0) return;
    const input = `${wanted.join("\n")}\n`;
    const sizes = git(this.root, ["cat-file", "--batch-check=%(objectsize)"], { input })
      .toString()
      .split("\n");
    // For an object that it lacks, git prints words in place of a size.
    const isReadable = (index: number): boolean => Number(sizes[index]) <= MAX_SOURCE_BYTES;
    const blobs = gitBlobs(
      this.root,
      wanted.filter((_, index) => isReadable(index)),
    );
    for (const [index, id] of wanted.entries()) {
      if (sizes[index]?.endsWith("missing")) this.#missing.add(id);
      else this.#sizes.set(id, Number(sizes[index]));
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
      if (this.#missing.has(place.id)) return new Skipped("missing from this clone");
      const bytes = this.bytesOf(place.id);
      return bytes ? decode(bytes) : TOO_LARGE;
    };
    return { listing: () => listing, read, whyUnwritable: () => "in a commit" };
  }
}
