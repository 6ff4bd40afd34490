import { table, testRule } from "./support/tester.ts";

const twoWays = "if (forGood) {\n  erase(user);\n  log(user);\n} else {\n  hide(user);\n  mail(user);\n}\n";

testRule("flag-argument", [
  table("a.js", [
    {
      name: "a default of false",
      before: `function remove(user, forGood = false) {\n${twoWays}}\n`,
      lines: [1],
      sev: "medium",
    },
    {
      name: "called with a literal",
      before: `function remove(user, forGood) {\n${twoWays}}\nremove(me, true);\n`,
      lines: [1],
    },
    {
      name: "with an early return",
      file: "a.py",
      before:
        "def show_all(a): pass\ndef dump(row, short: bool):\n    if short:\n        row.trim()\n        return row.id\n    row.fill()\n    return row\n",
      lines: [2],
    },
    { name: "not known to be a boolean", before: `function remove(user, forGood) {\n${twoWays}}\n` },
    {
      name: "one step of shared work",
      before: `function remove(user, forGood = false) {\n${twoWays}save(user);\n}\n`,
    },
    { name: "a setter", before: `function setRemoved(user, forGood = false) {\n${twoWays}}\n` },
  ]),
]);
