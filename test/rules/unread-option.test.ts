import { table, testRule } from "./support/tester.ts";

const options = (name, more = "") =>
  `export interface Options {\n  size: number;\n  ${name}?: number;\n}\nexport const run = (options: Options) => options.size${more};\n`;
const storing = (name, more = "") =>
  `class Pump:\n    def __init__(self, ${name}=False):\n        self.${name} = ${name}\n    def run(self):\n        return 1${more}\n`;

testRule("unread-option", [
  table("a.js", [
    {
      name: "set and documented, never read",
      file: "a.ts",
      before: options("jitterA"),
      beside: { "b.ts": "run({ size: 1, jitterA: 2 });\n", "README.md": "Set `jitterA`.\n" },
      lines: [3],
    },
    { name: "read here", file: "a.ts", before: options("jitterB", " + options.jitterB") },
    { name: "read by a key", file: "a.ts", before: options("jitterC", ' + options["jitterC"]') },
    {
      name: "read elsewhere",
      file: "a.ts",
      before: options("jitterD"),
      beside: { "b.ts": "use(options.jitterD);\n" },
    },
    { name: "only stored", file: "a.py", before: storing("loud_e"), lines: [3] },
    { name: "stored and read", file: "a.py", before: storing("loud_f", " + self.loud_f") },
    {
      name: "stored by a constructor in Python",
      file: "a.py",
      before:
        "class Poller:\n    def __init__(self, jitter_share=0):\n        self.jitter_share = jitter_share\n\n    def run(self):\n        poll()\n",
      lines: [3],
      says: /`jitter_share` of `Poller`/,
    },
  ]),
]);
