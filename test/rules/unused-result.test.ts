import { addedTable } from "./support/additions.ts";
import { testRule } from "./support/tester.ts";

const trimming = (name, use, result = "true") =>
  `function ${name}(log) {\n  log.shift();\n  return ${result};\n}\nexport function add(log) {\n  ${use}\n}\n`;
const OLD = trimming("trimOld", "trimOld(log);");

testRule("unused-result", [
  addedTable("a.mjs", [
    { name: "a flag", before: trimming("trimA", "trimA(log);"), lines: [1], says: /what `trimA` returns/ },
    { name: "a value", before: trimming("trimB", "trimB(log);", "log.size"), lines: [1] },
    { name: "one caller reads it", before: trimming("trimC", "trimC(log);\n  return trimC(log);") },
    { name: "a callback", before: trimming("trimD", "log.on(trimD);") },
    { name: "an export", before: `export ${trimming("trimE", "trimE(log);")}` },
    { name: "the result of a last call", before: trimming("trimF", "trimF(log);", "save(log)") },
    { name: "old code", was: OLD, before: `${OLD}add();\n` },
  ]),
  addedTable("a.py", [
    {
      name: "a private method",
      before:
        "class Log:\n    def _trim_g(self):\n        self.pop()\n        return True\n    def add(self):\n        self._trim_g()\n",
      lines: [2],
    },
  ]),
]);
