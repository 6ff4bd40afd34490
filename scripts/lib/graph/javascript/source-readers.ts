import { once } from "../../system/collections.ts";
import { literalPattern } from "../../system/words.ts";
import { WORD } from "../mentions.ts";
import type { Reading, Readings } from "../source-reading.ts";

// Every script of the repository is searched, so each pattern starts with fixed text.

/** `up.toString()` and `String(steps.up)`. */
const CONVERTED =
  /String(?:\(\)(?<=([\w$.]{1,80})\.toString\(\))|(?:(?<=\bString)|(?<=Function\.prototype\.toString)\.call)\(([\w$.]+)\))/g;
/** A placeholder that stands where code would: `(${up})()`, `${up};`, or all of its line or its template. */
const PASTED = /\$\{([\w$]+)\}(?:\)[(;]|;|(?<=[`\n][ \t]*\$\{\1\})[`\r\n])/g;
/** Not in a template or a doc comment, and not of types alone. */
const IMPORTED = /(?<![`@])\bimport (?!type [{*])([^"'`();]*)from\b/g;
const REQUIRED = /(?:require|import)\((?<=\b(?:const|let|var) ([^=;]*)= (?:await )?\w+\()/g;
/** Any value can be turned into text, so only its name tells that a parameter holds a function. */
const FUNCTION_NAME =
  /(?:fn|func?|cb|callback|handler|task|job|worker|factory|getter|method|selector|predicate|step|migration|[\w$]+(?:Fn|Func|Function|Callback))/
    .source;
const HOLDS_FUNCTION = new RegExp(`^${FUNCTION_NAME}$`);
const READS_PARAMETER = new RegExp(
  `String(?:\\(\\)(?<=\\b${FUNCTION_NAME}\\.toString\\(\\))|(?:\\.call)?\\(${FUNCTION_NAME}\\))`,
);

/** `import * as steps from "./steps.js"`, and then `Object.values(steps)`. */
const LISTED_MODULE =
  /\* as ([\w$]+) from ["'][^"']*\/([\w$-]+)[.\w]*["'](?=.*\bObject\.(?:values|entries)\(\1\))/gs;

const definesMethod = (text: string, name: string): boolean =>
  [` ${name}(`, `\t${name}(`, `${name}: `].some((start) => text.includes(start)) &&
  new RegExp(`(?<!\\bget |[\\w$.])${literalPattern(name)}(\\([^()]*\\) \\{|: (async |function\\b|\\())`).test(
    text,
  );

/** Those of methods, and of other files' functions. A file's own functions are found by its scopes. */
function find(text: string): Reading[] {
  const namesBy = (pattern: RegExp): string[] =>
    [...text.matchAll(pattern)].flatMap(([, names = ""]) => names.match(WORD) ?? []);
  const imported = once(() => new Set([IMPORTED, REQUIRED].flatMap(namesBy)));
  const pasted = [...text.matchAll(PASTED)].flatMap(({ 1: name = "", index: at }) =>
    imported().has(name) ? { name, at } : [],
  );
  const readings = [...text.matchAll(CONVERTED)].flatMap((match) => {
    const [, receiver, argument] = match;
    const [first = "", ...members] = (receiver ?? argument ?? "").split(".");
    const name = members.at(-1) ?? first;
    const mayBeParameter = members.length === 0 && HOLDS_FUNCTION.test(name);
    const isOwnMethod = receiver !== undefined && members.length > 0 && definesMethod(text, name);
    return mayBeParameter || isOwnMethod || imported().has(first)
      ? { name, at: match.index, mayBeParameter }
      : [];
  });
  const listed = readings.some(({ mayBeParameter }) => mayBeParameter) ? text.matchAll(LISTED_MODULE) : [];
  return [
    ...pasted,
    ...readings,
    ...[...listed].map(({ 2: name = "", index: at }) => ({ name, at, mayBeModule: true })),
  ];
}

export const javaScriptReadings: Readings = { find, mayReadUnnamed: (text) => READS_PARAMETER.test(text) };
