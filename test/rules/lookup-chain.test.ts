import { jsBody } from "./support/javascript.ts";
import { pyBody } from "./support/python.ts";
import { table, testRule } from "./support/tester.ts";

testRule("lookup-chain", [
  table("sample.mjs", [
    jsBody(
      "notes returns",
      `
if (a === "s") return 1;
if (a === "m") return 60;
if (a === "h") return 3600;`,
      { lines: [2] },
    ),
    jsBody(
      "notes a chain of else",
      `
if (a === 1) { b = "a"; }
else if (a === 2) { b = "b"; }
else if (a === 3) { b = "c"; }
else if (a === 4) { b = "d"; }`,
      { lines: [2] },
    ),
    jsBody(
      "leaves two cases",
      `
if (a === "s") return 1;
if (a === "m") return 60;`,
    ),
    jsBody(
      "leaves code in between",
      `
if (a === "s") return 1;
if (a === "m") return 60;
g();
if (a === "h") return 3600;
if (a === "d") return 86400;`,
    ),
    jsBody(
      "leaves two subjects",
      `
if (a === "s") return 1;
if (a === "m") return 60;
if (b === "h") return 3600;
if (b === "d") return 86400;`,
    ),
  ]),
  table("sample.py", [
    pyBody(
      "notes elif",
      `
if a == 1:
    b = "a"
elif a == 2:
    b = "b"
elif a == 3:
    b = "c"
elif a == 4:
    b = "d"`,
      { lines: [2] },
    ),
  ]),
]);
