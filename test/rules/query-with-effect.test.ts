import { table, testRule } from "./support/tester.ts";

const method = (head, body) => `export class Account {\n  ${head} {\n${body}\n  }\n}\n`;

testRule("query-with-effect", [
  table("a.js", [
    {
      name: "changing a field",
      before: method("isOpen()", "this.visits += 1;\nreturn this.open;"),
      lines: [3],
      sev: "medium",
    },
    {
      name: "an exported one that saves",
      before: "export function findUser(db, id) {\n  db.save(id);\n  return db.users[id];\n}\n",
      lines: [2],
      sev: "high",
    },
    {
      name: "a global in Python",
      file: "a.py",
      before: "calls = 0\ndef get_rate():\n    global calls\n    calls += 1\n    return 2\n",
      lines: [4],
    },
    {
      name: "lazy initialisation",
      before: method(
        "getOwner()",
        "if (!this.owner) { this.owner = load(); this.since = now(); }\nreturn this.owner;",
      ),
    },
    {
      name: "changing its argument",
      before: method("isAdult(user)", "user.checked = true;\nreturn user.age > 17;"),
      lines: [3],
    },
    { name: "statistics", before: method("isOpen()", "this.stats.asked += 1;\nreturn this.open;") },
    { name: "a name that owns up", before: method("getNextId()", "this.last += 1;\nreturn 1;") },
    { name: "a local list", before: method("getRows()", "const rows = [];\nrows.push(1);\nreturn rows;") },
  ]),
]);
