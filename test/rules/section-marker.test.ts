import { addedTable, inDef, inFunction } from "./support/additions.ts";
import { testRule } from "./support/tester.ts";

const over = (comment) => inFunction(`// ${comment}`, "send(job);");
const PAIR = inFunction(
  "// --- Nightly upload ---",
  "send(job);",
  "// --- End Nightly upload ---",
  "stop();",
);

testRule("section-marker", [
  addedTable("a.js", [
    { name: "a pair", before: PAIR, lines: [2], says: /^2 comments .* lines 2 and 4$/ },
    {
      name: "the end of a loop",
      before: inFunction("for (const part of job) {", "  send(part);", "} // End of loop"),
      lines: [4],
    },
    {
      name: "an end marker outside a function",
      before: "run();\n// === End nightly upload ===\n",
      lines: [2],
    },
    { name: "a heading outside a function", before: "// --- Nightly upload ---\nrun();\n" },
    { name: "prose that quotes a ruler", before: over("Skip the +++/--- lines") },
    { name: "a case with a figure", before: over("--- HTTP 204 replies ---") },
    { name: "a warning", before: over("--- Do not reorder these ---") },
    { name: "the end of the input", before: inFunction("if (!job) return; // End of input") },
    { name: "a step that ends something", before: over("End the session") },
    { name: "what another rule deletes", before: over("--- Send job ---") },
    { name: "history", before: over("--- Nightly upload (Unchanged) ---") },
    { name: "old code", was: PAIR, before: `${PAIR}run();\n` },
  ]),
  addedTable("a.py", [
    { name: "in Python", before: inDef("# --- Nightly upload ---", "send(job)"), lines: [2] },
  ]),
]);
