import { AS_SAVED_ON_WINDOWS, defined, inClass, table, together } from "./rows.ts";

/** In the code, `$` stands where the name changes. */
const renamed = (what, name, to, code, line) => [
  what,
  { name, to, line },
  code.replaceAll("$", name),
  code.replaceAll("$", to),
];
const xToY = { name: "x", to: "y" };
const method = (name, body) => defined(body, `def ${name}(self)`);

const LOCAL = renamed(
  "a local, but not a keyword or an attribute",
  "x",
  "y",
  defined('$ = a()\nb(lambda: $, x=a.x)\nreturn f"{$}"'),
);

table("rename", [
  LOCAL,
  renamed(
    "one of two",
    "x",
    "y",
    together(defined("x = a()\nb(x)"), defined("$ = a()\nb($)", "def g(a, b)")),
    7,
  ),
  renamed(
    "a private function's parameter",
    "x",
    "y",
    together(defined("return $ + 1", "def _add($)"), defined("return _add($=a), b(x=a)")),
  ),
  renamed(
    "a private method and its override",
    "_load",
    "_fetch",
    together(
      inClass("A", method("$", "return 1"), method("m", "return self.$()")),
      inClass("B(A)", method("$", "return super().$() + 1")),
    ),
  ),
  renamed("a private function", "_old", "_new", together(defined("x(1)", "def $(x)"), defined("$(a)"))),
  ["a name that would hide another", xToY, defined("x = a()\nreturn x, y"), /`y` is already in use/],
  ["a name that would be hidden", xToY, defined("x = a()\nreturn [x for y in b]"), /already in use/],
  ["a keyword", { name: "x", to: "class" }, defined("x = a()\nreturn x"), /not a valid name/],
  ["a name that is printed", xToY, defined('x = a()\nreturn f"{x=}"'), /prints the name/],
  ["a name that `locals` shows", xToY, defined("x = a()\nreturn locals()"), /locals/],
  ["a public function's parameter", { name: "a", to: "c" }, defined("return a"), /may pass `a` by name/],
  [
    "the parameter of a function that is handed on",
    xToY,
    together(defined("return x", "def _hook(x)"), defined("a(_hook)")),
    /used other than in a call on line 6/,
  ],
  [
    "a method that a library's base may call",
    { name: "_emit", to: "_send" },
    inClass("A(Handler)", method("_emit", "return 1")),
    /a base class/,
  ],
]);

table("rename", [LOCAL], AS_SAVED_ON_WINDOWS);
