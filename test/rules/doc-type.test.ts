import { file } from "../support/diff-rows.ts";
import { TYPESCRIPT } from "./support/javascript.ts";
import { table, testRule } from "./support/tester.ts";

testRule("doc-type", [
  table("sample.mjs", [
    file(
      "notes a parameter",
      `
/** @param {string} a The name. */
export function f(a: string) {}`,
      { ...TYPESCRIPT, lines: [1] },
    ),
    file(
      "notes a result at its line",
      `
/**
 * Counts.
 * @returns {number} How many.
 */
export const f = () => 1;`,
      { ...TYPESCRIPT, lines: [3] },
    ),
    file(
      "notes a file once",
      `
/** @param {A} a */
export function f(a: A) {}
/** @param {B} b */
export function g(b: B) {}`,
      { ...TYPESCRIPT, lines: [1], says: /^2 doc/ },
    ),
    file(
      "leaves a tag that is only quoted",
      "\n/** The name in `@param {type} name`. */\nexport const NAME = /x/;",
      TYPESCRIPT,
    ),
    file(
      "leaves JavaScript",
      `
/** @param {string} a The name. */
export function f(a) {}`,
    ),
    file(
      "leaves a link",
      `
/** @returns {@link A} or nothing. */
export function f() {}`,
      TYPESCRIPT,
    ),
    file(
      "leaves a tag with no type",
      `
/** @param a The name. */
export function f(a: string) {}`,
      TYPESCRIPT,
    ),
  ]),
]);
