import { realpathSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { Trust } from "../../../state/trust.ts";
import { gitFields } from "../system/git.ts";
import { listFiles } from "../workspace/listing.ts";
import { isRepository } from "../workspace/root.ts";
import { assign, type Installed } from "./discovery.ts";
import { serverKinds } from "./servers.ts";

/** A program in one of these loads the packages beside it. */
const PACKAGES = /^(.*?\/)?(node_modules|\.?venv)(?=\/)/;

/** The path as found, with its folder resolved, and with the link itself resolved. */
const spellingsOf = (path: string): string[] => [
  path,
  join(realpathSync.native(dirname(path)), basename(path)),
  realpathSync.native(path),
];

/** Git's entries for what starting these servers would run: mode, object id and path. */
function trackedParts(root: string, servers: readonly Installed[]): string[] {
  const paths = servers
    .flatMap(({ runs }) => runs.flatMap(spellingsOf))
    .map((path) => relative(root, path))
    .filter((path) => path !== "" && !/^\.\.(\/|$)/.test(path))
    .map((path) => PACKAGES.exec(path)?.[0] ?? path);
  if (paths.length === 0 || !isRepository(root)) return [];
  const entries = gitFields(root, "ls-files", ["--stage", "--", ...new Set(paths)]);
  // Git does not list a submodule for a path inside it.
  const submodules = paths.flatMap((path) => repositoryAround(root, dirname(path)) ?? []);
  return submodules.length > 0
    ? [...entries, ...gitFields(root, "ls-files", ["--stage", "--", ...submodules])]
    : entries;
}

function repositoryAround(root: string, folder: string): string | undefined {
  if (folder === ".") return undefined;
  return repositoryAround(root, dirname(folder)) ?? (isRepository(join(root, folder)) ? folder : undefined);
}

function clonedServers(root: string): { servers: Installed[]; parts: string[] } {
  const { paths } = listFiles(root);
  const servers = serverKinds()
    .flatMap((kind) => assign(root, kind, paths))
    .flatMap(({ server }) => (server && trackedParts(root, [server]).length > 0 ? server : []));
  return { servers, parts: [...new Set(trackedParts(root, servers))].sort() };
}

const trustIn = (root: string): Trust => new Trust(root, "servers");

/** Why a server may not start: a clone must not be able to run a command. */
export function whyUntrusted(root: string, server: Installed): string | undefined {
  const [part] = trackedParts(root, [server]);
  if (!part || trustIn(root).statusOf(clonedServers(root).parts) === "trusted") return undefined;
  return `it uses ${part.slice(part.indexOf("\t") + 1)}, which came with the clone; \`tidyline trust\` allows that`;
}

/** Allows them until git has another version of any part, and gives a line for each. */
export function trustClonedServers(root: string): string[] {
  const { servers, parts } = clonedServers(root);
  if (servers.length > 0) trustIn(root).grant(parts);
  return [...new Set(servers.map(({ launch }) => `the ${launch.name} server: ${launch.command.join(" ")}`))];
}

export const distrustClonedServers = (root: string): boolean => trustIn(root).revoke();
