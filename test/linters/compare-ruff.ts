import { join, resolve } from "node:path";
import { installRuff, RUFF_VERSION } from "./install.ts";
import { compareWithRuff } from "./ruff.ts";

const rows = compareWithRuff(
  installRuff(),
  resolve(process.argv[2] ?? join(import.meta.dirname, "fixtures")),
);
const total = (field) => rows.reduce((sum, row) => sum + Number(row[field]), 0);

console.table(rows);
console.log(
  `Ruff ${RUFF_VERSION} changed the behaviour of ${total("brokenByRuff")} of ${rows.length} programs.`,
);
console.log(
  `Through the gate it changed ${total("brokenThroughGate")}, with ${total("applied")} of ${total("offered")} fixes applied.`,
);
process.exitCode = total("brokenThroughGate") > 0 ? 1 : 0;
