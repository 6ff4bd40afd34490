import { proofTable } from "../support/grade-table.ts";

const inFunction = (body) => `def f(a, b):\n${body.replace(/^/gm, "    ")}\n`;
const GROUP_HANDLER = "try:\n    a()\nexcept* OSError:\n    ";

proofTable(
  "body.py",
  {
    inert: [
      ["layout and parentheses", "return (a+b)", "return a + b"],
      ["layout beside a backslash in a string", 'return("""\n\\\n""")', 'return """\n\\\n"""'],
    ],
    proven: [
      ["a local rename", "x = a()\nreturn x + x", "total = a()\nreturn total + total"],
      [
        "a rename in an f-string",
        'x = a()\nreturn f"{x:.2f} each"',
        'price = a()\nreturn f"{price:.2f} each"',
      ],
      ["a comprehension's variable", "return [x for x in a]", "return [item for item in a]"],
      ["a flattened else", "if a:\n    return 1\nelse:\n    b()", "if a:\n    return 1\nb()"],
      ["a guard clause", "if a is not None:\n    b()", "if a is None:\n    return\nb()"],
      [
        "a guard in a loop",
        "for x in a:\n    if x:\n        b(x)",
        "for x in a:\n    if not x:\n        continue\n    b(x)",
      ],
      ["merged ifs", "if a:\n    if b:\n        a()", "if a and b:\n    a()"],
      ["an expanded ternary", "a.x = 1 if a else 2", "if a:\n    a.x = 1\nelse:\n    a.x = 2"],
      ["a boolean return", "if a in b:\n    return True\nreturn False", "return a in b"],
      ["a needless temporary", "x = a()\nreturn x", "return a()"],
      [
        "a try's else",
        "try:\n    a()\nexcept OSError:\n    return\nelse:\n    b()",
        "try:\n    a()\nexcept OSError:\n    return\nb()",
      ],
      [
        "a guard in a loop inside except*",
        `${GROUP_HANDLER}for x in a:\n        if x: b()`,
        `${GROUP_HANDLER}for x in a:\n        if not x: continue\n        b()`,
      ],
      [
        "an import in a flattened else",
        "if a:\n    return\nelse:\n    import c\n    b(c)",
        "if a: return\nimport c\nb(c)",
      ],
      ["code after a return", "return a\nb()", "return a"],
      ["an unused local", "x = 1\nreturn a", "return a"],
    ],
    protected: [
      ["a query that is only the name", 'x = a()\nreturn b.eval("x"), x', 'y = a()\nreturn b.eval("x"), y'],
      ["a global", "global x\nx = a", "global y\ny = a"],
    ],
    unproven: [
      ["a name that an f-string spells out", 'x = a()\nreturn f"{x=}"', 'y = a()\nreturn f"{y=}"'],
      ["a name that locals() shows", "x = a()\nreturn locals()", "y = a()\nreturn locals()"],
      ["a name in a query", 'x = a()\nreturn b.query("n > @x")', 'y = a()\nreturn b.query("n > @x")'],
      ["an inner function's parameter", "return lambda x: x", "return lambda y: y"],
      ["an inner function's name", "def g():\n    pass\nreturn g", "def h():\n    pass\nreturn h"],
      ["a negation that sets break", "if a <= b:\n    b()", "if a > b:\n    return\nb()"],
      ["!= for not ==", "return not a == b", "return a != b"],
      ["is for ==", "return a == None", "return a is None"],
      ["a comparison that may not be boolean", "if a == b:\n    return True\nreturn False", "return a == b"],
      ["a loop's else", "for x in a:\n    break\nelse:\n    b()", "for x in a:\n    break\nb()"],
      [
        "an else that moves into its try",
        "try:\n    a()\nexcept OSError:\n    return\nelse:\n    b()",
        "try:\n    a()\n    b()\nexcept OSError:\n    return",
      ],
      ["a statement that leaves its with", "with a:\n    a()\n    b()", "with a:\n    a()\nb()"],
      ...["with a, b:", "with a:\n  with b:"].map((header) => [
        `a temporary that is read after ${JSON.stringify(header)}`,
        `x = 0\n${header}\n    x = g()\n    return x\nreturn x`,
        `x = 0\n${header}\n    return g()\nreturn x`,
      ]),
      ["a yield that never runs", "return\nyield", "return"],
      ["a dead assignment that makes a name local", "return x\nx = 1", "return x"],
      ["quotes that need Python 3.12", `return f"{a['k']}"`, 'return f"{a["k"]}"'],
      ["a line break that needs Python 3.12", 'return f"""{\na}"""', 'return f"{\na}"'],
      [
        "an unused import that leaves its guard",
        "if a:\n    from typing import TypeIs\n    b(TypeIs)",
        "from typing import TypeIs as T\nif a:\n    from typing import TypeIs\n    b(TypeIs)",
      ],
      ["a lost docstring", '"""Gives a."""\nreturn a', "return a"],
      ["a lost comment", "# The server counts from one\nreturn a + 1", "return a + 1"],
    ],
    invalid: [
      ["a backslash that ends a block", "if a:\n    a()\n    b()", "if a:\n    a()\n\\\nb()"],
      [
        "a guard clause in except*",
        `${GROUP_HANDLER}if b:\n        b()`,
        `${GROUP_HANDLER}if not b:\n        return\n    b()`,
      ],
      [
        "a late nonlocal",
        "def g():\n    nonlocal a\n    a = 2\nb(g)",
        "def g():\n    a = 2\n    nonlocal a\nb(g)",
      ],
      ["an error that noqa hides", "# ruff: noqa\nglobal x\nb(x)", "# ruff: noqa\nb(x)\nglobal x"],
      [
        "a value from an asynchronous generator",
        "async def g():\n    yield\n    return",
        "async def g():\n    yield\n    return\n    return 1",
      ],
    ],
  },
  inFunction,
);

proofTable("module.py", {
  unproven: [["a private name of the module", "_a = g()\nh(_a)", "_b = g()\nh(_b)"]],
  protected: [
    ["an import of unknown effect", "import plugin\nh()", "h()"],
    ["a public parameter", "def f(a):\n    return a", "def f(b):\n    return b"],
  ],
});

const inMethod = (body) =>
  `parent = super\nclass A(dict):\n    def f(self):\n${body.replace(/^/gm, "        ")}\n`;

proofTable(
  "method.py",
  {
    proven: [["one `super` of two", "return super().keys()\nsuper()", "return super().keys()"]],
    unproven: [
      ["the only `super`, after a return", "return parent().keys()\nsuper()", "return parent().keys()"],
      [
        "the only `super`, under `if False`",
        "if False:\n    super\nreturn parent().keys()",
        "return parent().keys()",
      ],
      [
        "the only `__class__`, in an unused function",
        "def unused():\n    return __class__\nreturn parent().keys()",
        "return parent().keys()",
      ],
    ],
  },
  inMethod,
);
