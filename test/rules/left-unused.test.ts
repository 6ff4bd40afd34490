import { inDef, inFunction } from "./support/additions.ts";
import { table, testRule } from "./support/tester.ts";

const IMPORT = 'import { basename } from "node:path";\n';
const edited = (head, wrap, old, written) => ({ was: head + wrap(old), before: head + wrap(written) });
const inScript = (head, old, written = "return job;") => edited(head, inFunction, old, written);
const inModule = (head) => edited(head, inDef, "return json.dumps(job)", "return job");

testRule("left-unused", [
  table("a.mjs", [
    { name: "an import", ...inScript(IMPORT, "return basename(job);"), lines: [1], says: /`basename`/ },
    { name: "a constant", ...inScript("const LIMIT = 3;\n", "return job + LIMIT;"), lines: [1] },
    {
      name: "a function",
      ...inScript("function twice(a) {\n  return a + a;\n}\n", "return twice(job);"),
      lines: [1],
    },
    {
      name: "two names of one import",
      ...inScript(
        'import {\n  basename,\n  dirname,\n} from "node:path";\n',
        "return basename(dirname(job));",
      ),
      lines: [2],
      says: /^`basename` and `dirname` are imported/,
    },
    { name: "unused before", ...inScript(IMPORT, "return job.id;") },
    { name: "still used", ...inScript(IMPORT, "return basename(basename(job));", "return basename(job);") },
    { name: "an export", ...inScript("export const LIMIT = 3;\n", "return job + LIMIT;") },
    { name: "a longer name went", ...inScript(IMPORT, "return job.basenames;") },
    {
      name: "on a line of the diff, which unused-import has",
      was: IMPORT + inFunction("return basename(job);"),
      before: IMPORT.replace("node:", "") + inFunction("return job;"),
    },
  ]),
  table("a.py", [
    { name: "in Python", ...inModule("import json\n"), lines: [1] },
    { name: "passed on", ...inModule('import json\n__all__ = ["json"]\n') },
    { name: "suppressed", ...inModule("import json  # noqa\n") },
  ]),
]);
