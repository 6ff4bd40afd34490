import { proofTable } from "../support/grade-table.ts";

/** `$` stands where the name changes. */
const renamed = (what, code, from, to, beside) => [
  what,
  code.replaceAll("$", from),
  code.replaceAll("$", to),
  beside,
];
const withMethod = (header, call = "self.$()") =>
  `class ${header}:\n    def $(self):\n        return 1\n    def m(self, a):\n        return ${call}`;
const withCall = (call, header = "def _h($)") => `${header}:\n    return $\ndef f(a):\n    return ${call}`;

proofTable("renames.py", {
  proven: [
    renamed("a private method", withMethod("A"), "_one", "_two"),
    renamed(
      "with its override",
      `${withMethod("A")}\nclass B(A):\n    def $(self):\n        return super().$()`,
      "_three",
      "_four",
    ),
    renamed("a parameter and its keyword", withCall("_h($=a)"), "x", "y"),
    renamed("an inner function", "def f(a):\n    def $():\n        yield a\n    return $()", "g", "h"),
  ],
  protected: [
    renamed("a method found by a computed name", withMethod("A", 'getattr(self, "_" + a)'), "_on", "_off"),
  ],
  unproven: [
    renamed("a method of a library's subclass", withMethod("A(Thread)"), "_bootstrap", "_start"),
    renamed("a method of another object", withMethod("A", "self.$(), a.$()"), "_five", "_six"),
    renamed("a method whose name is read", withMethod("A", "self.$.__name__"), "_seven", "_eight"),
    renamed("onto a subclass's method", withMethod("A"), "_nine", "_ten", {
      "b.py": "class B(A):\n    def _ten(self): ...\n",
    }),
    renamed(
      "away from its override",
      `${withMethod("A")}\nclass B(A):\n    def _left(self):\n        return 2`,
      "_left",
      "_gone",
    ),
    renamed(
      "into a mangled name, which ends an override",
      `${withMethod("A")}\nclass B(A):\n    def $(self):\n        return 2`,
      "_both",
      "__both",
    ),
    renamed("a parameter without its keyword", withCall("_h(x=a)"), "x", "y"),
    renamed("a parameter that a dictionary sets", withCall("_h(**a)"), "x", "y"),
    renamed("the parameter of a function that is handed on", withCall("a(_h)"), "x", "y"),
    renamed("the parameter of a decorated function", withCall("_h(a)", "@wrap\ndef _h($)"), "x", "y"),
    renamed("a parameter that another file sets", withCall("_far(a)", "def _far($)"), "x", "y", {
      "b.py": "from renames import _far\n_far(x=1)\n",
    }),
    renamed("a parameter that takes a spare keyword", withCall("_h(1, y=a)", "def _h($, **rest)"), "x", "y"),
    renamed(
      "a parameter that hides a global",
      "def _h($):\n    yield $, y\ndef f():\n    return _h(1)",
      "x",
      "y",
    ),
    renamed(
      "an inner function that is returned",
      "def f(a):\n    def $():\n        pass\n    return $",
      "g",
      "h",
    ),
  ],
});
