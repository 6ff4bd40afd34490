import { WORD } from "../mentions.ts";
import type { Reading } from "../source-reading.ts";

/** `up.toString()`, `String(steps.up)` and `${up}`. Looking for the fixed part first is much faster. */
const TURNED_TO_TEXT =
  /\.toString\(\)(?<=([\w$.]{1,80})\.toString\(\))|(?:\bString|Function\.prototype\.toString\.call)\(([\w$.]+)\)|\$\{([\w$]+)\}/g;
const IMPORTED = /\bimport ([^"'();]*)from\b|\b(?:const|let|var) ([^=;]*)= (?:require|await import)\(/g;
/** Any value can be turned into text, so only its name tells that a parameter holds a function. */
const HOLDS_FUNCTION =
  /^(fn|func?|cb|callback|handler|task|job|worker|factory|[\w$]+(Fn|Func|Function|Callback))$/;

/** Those of other files' functions. A file's own are found by its scopes. */
export function javaScriptReadings(text: string): Reading[] {
  let imported: Set<string> | undefined;
  return [...text.matchAll(TURNED_TO_TEXT)].flatMap((match) => {
    const [, receiver, argument, placeholder] = match;
    const parts = (receiver ?? argument ?? placeholder ?? "").split(".");
    const name = parts.at(-1) ?? "";
    imported ??= new Set([...text.matchAll(IMPORTED)].flatMap(([, a, b]) => (a ?? b)?.match(WORD) ?? []));
    const mayBeParameter = !placeholder && parts.length === 1 && HOLDS_FUNCTION.test(name);
    return mayBeParameter || imported.has(parts[0] ?? "")
      ? { name, at: match.index, mayBeParameter, mayBeModule: false, followsCalls: false }
      : [];
  });
}
