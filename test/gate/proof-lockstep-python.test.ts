import { proofTable } from "../support/grade-table.ts";

const indented = (body) => body.replace(/^/gm, "    ");
const defined = (body, header = "def f(a, b, c)") => `${header}:\n${indented(body)}\n`;

proofTable(
  "variables.py",
  {
    proven: [
      ["an argument", "x = a()\nb(x, 1)", "b(a(), 1)"],
      ["beside a declared attribute", "a.n: int\nx = a()\nb(x)", "a.n: int\nb(a())"],
      ["two, in order", "x = a()\ny = b()\nc(x, k=y)", "c(a(), k=b())"],
      ["the argument of a method", "x = a()\nb.send(x)", "b.send(a())"],
      ["a pure value used twice", "unset = a is None\nb(unset)\nc(unset)", "b(a is None)\nc(a is None)"],
      ["a literal that waits for a call", "x = {1: a}\nc(b(), x)", "c(b(), {1: a})"],
      ["a string in a string", 'x = f"<{a}"\nreturn f"{x}>"', 'return f"<{a}>"'],
      [
        "inside a with",
        "with a() as x:\n    y = x.read()\n    return b(y)",
        "with a() as x:\n    return b(x.read())",
      ],
      [
        "a loop that appends",
        "x = []\nfor y in a:\n    if y:\n        x.append(b(y))\nreturn x",
        "return [b(y) for y in a if y]",
      ],
      ["a dead flag", "seen = False\nfor x in a:\n    b(x)\n    seen = True", "for x in a:\n    b(x)"],
      ["a dead counter", "n = 0\nfor x in a:\n    n += 1\n    b(x)", "for x in a:\n    b(x)"],
      ["a choice of argument", "if a:\n    b(1)\nelse:\n    b(2)", "b(1 if a else 2)"],
      ["identical arms", "if a is None:\n    b()\nelse:\n    b()", "b()"],
      ["a default and its override", "x = 1\nif a is not None:\n    x = a\nb(x)", "b(1 if a is None else a)"],
      ["`or`", "return a if a else b", "return a or b"],
      [
        "a None test already passed",
        "if a is None:\n    return\nb()\nif a is not None:\n    c()",
        "if a is None:\n    return\nb()\nc()",
      ],
      [
        "None after a truth test",
        "if a:\n    b()\n    if a is not None:\n        c()",
        "if a:\n    b()\n    c()",
      ],
      [
        "isinstance already passed",
        "if isinstance(a, str):\n    b()\n    if isinstance(a, str):\n        c()",
        "if isinstance(a, str):\n    b()\n    c()",
      ],
    ],
    unproven: [
      ["past a declaration that calls", "x = a()\nc().n: int\nb(x)", "c().n: int\nb(a())"],
      ["past a call", "x = a()\nb()\nc(x)", "b()\nc(a())"],
      ["a property past a call", "x = a.x\nc(b(), x)", "c(b(), a.x)"],
      ["a property read twice", "x = a.x\nb(x, x)", "b(a.x, a.x)"],
      ["past a yield", "x = a.x\nyield\nb(x)", "yield\nb(a.x)"],
      ["behind a short circuit", "x = a()\nreturn b or x", "return b or a()"],
      ["into an assertion", "x = a()\nassert x", "assert a()"],
      ["into a comprehension", "x = a()\nreturn [x for y in b]", "return [a() for y in b]"],
      ["into a generator", "x = a.x\nreturn (x for y in b)", "return (a.x for y in b)"],
      ["into a with", "x = a()\nwith b:\n    c(x)", "with b:\n    c(a())"],
      ["a key before the value", "x = a()\nc[x] = b()", "c[a()] = b()"],
      ["a keyword before a star", "x = a()\nc(k=x, *b())", "c(k=a(), *b())"],
      ["one list for two", "x = []\nreturn x, x", "return [], []"],
      ["one generator for two", "x = (y for y in a)\nb(x)\nc(x)", "b(y for y in a)\nc(y for y in a)"],
      ["a variable that a lambda sees change", "x = a\ny = lambda: x\nx = b\nreturn y", "return lambda: a"],
      [
        "a file that lives as long as its variable",
        "x = a.NamedTemporaryFile()\nb(x.name)",
        "b(a.NamedTemporaryFile().name)",
      ],
      ["a value that is released", "x = a()\nb(x)\ndel x\nc()", "x = a()\nb(x)\nc()"],
      ["a value that a query reads", "x = 1\nreturn a.query('n > @x')", "x = 2\nreturn a.query('n > @x')"],
      ["a variable that may be unbound", "if a:\n    x = 1\nreturn x", "if a:\n    pass\nreturn 1"],
      [
        "a variable that a handler unbinds",
        "x = 1\ntry:\n    a()\nexcept OSError as x:\n    pass\nreturn x",
        "try:\n    a()\nexcept OSError:\n    pass\nreturn 1",
      ],
      [
        "a loop's variable that is read later",
        "x = []\nfor b in a:\n    x.append(b)\nreturn x, b",
        "return [b for b in a], b",
      ],
      ["a list that grows in place", "a += b\nreturn a", "return a + b"],
      ["a counter that calls __radd__", "n = 0\nn += a\nb()", "b()"],
      ["a division that may fail", "n = 1 // len(a)\nb()", "len(a)\nb()"],
      ["identical arms that ask for truth", "if a:\n    b()\nelse:\n    b()", "b()"],
      [
        "a list that may have been emptied",
        "if a:\n    b()\n    if a:\n        c()",
        "if a:\n    b()\n    c()",
      ],
      ["truth after a None test", "if a is not None and a:\n    b()", "if a is not None:\n    b()"],
      ["`or` for a None test", "return b if a is None else a", "return a or b"],
      [
        "a call that leaves its handler",
        "try:\n    a()\n    return\nexcept OSError:\n    b()",
        "try:\n    a()\n    return\nexcept OSError:\n    pass\nb()",
      ],
      ["operators that the grammar misreads", "return a & b ^ c", "x = b ^ c\nreturn a & x"],
    ],
  },
  defined,
);

const extracted = (name, old, helper, current, beside) => [
  name,
  defined(old),
  `${helper}\n${defined(current)}`,
  beside,
];
const inClass = (header, ...methods) => `class ${header}:\n${indented(methods.join(""))}`;
const METHOD = defined("await self.x(a, 1)\nawait self.x(a, 2)", "async def m(self, a)");
const withMethod = (name) => [
  defined(`await self.${name}(a, 1)\nawait self.${name}(a, n=2)`, "async def m(self, a)"),
  defined("await self.x(a, n)", `async def ${name}(self, a, n)`),
];
const CALLS = "def _call(f, n=1):\n    return f(n)";
const inlined = (name, helper, beside) => [
  name,
  `def ${helper}(f):\n    return f(1)\n${defined(`b(${helper}(a))`)}`,
  defined("b(a(1))"),
  beside,
];

proofTable("helpers.py", {
  proven: [
    extracted("a function used twice", "a(1)\nb(2)", CALLS, "_call(a)\n_call(n=2, f=b)"),
    extracted(
      "a message with a part filled in",
      "raise a(f'build: {b}')",
      "def _fail(a, b, step):\n    raise a(f'{step}: {b}')",
      "_fail(a, b, 'build')",
    ),
    extracted(
      "a search",
      "x = None\nfor y in a:\n    if y:\n        x = y\n        break\nb(x)",
      "def _first(a):\n    for y in a:\n        if y:\n            return y",
      "b(_first(a))",
    ),
    extracted("a constant", "a(60)\nb(60)", "_MINUTE = 60", "a(_MINUTE)\nb(_MINUTE)"),
    inlined("an inlined function", "_once"),
    ["a method", inClass("A", METHOD), inClass("A", ...withMethod("_send"))],
  ],
  protected: [
    inlined("a helper that a test patches", "_patched", { "test_it.py": "patch('helpers._patched')\n" }),
  ],
  unproven: [
    extracted("a missing argument", "a(1)", CALLS, "_call(n=a)"),
    extracted("a spare argument", "a(1)", CALLS, "_call(a, 1, b)"),
    extracted("a shared default", "a([])", "def _h(f, x=[]):\n    f(x)", "_h(a)"),
    extracted("a decorated helper", "a(1)", `@g\n${CALLS}`, "_call(a)"),
    extracted("a generator that nothing runs", "a(1)", "def _h(f):\n    f(1)\n    yield", "_h(a)"),
    extracted("a coroutine that nothing awaits", "a(1)", `async ${CALLS}`, "_call(a)"),
    extracted("an annotation that names nothing", "a(1)", "def _h(f: Missing):\n    f(1)", "_h(a)"),
    extracted("a name that now means a global", "a(b)", "def _h(a):\n    a(b)", "_h(a)"),
    extracted("a warning that counts frames", "a(stacklevel=2)", "def _h(a):\n    a(stacklevel=2)", "_h(a)"),
    [
      "a helper that is defined too late",
      `${defined("a(1)")}f(g, g, g)`,
      `${defined("_call(a)")}f(g, g, g)\n${CALLS}`,
    ],
    ["a method that a base may call", inClass("A(B)", METHOD), inClass("A(B)", ...withMethod("_write"))],
    ...["a", 'f"{a}_now"', "dir(self)[a]"].map((name) => {
      const fetch = defined(`return getattr(self, ${name})`, "def get(self, a)");
      return [
        `a new method that \`${name}\` may find`,
        inClass("A", METHOD, fetch),
        inClass("A", ...withMethod("_send_now"), fetch),
      ];
    }),
    ...[
      ["a function of the file", defined("made = TemporaryDirectory()\nreturn made", "def make()"), "make"],
      ["a class with a finaliser", "from lease import Lease\n", "Lease"],
    ].map(([name, head, maker]) => [
      `a helper that drops what ${name} made`,
      head + defined(`x = ${maker}()\na(x.name)\nb()`),
      head + defined("_hold(a)\nb()") + defined(`x = ${maker}()\na(x.name)`, "def _hold(a)"),
      { "lease.py": "class Lease:\n    def __del__(self):\n        print(1)\n" },
    ]),
    [
      "a new method that `setattr` may replace",
      inClass("A", METHOD, defined("setattr(self, a, 1)", "def put(self, a)")),
      inClass("A", ...withMethod("_send_soon"), defined("setattr(self, a, 1)", "def put(self, a)")),
    ],
    [
      "a coroutine that may meet the end of an iterator",
      defined(
        "try:\n    step = a.__next__\n    step()\nexcept Exception as e:\n    b(e)",
        "async def f(a, b)",
      ),
      defined("try:\n    await _step(a)\nexcept Exception as e:\n    b(e)", "async def f(a, b)") +
        defined("step = a.__next__\nstep()", "async def _step(a)"),
    ],
    [
      "a constant that `is` tests",
      `_MARK = (1,)\n${defined("return a(_MARK) is _MARK")}`,
      defined("return a((1,)) is (1,)"),
    ],
    [
      "a constant made from a setting",
      `hour = 60\n_DAY = 24 * hour\n${defined("return _DAY")}`,
      `hour = 60\n${defined("return 24 * hour")}`,
    ],
    [
      "a default that is made once",
      `def _memo(x=[]):\n    return x\n${defined("return _memo()")}`,
      defined("return []"),
    ],
    [
      "a method that a subclass overrides",
      inClass("A", METHOD),
      inClass("A", ...withMethod("_emit")),
      { "b.py": "class B(A):\n    def _emit(self): ...\n" },
    ],
    [
      "a name that its class mangles",
      inClass("A", defined("return self.__x", "def m(self)")),
      `def _h(a):\n    return a.__x\n${inClass("A", defined("return _h(self)", "def m(self)"))}`,
    ],
    [
      "a global past a call",
      `n = 0\n${defined("global n\nn += 1", "def up()")}${defined("x = n\na()\nb(x)")}`,
      `n = 0\n${defined("global n\nn += 1", "def up()")}${defined("a()\nb(n)")}`,
    ],
  ],
});
