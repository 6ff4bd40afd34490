import { code, reportTables } from "./table.ts";

const heir = (name, base) =>
  `export class ${name}${base ? ` extends ${base}` : ""} { run() { return 1; } }\n`;
const tower = (...names) => names.map((name, at) => heir(name, names[at - 1])).join("");
const pyTower = (...names) =>
  names.map((name, at) => `class ${name}(${names[at - 1] ?? ""}):\n    def run(self): pass\n`).join("");
const method = (head, body) => `export class Account {\n  ${head} {\n${body}\n  }\n}\n`;
const job = (name, first, head = "") =>
  `${head}export async function ${name}(order) {\n  ${first}\n  check(order);\n  notify(order);\n}\n`;
const far = (first, last) => `export function run() {\n  ${first}\n${"  step();\n".repeat(50)}  ${last}\n}\n`;
const till = (declaration, second = "export function refund(price) { balance -= price; }") =>
  `${declaration}\nexport function sell(price) { balance += price; }\n${second}\n`;
const thrice = (expression) =>
  ["a", "b", "c"].map((name) => `export const ${name} = (x) => ${expression};\n`).join("");
const envy = (type, head, more = "") =>
  code`
  export class TYPE { width = 1; height = 1; depth = 1; weight = 1; }
  export class Courier {
    HEAD {
      return parcel.width * parcel.height * parcel.depth + parcel.weightMORE;
    }
  }`
    .replace("TYPE", type)
    .replace("HEAD", head)
    .replace("MORE", more);
const twoWays = "if (forGood) {\n  erase(user);\n  log(user);\n} else {\n  hide(user);\n  mail(user);\n}\n";
const LOGGER = "class Logger:\n    def info(self, text): print(text)\n";

reportTables({
  "deep-inheritance": [
    {
      name: "a fourth level",
      text: tower("A1", "A2", "A3", "A4"),
      lines: [4],
      says: /A3, A2, A1/,
      sev: "low",
    },
    { name: "three levels", text: tower("B1", "B2", "B3") },
    {
      name: "across files",
      file: "a.ts",
      text: `import { C3 as Base3 } from "./c3.js";\n${heir("C4", "Base3")}`,
      beside: {
        "c3.ts": `import * as low from "./c2.js";\n${heir("C3", "low.C2")}`,
        "c2.ts": tower("C1", "C2"),
      },
      lines: [2],
    },
    {
      name: "across Python modules",
      file: "a.py",
      text: "from .towers import D3\nclass D4(D3):\n    def run(self): pass\n",
      beside: { "towers.py": pyTower("D1", "D2", "D3") },
      lines: [2],
    },
    {
      name: "another package's class of the same name",
      text: `import { E3 } from "lib";\n${heir("E4", "E3")}`,
      beside: { "e.js": tower("E1", "E2", "E3") },
    },
    { name: "errors", text: tower("AppError", "IoError", "DiskError", "FullError") },
    {
      name: "a framework's many heirs",
      text: tower("F1", "F2", "F3") + ["F4", "F5", "F6", "F7"].map((name) => heir(name, "F3")).join(""),
    },
    { name: "a cycle", text: heir("G1", "G2") + heir("G2", "G1") },
  ],
  "inheritance-for-reuse": [
    {
      name: "borrowing a tool",
      file: "a.py",
      text: `${LOGGER}class Shop(Logger):\n    def sell(self): self.info("sold")\n`,
      lines: [3],
      says: /only to call `info`/,
      sev: "high",
    },
    {
      name: "a kind of that tool",
      file: "a.py",
      text: `${LOGGER}class FileLogger(Logger):\n    def flush(self): self.info("")\n`,
    },
    {
      name: "overriding",
      file: "a.py",
      text: `${LOGGER}class Quiet(Logger):\n    def info(self, text): pass\n    def go(self): self.info("")\n`,
    },
    {
      name: "refusing what it inherits",
      text: code`
        class List { add() {} remove() {} }
        export class Frozen extends List {
          add() { throw new Error("not supported"); }
          remove() { throw new Error("not supported"); }
        }`,
      lines: [2],
      says: /refuses `add` and `remove`/,
    },
  ],
  "hard-wired-dependency": [
    { name: "a client", text: job("ship", "const db = new PrismaClient();"), lines: [2], sev: "high" },
    {
      name: "a URL",
      text: job("ship", 'await fetch("https://api.example.com/ship");'),
      lines: [2],
      says: /https:\/\/api.example.com/,
    },
    {
      name: "in a constructor",
      text: method("constructor()", 'this.db = new Database("prod.db");'),
      lines: [3],
    },
    {
      name: "an imported connect",
      file: "a.py",
      text: 'from psycopg2 import connect\ndef ship(order):\n    db = connect("host=prod")\n    db.add(order)\n    db.commit()\n',
      lines: [3],
    },
    { name: "a default", text: method("constructor(db)", 'this.db = db ?? new Database("prod.db");') },
    { name: "a default parameter", text: method("constructor(db = new Database())", "this.db = db;") },
    { name: "made from the arguments", text: job("ship", "const db = new Database(order.path);") },
    { name: "a factory", text: job("createShop", "const db = new PrismaClient();") },
    {
      name: "a function for that service",
      text: job("fetchRates", 'await fetch("https://api.example.com");'),
    },
    {
      name: "the file's own fetch",
      text: job("ship", 'fetch("https://api.example.com");', "function fetch() {}\n"),
    },
    { name: "a test", file: "a.test.js", text: job("ship", "const db = new PrismaClient();") },
  ],
  "query-with-effect": [
    {
      name: "changing a field",
      text: method("isOpen()", "this.visits += 1;\nreturn this.open;"),
      lines: [3],
      sev: "medium",
    },
    {
      name: "an exported one that saves",
      text: "export function findUser(db, id) {\n  db.save(id);\n  return db.users[id];\n}\n",
      lines: [2],
      sev: "high",
    },
    {
      name: "a global in Python",
      file: "a.py",
      text: "calls = 0\ndef get_rate():\n    global calls\n    calls += 1\n    return 2\n",
      lines: [4],
    },
    {
      name: "lazy initialisation",
      text: method(
        "getOwner()",
        "if (!this.owner) { this.owner = load(); this.since = now(); }\nreturn this.owner;",
      ),
    },
    {
      name: "changing its argument",
      text: method("isAdult(user)", "user.checked = true;\nreturn user.age > 17;"),
      lines: [3],
    },
    { name: "statistics", text: method("isOpen()", "this.stats.asked += 1;\nreturn this.open;") },
    { name: "a name that owns up", text: method("getNextId()", "this.last += 1;\nreturn 1;") },
    { name: "a local list", text: method("getRows()", "const rows = [];\nrows.push(1);\nreturn rows;") },
  ],
  "flag-argument": [
    {
      name: "a default of false",
      text: `function remove(user, forGood = false) {\n${twoWays}}\n`,
      lines: [1],
      sev: "medium",
    },
    {
      name: "called with a literal",
      text: `function remove(user, forGood) {\n${twoWays}}\nremove(me, true);\n`,
      lines: [1],
    },
    {
      name: "with an early return",
      file: "a.py",
      text: "def show_all(a): pass\ndef dump(row, short: bool):\n    if short:\n        row.trim()\n        return row.id\n    row.fill()\n    return row\n",
      lines: [2],
    },
    { name: "not known to be a boolean", text: `function remove(user, forGood) {\n${twoWays}}\n` },
    {
      name: "one step of shared work",
      text: `function remove(user, forGood = false) {\n${twoWays}save(user);\n}\n`,
    },
    { name: "a setter", text: `function setRemoved(user, forGood = false) {\n${twoWays}}\n` },
  ],
  "feature-envy": [
    {
      name: "by the parameter's name",
      text: envy("Parcel", "price(parcel)"),
      lines: [3],
      says: /4 fields of `parcel`/,
    },
    { name: "by its type", file: "a.ts", text: envy("Box", "price(parcel: Box)"), lines: [3] },
    {
      name: "with state of its own",
      file: "a.ts",
      text: envy("Crate", "price(parcel: Crate)", " * this.rate"),
    },
    { name: "plain data", file: "a.ts", text: envy("Sack", "price(parcel: Dimensions)") },
    { name: "a formatter", file: "a.ts", text: envy("Tube", "formatSize(parcel: Tube)") },
    {
      name: "a namesake without those fields",
      text: envy("Tin", "price(parcel)").replaceAll("parcel", "letter"),
      beside: { "b.js": "export class Letter {}\n" },
    },
  ],
  "mutable-default": [
    {
      name: "changed",
      file: "a.py",
      text: "def add(key, seen={}):\n    seen[key] = 1\n",
      lines: [1],
      sev: "medium",
    },
    {
      name: "stored",
      file: "a.py",
      text: "class A:\n    def __init__(self, rows=list()):\n        self.rows = rows\n",
      lines: [2],
    },
    {
      name: "in a coroutine",
      file: "a.py",
      text: "async def add(key, seen=[]):\n    seen += [key]\n",
      lines: [1],
      sev: "high",
    },
    { name: "only read", file: "a.py", text: "def has(key, seen=[]):\n    return key in seen\n" },
    {
      name: "copied first",
      file: "a.py",
      text: "def add(key, seen=[]):\n    seen = list(seen)\n    seen.append(key)\n",
    },
    { name: "a cache", file: "a.py", text: "def add(key, _cache={}):\n    _cache[key] = 1\n" },
    {
      name: "an inner function's",
      file: "a.py",
      text: "def outer():\n    def add(key, seen={}):\n        seen[key] = 1\n",
    },
    {
      name: "JavaScript makes one for each call",
      text: "export function add(key, seen = []) {\n  seen.push(key);\n}\n",
    },
  ],
  "shared-state": [
    {
      name: "two writers",
      text: till("let balance = 0;"),
      lines: [1],
      says: /`sell` and `refund`/,
      sev: "medium",
    },
    {
      name: "an asynchronous writer",
      text: till("let balance = 0;", "async function refund() { balance = await owed(); }"),
      lines: [1],
      sev: "high",
    },
    {
      name: "a list in Python",
      file: "a.py",
      text: "jobs = []\ndef add(job):\n    jobs.append(job)\ndef take():\n    return jobs.pop()\n",
      lines: [1],
    },
    {
      name: "one writer and a reset",
      text: till("let balance = 0;", "export function reset() { balance = 0; }"),
    },
    {
      name: "with a reason for its whole group",
      text: till(
        "open();\n// One of each for the process, because the drawer is.\n\nlet sales = 0;\nlet balance = 0;",
      ),
    },
    {
      name: "under the file's heading",
      text: till("// The till of the shop, with its sales and refunds.\n\nlet balance = 0;"),
      lines: [3],
    },
    { name: "with a reason", text: till("// One for the process, because the drawer is.\nlet balance = 0;") },
    {
      name: "a local of the same name",
      text: till("let balance = 0;", "export function refund(balance) { balance -= 1; }"),
    },
  ],
  "vague-name": [
    {
      name: "far from its definition",
      text: far("const tmp = load();", "use(tmp);"),
      lines: [2],
      sev: "low",
    },
    { name: "exported", file: "a.py", text: "def do_stuff():\n    pass\n", lines: [1], sev: "medium" },
    { name: "close to its definition", text: far("const tmp = load(); use(tmp);", "") },
    { name: "a lone letter", text: far("const d = load();", "use(d);"), lines: [2] },
    { name: "one of a series", text: far("const [b, c] = load(); const d = load(b, c);", "use(d);") },
    { name: "a coordinate", text: far("const x = load();", "use(x);") },
    { name: "a scratch variable", text: far("let tmp = load();", "tmp = load(); use(tmp);") },
  ],
  "io-in-calculation": [
    {
      name: "a request",
      text: "export async function computeTotal(net) {\n  const rate = await fetch(url);\n  return net + net * rate;\n}\n",
      lines: [2],
      sev: "high",
    },
    {
      name: "a file in Python",
      file: "a.py",
      text: 'def calculate_tax(net):\n    tax = net * 0.2\n    open("log", "w").write(tax)\n    return net - tax\n',
      lines: [3],
    },
    {
      name: "logging",
      text: "export function computeTotal(net) {\n  console.log(net);\n  return net + net * 0.2;\n}\n",
    },
    {
      name: "a function named for its I/O",
      text: "export async function loadTotal(net) {\n  const rate = await fetch(url);\n  return net + net * rate;\n}\n",
    },
    {
      name: "a reader that is passed in",
      text: "export function computeTotal(net, fetch) {\n  return net + net * fetch();\n}\n",
    },
  ],
  "magic-number": [
    { name: "three times", text: thrice("x * 1.19"), lines: [1], says: /lines 1, 2 and 3/ },
    { name: "twice", text: thrice("x * 1.19").replace("1.19", "1.07") },
    { name: "units and powers of two", text: thrice("x * 1000 + x / 1024 - 1") },
    { name: "seconds in a day", text: thrice("x * 86400") },
    {
      name: "in Python",
      file: "a.py",
      text: ["encode", "decode", "check"].map((name) => `def ${name}(x): return x * 85\n`).join(""),
      lines: [1],
    },
    {
      name: "in the function's name",
      file: "a.py",
      text: ["encode", "decode", "check"].map((name) => `def b85${name}(x): return x * 85\n`).join(""),
    },
    { name: "a status", text: thrice("x.status === 404") },
    { name: "character codes", text: thrice("x.charCodeAt(0) === 47") },
    { name: "a mask", text: thrice("x & 224") },
  ],
});
