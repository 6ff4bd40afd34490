import {
  accessSync,
  constants,
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
} from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { appendTo } from "../system/collections.ts";
import { type ServerKind, serves } from "./servers.ts";
import { executable } from "./typescript/executable.ts";

const PYTHON_BINS = [".venv/bin", "venv/bin"];
const PROJECT_BINS = ["node_modules/.bin", ...PYTHON_BINS];
const FIRST_NATIVE_TYPESCRIPT = 7;

/** All that it takes to start one server. It is JSON, and equal launches share a process. */
export interface Launch
  extends Pick<ServerKind, "name" | "extensions" | "languageId" | "initializationOptions" | "settings"> {
  command: string[];
  folder: string;
}

export interface Installed {
  kind: ServerKind;
  launch: Launch;
  /** The program, and whatever else decides what gets run. */
  runs: string[];
  /** It is the TypeScript that comes with Tidyline, as the project has no server. */
  isShipped: boolean;
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    // Absent, or not ours to run.
    return false;
  }
}

export function onPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => folder.startsWith("/"));
  return folders.map((folder) => join(folder, name)).find(isProgram);
}

/** From a folder up to the root, nearest first. */
export const foldersUp = (root: string, folder: string): string[] =>
  folder.length > root.length ? [folder, ...foldersUp(root, dirname(folder))] : [root];

const inProject = (folders: string[], bins: string[], name: string): string | undefined =>
  folders.flatMap((folder) => bins.map((bin) => join(folder, bin, name))).find(isProgram);

/** Only TypeScript 7's `tsc` is a server. The project's own version decides, even where the PATH has a newer one. */
function isNativeCompiler(tsc: string): boolean {
  // pnpm's bin is a script beside the package, where npm's is a link into it.
  const manifest = [
    join(tsc, "../../typescript/package.json"),
    join(realpathSync(tsc), "../../package.json"),
  ].find(existsSync);
  const major = manifest && /"version":\s*"(\d+)/.exec(readFileSync(manifest, "utf8"))?.[1];
  return Number(major) >= FIRST_NATIVE_TYPESCRIPT;
}

function findCommand(root: string, folders: string[], kind: ServerKind): string[] | undefined {
  for (const [name = "", ...args] of kind.commands) {
    const program = name.includes("/")
      ? [resolve(root, name)].find(isProgram)
      : (inProject(folders, PROJECT_BINS, name) ?? onPath(name));
    if (program && (name !== "tsc" || isNativeCompiler(program))) return [program, ...args];
  }
  return undefined;
}

export const hasTypeScriptProject = (root: string, folder: string): boolean =>
  foldersUp(root, folder).some((one) =>
    ["tsconfig.json", "jsconfig.json"].some((name) => existsSync(join(one, name))),
  );

/** Whether Tidyline has its own copy of this server, for a project that has none. */
export const isShipped = (kind: ServerKind): boolean => kind.name === "typescript" && !kind.isConfigured;

/** JavaScript outside any tsconfig has no types to check, so it is not worth a server. */
function shippedFor(
  root: string,
  kind: ServerKind,
  folder: string,
  paths: readonly string[],
): string[] | undefined {
  if (!isShipped(kind)) return undefined;
  const hasTypes = paths.some((path) => /\.[cm]?tsx?$/.test(path)) || hasTypeScriptProject(root, folder);
  return hasTypes ? [executable(), "--lsp", "--stdio"] : undefined;
}

const subfoldersOf = (folder: string): string[] => readdirSync(folder).map((name) => join(folder, name));

/** The server of this kind for some files of one folder. */
function locate(
  root: string,
  kind: ServerKind,
  start: string,
  paths: readonly string[],
): Installed | undefined {
  const folders = foldersUp(root, start);
  const found = findCommand(root, folders, kind);
  const command = found ?? shippedFor(root, kind, start, paths);
  if (!command) return undefined;
  const { name, extensions, languageId, initializationOptions, rootMarkers = [], obeys = [] } = kind;
  const marked = rootMarkers.flatMap((marker) =>
    folders.filter((folder) => existsSync(join(folder, marker))),
  );
  const pythonPath = name === "pyright" ? inProject(folders, PYTHON_BINS, "python") : undefined;
  const settings = pythonPath
    ? { ...kind.settings, python: { pythonPath, ...Object(kind.settings?.python) } }
    : kind.settings;
  const searched =
    kind.searchesSubfolders && marked.length === 0 ? [...folders, ...subfoldersOf(root)] : folders;
  const obeyed = searched.flatMap((folder) => obeys.map((entry) => join(folder, entry))).filter(existsSync);
  return {
    kind,
    launch: {
      name,
      extensions,
      languageId,
      initializationOptions,
      settings,
      command,
      folder: marked[0] ?? root,
    },
    runs: kind.isConfigured || !found ? [] : [...command.slice(0, 1), ...obeyed],
    isShipped: !found,
  };
}

export interface Assignment {
  kind: ServerKind;
  /** Undefined when no such server is installed. */
  server: Installed | undefined;
  paths: string[];
}

/** Shares out the paths that a kind of server reads. In a monorepo, packages may each have their own. */
export function assign(root: string, kind: ServerKind, paths: readonly string[]): Assignment[] {
  const byFolder = new Map<string, string[]>();
  for (const path of paths) if (serves(kind, path)) appendTo(byFolder, dirname(join(root, path)), path);
  const assignments = new Map<string | undefined, Assignment>();
  for (const [folder, own] of byFolder) {
    const server = locate(root, kind, folder, own);
    const key = JSON.stringify(server?.launch);
    const known = assignments.get(key);
    if (known?.server && server) server.runs = [...new Set([...known.server.runs, ...server.runs])];
    assignments.set(key, { kind, server, paths: [...(known?.paths ?? []), ...own] });
  }
  return [...assignments.values()];
}
