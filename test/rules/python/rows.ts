import { ruleTable } from "../../support/rule-table.ts";

// A row is written as a diff: a line that starts with `-` goes, and one that starts with `+` comes.

const without = (sign, lines) =>
  lines
    .filter((line) => !line.startsWith(sign))
    .map((line) => `${line.replace(/^[-+]/, "")}\n`)
    .join("");

/** A whole file. With no `-` or `+` line, it must stay as it is. */
export function file(name, text, more = {}) {
  const lines = text.split("\n").slice(1);
  const [before, after] = [without("+", lines), without("-", lines)];
  return { name, before, ...(after !== before && { after }), ...more };
}

/** The body of `def f(a, b)`, which starts on line 2. */
export const body = (name, text, more = {}) =>
  file(name, `\ndef f(a, b):${text.replace(/^([-+]?)(?=[^-+\n])/gm, "$1    ")}`, more);

/** The same row with tabs and CRLF. */
export function withTabsAndCrlf(row) {
  const convert = (text) => text.replaceAll("    ", "\t").replaceAll("\n", "\r\n");
  return {
    ...row,
    name: `${row.name}, with tabs and CRLF`,
    before: convert(row.before),
    after: convert(row.after),
  };
}

/** The first row is also tried with tabs and CRLF. */
export const table = (rule, rows) => ruleTable(rule, "sample.py", [...rows, withTabsAndCrlf(rows[0])]);
