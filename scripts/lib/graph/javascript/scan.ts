import { posix } from "node:path";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import type { ScannedImport } from "../module-system.ts";
import { type Alias, aliasesAround } from "./aliases.ts";
import { isRelative, moduleOf, withoutBuildFolders, withoutExtension } from "./paths.ts";

const GAP = /(?:\s|\/\*[^*]*(?:\*(?!\/)[^*]*)*\*\/|\/\/.*\n)*/.source;
/** With the brace that may stand before it. Looking for the word first is three times faster. */
const KEYWORD = /(from|import|require)(?<=(\}\s*(?:=\s*)?)?\b\1)/.source;
/** The specifier is only looked at, so that a stray quote cannot hide the import after it. */
const IMPORT = new RegExp(`${KEYWORD}${GAP}(?:(\\()${GAP})?(?=["'\`]([^"'\`\\n]+)["'\`])`, "g");
const REEXPORT = /\bexport\s+(type\s+)?[*{]|\bmodule\.exports\s*=\s*(require|\{)/;

const lastNameOf = (specifier: string): string =>
  posix.basename(withoutExtension(specifier)).replace(/^#/, "");

export const scan = (path: string, text: string): ScannedImport[] =>
  [...text.matchAll(IMPORT)].map(([, keyword, brace, call, specifier = ""]) => {
    const named = isRelative(specifier) ? moduleOf(posix.join(posix.dirname(path), specifier)) : specifier;
    const name = lastNameOf(named);
    if (keyword !== "import") return { name, specifier, takes: brace ? "names" : "whole" };
    return { name, specifier, takes: call ? "whole" : "nothing" };
  });

/** The specifiers by which an alias reaches a file. */
function spellingsOf(path: string, { pattern, target }: Alias): string[] {
  const forms = [
    (one: string) => one,
    withoutExtension,
    moduleOf,
    (one: string) => moduleOf(withoutBuildFolders(one)),
  ];
  return forms.flatMap((formOf) => {
    const [prefix = "", suffix] = formOf(target).split("*");
    const own = formOf(path);
    if (suffix === undefined) return own === prefix ? pattern : [];
    if (!own.startsWith(prefix) || !own.endsWith(suffix)) return [];
    return pattern.replace("*", () => own.slice(prefix.length, own.length - suffix.length));
  });
}

export const namesOf = (index: CrossFileIndex, path: string): string[] =>
  [path, moduleOf(path), ...aliasesAround(index, path).flatMap((alias) => spellingsOf(path, alias))].map(
    lastNameOf,
  );

export const mayReexport = (_path: string, text: string): boolean => REEXPORT.test(text);
