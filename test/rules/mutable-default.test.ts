import { table, testRule } from "./support/tester.ts";

testRule("mutable-default", [
  table("a.js", [
    {
      name: "changed",
      file: "a.py",
      before: "def add(key, seen={}):\n    seen[key] = 1\n",
      lines: [1],
      sev: "medium",
    },
    {
      name: "stored",
      file: "a.py",
      before: "class A:\n    def __init__(self, rows=list()):\n        self.rows = rows\n",
      lines: [2],
    },
    {
      name: "in a coroutine",
      file: "a.py",
      before: "async def add(key, seen=[]):\n    seen += [key]\n",
      lines: [1],
      sev: "high",
    },
    { name: "only read", file: "a.py", before: "def has(key, seen=[]):\n    return key in seen\n" },
    {
      name: "copied first",
      file: "a.py",
      before: "def add(key, seen=[]):\n    seen = list(seen)\n    seen.append(key)\n",
    },
    { name: "a cache", file: "a.py", before: "def add(key, _cache={}):\n    _cache[key] = 1\n" },
    {
      name: "an inner function's",
      file: "a.py",
      before: "def outer():\n    def add(key, seen={}):\n        seen[key] = 1\n",
    },
    {
      name: "JavaScript makes one for each call",
      before: "export function add(key, seen = []) {\n  seen.push(key);\n}\n",
    },
  ]),
]);
