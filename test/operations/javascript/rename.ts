import { operationTable, TYPE_CHECKED } from "../../support/operation-table.ts";

const aToB = { name: "a", to: "b" };

operationTable("rename", "mjs", [
  [
    "a local, with its shorthand keys",
    aToB,
    "export function f(o) { const { a } = o; return { a }; }",
    "export function f(o) { const { a: b } = o; return { a: b }; }",
  ],
  [
    "into a shorthand",
    aToB,
    "export function f(a) { return { b: a }; }",
    "export function f(b) { return { b }; }",
  ],
  [
    "the one on a line",
    { ...aToB, line: 2 },
    "export const f = (a) => a;\nexport const g = (a) => a;",
    "export const f = (a) => a;\nexport const g = (b) => b;",
  ],
  ["an import", aToB, 'import { a } from "x";\na();', 'import { a as b } from "x";\nb();'],
  [
    "an import, back to its own name",
    aToB,
    'import { b as a } from "x";\na();',
    'import { b } from "x";\nb();',
  ],
  [
    "a function, and the comments that mean it",
    { name: "addUp", to: "sum" },
    "// Never throws, because addUp is total.\nfunction addUp() {}\naddUp();\nexport {};",
    "// Never throws, because sum is total.\nfunction sum() {}\nsum();\nexport {};",
  ],
  [
    "a parameter and its tag",
    aToB,
    "/** @param {string} a - a name, which must not be empty */\nexport function f(a) { return a; }",
    "/** @param {string} b - a name, which must not be empty */\nexport function f(b) { return b; }",
  ],
  [
    "on a line that a directive governs",
    aToB,
    "export function f(a) {\n  a.n = 1; // eslint-disable-line no-param-reassign\n}",
    "export function f(b) {\n  b.n = 1; // eslint-disable-line no-param-reassign\n}",
  ],
  [
    "a # field",
    { name: "n", to: "count" },
    "export class A { #n = 0; up() { return ++this.#n; } }\nexport class B { #m; }",
    "export class A { #count = 0; up() { return ++this.#count; } }\nexport class B { #m; }",
  ],
  [
    "a recursive method",
    { name: "_walk", to: "_visit" },
    "export class A { _walk(n) { n && this._walk(n.next); } }",
    "export class A { _visit(n) { n && this._visit(n.next); } }",
  ],
  [
    "a name that is declared twice",
    aToB,
    "export const f = (a) => a;\nexport const g = (a) => a;",
    /Give the line of the one you mean: 1.* 2/,
  ],
  [
    "a name that an inner variable would hide",
    aToB,
    "export function f(a) { return (b) => a + b; }",
    /`b` is already used on line 1/,
  ],
  ["a name that would hide a global", aToB, "export function f(a) { return b(a); }", /`b` is already used/],
  ["a name that the body declares", aToB, "export function f(a) { let b; }", /`b` is already used/],
  ["a keyword", { name: "a", to: "class" }, "export const f = (a) => a;", /cannot be the name/],
  [
    "a function whose name can be read",
    aToB,
    "function a() {}\nexport const n = a.name;",
    /line 2 hands the function to code that can read its `name`/,
  ],
  ["a class", { name: "A", to: "B" }, "class A {}\nexport const one = new A();", /can read a class's name/],
  ["a field", { name: "_n", to: "_m" }, "export class A { _n = 0; }", /shows in `Object.keys`/],
  ["a public method", { name: "run", to: "go" }, "export class A { run() {} }", /is not private/],
  [
    "a component in lower case",
    { name: "A", to: "b" },
    "export const f = (A) => <A />;",
    /must start with a capital/,
  ],
  ["a file with eval", aToB, 'export const f = (a) => eval("a");', /uses `eval`/],
]);

operationTable("rename", "cjs", [
  [
    "a required name",
    aToB,
    'const { a } = require("x");\nexports.f = () => a;',
    'const { a: b } = require("x");\nexports.f = () => b;',
  ],
]);

operationTable("rename", "js", [["a script's global", aToB, "var a = 1;", /`a`/]]);

operationTable(
  "rename",
  "ts",
  [
    [
      "a type",
      { name: "Row", to: "Line" },
      "interface Row { n: number }\nconst rows: Row[] = [];\nexport const size = rows.length;",
      "interface Line { n: number }\nconst rows: Line[] = [];\nexport const size = rows.length;",
    ],
    [
      "a typed parameter",
      aToB,
      "export function f(a?: string): a is string { return a !== undefined; }",
      "export function f(b?: string): b is string { return b !== undefined; }",
    ],
    [
      "a private method",
      { name: "load", to: "fetchAll" },
      "export class A { private async load() {} start() { void this.load(); } }",
      "export class A { private async fetchAll() {} start() { void this.fetchAll(); } }",
    ],
    [
      "a parameter that is a property",
      aToB,
      "export class A { constructor(private a: number) {} }",
      /can be seen by the program/,
    ],
  ],
  TYPE_CHECKED,
);
