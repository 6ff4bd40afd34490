import { file, indented, withTabsAndCrlf } from "../../support/diff-rows.ts";
import { table } from "./tester.ts";

const INDENT = "    ";

/** The body of `def f(a, b)`, which starts on line 2. */
export const pyBody = (name, text, more = {}) => file(name, `\ndef f(a, b):${indented(text, INDENT)}`, more);

/** The first row is also tried with tabs and CRLF. */
export const pythonTable = (rows) => table("sample.py", [...rows, withTabsAndCrlf(rows[0], INDENT)]);
