import { extname } from "node:path";
import { MAX_SOURCE_BYTES } from "../../../project/document.ts";
import { isLockfile } from "../../../project/paths.ts";
import { compareText } from "../../../system/collections.ts";
import { type Change, changesBetween, type Entry, isRegular } from "../git/changes.ts";
import type { History } from "../git/history.ts";
import { vouchFor } from "../vouch.ts";
import type { FileDiff, PageData } from "./data.ts";

const LARGEST_IMAGE = 512 * 1024;
const IMAGE_TYPES: Record<string, string> = {
  ".png": "png",
  ".jpg": "jpeg",
  ".jpeg": "jpeg",
  ".gif": "gif",
  ".webp": "webp",
};
const WHY_VOUCHED = {
  inert: "The syntax tree is the same before and after, and no comment that says something is lost.",
  proven: "Only rewrites that keep behaviour lie between the two versions.",
};

/** The order of the page's file tree. */
function foldersFirst(a: Change, b: Change): number {
  const keyOf = ({ path }: Change): string =>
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

  async between(from: string, to: string, isWanted = (_path: string): boolean => true): Promise<FileDiff[]> {
    const changes = changesBetween(this.#history.root, from, to).filter(({ path }) => isWanted(path));
    await this.#history.prepare(changes);
    return changes.sort(foldersFirst).map((change) => ({
      ...this.#describe(change),
      fold: this.#foldOf(change, changes, from, to),
    }));
  }

  #foldOf(change: Change, all: readonly Change[], from: string, to: string): FileDiff["fold"] {
    const vouched = vouchFor(this.#history, from, to, change);
    if (vouched) return { label: vouched, why: WHY_VOUCHED[vouched] };
    if (isLockfile(change.path))
      return { label: "generated", why: "A lockfile. The gate does not vouch for it." };
    const { before, after } = change;
    const entry = before && after ? undefined : (before ?? after);
    const isOtherEnd = (other: Change): boolean => {
      const [end, absent] = before ? [other.after, other.before] : [other.before, other.after];
      return !absent && end?.id === entry?.id && end?.mode === entry?.mode;
    };
    const twin = entry && this.#history.sizeOf(entry) > 0 && all.find(isOtherEnd);
    return twin
      ? { label: "moved", why: `Moved ${before ? "to" : "from"} ${twin.path}, byte for byte.` }
      : undefined;
  }

  #describe(change: Change): FileDiff {
    const history = this.#history;
    const entries = [change.before, change.after].filter((entry) => entry !== undefined);
    const isText = entries.every((entry) => history.textOf(entry) !== undefined);
    const isLarge = entries.some((entry) => history.sizeOf(entry) > MAX_SOURCE_BYTES);
    for (const entry of entries) {
      if (isText) this.texts[entry.id] = history.textOf(entry) ?? "";
      else this.#addImage(change.path, entry);
    }
    const sideOf = (entry: Entry | undefined) => entry && { ...entry, bytes: history.sizeOf(entry) };
    const edits = history.editsOf(change);
    return {
      path: change.path,
      before: sideOf(change.before),
      after: sideOf(change.after),
      opaque: isText ? undefined : isLarge ? "large" : "binary",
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
