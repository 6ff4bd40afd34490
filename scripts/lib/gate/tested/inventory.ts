import { type Dirent, readdirSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { join } from "node:path";
import { STATE_PATH } from "../../../../state/directory.ts";
import { compareText, once } from "../../system/collections.ts";
import { errorCode, isMissing } from "../../system/errors.ts";
import { statIfPresent } from "../../system/files.ts";
import { hashOf, sha256 } from "../../system/hash.ts";
import { type Listing, listFiles } from "../../workspace/listing.ts";

const LARGEST_HASHED = 16 * 1024 * 1024;
export const LEFT_OUT = /(^|\/)(\.git|__pycache__|node_modules\/\.(cache|vite|vite-temp))$/;

export interface Entry {
  kind: "folder" | "file" | "link";
  stats: Pick<Stats, "size" | "mtimeMs">;
  /** Whether git tracks it, or would. */
  isListed: boolean;
  /** A link's target, or something that differs whenever a file's bytes do. */
  identity: string;
}

/** A file may vanish or be unreadable. The tests then run without it, as they would have to anyway. */
export function unlessUnreadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (isMissing(error) || errorCode(error) === "EACCES") return undefined;
    throw error;
  }
}

/** Tools mark their caches with this file. uv also puts it in a virtual environment, which is needed. */
function isCache(children: Dirent[]): boolean {
  const has = (wanted: string): boolean => children.some(({ name }) => name === wanted);
  return has("CACHEDIR.TAG") && !has("pyvenv.cfg");
}

/** All that the tests could read in a project: ignored files too, but not git's own or known caches. */
export class Inventory {
  readonly root: string;
  readonly listing: Listing;
  /** A folder comes before what is in it. */
  readonly entries = new Map<string, Entry>();
  readonly #listed: Set<string>;

  readonly fingerprint = once(() =>
    hashOf([...this.entries].map(([path, { identity }]) => [path, identity])),
  );

  constructor(root: string) {
    this.root = root;
    this.listing = listFiles(root);
    this.#listed = new Set(this.listing.paths);
    this.#addChildrenOf("");
  }

  /** The files, other than ignored ones, that have come, gone or changed. */
  changedSince(earlier: Inventory): string[] {
    return [...new Set([...earlier.#listed, ...this.#listed])].filter(
      (path) => earlier.entries.get(path)?.identity !== this.entries.get(path)?.identity,
    );
  }

  #addChildrenOf(folder: string): void {
    const children =
      unlessUnreadable(() => readdirSync(join(this.root, folder), { withFileTypes: true })) ?? [];
    if (folder && isCache(children)) {
      this.entries.delete(folder);
      return;
    }
    const sizeBefore = this.entries.size;
    for (const name of children.map((child) => child.name).sort(compareText)) {
      const path = folder ? `${folder}/${name}` : name;
      const entry = LEFT_OUT.test(path) || path === STATE_PATH ? undefined : this.#describe(path);
      if (entry) this.entries.set(path, entry);
      if (entry?.kind === "folder") this.#addChildrenOf(path);
    }
    const holdsOnlyState = STATE_PATH.startsWith(`${folder}/`) && this.entries.size === sizeBefore;
    if (holdsOnlyState) this.entries.delete(folder);
  }

  #describe(path: string): Entry | undefined {
    const absolute = join(this.root, path);
    const isListed = this.#listed.has(path);
    return unlessUnreadable((): Entry | undefined => {
      const found = statIfPresent(absolute);
      if (!found) return undefined;
      const { size, mtimeMs, ctimeMs, mode } = found;
      const common = { stats: { size, mtimeMs }, isListed };
      if (found.isDirectory()) return { ...common, kind: "folder", identity: "" };
      if (found.isSymbolicLink()) return { ...common, kind: "link", identity: readlinkSync(absolute) };
      if (!found.isFile()) return undefined;
      const content =
        isListed && size <= LARGEST_HASHED ? sha256(readFileSync(absolute)) : `${size} ${ctimeMs}`;
      return { ...common, kind: "file", identity: `${mode} ${content}` };
    });
  }
}
