import { file, indented, withTabsAndCrlf } from "../../support/diff-rows.ts";
import { table } from "./tester.ts";

const INDENT = "  ";

export const TYPESCRIPT = { file: "sample.ts" };
export const COMMONJS = { file: "sample.cjs" };
export const SCRIPT = { file: "sample.js" };

/** The body of `function f(a, b)`, which starts on line 2. In CommonJS it is sloppy code. */
export function jsBody(name, text, more = {}) {
  const head = more.file === COMMONJS.file ? "exports.f = function (a, b) {" : "export function f(a, b) {";
  return file(name, `\n${head}${indented(text, INDENT)}\n}`, more);
}

const withoutSemicolons = (row) => ({
  ...row,
  name: `${row.name}, without semicolons`,
  before: row.before.replace(/;$/gm, ""),
  after: row.after.replace(/;$/gm, ""),
});

/** The first row is also tried in other styles. */
export const javaScriptTable = (rows) =>
  table("sample.mjs", [...rows, withTabsAndCrlf(rows[0], INDENT), withoutSemicolons(rows[0])]);
