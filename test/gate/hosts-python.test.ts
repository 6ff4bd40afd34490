import assert from "node:assert/strict";
import { it } from "node:test";
import { gradeTable } from "../support/grade-table.ts";
import { edit, repository } from "../support/project.ts";

const without = (name, text, part, beside) => [name, text, text.replace(part, ""), beside];
const changing = (name, text, from, to, beside) => [name, text, text.replaceAll(from, to), beside];

const PLATFORM =
  'def f(a):\n    if sys.platform != "win32":\n        return 1\n    else:\n        return a.drive';
const OPTIONAL = "def f(a: str) -> str | None:\n    print(a)\n    return None";
const RATE = "def f(a: int) -> float:\n    b = 0 if a < 1 else 0.5\n    return b * 2";

gradeTable("host.py", {
  protected: [
    without("a private route", '@app.get("/")\ndef _home():\n    pass\nn = 1', /@.*pass\n/s),
    without(
      "a method that a base class calls",
      "class A(Base):\n    n = 1\n    def _run(self):\n        pass",
      /\n +def.*/s,
    ),
    without(
      "a function that Fire offers as a command",
      'from jobs import greet\nif __name__ == "__main__":\n    fire.Fire()',
      "from jobs import greet\n",
      { "jobs.py": "def greet():\n    pass\ngreet()\n" },
    ),
    without("an import that connects signals", "import shop.signals\nn = 1", "import shop.signals\n"),
    without(
      "an import that a host may read",
      "from hooks import post_fork, count\nn = count()",
      "post_fork, ",
    ),
    without(
      "an import from another package",
      "from vendor import on_event\nn = 1",
      "from vendor import on_event\n",
    ),
    without("a setting that the module used too", "from base import DEBUG\nif DEBUG:\n    pass", /.*/s),
    without(
      "a handler under a condition",
      "if ready:\n    def on_event():\n        pass\nn = 1",
      /if.*pass\n/s,
    ),
    without("a helper that another file uses", "def _shared():\n    pass\nn = 1", /def.*pass\n/s, {
      "other.py": "from host import _shared\n",
    }),
    without(
      "a name in a quoted type",
      "from typing import Literal\nn = cast(\"Literal['a-b']\", 1)",
      "from typing import Literal\n",
    ),
    without(
      "a local for model_rebuild",
      "def f():\n    Level = float\n    Reading.model_rebuild()",
      "    Level = float\n",
    ),
    changing(
      "a renamed table",
      "def f(a):\n    rows = a\n    print(rows)\n    return duckdb.sql(SQL)",
      "rows",
      "data",
    ),
    changing("the else of a platform test", PLATFORM, "    else:\n    ", ""),
    changing(
      "a platform test as an expression",
      PLATFORM,
      /if (.*):\n.*/gs,
      'return 1 if sys.platform != "win32" else a.drive',
    ),
    without("the last `return None` of an optional", OPTIONAL, "\n    return None"),
    without("the `None` of an optional", OPTIONAL, / None$/),
    changing(
      "a choice split into an int and a float",
      RATE,
      "b = 0 if a < 1 else 0.5",
      "if a < 1:\n        b = 0\n    else:\n        b = 0.5",
    ),
    without(
      "the type of an empty list",
      "def f() -> None:\n    a: list[int] = []\n    print(a)",
      ": list[int]",
    ),
    without(
      "a method that declares an attribute",
      "class A:\n    def fill(self) -> None:\n        self.a = []\n    def _reset(self) -> None:\n        self.a: list[int] = []",
      /\n +def _reset.*/s,
    ),
    without("a name that the module used too, under a host", "from .impl import Store\nn = Store()", /.*/s, {
      "boot.py": 'import host\nENGINE = "host"\n',
    }),
    without(
      "the only assignment to an attribute in use",
      "def f(a: A) -> int:\n    return a.size\nclass A:\n    n = 1\n    def _load(self) -> None:\n        self.size = 1",
      /\n +def _load.*/s,
    ),
    changing(
      "a narrowing test put in a variable",
      "def f(a: str | None) -> None:\n    if a is not None:\n        a.strip()",
      "if a is not None",
      "b = a is not None\n    if b",
    ),
  ],
  differs: [
    changing(
      "a change in a function that nothing is seen to call",
      "def _unseen(a):\n    return a + 1",
      "+",
      "-",
    ),
  ],
  proven: [
    without("a standard module", "import shlex\nn = 1", "import shlex\n"),
    without("the last `return None` of a procedure", OPTIONAL.replace("str | ", ""), "\n    return None"),
    changing(
      "a local renamed under a platform test",
      `${PLATFORM}\n    `.replace("return 1", "b = g()\n        return b + b"),
      /\bb\b/g,
      "c",
    ),
  ],
  compared: [
    changing(
      "a local named like a table of a database",
      'def f(a):\n    users = a.execute("select 1 from users")\n    return users, users',
      /users(?!")/g,
      "found",
    ),
  ],
});

it("does not hold a helper's rename for a user that the same edit changes", () => {
  const files = { "tools.py": "def _old():\n    pass\n", "use.py": "import tools\n\ntools._old()\n" };
  const [first, second] = Object.entries(files).map(([path, text]) =>
    edit(path, text, text.replace("_old", "_new")),
  );
  const [judged] = repository(files).stage(
    ["verify"],
    [{ ...first, edits: [...first.edits, ...second.edits] }],
  );
  assert.equal(judged.evidence, "proven", judged.reason);
});
