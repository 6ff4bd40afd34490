import { file, indented, withTabsAndCrlf } from "../../support/diff-rows.ts";
import { ruleTable } from "../../support/rule-table.ts";

const INDENT = "    ";

export { file };

/** The body of `def f(a, b)`, which starts on line 2. */
export const body = (name, text, more = {}) => file(name, `\ndef f(a, b):${indented(text, INDENT)}`, more);

/** The first row is also tried with tabs and CRLF. */
export const table = (rule, rows) =>
  ruleTable(rule, "sample.py", [...rows, withTabsAndCrlf(rows[0], INDENT)]);
