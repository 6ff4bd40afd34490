import { extname } from "node:path";
import { compareText, groupBy } from "../../../system/collections.ts";
import type { FileDiff, PageData } from "../../../web/review-shared/data.ts";
import { MAX_SOURCE_BYTES } from "../../../workspace/document.ts";
import { changesBetween, type Entry, type GitChange, isRegular } from "../../../workspace/git/changes.ts";
import { isLockfile } from "../../../workspace/paths.ts";
import type { History } from "../git/history.ts";
import { vouchFor } from "../vouch.ts";

const LARGEST_IMAGE = 512 * 1024;
const IMAGE_TYPES: Record<string, string> = {
  ".png": "png",
  ".jpg": "jpeg",
  ".jpeg": "jpeg",
  ".gif": "gif",
  ".webp": "webp",
};
const WHY_VOUCHED = {
  inert: "The syntax tree is the same before and after, and no useful comment was removed.",
  proven: "Every change in this file is proven to keep behaviour.",
};

/** The order of the page's file tree. */
function foldersFirst(a: GitChange, b: GitChange): number {
  const keyOf = ({ path }: GitChange): string =>
    `/${path}`.replace(/\/(?=[^/]*$)/, "\x02").replaceAll("/", "\x01");
  return compareText(keyOf(a).toLowerCase(), keyOf(b).toLowerCase());
}

/** Describes changes for the page, and collects the contents that they refer to. */
export class Diffs implements Pick<PageData, "texts" | "images"> {
  readonly texts: Record<string, string> = {};
  readonly images: Record<string, string> = {};
  readonly #history: History;

  constructor(history: History) {
    this.#history = history;
  }

  async between(from: string, to: string): Promise<FileDiff[]> {
    const changes = changesBetween(this.#history.root, from, to);
    await this.#history.prepare(changes);
    const moves = this.#movesAmong(changes.sort(foldersFirst));
    const diffs: FileDiff[] = [];
    for (const change of changes)
      diffs.push({ ...this.#describe(change), fold: await this.#foldOf(change, moves, from, to) });
    return diffs;
  }

  addText(entry: Entry): void {
    this.texts[entry.id] = this.#history.textOf(entry) ?? "";
  }

  async #foldOf(
    change: GitChange,
    moves: ReadonlyMap<GitChange, GitChange>,
    from: string,
    to: string,
  ): Promise<FileDiff["fold"]> {
    const vouched = await vouchFor(this.#history, from, to, change);
    if (vouched) return { label: vouched, why: WHY_VOUCHED[vouched] };
    if (isLockfile(change.path))
      return { label: "generated", why: "A lockfile. Nothing checks that its change is safe." };
    const twin = moves.get(change);
    return (
      twin && { label: "moved", why: `Moved ${change.before ? "to" : "from"} ${twin.path}, byte for byte.` }
    );
  }

  /** Each end of a move, with its other end. A second copy is a new file. */
  #movesAmong(changes: readonly GitChange[]): Map<GitChange, GitChange> {
    const contentOf = ({ before, after }: GitChange): string =>
      `${(after ?? before)?.mode} ${(after ?? before)?.id}`;
    const arrivals = groupBy(
      changes.filter(({ before }) => !before),
      contentOf,
    );
    const moves = new Map<GitChange, GitChange>();
    for (const change of changes) {
      const isGone = change.before && !change.after && this.#history.sizeOf(change.before) > 0;
      const arrival = isGone && arrivals.get(contentOf(change))?.shift();
      if (arrival) moves.set(change, arrival).set(arrival, change);
    }
    return moves;
  }

  #describe(change: GitChange): FileDiff {
    const history = this.#history;
    const entries = [change.before, change.after].filter((entry) => entry !== undefined);
    const isText = entries.every((entry) => history.textOf(entry) !== undefined);
    const isLarge = entries.some((entry) => history.sizeOf(entry) > MAX_SOURCE_BYTES);
    for (const entry of entries) {
      if (isText) this.addText(entry);
      else this.#addImage(change.path, entry);
    }
    const sideOf = (entry: Entry | undefined) => entry && { ...entry, bytes: history.sizeOf(entry) };
    const edits = history.editsOf(change);
    const whyOpaque = isLarge ? "large" : "binary";
    return {
      path: change.path,
      before: sideOf(change.before),
      after: sideOf(change.after),
      opaque: isText ? undefined : whyOpaque,
      edits,
      added: edits.reduce((sum, { added }) => sum + added, 0),
      removed: edits.reduce((sum, { removed }) => sum + removed, 0),
    };
  }

  #addImage(path: string, entry: Entry): void {
    const type = IMAGE_TYPES[extname(path).toLowerCase()];
    const bytes = type && isRegular(entry) ? this.#history.bytesOf(entry.id) : undefined;
    if (bytes && bytes.length <= LARGEST_IMAGE)
      this.images[entry.id] = `data:image/${type};base64,${bytes.toString("base64")}`;
  }
}
