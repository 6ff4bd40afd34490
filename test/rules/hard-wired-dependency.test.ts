import { table, testRule } from "./support/tester.ts";

const method = (head, body) => `export class Account {\n  ${head} {\n${body}\n  }\n}\n`;
const job = (name, first, head = "") =>
  `${head}export async function ${name}(order) {\n  ${first}\n  check(order);\n  notify(order);\n}\n`;

testRule("hard-wired-dependency", [
  table("a.js", [
    { name: "a client", before: job("ship", "const db = new PrismaClient();"), lines: [2], sev: "high" },
    {
      name: "a URL",
      before: job("ship", 'await fetch("https://api.example.com/ship");'),
      lines: [2],
      says: /https:\/\/api.example.com/,
    },
    {
      name: "in a constructor",
      before: method("constructor()", 'this.db = new Database("prod.db");'),
      lines: [3],
    },
    {
      name: "an imported connect",
      file: "a.py",
      before:
        'from psycopg2 import connect\ndef ship(order):\n    db = connect("host=prod")\n    db.add(order)\n    db.commit()\n',
      lines: [3],
    },
    { name: "a default", before: method("constructor(db)", 'this.db = db ?? new Database("prod.db");') },
    { name: "a default parameter", before: method("constructor(db = new Database())", "this.db = db;") },
    { name: "made from the arguments", before: job("ship", "const db = new Database(order.path);") },
    { name: "a scratch database", before: job("ship", 'const db = new Database(":memory:");') },
    {
      name: "made from the arguments of the function around it",
      before: `export function plan(path) {\n${job("ship", "const db = new Database(path);").replace("export ", "")}}\n`,
    },
    { name: "a factory", before: job("createShop", "const db = new PrismaClient();") },
    {
      name: "a function for that service",
      before: job("fetchRates", 'await fetch("https://api.example.com");'),
    },
    {
      name: "the file's own fetch",
      before: job("ship", 'fetch("https://api.example.com");', "function fetch() {}\n"),
    },
    { name: "a test", file: "a.test.js", before: job("ship", "const db = new PrismaClient();") },
  ]),
]);
