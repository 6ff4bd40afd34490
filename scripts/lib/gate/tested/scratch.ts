import {
  chmodSync,
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { readIfPresent, statIfPresent, whyOutOfBounds } from "../../system/files.ts";
import { spawnGit } from "../../system/git.ts";
import { removeAll, TemporaryFolder } from "../../system/temporary.ts";
import { literalPattern } from "../../system/words.ts";
import type { Document } from "../../workspace/document.ts";
import { modesOfMoved } from "../../workspace/git/moves.ts";
import { isRepository } from "../../workspace/root.ts";
import { withoutGitVariables } from "./environment.ts";
import { type Entry, type Inventory, LEFT_OUT, unlessUnreadable } from "./inventory.ts";

/** Files in place of the project's own. Undefined deletes one. */
export type Overlay = ReadonlyMap<string, Document | undefined>;

/** Installers write the project's absolute path into launchers and into the files of an editable install. */
const NAMES_THE_ROOT = /(^|\/)\.?bin\/[^/]+$|\.(pth|egg-link)$|\/_+editable[^/]*\.py$/;
const LARGEST_LAUNCHER = 256 * 1024;
const ENTRIES_A_TURN = 200;
const MOST_LINKS = 12;

function stampOf(path: string): string {
  const stats = lstatSync(path);
  return stats.isDirectory() ? `folder ${stats.mode}` : `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
}

/** Where a path leads once every link is followed, also when nothing is there yet. */
function destinationOf(path: string, linksLeft = MOST_LINKS): string {
  if (path === dirname(path)) return path;
  const place = join(destinationOf(dirname(path), linksLeft), basename(path));
  if (linksLeft === 0 || !statIfPresent(place)?.isSymbolicLink()) return place;
  return destinationOf(resolve(dirname(place), readlinkSync(place)), linksLeft - 1);
}

/** Runners keep caches in node_modules, so the folder is the copy's own and only its packages are links. */
function linkPackages(from: string, to: string): void {
  mkdirSync(to);
  for (const name of unlessUnreadable(() => readdirSync(from)) ?? [])
    if (!LEFT_OUT.test(`node_modules/${name}`)) symlinkSync(join(from, name), join(to, name));
}

/** A copy of the project that shares no file with it, and is as new for each run of the tests. */
export class Scratch {
  readonly original: string;
  readonly root: string;
  /** Holds the copy and what goes with it. In a sandbox, the tests can write here and nowhere else. */
  readonly home: string;
  readonly hitsFile: string;
  readonly bytecodeFolder: string;
  readonly temporaryFolder: string;
  readonly #folder: TemporaryFolder;
  readonly #inventory: Inventory;
  readonly #mentionOfRoot: RegExp;
  /** What each entry was like just after it was copied. */
  readonly #stamps = new Map<string, string>();
  readonly #everOverlaid = new Set<string>();
  #hasRepository: boolean;

  constructor(inventory: Inventory) {
    const bytes = [...inventory.entries.values()].reduce((sum, { stats }) => sum + stats.size, 0);
    this.#inventory = inventory;
    this.#folder = new TemporaryFolder(bytes);
    this.original = inventory.root;
    this.home = this.#folder.path;
    this.root = join(this.home, "copy", basename(this.original));
    this.hitsFile = join(this.home, "hits");
    this.bytecodeFolder = join(this.home, "bytecode");
    this.temporaryFolder = join(this.home, "tmp");
    this.#mentionOfRoot = new RegExp(`(?<![\\w./-])${literalPattern(this.original)}(?![\\w.@+~-])`, "g");
    this.#hasRepository = isRepository(this.original);
    this.#restoreFrame();
  }

  /** Turns each absolute path into the project into one into the copy. */
  relocate(text: string): string {
    return text.replace(this.#mentionOfRoot, () => this.root);
  }

  async prepare(overlay: Overlay): Promise<void> {
    this.#restoreFrame();
    const intact = new Set<string>();
    this.#removeChanged("", intact);
    let copied = 0;
    for (const [path, entry] of this.#inventory.entries) {
      if (intact.has(path)) continue;
      unlessUnreadable(() => this.#copy(path, entry));
      copied += 1;
      // Lets Ctrl-C be heard during a long copy.
      if (copied % ENTRIES_A_TURN === 0) await nextTurn();
    }
    const modes = modesOfMoved(this.original, overlay);
    for (const [path, document] of overlay) this.#lay(path, document, modes.get(path));
    for (const path of this.#everOverlaid) this.#dropBytecodeOf(path);
  }

  hits(): string[] {
    return [...new Set(readIfPresent(this.hitsFile)?.toString().match(/.+/g))];
  }

  remove(): Promise<void> {
    return this.#folder.remove();
  }

  /** All but the project's files. A run may have deleted any of it, or left a link that would lead us out. */
  #restoreFrame(): void {
    for (const folder of [dirname(this.root), this.root, this.temporaryFolder]) {
      if (statIfPresent(folder)?.isDirectory()) continue;
      removeAll(folder);
      mkdirSync(folder);
    }
    removeAll(this.hitsFile);
    if (this.#hasRepository && !statIfPresent(join(this.root, ".git")))
      this.#hasRepository = this.#addRepository();
    this.#linkPackagesAbove();
  }

  /** Tests may ask git for a version or a list of files. This one borrows objects, and has no way back. */
  #addRepository(): boolean {
    // Git clones only into an empty folder.
    for (const name of readdirSync(this.root)) removeAll(join(this.root, name));
    const git = (...args: string[]): boolean =>
      spawnGit(this.root, args, {
        env: withoutGitVariables(process.env),
        settings: ["core.hooksPath=/dev/null"],
      }).ok;
    const isCloned =
      git("clone", "--shared", "--no-checkout", "--template=", "--origin=origin", "--", this.original, ".") &&
      git("remote", "remove", "origin");
    if (isCloned) git("read-tree", "HEAD");
    else removeAll(join(this.root, ".git"));
    return isCloned;
  }

  /** Node looks for packages in the folders above too, which a worktree inside a checkout relies on. */
  #linkPackagesAbove(): void {
    for (let folder = this.original; folder !== dirname(folder); folder = dirname(folder)) {
      const packages = join(dirname(folder), "node_modules");
      if (!statIfPresent(packages)) continue;
      removeAll(join(this.home, "node_modules"));
      linkPackages(packages, join(this.home, "node_modules"));
      return;
    }
  }

  #removeChanged(folder: string, intact: Set<string>): void {
    for (const child of readdirSync(join(this.root, folder), { withFileTypes: true })) {
      const path = folder ? `${folder}/${child.name}` : child.name;
      if (path === ".git") continue;
      if (this.#stamps.get(path) !== stampOf(join(this.root, path))) {
        removeAll(join(this.root, path));
        continue;
      }
      intact.add(path);
      if (child.isDirectory()) this.#removeChanged(path, intact);
    }
  }

  #copy(path: string, entry: Entry): void {
    const [from, to] = [join(this.original, path), join(this.root, path)];
    if (entry.kind === "folder") mkdirSync(to);
    else if (entry.kind === "file") this.#copyFile(from, to, entry);
    else this.#copyLink(from, to, entry.identity);
    // With no stamp, a link or a folder of links is made anew for each run.
    if (entry.kind !== "link") this.#stamps.set(path, stampOf(to));
  }

  #copyFile(from: string, to: string, { stats, isListed }: Entry): void {
    copyFileSync(from, to, constants.COPYFILE_FICLONE);
    if (!isListed && stats.size <= LARGEST_LAUNCHER && NAMES_THE_ROOT.test(to)) {
      const text = readFileSync(to, "utf8");
      const relocated = this.relocate(text);
      if (relocated !== text && !text.includes("\0")) this.#rewrite(to, relocated);
    }
    utimesSync(to, stats.mtimeMs / 1000, stats.mtimeMs / 1000);
  }

  /** A link into the project leads into the copy, and one to a folder around the project is left out. */
  #copyLink(from: string, to: string, target: string): void {
    const destination = destinationOf(resolve(dirname(from), target));
    if (destination !== this.original && this.original.startsWith(join(destination, "/"))) return;
    const isInside = join(destination, "/").startsWith(join(this.original, "/"));
    if (isInside) symlinkSync(join(this.root, destination.slice(this.original.length)), to);
    else if (basename(to) === "node_modules") linkPackages(destination, to);
    else symlinkSync(destination, to);
  }

  #lay(path: string, document: Document | undefined, mode: number | undefined): void {
    const absolute = join(this.root, path);
    this.#stamps.delete(path);
    this.#everOverlaid.add(path);
    // A staged file can lie in a folder that the working tree has replaced with a link.
    if (path.includes("/") && whyOutOfBounds(this.root, dirname(path))) return;
    if (!document) {
      rmSync(absolute, { force: true });
      return;
    }
    mkdirSync(dirname(absolute), { recursive: true });
    this.#rewrite(absolute, document.bytes());
    if (mode !== undefined) chmodSync(absolute, mode);
  }

  #rewrite(path: string, data: string | Buffer): void {
    const stats = statIfPresent(path);
    rmSync(path, { force: true });
    writeFileSync(path, data);
    if (stats?.isFile()) chmodSync(path, stats.mode);
  }

  /** Python trusts its bytecode when size and second are the same, as they can be after an edit. */
  #dropBytecodeOf(path: string): void {
    if (!path.endsWith(".py")) return;
    const folder = join(this.bytecodeFolder, this.root, dirname(path));
    if (destinationOf(folder) !== folder) return;
    for (const name of unlessUnreadable(() => readdirSync(folder)) ?? [])
      if (name.startsWith(`${basename(path, ".py")}.`)) rmSync(join(folder, name));
  }
}
