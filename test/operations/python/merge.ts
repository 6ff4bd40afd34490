import { AS_SAVED_ON_WINDOWS, defined, inClass, table, together } from "./rows.ts";

const BOTH = { names: ["f", "g"], name: "_shared" };
const pair = (one, other) => together(defined(one), defined(other, "def g(c, d)"));

const LITERALS = [
  "literals, and variables with other names",
  BOTH,
  pair(
    'x = a.fetch(b, timeout=5)\nlog(f"Loaded users from {a}")\nreturn x',
    'y = c.fetch(d, timeout=9)\nlog(f"Loaded teams from {c}")\nreturn y',
  ),
  together(
    defined('return _shared(a, b, timeout=5, label="users")'),
    defined(
      'x = a.fetch(b, timeout=timeout)\nlog(f"Loaded {label} from {a}")\nreturn x',
      "def _shared(a, b, timeout, label)",
    ),
    defined('return _shared(c, d, timeout=9, label="teams")', "def g(c, d)"),
  ),
];
const SEND = defined("pass", "def send(what, level)");

table("merge", [
  LITERALS,
  [
    "an argument, named as its parameter is",
    BOTH,
    together(SEND, pair("b(a)\nsend(a, 1)", "d(c)\nsend(c, 2)")),
    together(
      SEND,
      defined("_shared(a, b, level=1)"),
      defined("b(a)\nsend(a, level)", "def _shared(a, b, level)"),
      defined("_shared(c, d, level=2)", "def g(c, d)"),
    ),
  ],
  [
    "typed methods",
    { ...BOTH, name: "_row" },
    inClass(
      "A",
      defined('return self.rows.get("new", n)', "def f(self, n: int) -> int"),
      defined('return self.rows.get("old", n)', "def g(self, n: int) -> int"),
    ),
    inClass(
      "A",
      defined('return self._row(n, key="new")', "def f(self, n: int) -> int"),
      defined("return self.rows.get(key, n)", "def _row(self, n: int, key: str) -> int"),
      defined('return self._row(n, key="old")', "def g(self, n: int) -> int"),
    ),
  ],
  ["another operator", BOTH, pair("return a + b", "return c - d"), /differ in more than literals/],
  ["another attribute", BOTH, pair("return a.x(b)", "return c.y(d)"), /`x` on line 2, and `y` on line 6/],
  ["variables in another order", BOTH, pair("a(b)\nreturn a", "c(d)\nreturn d"), /differ in more than/],
  [
    "hardly any shared code",
    BOTH,
    pair('return "a long first text"', 'return "another"'),
    /more code than they share/,
  ],
  ["a function that is not there", BOTH, defined("return a"), /no top-level function or method called `g`/],
]);

table("merge", [LITERALS], AS_SAVED_ON_WINDOWS);
