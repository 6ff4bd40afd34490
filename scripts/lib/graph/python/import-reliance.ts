// Other files may count on an import: to load a submodule, to fail, or to find their stand-in.

import { moduleNameOf } from "../../languages/python/named-in-text.ts";
import { LAZY_SUBMODULES } from "../../languages/python/standard-library.ts";
import { literalPattern } from "../../system/words.ts";
import { type CrossFileIndex, defineQuery } from "../../workspace/index/cross-file.ts";
import { has, holdersOf } from "./holders.ts";
import { filesWith, possibleImportersOf, runningWith, WORD, withText } from "./words.ts";

const TRIED_IMPORTS = /\b(try|suppress\(.*\)):(\s*(#|import |from |.*import_module\().*)+/g;

/** Whether a file uses `package.submodule` after importing only the package, and so counts on another's import. */
export function leansOnSubmodule(text: string, dotted: string): boolean {
  const [parent = "", child = ""] = dotted.split(/\.(?=[^.]*$)/);
  const [root = ""] = parent.split(".");
  const imported = `\\b(?:import|from)\\s[^\\n]*\\b${parent}(?:\\.|\\s+import\\s[^\\n]*\\b)${child}\\b`;
  const importsRoot = `\\bimport\\s[^\\n]*\\b${root}\\b`;
  return (
    text.includes(`.${child}`) &&
    has(text, importsRoot) &&
    has(text, `\\b${holdersOf(text, parent.split(".").at(-1) ?? "")}\\.${child}\\b`) &&
    !has(text, imported)
  );
}

function leaningOn(index: CrossFileIndex, path: string, dotted: string): string[] {
  const [child = "", parent = ""] = dotted.split(".").reverse();
  return filesWith(index, path, parent, child).filter(
    (other) => other.endsWith(".py") && leansOnSubmodule(withText(index, other), dotted),
  );
}

export const isLeanedOn = defineQuery(
  "python-leaned-on",
  (index, path: string, dotted: string) => leaningOn(index, path, dotted).length > 0,
);

/** Whether a file that runs with this one counts on some other import to load a standard submodule. */
export const isAnyImportLeanedOn = defineQuery("python-any-leaned-on", (index, path: string) => {
  const leaning = LAZY_SUBMODULES.flatMap((dotted) => leaningOn(index, path, dotted));
  return runningWith(index, path, leaning).length > 0;
});

/** Whether another file imports this module under `try`, perhaps to learn whether its own imports work. */
export const isTriedElsewhere = defineQuery("python-tried", (index, path: string) => {
  const module = moduleNameOf(path);
  return possibleImportersOf(index, path).some((other) =>
    withText(index, other)
      .match(TRIED_IMPORTS)
      ?.some((imports) => imports.match(WORD)?.includes(module)),
  );
});

/** Whether some file may put another module in the place of this one, as a test does through `sys.modules`. */
export const mayBeReplaced = defineQuery("python-replaced", (index, module: string) => {
  const quoted = `["']${literalPattern(module)}["']`;
  return filesWith(index, "", "modules", module.split(".")[0]).some((other) => {
    const text = withText(index, other);
    return has(text, `modules(\\[|\\.\\w+\\(|["']?,\\s*(\\{[^}]*)?)${quoted}`);
  });
});
