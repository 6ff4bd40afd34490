import { addedTable, inDef, inFunction } from "./support/additions.ts";
import { testRule } from "./support/tester.ts";

const MESSAGE = '"The settings file is missing. Run init to create it."';
const TWICE = inFunction(`warn(${MESSAGE});`, `return { text: ${MESSAGE} };`);
const listing = (text, times) => inFunction(`return [${`${text}, `.repeat(times)}];`);
const CLASSES = '"flex items-center justify-between gap-2 rounded border"';

testRule("repeated-string", [
  addedTable("a.js", [
    { name: "a message twice", before: TWICE, lines: [2], says: /is also at line 3$/ },
    { name: "a file's name three times", before: listing('"notes-config.json"', 3), lines: [2] },
    { name: "a short one twice", before: listing('"other-config.json"', 2) },
    { name: "one word", before: listing('"in_progress_now"', 4) },
    {
      name: "old code",
      was: TWICE.replaceAll("settings", "old"),
      before: `${TWICE.replaceAll("settings", "old")}run();\n`,
    },
    {
      name: "class names",
      file: "a.jsx",
      before: inFunction(`return [<p className=${CLASSES} />, <b className=${CLASSES}>{job}</b>];`),
    },
  ]),
  addedTable("b.js", [
    {
      name: "in one changed file",
      before: inFunction(`warn(${MESSAGE});`),
      lines: [2],
      says: /row1\/b\.js:2$/,
    },
    { name: "and in another, which leaves it to the first", before: inFunction(`return ${MESSAGE};`) },
    {
      name: "and in a test, which does not count",
      file: "b.test.js",
      before: inFunction(`return ${MESSAGE};`),
    },
  ]),
  addedTable("a.py", [
    { name: "docstrings", before: inDef(MESSAGE) + inDef(MESSAGE).replace("run", "walk") },
  ]),
]);
