import { table, testRule } from "./support/tester.ts";

const till = (declaration, second = "export function refund(price) { balance -= price; }") =>
  `${declaration}\nexport function sell(price) { balance += price; }\n${second}\n`;

testRule("shared-state", [
  table("a.js", [
    {
      name: "two writers",
      before: till("let balance = 0;"),
      lines: [1],
      says: /`sell` and `refund`/,
      sev: "medium",
    },
    {
      name: "an asynchronous writer",
      before: till("let balance = 0;", "async function refund() { balance = await owed(); }"),
      lines: [1],
      sev: "high",
    },
    {
      name: "a list in Python",
      file: "a.py",
      before: "jobs = []\ndef add(job):\n    jobs.append(job)\ndef take():\n    return jobs.pop()\n",
      lines: [1],
    },
    {
      name: "one writer and a reset",
      before: till("let balance = 0;", "export function reset() { balance = 0; }"),
    },
    {
      name: "with a reason for its whole group",
      before: till(
        "open();\n// One of each for the process, because the drawer is.\n\nlet sales = 0;\nlet balance = 0;",
      ),
    },
    {
      name: "under the file's heading",
      before: till("// The till of the shop, with its sales and refunds.\n\nlet balance = 0;"),
      lines: [3],
    },
    {
      name: "with a reason",
      before: till("// One for the process, because the drawer is.\nlet balance = 0;"),
    },
    {
      name: "a local of the same name",
      before: till("let balance = 0;", "export function refund(balance) { balance -= 1; }"),
    },
  ]),
]);
