import { table, testRule } from "./support/tester.ts";

const inFunction = (body) => `export function run(first) {\n${body}\n}\n`;

testRule("identical-branches", [
  table("a.js", [
    { name: "if and else", before: inFunction("if (first) {\n  go(1);\n} else {\n  go(1);\n}"), lines: [2] },
    { name: "a conditional expression", file: "a.py", before: "size = 1 if big else 1\n", lines: [1] },
    {
      name: "blocks in Python",
      file: "a.py",
      before: "if big:\n    go()\n    stop()\nelse:\n    go()\n    stop()\n",
      lines: [1],
    },
    {
      name: "the same words, indented otherwise",
      file: "a.py",
      before:
        "if big:\n    for a in b:\n        go()\n        stop()\nelse:\n    for a in b:\n        go()\n    stop()\n",
    },
    { name: "a different literal", before: inFunction('return first ? "a b" : "a  b";') },
    {
      name: "the last of a row of cases",
      before: inFunction("if (first > 1) go(2);\nelse if (first) go(1);\nelse go(1);"),
    },
    {
      name: "picking an overload",
      file: "a.ts",
      before: inFunction('return typeof first === "string" ? go(first) : go(first);'),
    },
  ]),
]);
