import assert from "node:assert/strict";
import { it } from "node:test";
import { gradeTable } from "../support/grade-table.ts";
import { repository } from "../support/project.ts";

const VALID = [
  "class Box[T = int]:\n    pass",
  "def f[T: int = bool, *Ts = *tuple[int], **P = [int, str],](a):\n    return a",
  "type Pair[T = int] = tuple[T, T]",
  "match *a, b:\n    case 1:\n        pass",
  "match *a, *b:\n    case [x, *y]:\n        pass",
  "match *(a), b:\n    case 1:\n        pass",
  'x = *[1], *(2,), *"s"\ny = x[*[1]]',
  "async def f(*args: *(A or B)):\n    return *await args, 1",
  "x: a[b][c] = 1\ny: a[b] if c else d = 2\nz: float[:, ::2] = 3",
  'def f():\n    return (1 + # one\n2, f"{a["#"]:#x}")',
  "try:\n    f()\nexcept A, B:\n    raise",
  'x = t"{a!r:>{b}}", f"{"a"}{f"{1}"}"',
];

it("tidies files with any syntax up to Python 3.14", () => {
  const files = (head) =>
    Object.fromEntries(VALID.map((text, index) => [`m${index}.py`, `${head}\n\n\n${text}\n`]));
  const project = repository({}).write(files("import os"));
  assert.doesNotMatch(project.ok("clean").stderr, /skipped/);
  for (const [index, text] of VALID.entries()) assert.equal(project.read(`m${index}.py`).trim(), text);
});

it("keeps an import that only a default or an unpacked literal uses", () => {
  const files = {
    "a.py": "from decimal import Decimal\n\n\nclass Box[T: object = Decimal]:\n    pass\n",
    "b.py": "import os\n\nprint(1)\nx = *[os.sep], 1\n",
    "c.py": "from typing import List\n\nx: List[int][str] = 1\n",
  };
  const project = repository({}).write(files);
  project.ok("clean");
  for (const [name, text] of Object.entries(files)) assert.equal(project.read(name), text);
});

const DEFAULT = "class Box[T = int]:\n    pass\n";

gradeTable("a.py", {
  inert: [["spaces around a default", DEFAULT, DEFAULT.replace(" = ", "=")]],
  unproven: [
    ["a default that becomes a bound", DEFAULT, DEFAULT.replace(" =", ":")],
    [
      "the same, beside another default",
      "class Box[T = int, U = int]:\n    pass",
      "class Box[T: int, U = int]:\n    pass",
    ],
    ["another default", DEFAULT, DEFAULT.replace("int", "str")],
    ["unpacking that becomes negation", `${DEFAULT}x = *(a), b`, `${DEFAULT}x = -(a), b`],
    ["another name of the same length", `${DEFAULT}x = [ab[0]]`, `${DEFAULT}x = [cd[0]]`],
    ["a name that becomes a number", `${DEFAULT}x = [ab[0]]`, `${DEFAULT}x = [11[0]]`],
  ],
});
