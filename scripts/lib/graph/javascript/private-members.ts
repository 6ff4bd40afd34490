// TypeScript's `private` is erased, so a cast, a computed key or plain JavaScript can still reach a member.
// The answers here come from the text of other files, which are not parsed.

import { languageOf } from "../../languages/registry.ts";
import { anyOf, literalPattern } from "../../system/words.ts";
import { type CrossFileIndex, defineQuery } from "../../workspace/index/cross-file.ts";
import { kindOf } from "../../workspace/paths.ts";
import { firstInSameProgram, importersOf, scannedImportsOf } from "../importers.ts";
import { filesMentioning, hasWord, isProse, textWithUses } from "../mentions.ts";
import { importsIn } from "../neighbours.ts";
import { moduleSystemOf } from "../resolution.ts";
import { allPaths, linesHaving } from "../usage/texts.ts";
import { isInLoadedFolder } from "./entry-points.ts";

const SCRIPT = /\.[cm]?[jt]sx?$/;
const COMPUTED_KEY = /(\?\.)?\[(?!["']\w*["']\]|\d+\]|\]|Symbol\.)/.source;
const CALLED = /!?(\?\.)?(\(|\.(call|apply|bind)\()/.source;
/** `target[name](…)`, at once or by way of a variable, a helper or `Reflect`. */
const PICKS_METHOD = anyOf(
  "",
  /\bReflect\.get\(|\{ \[[\w$.]+\]: \w+ \} = /,
  /\b(?<untyped>\w+): any\b.{0,200}?(=>|return) \k<untyped>\[[a-z]\w+\]/,
  new RegExp(`[\\w)]${COMPUTED_KEY}.{0,200}?\\]( as .{1,80}?\\))?${CALLED}`),
  new RegExp(
    `\\b(?<held>\\w+)(: [^=\\n]{1,80})? = .{0,200}[\\w)]${COMPUTED_KEY}[^]{0,400}?\\b\\k<held>${CALLED}`,
  ),
);
const TABLE = /\b(?:const|readonly) ([\w$]+)(?::[^\n]{1,120}?)? = [{[]/g;
const LOOKS_INSIDE = anyOf(
  "",
  new RegExp(`(\\bthis|\\bas [^()\\n]{1,80}\\)|<any>\\w+\\))${COMPUTED_KEY}`),
  /\b(getOwnProperty\w+|getPrototypeOf|Reflect\.\w+|new Proxy|eval)\(|\.prototype\b(?!\.\w)/,
);
const LISTS_METHODS = /\b(getOwnProperty(Names|Descriptors)|ownKeys)\(/;
/** Reaches a class without its name: from an instance, or by loading modules that it does not spell out. */
const FINDS_CLASSES = anyOf(
  "",
  /(?<!\bthis)\.constructor\b(?!\??\.|\s*[!=]=|\()/,
  /\b(import|require)\((?!\s*["'][^"']*["']\s*[,)])|\bimport\.meta\.glob|\brequire\.context\b/,
);
/** The fixed start or end of a name that is put together, as in `"on" + event` and `${kind}Handler`. */
const PART_OF_NAME = /["'`]([\w$]+?)(?:["']\s*\+|\$\{)|\}([\w$]+)`|\+\s*["']([\w$]+)["']/g;

const scriptsIn = (index: CrossFileIndex): string[] =>
  allPaths(index).filter((path) => languageOf(path)?.family === "javascript");

/** A file may have a function of the same name, or a private member of its own. */
function readsMember(text: string, name: string): boolean {
  const word = literalPattern(name);
  const hasOwn = new RegExp(`\\bprivate (\\w+ )*${word}\\b`).test(text);
  const ofOwn = hasOwn ? `|\\bthis\\.${word}\\b|\\bprivate (\\w+ )*${word}\\b` : "";
  const unrelated = new RegExp(`(?<![\\w$.]|\\.\\s+)${word}\\(${ofOwn}`, "g");
  return linesHaving(text, name).some((line) => hasWord(line.replace(unrelated, ""), name));
}

/** Whether another file, among those that have all of `words`, may read a member of this name. */
export const isMemberNamed = defineQuery(
  "member-named",
  (index, path: string, name: string, words: string[]): boolean =>
    filesMentioning
      .answer(index, path, [name, ...words])
      ?.some((other) =>
        SCRIPT.test(other) ? readsMember(textWithUses(index, other), name) : !isProse(other),
      ) ?? true,
);

function partsOfNames(index: CrossFileIndex): { starts: Set<string>; ends: Set<string> } {
  const [starts, ends] = [new Set<string>(), new Set<string>()];
  for (const path of scriptsIn(index))
    for (const [, start, inTemplate, added] of textWithUses(index, path).matchAll(PART_OF_NAME))
      (start ? starts : ends).add(start ?? inTemplate ?? added ?? "");
  return { starts, ends };
}

/** Whether any file may put this name together, at a break between its words. */
export const mayBeComputed = defineQuery("member-computed", (index, name: string): boolean => {
  const { starts, ends } = index.remember(partsOfNames, "");
  return [...name.matchAll(/(?<=.)(?=[A-Z_\d])|(?<=[_$])/g)].some(
    ({ index: at }) => starts.has(name.slice(0, at)) || ends.has(name.slice(at)),
  );
});

const methodListerIn = (index: CrossFileIndex): string | undefined =>
  scriptsIn(index).find((path) => {
    const text = textWithUses(index, path);
    return (
      kindOf(path) === "app" &&
      LISTS_METHODS.test(text) &&
      /\b(getPrototypeOf|__proto__)\b|\.prototype\)/.test(text)
    );
  });

/** A table that the file writes out is no instance of another file's class, and nor is `this` or `console`. */
function picksFromAnyObject(text: string): boolean {
  if (!PICKS_METHOD.test(text)) return false;
  const tables = [...text.matchAll(TABLE)].map(([, name = ""]) => literalPattern(name));
  const known = new RegExp(`\\b(${["this", "console", ...tables].join("|")})( as \\w+\\))?(\\?\\.)?\\[`, "g");
  return PICKS_METHOD.test(text.replace(known, " ["));
}

const pickersIn = (index: CrossFileIndex): string[] =>
  scriptsIn(index).filter((path) => kindOf(path) === "app" && picksFromAnyObject(textWithUses(index, path)));

/** A file that may get at a class's members without naming them: one that has the class, or may be handed an instance. */
export const fileLookingInside = defineQuery("looks-inside", (index, path: string, owner: string) => {
  const naming = filesMentioning.answer(index, path, [owner]) ?? scriptsIn(index);
  const lists = new RegExp(
    `(\\b(keys|values|entries|assign|stringify)\\(| in |\\.\\.\\.)${literalPattern(owner)}\\b(?!\\.)`,
  );
  const has = (file: string, ...patterns: RegExp[]): boolean =>
    patterns.some((pattern) => pattern.test(textWithUses(index, file)));
  const makers = naming.filter(
    (file) => SCRIPT.test(file) && has(file, new RegExp(`\\bnew ${literalPattern(owner)}\\b`)),
  );
  const holders = [
    ...new Set([path, ...naming, ...importersOf(index, [path, ...makers], () => true)]),
  ].filter((file) => !isProse(file));
  return (
    holders.find((file) => has(file, LOOKS_INSIDE, PICKS_METHOD, lists)) ??
    [...new Set(holders.flatMap((file) => importsIn(index, file)))].find((file) => has(file, PICKS_METHOD)) ??
    index.remember(methodListerIn, "") ??
    firstInSameProgram(index, path, index.remember(pickersIn, "")) ??
    null
  );
});

const hasClassFinder = (index: CrossFileIndex): boolean =>
  scriptsIn(index).some((path) => FINDS_CLASSES.test(textWithUses(index, path)));

/** Whether a file's exports may be taken all at once, from itself or from a file that passes them on. */
const isTakenWhole = (index: CrossFileIndex, path: string): boolean =>
  [
    path,
    ...importersOf(index, [path], () => true).filter((file) =>
      moduleSystemOf(file).mayReexport(file, textWithUses(index, file)),
    ),
  ].some((file) => scannedImportsOf(index, file).some(({ takes }) => takes === "whole"));

/** Whether some code may hold the class itself as a value, and so list or print its static fields. */
export const isHeldAsValue = defineQuery("class-held", (index, path: string, owner: string): boolean => {
  if (index.remember(hasClassFinder, "") || isTakenWhole(index, path) || isInLoadedFolder(index, path))
    return true;
  const name = literalPattern(owner);
  const harmless = anyOf(
    "g",
    /\b(import|export)( type)? (\w+, )?\{(?![^}]*\bas\b)[^}]*\}|\bfrom ["'].*["']/,
    new RegExp(`\\b(new|instanceof|implements|(?<!default (abstract )?)class) ${name}\\b|\\b${name}\\.\\w`),
    // A type, where no value could stand.
    new RegExp(`(<|\\): )${name}\\b|: ${name}(?= [=|]|\\[\\]|[;)])`),
  );
  const holds = (text: string): boolean =>
    /\.constructor\b(?!\.name\b)|\bnew\.target\b/.test(text) || hasWord(text.replace(harmless, ""), owner);
  const others = filesMentioning.answer(index, path, [owner]);
  return !others || [path, ...others].some((file) => !isProse(file) && holds(textWithUses(index, file)));
});

/** Whether some code may tell a class from a type of the same shape, in a union, a guard or a conditional type. */
export const isToldApart = defineQuery("class-told-apart", (index, path: string, owner: string): boolean => {
  const name = literalPattern(owner);
  const test = new RegExp(
    `(\\| *|\\b(is|instanceof|as) )${name}\\b|\\b${name}(<.*>)?\\s*(\\|(?! *(null|undefined)\\b)|\\?\\s|as )|@ts-expect-error`,
  );
  const others = filesMentioning.answer(index, path, [owner]);
  return !others || [path, ...others].some((file) => !isProse(file) && test.test(textWithUses(index, file)));
});
