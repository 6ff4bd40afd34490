import { operationTable } from "../../support/operation-table.ts";

export const indented = (code) => code.replace(/^(?=.)/gm, "    ");
export const defined = (body, header = "def f(a, b)") => `${header}:\n${indented(body)}`;
export const inClass = (header, ...members) => `class ${header}:\n${indented(members.join("\n\n"))}`;
export const together = (...definitions) => definitions.join("\n\n\n");

export const table = (kind, rows, options) => operationTable(kind, "py", rows, options);

export const STRICT_MYPY = { beside: { "mypy.ini": "[mypy]\nstrict = True\n" } };

/** A byte order mark, CRLF, tabs and no final line break. */
export const AS_SAVED_ON_WINDOWS = {
  saved: (text) => `\ufeff${text.trimEnd().replaceAll("\n", "\r\n").replaceAll("    ", "\t")}`,
};
