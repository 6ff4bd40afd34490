import { pyBody, pythonTable } from "./support/python.ts";
import { table, testRule } from "./support/tester.ts";

testRule("default-argument", [
  pythonTable([
    pyBody(
      "drops the mode",
      `
-g(open(a, "r", encoding=b))
+g(open(a, encoding=b))`,
    ),
    pyBody(
      "drops a named mode",
      `
-g(open(a, mode="rt"))
+g(open(a))`,
    ),
    pyBody(
      "drops a start of zero, and an empty line",
      `
-g(range(0, a), enumerate(b, start=0), print(""))
+g(range(a), enumerate(b), print())`,
    ),
    pyBody(
      "leaves another mode",
      `
g(open(a, "rb"))`,
    ),
    pyBody(
      "leaves what holds a place",
      `
g(open(a, "r", 1), range(0, a, 2), range(0), range(0, *b))`,
    ),
    pyBody(
      "leaves another open",
      `
open = b
g(open(a, "r"), a.open(b, "r"))`,
    ),
    pyBody(
      "leaves what is written to a file",
      `
print("", file=a)`,
    ),
  ]),
  table("sample.py", [
    pyBody(
      "leaves a builtin that a test patches",
      `
g(open(a, "r"))`,
      { beside: { "test_a.py": 'patch("builtins.open")\n' } },
    ),
  ]),
  table("sample.py", [
    pyBody(
      "leaves an empty line that a stream of the project may see",
      `
print("")`,
      { beside: { "tee.py": "class Tee:\n    def write(self, text):\n        log(text)\n" } },
    ),
    pyBody(
      "leaves an empty line that a stream with no methods of its own may see",
      `
print("")`,
      {
        beside: {
          "tee.py": "class Tee:\n    def __getattr__(self, name):\n        return log\nsys.stdout = Tee()\n",
        },
      },
    ),
    pyBody(
      "leaves a builtin that a test assigns",
      `
g(range(0, a))`,
      { beside: { "test_b.py": "sample.range = fake\n" } },
    ),
  ]),
  table("sample.py", [
    { name: "leaves what Python 2 would print as a tuple", before: '#!/usr/bin/env python2\nprint("")\n' },
  ]),
]);
