import { moduleNameOf } from "../../languages/python/named-in-text.ts";
import { READS_ANY_LOCALS } from "../../languages/python/reflection.ts";
import { literalPattern } from "../../system/words.ts";
import { type CrossFileIndex, defineQuery } from "../../workspace/index/cross-file.ts";
import { kindOf } from "../../workspace/paths.ts";
import { firstInSameProgram } from "../importers.ts";
import { filesMentioning } from "../mentions.ts";
import { has, holdersOf } from "./holders.ts";
import { standsInForStandard } from "./packages.ts";
import { scannersOf } from "./scanners.ts";
import {
  FROM_IMPORT,
  filesWith,
  isForeign,
  LOOKS_UP,
  possibleImportersOf,
  runningWith,
  WORD,
  withText,
} from "./words.ts";

const TAKES_MAIN = /\bimport __main__|\bfrom __main__ import|["']__main__(\.|["'][\])])/;

const SETTINGS = /\.(ya?ml|toml|ini|cfg|conf|env)$/;
const FINDS_MODULE = /__module__|__globals__|\bsys\.modules\b|\b(getmodule|import_module|__import__)\(/;
const LISTS_NAMES = /\b(vars|dir|getmembers)\(|\.__dict__/;
const COMPUTED_ATTRIBUTE = /getattr\((?!(?:self|cls),)[^,\n]+,(?!\s*["']\w+["']\s*[,)])/.source;
/** `getattr(target, name)(…)`, at once or by way of a variable. */
const PICKS_METHOD = new RegExp(
  `\\b${COMPUTED_ATTRIBUTE}.*\\)\\(|\\b(\\w+) :?= ${COMPUTED_ATTRIBUTE}[^]{0,400}?\\b\\1\\(`,
);

/** The words by which code looks at what a function, a module or an object holds, and their use. */
const INSPECTIONS = {
  locals: { words: READS_ANY_LOCALS, use: /./ },
  globals: {
    words: ["f_globals", "__globals__", "f_locals", "__module__"],
    use: /f_globals|__globals__|f_locals|modules\[\w+\.__module__/,
  },
  members: {
    words: ["getattr", "dir", "vars", "getmembers", "__dict__", "attrgetter", "methodcaller"],
    use: /\bgetattr\([^,\n]+,(?!\s*["']\w+["']\s*[,)])|\b(dir|vars|getmembers|attrgetter|methodcaller)\(|\.__dict__/,
  },
};

export type Inspection = keyof typeof INSPECTIONS;

function inspectorOf(index: CrossFileIndex, path: string, kind: Inspection): string | undefined {
  const { words, use } = INSPECTIONS[kind];
  const suspects = [...new Set(words.flatMap((word) => filesWith(index, path, word)))];
  return runningWith(index, path, suspects).find(
    (other) => use.test(withText(index, other)) && !standsInForStandard(index, other),
  );
}

/** A file that may run with this one, and look at its names without spelling them. */
export const inspectingFile = defineQuery(
  "python-inspected",
  (index, path: string, kind: Inspection) => inspectorOf(index, path, kind) ?? null,
);

function importsByName(text: string, name: string, isModule: (module: string) => boolean): boolean {
  return [...text.matchAll(FROM_IMPORT)].some(
    ([, module = "", names = ""]) => isModule(module) && names.match(WORD)?.includes(name),
  );
}

export const passesAround = (text: string, module: string): boolean =>
  has(
    text.replace(FROM_IMPORT, ""),
    `(?:[(,=\\[:]|\\breturn)\\s*(?:\\w+\\.)*${holdersOf(text, module)}\\s*[,)\\]}\\r\\n]`,
  );

/** Whether a file imports a module, looks modules up, or reads this one from its package. */
function fetches(text: string, module: string): boolean {
  const name = literalPattern(module);
  return (
    importsByName(text, module, () => true) ||
    FINDS_MODULE.test(text) ||
    has(text, `\\bimport [\\w., ]*\\b${name}\\b|\\b(?!self\\.)\\w+\\.${name}\\b`)
  );
}

/** Whether a word that is a module's name may stand for that module, and not only for a variable or in a sentence. */
function mayHold(text: string, module: string): boolean {
  const name = literalPattern(module);
  const holder = holdersOf(text, module);
  const asValue = `["'/](?:[\\w.]*\\.|\\{\\w+\\}\\.)?${name}(?:\\.py|[.:]|[.:][{%].*)?["']|[:=-] *(?:\\w+\\.)*${name}(?:\\.py)? *\\r?(?:\\n|$)`;
  // A fixture may hand a test the module.
  const reflected = `\\b(?:[gs]etattr|hasattr|delattr|vars|patch[.\\w]*|spy)\\(\\s*(?:\\w+[.=])*${holder}\\b|\\b${holder}\\.__\\w+__`;
  return fetches(text, module) || has(text, `${asValue}|${reflected}`);
}

function takesFrom(index: CrossFileIndex, other: string, module: string, name: string): boolean {
  const text = withText(index, other);
  // Settings may give a module and its name under two keys, with no quotes.
  const asSetting = (word: string): string =>
    `[:=] *["']?(?:\\w+\\.)*${literalPattern(word)}["']? *(?:[,}\\r\\n]|$)`;
  if (SETTINGS.test(other) && has(text, asSetting(module)) && has(text, asSetting(name))) return true;
  const mayName =
    has(text, `["'.:]${name}["']`) ||
    (passesAround(text, module) && has(text, `\\.${name}\\b|\\b${name}\\s*=`));
  return (
    has(text, `\\b${holdersOf(text, module)}["')\\]]*\\s*[.:]\\s*${name}\\b`) ||
    (mayName && mayHold(text, module)) ||
    importsByName(text, name, (from) => from.endsWith(".") || from.split(".").at(-1) === module)
  );
}

function listsMembers(text: string, module: string): boolean {
  if (!LOOKS_UP.test(text)) return false;
  const holder = holdersOf(text, module);
  const listed = `\\b(?:vars|dir|getmembers)\\((?:\\w+\\.)*${holder}\\s*[,)]|\\b${holder}\\.__dict__`;
  return has(text, `${listed}|\\bgetattr\\((?:\\w+\\.)*${holder}\\s*,(?!\\s*["']\\w+["']\\s*[,)])`);
}

/** An object is often named after its module, so passing that name counts only in a file that can get the module. */
function isPassed(index: CrossFileIndex, path: string): boolean {
  const module = moduleNameOf(path);
  return possibleImportersOf(index, path).some((other) => {
    const text = withText(index, other);
    if (!passesAround(text, module)) return false;
    // A package holds each submodule that has been loaded, and `*` passes those on.
    const mayGetUnnamed = other.endsWith("__init__.py") || /\bimport\s*\*/.test(text);
    const isQuoted = has(text, `["'./]${literalPattern(module)}(\\.py)?["']`);
    return mayGetUnnamed || isQuoted || fetches(text.replace(FROM_IMPORT, "from _ import $2"), module);
  });
}

/** A module that is passed as a value may have any name in the template or the file that receives it. */
const isTakenUnderAnotherName = (index: CrossFileIndex, path: string, name: string): boolean =>
  index.remember(isPassed, path) &&
  filesWith(index, path, name).some((other) => has(withText(index, other), `\\w\\.${name}\\b`));

function isListed(index: CrossFileIndex, path: string): boolean {
  const module = moduleNameOf(path);
  const isListedByName = INSPECTIONS.members.words.some((word) =>
    filesWith(index, path, module, word).some((other) => listsMembers(withText(index, other), module)),
  );
  return (
    isListedByName || (index.remember(isPassed, path) && inspectorOf(index, path, "members") !== undefined)
  );
}

const isTakenFromMain = (index: CrossFileIndex, path: string, name: string): boolean =>
  runningWith(index, path, filesWith(index, path, "__main__", name)).some((other) =>
    TAKES_MAIN.test(withText(index, other)),
  );

/** A loader of plugins does not spell the module whose attribute it reads, and may list them all. */
const isTakenByScanner = (index: CrossFileIndex, path: string, name: string): boolean =>
  scannersOf(index, path).some((other) => {
    const text = withText(index, other);
    return (
      has(text, `[\\w)\\]]\\.${name}\\b|["']${name}["']`) ||
      (name.startsWith("_") ? LOOKS_UP : LISTS_NAMES).test(text)
    );
  });

/** `exec` and `run_path` hand over all of a file's names, as a table that any key can be looked up in. */
function isRunWhole(index: CrossFileIndex, path: string): boolean {
  const module = moduleNameOf(path);
  return filesWith(index, path, `*${module}`).some((other) =>
    has(
      withText(index, other),
      `\\b(exec|run_path|run_module)\\(.*["'/]${literalPattern(module)}(\\.py)?["']`,
    ),
  );
}

function isTaken(index: CrossFileIndex, path: string, name: string, seen: Set<string>): boolean {
  if (seen.has(path)) return false;
  seen.add(path);
  const module = moduleNameOf(path);
  if (filesWith(index, path, module, name).some((other) => takesFrom(index, other, module, name)))
    return true;
  // `%run my-cells.py` is known by its last word.
  const starImporters = filesWith(index, path, `*${module.match(WORD)?.at(-1)}`);
  if (path.endsWith("__init__.py")) starImporters.push(...filesWith(index, path, "*."));
  return (
    index.remember(isListed, path) ||
    index.remember(isRunWhole, path) ||
    isTakenFromMain(index, path, name) ||
    isTakenByScanner(index, path, name) ||
    isTakenUnderAnotherName(index, path, name) ||
    starImporters.some(
      (other) => has(withText(index, other), `\\b${name}\\b`) || isTaken(index, other, name, seen),
    )
  );
}

function mayBeComputed(index: CrossFileIndex, name: string): boolean {
  const prefixes = Array.from(name, (_, length) => `${name.slice(0, length + 1)}+`);
  return prefixes.slice(1).some((prefix) => filesWith(index, "", prefix).length > 0);
}

/** A file that tells Sphinx to put members of a kind in the manual, which then has them without naming them. */
export function fileDocumenting(index: CrossFileIndex, kind: "private" | "imported"): string | undefined {
  const napoleon = `napoleon_include_${kind}_with_doc`;
  const option = `[:"']${kind}-members(:[ \\t]*\\r?\\n|["'](?!: *False))|${napoleon} *= *True`;
  return [...filesWith(index, "", kind, "members"), ...filesWith(index, "", napoleon)].find((other) =>
    has(withText(index, other), option),
  );
}

/** Some files may be out of sight, and the patterns here know only ASCII names. */
const cannotTell = (index: CrossFileIndex, name: string): boolean => index.isPartial() || !/^\w+$/.test(name);

/** Whether another file may import, star-import, patch, fetch or list a name of this module. */
export const isTakenFromModule = defineQuery("python-taken", (index, path: string, name: string) => {
  if (cannotTell(index, name) || isTaken(index, path, name, new Set())) return true;
  if (!name.startsWith("_")) return false;
  if (standsInForStandard(index, path) || fileDocumenting(index, "private")) return true;
  // A private name is distinctive enough to count wherever the module that has it came from.
  const anyUse = `(?<!\\b(?:self|cls))[."':]${name}\\b`;
  const isUse = (text: string): boolean => has(text, anyUse) || importsByName(text, name, () => true);
  const isUser = (other: string): boolean => (other.endsWith(".py") ? isUse(withText(index, other)) : true);
  // Code in another language may deploy the module, and name its handler.
  const isDeployed = filesMentioning.answer(index, path, [name, moduleNameOf(path)])?.some(isForeign) ?? true;
  return mayBeComputed(index, name) || filesWith(index, path, name).some(isUser) || isDeployed;
});

const pickersIn = (index: CrossFileIndex): string[] =>
  filesWith(index, "", "getattr").filter(
    (path) => path.endsWith(".py") && kindOf(path) === "app" && PICKS_METHOD.test(withText(index, path)),
  );

/** A file that calls methods by computed names, and may be handed an object of this one through any number of others. */
export const filePickingMethods = defineQuery(
  "python-picks-methods",
  (index, path: string) => firstInSameProgram(index, path, index.remember(pickersIn, "")) ?? null,
);

/** Whether another file may call, override or compute the name of a method, or mix its class with another. */
export const isMethodReached = defineQuery(
  "python-method",
  (index, path: string, owner: string, name: string) => {
    if (cannotTell(index, name + owner) || standsInForStandard(index, path) || mayBeComputed(index, name))
      return true;
    if (fileDocumenting(index, "private")) return true;
    const reaches = (text: string): boolean =>
      LOOKS_UP.test(text) || has(text, `\\bclass\\s+\\w+\\([^)]*\\b${owner}\\b`);
    return (
      filesWith(index, path, name).length > 0 ||
      filesWith(index, path, owner).some((other) => reaches(withText(index, other)))
    );
  },
);
