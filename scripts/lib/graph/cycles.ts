import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { languageOf } from "../languages/registry.ts";
import { type CrossFileIndex, defineQuery, type TableKind } from "../project/cross-file.ts";
import { nearest, readJson } from "../project/manifests.ts";
import { isUnder } from "../project/root.ts";
import { type Link, linksFrom } from "./imports.ts";

const ALIAS = /^[@~#$][^/]*\/|^#/;

/** The `__init__.py` of each folder above a file, whether or not there is one. */
export function initsAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === "." ? [] : [`${folder}/__init__.py`, ...initsAbove(folder)];
}

/** Python runs these on the way to a module. The importer's own packages have started already. */
export const initsBetween = (from: string, to: string): string[] =>
  initsAbove(to).filter((init) => !isUnder(from, posix.dirname(init)));

const stemOf = (path: string): string => path.replace(/\.[cm]?[jt]sx?$/, "").replace(/\/index$/, "");

const modulesByName: TableKind<string, { path: string }> = {
  rowsOf: (_, path) =>
    languageOf(path)?.family === "javascript" ? [[posix.basename(stemOf(path)), { path }]] : [],
};

function isInstalled({ tree }: CrossFileIndex, { from, specifier }: Link): boolean {
  const manifest = nearest(tree, from, "package.json");
  const { dependencies, devDependencies, peerDependencies } = manifest ? readJson(tree, manifest) : {};
  const names = [dependencies, devDependencies, peerDependencies].flatMap((list) => Object.keys(list ?? {}));
  return isBuiltin(specifier) || names.some((name) => isUnder(specifier, name));
}

/** Any tool's settings can define `@/lib/a`, `#a` or `lib/a`, so it may mean each file whose path ends so. */
function filesBehindAlias(index: CrossFileIndex, link: Link): string[] {
  const { from, specifier } = link;
  if (specifier.startsWith(".") || !/[#/]/.test(specifier) || isInstalled(index, link)) return [];
  const tail = stemOf(specifier.replace(ALIAS, ""));
  return index
    .lookUp(modulesByName, posix.basename(tail))
    .map(({ path }) => path)
    .filter((path) => path !== from && `/${stemOf(path)}`.endsWith(`/${tail}`));
}

function mayLoad(index: CrossFileIndex, link: Link): string[] {
  const { from, to, isType } = link;
  if (isType) return [];
  if (languageOf(from)?.family === "javascript") return to ? [to] : filesBehindAlias(index, link);
  return to ? [to, ...initsBetween(from, to).filter((init) => index.tree.document(init))] : [];
}

/** Whether loading one file may, through any chain of imports, load another, or itself again. */
export const leadsTo = defineQuery("leads-to", (index, start: string, goal: string): boolean => {
  const loadedBy = (path: string): string[] =>
    linksFrom.answer(index, path).flatMap((link) => mayLoad(index, link));
  const reached = new Set(loadedBy(start));
  for (const path of reached) for (const next of loadedBy(path)) reached.add(next);
  return reached.has(goal);
});
