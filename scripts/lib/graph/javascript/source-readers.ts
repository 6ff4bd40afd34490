import { once } from "../../system/collections.ts";
import { literalPattern } from "../../system/words.ts";
import { WORD } from "../mentions.ts";
import type { Reading } from "../source-reading.ts";

/** `up.toString()`, `String(steps.up)` and `${up}`. Looking for the fixed part first is much faster. */
const TURNED_TO_TEXT =
  /\.toString\(\)(?<=([\w$.]{1,80})\.toString\(\))|(?:\bString|Function\.prototype\.toString\.call)\(([\w$.]+)\)|\$\{([\w$]+)\}/g;
const IMPORTED = /\bimport ([^"'();]*)from\b|\b(?:const|let|var) ([^=;]*)= (?:require|await import)\(/g;
/** Any value can be turned into text, so only its name tells that a parameter holds a function. */
const HOLDS_FUNCTION =
  /^(fn|func?|cb|callback|handler|task|job|worker|factory|getter|method|selector|predicate|step|migration|[\w$]+(Fn|Func|Function|Callback))$/;

/** `import * as steps from "./steps.js"`, and then `Object.values(steps)`. */
const LISTED_MODULE =
  /\* as ([\w$]+) from ["'][^"']*\/([\w$-]+)[.\w]*["'](?=.*\bObject\.(?:values|entries)\(\1\))/gs;

const definesMethod = (text: string, name: string): boolean =>
  new RegExp(`(?<!\\bget |[\\w$.])${literalPattern(name)}(\\([^()]*\\) \\{|: (async |function\\b|\\())`).test(
    text,
  );

/** Those of methods, and of other files' functions. A file's own functions are found by its scopes. */
export function javaScriptReadings(text: string): Reading[] {
  const imported = once(
    () => new Set([...text.matchAll(IMPORTED)].flatMap(([, a, b]) => (a ?? b)?.match(WORD) ?? [])),
  );
  const readings = [...text.matchAll(TURNED_TO_TEXT)].flatMap((match) => {
    const [, receiver, argument, placeholder] = match;
    const [first = "", ...members] = (receiver ?? argument ?? placeholder ?? "").split(".");
    const name = members.at(-1) ?? first;
    const mayBeParameter = !placeholder && members.length === 0 && HOLDS_FUNCTION.test(name);
    const isOwnMethod = receiver !== undefined && members.length > 0 && definesMethod(text, name);
    return mayBeParameter || isOwnMethod || imported().has(first)
      ? { name, at: match.index, mayBeParameter }
      : [];
  });
  const listed = readings.some(({ mayBeParameter }) => mayBeParameter) ? text.matchAll(LISTED_MODULE) : [];
  return [
    ...readings,
    ...[...listed].map(({ 2: name = "", index: at }) => ({ name, at, mayBeModule: true })),
  ];
}
