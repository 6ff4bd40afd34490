import { table } from "./tester.ts";

/** Rows whose whole text is new, unless they say what it `was`. */
export const addedTable = (file, rows) =>
  table(
    file,
    rows.map((row) => ({ was: "", ...row })),
  );

export const inFunction = (...lines) =>
  `export function run(job) {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;

export const inDef = (...lines) => `def run(job):\n${lines.map((line) => `    ${line}\n`).join("")}`;
