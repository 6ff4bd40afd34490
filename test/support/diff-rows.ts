// A row of a rule's table, written as a diff: a line that starts with `-` goes, and one that starts with `+` comes.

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

export const indented = (text, unit) => text.replace(/^([-+]?)(?=[^-+\n])/gm, `$1${unit}`);

/** The same row with CRLF, and a tab for each `unit`. */
export function withTabsAndCrlf(row, unit) {
  const convert = (text) => text.replaceAll(unit, "\t").replaceAll("\n", "\r\n");
  return {
    ...row,
    name: `${row.name}, with tabs and CRLF`,
    before: convert(row.before),
    after: convert(row.after),
  };
}
