import { AS_SAVED_ON_WINDOWS, defined, inClass, STRICT_MYPY, table, together } from "./rows.ts";

const lines = (start, end = start, name = "_g") => ({ start, end, name });

const RESULTS = [
  "parameters and results",
  lines(2, 4),
  defined("x = a()\nz = x + 1\ny = b(z)\nreturn x, y, a"),
  together(
    defined("x, y = _g(a, b)\nreturn x, y, a"),
    defined("x = a()\nz = x + 1\ny = b(z)\nreturn x, y", "def _g(a, b)"),
  ),
];
const DISPATCH = defined("return getattr(self, kind)()", "def run(self, kind)");
const METHOD = defined("self.x = a\nreturn 1", "def m(self, a)");

table("extract", [
  RESULTS,
  [
    "the types that the file tells",
    lines(4, 5),
    defined(
      "if name is None:\n    return 0\nkey = name.strip()\nsize = len(key) * n\nreturn log(key, size)",
      "def f(name: str | None, n: int) -> int",
    ),
    together(
      defined(
        "if name is None:\n    return 0\nkey, size = _g(name, n)\nreturn log(key, size)",
        "def f(name: str | None, n: int) -> int",
      ),
      defined("key = name.strip()\nsize = len(key) * n\nreturn key, size", "def _g(name: str, n: int)"),
    ),
  ],
  [
    "an `await`",
    lines(2),
    defined("x = await a(b)\nreturn x", "async def f(a, b)"),
    together(
      defined("x = await _g(a, b)\nreturn x", "async def f(a, b)"),
      defined("return await a(b)", "async def _g(a, b)"),
    ),
  ],
  [
    "an early return",
    lines(2, 4),
    defined("a()\nif not b:\n    return\nb()"),
    together(
      defined("if not _g(a, b):\n    return\nb()"),
      defined("a()\nif not b:\n    return False\nreturn True", "def _g(a, b)"),
    ),
  ],
  [
    "a handler that goes on with the loop",
    lines(3, 7),
    defined(
      "for x in a:\n    try:\n        b(x)\n    except OSError as e:\n        log(e)\n        continue",
    ),
    together(
      defined("for x in a:\n    _g(b, x)"),
      defined("try:\n    b(x)\nexcept OSError as e:\n    log(e)\n    return", "def _g(b, x)"),
    ),
  ],
  [
    "a function, where a `getattr` could ask for a method",
    lines(3, 3, "_on_set"),
    inClass("A", METHOD, DISPATCH),
    together(
      defined("self.x = a", "def _on_set(self, a)"),
      inClass("A", defined("_on_set(self, a)\nreturn 1", "def m(self, a)"), DISPATCH),
    ),
  ],
  [
    "beside an import from a module called `globals`",
    lines(5),
    together("from .globals import c", defined("c(a)\nb()")),
    together("from .globals import c", defined("_g(a)\nb()"), defined("c(a)", "def _g(a)")),
  ],
  ["a `yield`", lines(2), defined("yield a\nb()"), /generator/],
  ["part of a statement", lines(2), defined("try:\n    b()\nfinally:\n    a()"), /no whole statement/],
  ["a result that may be unset", lines(2, 3), defined("if a:\n    x = b()\nreturn x"), /without setting it/],
  [
    "a variable that a handler reads",
    lines(4, 5),
    defined("x = 0\ntry:\n    x = a()\n    b()\nexcept OSError:\n    return x"),
    /after they raise/,
  ],
  ["a variable that a closure shares", lines(4), defined("x = 1\nb(lambda: x)\nx = a()\nb()"), /shares `x`/],
  [
    "a bare `raise`",
    lines(5, 6),
    defined("try:\n    a()\nexcept OSError:\n    if b:\n        raise"),
    /parted from its `except`/,
  ],
  ["a module that lists its names", lines(2), together(defined("a()\nb()"), "ALL = globals()"), /globals/],
  ["a name that is taken", lines(2, 2, "b"), defined("a()\nb()"), /already in use/],
]);

table("extract", [RESULTS], AS_SAVED_ON_WINDOWS);

table(
  "extract",
  [
    [
      "a type that the file does not tell",
      lines(3),
      defined("x = g()\nh(x)", "def f() -> None"),
      /type of `x`/,
    ],
    [
      "a narrowed attribute",
      lines(3),
      defined("if a.b is not None:\n    g(a.b)", "def f(a: A) -> None"),
      /checked about `a.b`/,
    ],
    [
      "what a type guard has narrowed",
      lines(3),
      defined("if _is_text(a):\n    return a\nreturn ''", "def f(a: str | int) -> str"),
      /type of `a`/,
    ],
    [
      "what an assignment has narrowed",
      lines(3),
      defined("a = list(a or [])\ng(a)", "def f(a: list[str] | None) -> None"),
      /type of `a`/,
    ],
    [
      "an optional value that is known to be there",
      lines(3),
      defined("if a:\n    g(a)", "def f(a: t.Optional[str]) -> None"),
      together(
        defined("if a:\n    _g(a)", "def f(a: t.Optional[str]) -> None"),
        defined("g(a)", "def _g(a: str) -> None"),
      ),
    ],
    [
      "an attribute that would be set outside its class",
      lines(3),
      inClass("A(Thread)", defined("self.n = n", "def __init__(self, n: int) -> None")),
      /needs `self.n` to be set in a method/,
    ],
    [
      "a call that never returns",
      lines(4),
      defined("if a:\n    return 1\nsys.exit(1)", "def f(a: int) -> int"),
      /never returns/,
    ],
    [
      "`NotImplemented`",
      lines(3),
      inClass("A", defined("return NotImplemented", "def __lt__(self, a: int) -> bool")),
      /NotImplemented/,
    ],
  ],
  STRICT_MYPY,
);
