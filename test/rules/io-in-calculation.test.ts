import { table, testRule } from "./support/tester.ts";

testRule("io-in-calculation", [
  table("a.js", [
    {
      name: "a request",
      before:
        "export async function computeTotal(net) {\n  const rate = await fetch(url);\n  return net + net * rate;\n}\n",
      lines: [2],
      sev: "high",
    },
    {
      name: "a file in Python",
      file: "a.py",
      before:
        'def calculate_tax(net):\n    tax = net * 0.2\n    open("log", "w").write(tax)\n    return net - tax\n',
      lines: [3],
    },
    {
      name: "logging",
      before: "export function computeTotal(net) {\n  console.log(net);\n  return net + net * 0.2;\n}\n",
    },
    {
      name: "a function named for its I/O",
      before:
        "export async function loadTotal(net) {\n  const rate = await fetch(url);\n  return net + net * rate;\n}\n",
    },
    {
      name: "a reader that is passed in",
      before: "export function computeTotal(net, fetch) {\n  return net + net * fetch();\n}\n",
    },
    {
      name: "a result that it saves",
      before:
        'import { writeFileSync } from "node:fs";\nexport function computeFee(a, b) {\n  const fee = a * b + 1;\n  writeFileSync("fee", fee);\n  return fee;\n}\n',
      lines: [4],
      says: /writeFileSync/,
    },
  ]),
]);
