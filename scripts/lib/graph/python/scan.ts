import { posix } from "node:path";
import type { ScannedImport } from "../module-system.ts";

const DOTTED = /[\p{L}\p{N}_.]+/u.source;
const LIST = /(?:\\\r?\n|[^#;\n])*/.source;
const FROM = `from\\b[ \\t]*(${DOTTED})[\\s\\\\]*import\\b[ \\t]*(\\((?:#.*(?!.)|[^)#])*|${LIST})`;
/** The word is common in prose, so it counts only where a statement can start. */
const PLAIN = `import(?<=^(?:[^#\\n]*[;:])?[^\\S\\n]*import)\\b(${LIST})`;
const IMPORT = new RegExp(`\\b(?:${FROM}|${PLAIN})`, "gmu");
const FIRST_NAME = new RegExp(DOTTED, "u");

export const submoduleOf = (specifier: string, name: string): string =>
  `${specifier.replace(/[^.]$/, "$&.")}${name}`;

/** What a list imports, without the names that `as` gives. */
const itemsIn = (list: string): string[] =>
  list
    .replace(/#.*/g, "")
    .split(",")
    .flatMap((item) => FIRST_NAME.exec(item)?.[0] ?? []);

export function scan(path: string, text: string): ScannedImport[] {
  const importOf = (specifier: string, takes: ScannedImport["takes"]): ScannedImport => {
    // Dots alone name a folder above the file.
    const name =
      specifier.split(".").at(-1) || posix.basename(posix.join(path, "../".repeat(specifier.length)));
    return { name, specifier, takes };
  };
  /** After `import a.b`, the names of `a` are in reach too. */
  const parentsOf = (module: string): ScannedImport[] =>
    [...module.matchAll(/(?<=\w)\./g)].map(({ index }) => importOf(module.slice(0, index), "nothing"));
  return [...text.matchAll(IMPORT)].flatMap(([, from, names = "", modules = ""]) => {
    if (!from) return itemsIn(modules).flatMap((module) => [importOf(module, "whole"), ...parentsOf(module)]);
    const submodules = itemsIn(names).map((name) => importOf(submoduleOf(from, name), "whole"));
    return [importOf(from, names.startsWith("*") ? "whole" : "names"), ...submodules];
  });
}
