import { AS_SAVED_ON_WINDOWS, defined, inClass, table, together } from "./rows.ts";

const inFunction = (body) => (typeof body === "string" ? defined(body) : body);
const variable = (name, before, after) => [name, { name: "x" }, defined(before), inFunction(after)];
const helper = (name, body, before, after) => [
  name,
  { name: "_step" },
  together(defined(body, "def _step(n, by=2)"), defined(before)),
  inFunction(after),
];

const STEPS = helper(
  "steps whose variable the caller has too",
  "b = []\nif n:\n    b.append(by)\nreturn b",
  "items = _step(a)\nb(items)",
  "b_2 = []\nif a:\n    b_2.append(2)\nitems = b_2\nb(items)",
);

table("inline", [
  variable("an argument", "x = a.b + 1\nb(x)", "b(a.b + 1)"),
  variable("an operand", "x = a + 1\nreturn x * b", "return (a + 1) * b"),
  variable("`bool` in a test", "x = bool(a)\nreturn 1 if x else 2", "return 1 if a else 2"),
  variable("`bool` in a chain of tests", "x = bool(a.b)\nif x or b:\n    b()", "if a.b or b:\n    b()"),
  variable("`bool` under `not`", "x = bool(a)\nreturn not x", "return not a"),
  variable(
    "`bool` of a choice, under `not`",
    "x = bool(a or b)\nif not x:\n    b()",
    "if not bool(a or b):\n    b()",
  ),
  variable("`bool` where the value counts", "x = bool(a)\nreturn x or b", "return bool(a) or b"),
  helper("a `bool` that is returned", "return bool(n.id)", "if _step(a):\n    b()", "if a.id:\n    b()"),
  variable("a tuple", "x = a, 1\nb(x)", "b((a, 1))"),
  variable("a literal in an f-string", 'x = "v1"\nreturn f"{x}/{a}", x', 'return f"v1/{a}", "v1"'),
  variable(
    "quotes in an f-string",
    'x = "on" if a else "off"\nreturn f"<{x}>"',
    "return f\"<{'on' if a else 'off'}>\"",
  ),
  variable("with its comment", "x = a()  # b needs it\nb(x)", "# b needs it\nb(a())"),
  variable("past a call", "x = a()\nb()\nreturn x", /worked out later/),
  variable("a call used twice", "x = a()\nb(x, x)", /used 2 times/),
  variable("a variable that is set again", "x = a()\nx += 1\nb(x)", /set again on line 3/),
  variable("a literal that `is` tests", "x = (1,)\nreturn b(x) is x", /the `is` on line 3/),
  helper("an expression", "return n * by", "return _step(a, by=b) + 1", "return a * b + 1"),
  helper("an argument used twice", "return n + n", "return _step(a())", "n = a()\nreturn n + n"),
  helper(
    "early returns, in a `return`",
    "if n:\n    return 1\nreturn by",
    "return _step(a)",
    "if a:\n    return 1\nreturn 2",
  ),
  STEPS,
  helper("early returns elsewhere", "if n:\n    return 1\nreturn by", "x = _step(a)\nb(x)", /returns early/),
  helper("statements in a comprehension", "n()\nreturn by", "return [_step(x) for x in a]", /no room/),
  helper("a global that the caller hides", "return b(n)", "return _step(a)", /`b` means something else/),
  helper("a function that is handed on", "return n", "b(_step)", /used other than in a call/),
  helper("a function that calls itself", "return _step(n)", "return _step(a)", /calls itself/),
  [
    "a constant",
    { name: "_LIMIT" },
    together("_LIMIT = 10", defined("return a[:_LIMIT]")),
    defined("return a[:10]"),
  ],
  [
    "a method",
    { name: "_size" },
    inClass(
      "A",
      defined("return self._size() > 1", "def m(self)"),
      defined("return len(self.x)", "def _size(self)"),
    ),
    inClass("A", defined("return len(self.x) > 1", "def m(self)")),
  ],
  ["a public function", { name: "g" }, together(defined("return 1", "def g()"), defined("a(g())")), /public/],
]);

table("inline", [STEPS], AS_SAVED_ON_WINDOWS);

table("inline", [helper("a function that a test patches", "return n", "b(_step(a))", /another file/)], {
  beside: { "test_row.py": 'patch("src.row0._step")\n' },
});
