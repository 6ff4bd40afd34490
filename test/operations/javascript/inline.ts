import { AS_SAVED_ON_WINDOWS, operationTable, TYPE_CHECKED } from "../../support/operation-table.ts";

const [x, g] = [{ name: "x" }, { name: "g" }];
const inFunction = (body) => `export async function f(a, b) {\n  ${body.replaceAll("\n", "\n  ")}\n}`;
const variable = (name, before, after) => [
  name,
  x,
  inFunction(before),
  typeof after === "string" ? inFunction(after) : after,
];
const helper = (name, definition, before, after) => [
  name,
  g,
  `${definition}\n\n${inFunction(before)}`,
  typeof after === "string" ? inFunction(after) : after,
];

const STEPS = helper(
  "steps whose result takes the caller's name",
  "function g(n) {\n  const list = [];\n  if (n) {\n    list.push(n);\n  }\n  return list;\n}",
  "const items = g(a);\nb(items);",
  "const items = [];\nif (a) {\n  items.push(a);\n}\nb(items);",
);

operationTable("inline", "mjs", [
  variable("an argument", "const x = a.b + 1;\nb(x);", "b(a.b + 1);"),
  variable("an operand", "const x = a + 1;\nreturn x * b;", "return (a + 1) * b;"),
  variable("`!!` where only truth counts", "const x = !!a;\nb(x ? 1 : 2, !x);", "b(a ? 1 : 2, !a);"),
  variable("`!!` where the value counts", "const x = !!a;\nb(x, x && b);", "b(!!a, !!a && b);"),
  variable("`!!` in a chain of tests", "const x = !!(a || b);\nif (x && b) b();", "if ((a || b) && b) b();"),
  variable("`!!` late in a chain", "const x = !!a;\nif (b || x) b();", "if (b || a) b();"),
  variable("`Boolean` in a test", "const x = Boolean(a.b);\nif (x) b();", "if (a.b) b();"),
  helper("a `!!` that is returned", "const g = (n) => !!n.id;", "if (g(a)) b();", "if (a.id) b();"),
  helper("a `!!` that is passed", "const g = (n) => (n ? 1 : 2);", "b(g(!!a));", "b(a ? 1 : 2);"),
  variable("an awaited object", "const x = await a();\nreturn x.y;", "return (await a()).y;"),
  variable("`??` beside `||`", "const x = a ?? 1;\nreturn x || b;", "return (a ?? 1) || b;"),
  variable("an optional chain", "const x = a?.b;\nreturn x.c;", "return (a?.b).c;"),
  variable("a shorthand", "const x = a();\nreturn { x };", "return { x: a() };"),
  variable("a string in a template", 'const x = "v1";\nreturn `/${x}/${a}`;', "return `/v1/${a}`;"),
  variable("one of several declarators", "var x = !a, y = 2;\nb(x, x, y);", "var y = 2;\nb(!a, !a, y);"),
  variable(
    "with its comment",
    "const x = a(); // because b needs it\nb(x);",
    "// because b needs it\nb(a());",
  ),
  variable("past a call", "const x = a();\nb();\nreturn x;", /after `b\(\)` on line 3/),
  variable("a call used twice", "const x = a();\nb(x, x);", /2 times instead of once/),
  variable("into a loop", "const x = a();\nwhile (b) b(x);", /may run later, more often or never/),
  variable("a variable that changes", "let x = 1;\nx += a;\nb(x);", /another value on line 3/),
  variable("a value that changes", "const x = a;\na = 1;\nb(x);", /`a` changes on line 3/),
  variable("a name that is hidden", "const x = a;\nreturn (a) => x + a;", /`a` means something else/),
  variable("a method", "const x = a.m;\nx();", /another `this`/),
  ["a constant", x, "const x = 3;\nexport const f = (a) => a * x;", "export const f = (a) => a * 3;"],
  ["an export", x, "export const x = 3;\nexport const f = () => x;", /exported/],

  helper(
    "an expression at each call",
    "const g = (n) => n * 2;",
    "b(g(a), g(a.n + 1) + 1);",
    "b(a * 2, (a.n + 1) * 2 + 1);",
  ),
  helper("a default", "function g(n, by = 2) {\n  return n * by;\n}", "return g(a);", "return a * 2;"),
  helper(
    "an argument that is used twice",
    "const g = (n) => n * n;",
    "b(g(a()));",
    "const n = a();\nb(n * n);",
  ),
  helper(
    "arguments in another order",
    "const g = (p, q) => [q.n, p.n];",
    "return g(a(), b());",
    "const p = a();\nreturn [b().n, p.n];",
  ),
  STEPS,
  helper(
    "steps in an arrow function",
    "const g = (n) => n * n;",
    "return a.map((one) => g(one.size) + 1);",
    "return a.map((one) => {\n  const n = one.size;\n  return n * n + 1;\n});",
  ),
  helper(
    "two results",
    "function g(n) {\n  const p = n();\n  const q = n();\n  return { p, q };\n}",
    "const { p, q } = g(a);\nb(q, p);",
    "const p = a();\nconst q = a();\nb(q, p);",
  ),
  helper(
    "a default that may be needed",
    "function g(n = 1) {\n  console.log(n);\n}",
    "g(a);",
    "let n = a;\nif (n === undefined) n = 1;\nconsole.log(n);",
  ),
  helper(
    "a local that clashes",
    "function g() {\n  const a = Date.now();\n  console.log(a, a);\n}",
    "g();\ng();",
    "const a2 = Date.now();\nconsole.log(a2, a2);\nconst a3 = Date.now();\nconsole.log(a3, a3);",
  ),
  helper(
    "early returns, where its result is returned",
    "function g(n) {\n  if (n) return 1;\n  return 2;\n}",
    "return g(a);",
    "if (a) return 1;\nreturn 2;",
  ),
  helper(
    "the bare body of an `if`",
    "function g(n) {\n  n.open();\n  n.close();\n}",
    "if (a) g(b);",
    "if (a) {\n  b.open();\n  b.close();\n}",
  ),
  helper(
    "an awaited function",
    "async function g(n) {\n  n.open();\n  return await n.read();\n}",
    "b(await g(a));",
    /it is `async`/,
  ),
  helper(
    "a reason in its doc comment",
    "/** Doubled, because the API counts halves. */\nconst g = (n) => n * 2;",
    "b(g(a));",
    "// Doubled, because the API counts halves.\nb(a * 2);",
  ),
  helper(
    "early returns elsewhere",
    "function g(n) {\n  if (n) return 1;\n  return 2;\n}",
    "b(g(a));",
    /returns from several places/,
  ),
  helper(
    "steps behind a condition",
    "function g(n) {\n  n();\n  return 2;\n}",
    "return a && g(b);",
    /may run later/,
  ),
  helper("recursion", "function g(n) {\n  return n && g(n - 1);\n}", "return g(a);", /calls itself/),
  helper("a callback", "function g(n) {\n  return n;\n}", "return a.map(g);", /uses it as a value/),
  [
    "a private method",
    { name: "twice" },
    "export class A {\n  #twice() {\n    return this.n * 2;\n  }\n\n  size() {\n    return this.#twice() + 1;\n  }\n}",
    "export class A {\n  size() {\n    return this.n * 2 + 1;\n  }\n}",
  ],
]);

operationTable("inline", "mjs", [STEPS], AS_SAVED_ON_WINDOWS);

operationTable("inline", "cjs", [
  [
    "a function in a `var`",
    g,
    "var g = function g(n) {\n  return n + n;\n};\nexports.f = function (a) {\n  return g(a.n);\n};",
    "exports.f = function (a) {\n  var n = a.n;\n  return n + n;\n};",
  ],
  [
    "where no statement has a semicolon",
    x,
    "exports.f = (a) => {\n  a()\n  const x = [1, 2]\n  x.forEach(a)\n}",
    "exports.f = (a) => {\n  a()\n  ;[1, 2].forEach(a)\n}",
  ],
]);

operationTable(
  "inline",
  "ts",
  [
    [
      "a cast",
      x,
      "export function f(a: unknown): number {\n  const x = a as string;\n  return x.length;\n}",
      "export function f(a: unknown): number {\n  return (a as string).length;\n}",
    ],
    [
      "a function that uses its type parameter",
      g,
      "const g = <T>(a: unknown) => a as T;\nexport const f = (a: unknown): string => g<string>(a);",
      /`T` on line 1 would mean something else/,
    ],
    [
      "`!!` before a string",
      x,
      "export function f(a: string) {\n  const x = !!a;\n  return x ? 1 : 2;\n}",
      "export function f(a: string) {\n  return a ? 1 : 2;\n}",
    ],
    [
      "`!!` that the compiler needs",
      x,
      "export function f(a: () => void) {\n  const x = !!a;\n  return x ? 1 : 2;\n}",
      "export function f(a: () => void) {\n  return !!a ? 1 : 2;\n}",
    ],
  ],
  TYPE_CHECKED,
);
