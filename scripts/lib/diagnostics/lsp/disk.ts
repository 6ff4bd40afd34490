import { type Dirent, readdirSync, statSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { errorCode } from "../../system/errors.ts";
import { anyOf } from "../../system/words.ts";

// A watcher's events come late, and a check must see the write that was made just before it. So the
// disk is compared with how it was at the last check.

export interface FileEvent {
  path: string;
  type: "created" | "changed" | "deleted";
}

/** By absolute path, something that differs whenever the file does. */
export type Stamps = ReadonlyMap<string, string>;

const SETUP_FILE = anyOf(
  "",
  /^([jt]sconfig.*\.json|package\.json|pyrightconfig\.json|pyproject\.toml|\.?ruff\.toml)$/,
  /^(go\.(mod|sum|work)|Cargo\.toml|compile_commands\.json|compile_flags\.txt)$/,
);
const NEVER_READ = /^(\.(git|agents|claude|cache|tox|next|\w+_cache)|__pycache__)$/;
/** Tools keep their caches among the packages. */
const PACKAGE_CACHE = /^\.(cache|vite.*|tmp)$|^__pycache__$/;

function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    // It went, or is not ours to read, and then the server cannot read it either.
    if (errorCode(error)) return undefined;
    throw error;
  }
}

const entriesOf = (folder: string): Dirent[] =>
  attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];

export function stampOf(path: string): string {
  const stats = attempt(() => statSync(path));
  return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : "";
}

/** Installing or generating a package replaces entries near the top of its folder. */
function stampOfPackages(folder: string): string {
  const names = entriesOf(folder).flatMap(({ name }) => (PACKAGE_CACHE.test(name) ? [] : name));
  return names
    .map((name) =>
      /^(@|\.prisma$)/.test(name) ? stampOfPackages(join(folder, name)) : name + stampOf(join(folder, name)),
    )
    .join();
}

/** The files that a server may read, ignored ones included: generated types are often among those. */
export function stampsOf(root: string, extensions: readonly string[]): { sources: Stamps; setup: string } {
  const wanted = new Set(extensions.includes(".ts") ? [...extensions, ".json"] : extensions);
  const sources = new Map<string, string>();
  const setup: string[] = [];
  const walk = (folder: string): void => {
    const entries = entriesOf(folder);
    const has = (marker: string): boolean => entries.some(({ name }) => name === marker);
    if (basename(folder) === "node_modules") {
      setup.push(stampOfPackages(folder));
    } else if (has("pyvenv.cfg")) {
      const versions = entriesOf(join(folder, "lib"));
      setup.push(...versions.map(({ name }) => stampOfPackages(join(folder, "lib", name, "site-packages"))));
    } else if (!has("CACHEDIR.TAG")) {
      for (const entry of entries) {
        const path = join(folder, entry.name);
        if (entry.isDirectory() || entry.name === "node_modules") {
          if (!NEVER_READ.test(entry.name)) walk(path);
        } else if (SETUP_FILE.test(entry.name)) setup.push(path + stampOf(path));
        else if (wanted.has(extname(entry.name))) sources.set(path, stampOf(path));
      }
    }
  };
  walk(root);
  return { sources, setup: setup.join() };
}

export function eventsBetween(before: Stamps, now: Stamps): FileEvent[] {
  const events: FileEvent[] = [];
  for (const [path, stamp] of now)
    if (before.get(path) !== stamp) events.push({ path, type: before.has(path) ? "changed" : "created" });
  for (const path of before.keys()) if (!now.has(path)) events.push({ path, type: "deleted" });
  return events;
}
