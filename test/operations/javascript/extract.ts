import { AS_SAVED_ON_WINDOWS, operationTable, TYPE_CHECKED } from "../../support/operation-table.ts";

const lines = (start, end = start) => ({ start, end, name: "part" });

const TOTAL = [
  "a passage with inputs and a result",
  lines(2, 3),
  `
  export function f(items, rate) {
    let total = 0;
    for (const item of items) total += item.price;
    return total * rate;
  }`,
  `
  export function f(items, rate) {
    const total = part(items);
    return total * rate;
  }

  function part(items) {
    let total = 0;
    for (const item of items) total += item.price;
    return total;
  }`,
];

const HANDS_ON_GLOBALS = {
  beside: { "view.js": "watch(window.optional || {});\n", "page.html": '<p x-data="alpine"></p>\n' },
};

const ROWS = [
  TOTAL,
  [
    "from a constructor",
    lines(3),
    "export class A {\n  constructor(a = {}) {\n    this.b = new B(a);\n  }\n}",
    "export class A {\n  constructor(a = {}) {\n    this._part(a);\n  }\n\n  _part(a) {\n    this.b = new B(a);\n  }\n}",
  ],
  [
    "two results",
    lines(2, 3),
    "export function f(a) {\n  const x = a.x;\n  const y = a.y();\n  return x + y;\n}",
    "export function f(a) {\n  const { x, y } = part(a);\n  return x + y;\n}\n\nfunction part(a) {\n  const x = a.x;\n  const y = a.y();\n  return { x, y };\n}",
  ],
  ...[
    ["await ", "a.close();"],
    ["const y = await ", "return y.z;"],
    ["return await ", ""],
  ].map(([head, rest]) => [
    `lines that end in \`${head}\``,
    lines(2, 3),
    `export async function f(a) {\n  const x = a.x;\n  ${head}a.y(x);\n${rest}}`,
    `export async function f(a) {\n  ${head}part(a);\n${rest}}\n\nfunction part(a) {\n  const x = a.x;\n  return a.y(x);\n}`,
  ]),
  [
    "an awaited expression",
    lines(3),
    "export async function f(a) {\n  a(\n    await a.y(1),\n  );\n}",
    "export async function f(a) {\n  a(\n    await part(a),\n  );\n}\n\nfunction part(a) {\n  return a.y(1);\n}",
  ],
  [
    "another result beside the awaited one",
    lines(2, 3),
    "export async function f(a) {\n  const x = a.x;\n  const y = await a.y();\n  return x + y;\n}",
    /only the awaited value/,
  ],
  [
    "code after a wait",
    lines(2, 3),
    "export async function f(a) {\n  await a.x;\n  a.y();\n}",
    /line 2 has an `await`/,
  ],
  [
    "an exit before a wait",
    lines(2, 3),
    "export async function f(a) {\n  if (!a) return;\n  await a.x;\n}",
    /Leave out line 2/,
  ],
  [
    "a guard",
    lines(2, 3),
    "export function f(a) {\n  if (!a) return;\n  a.open();\n  a.close();\n}",
    "export function f(a) {\n  if (!part(a)) return;\n  a.close();\n}\n\nfunction part(a) {\n  if (!a) return false;\n  a.open();\n  return true;\n}",
  ],
  [
    "a method",
    lines(4),
    "export class A {\n  #n = 0;\n  up(by) {\n    this.#n += by;\n    return this;\n  }\n}",
    "export class A {\n  #n = 0;\n  up(by) {\n    this.#part(by);\n    return this;\n  }\n\n  #part(by) {\n    this.#n += by;\n  }\n}",
  ],
  [
    "a function, where a computed key could find a method",
    lines(3),
    "export class A {\n  run(key) {\n    this[key]();\n    return 1;\n  }\n}",
    "export class A {\n  run(key) {\n    part(this, key);\n    return 1;\n  }\n}\n\nfunction part(self, key) {\n  self[key]();\n}",
  ],
  ...[
    [
      "a `#` method, where a computed key could find another and no instance is handed on",
      "window.kept = new Kept();",
    ],
    ["no `#` method, where an instance is handed on", "watch(new Given());"],
    [
      "no `#` method, where a variable that holds an instance is handed on",
      "const one = new Held();\nwatch(one);",
    ],
    [
      "no `#` method, where a global that holds an instance is handed on",
      "window.two = new Shared();\nwatch(two);",
    ],
    ["no `#` method, where the class is extended", "export class B extends Base {}"],
    ["a `#` method, where the class reads its own name", "new Named();", "this.constructor.name"],
    ["a `#` method, where a method is bound to its own object", "new Tied();", "this.other.bind(this)"],
    [
      "no `#` method, where an instance is cloned",
      "new Cloned();",
      "Object.create(this.constructor.prototype)",
    ],
    [
      "no `#` method, where an instance makes another",
      "new Parent();",
      "() => watch(new this.constructor())",
    ],
    ["no `#` method, where the prototype is taken", "Object.create(new Model().__proto__);"],
    ["no `#` method, where another function is bound to an instance", "new Bound();", "watcher.bind(this)"],
    [
      "no `#` method, where a function that is stored on an instance hands it on",
      "new Mixed().show = function () {\n  watch(this);\n};",
    ],
    [
      "no `#` method, where a computed key borrows a method",
      "new Lent();",
      "(key, on) => this[key].call(on)",
    ],
    [
      "no `#` method, where another script hands on a global with a fallback",
      "window.optional = new Optional();",
    ],
    ["no `#` method, where a page hands a global to Alpine", "window.alpine = new Wrapped();"],
    ["no `#` method, where `this` is handed on", "new Leaky();", "watch(this)"],
  ].map(([title, use, field = "0"]) => {
    const [name] = /(?<=(new|extends) )\w+/.exec(use);
    const file = (code, method, helper) =>
      `class ${name} {\n  n = ${field};\n  run(key) {\n    ${code};\n    return 1;\n  }\n${method}}\n${helper}\n${use}\nexport {};`;
    const after = title.startsWith("no")
      ? file("part(this, key)", "", "\nfunction part(self, key) {\n  self[key]();\n}\n")
      : file("this.#part(key)", "\n  #part(key) {\n    this[key]();\n  }\n", "");
    return [title, lines(4), file("this[key]()", "", ""), after];
  }),
  [
    "a function, for lines that work without `this`",
    lines(4),
    "export class A {\n  run(a) {\n    if (!a) this.fail();\n    a();\n  }\n}",
    "export class A {\n  run(a) {\n    if (!a) this.fail();\n    part(a);\n  }\n}\n\nfunction part(a) {\n  a();\n}",
  ],
  [
    "no `#` method, where instances may be behind a proxy",
    { ...lines(4), name: "bump" },
    "export class A {\n  static #n = 0;\n  up() {\n    this.n += 1;\n  }\n}",
    "export class A {\n  static #n = 0;\n  up() {\n    this._bump();\n  }\n\n  _bump() {\n    this.n += 1;\n  }\n}",
  ],
  [
    "an inner function, in code that is sent to a browser",
    lines(3),
    "export function f(page) {\n  page.evaluate(() => {\n    scroll();\n  });\n}",
    "export function f(page) {\n  page.evaluate(() => {\n    part();\n\n    function part() {\n      scroll();\n    }\n  });\n}",
  ],
  [
    "half a statement",
    lines(2),
    "export function f(a) {\n  if (a) {\n    a();\n  }\n}",
    /neither whole statements/,
  ],
  [
    "a file that reads the call stack",
    lines(2),
    "export function f(a) {\n  a(new Error().stack);\n}",
    /looks at the call stack/,
  ],
  ["a `yield`", lines(2), "export function* f(a) {\n  yield a;\n}", /`yield` on line 2/],
  ["top-level code", lines(1), "console.log(1);\nexport {};", /not inside a function/],
  [
    "a wait that may not happen",
    lines(2),
    "export async function f(a) {\n  if (a) await a;\n  f.done();\n}",
    /line 2 has an `await`/,
  ],
  ["lines past the end", lines(1, 9), "export {};", /has only 1 line/],
];

operationTable("extract", "mjs", ROWS, HANDS_ON_GLOBALS);

operationTable(
  "extract",
  "ts",
  [
    [
      "no `#` method in TypeScript, which may be compiled to ES5",
      lines(4),
      "class Old {\n  n = 0;\n  run(key: 'n') {\n    console.log(this[key]);\n    return 1;\n  }\n}\nnew Old();\nexport {};",
      "class Old {\n  n = 0;\n  run(key: 'n') {\n    part(this, key);\n    return 1;\n  }\n}\n\nfunction part(self: Old, key: 'n') {\n  console.log(self[key]);\n}\n\nnew Old();\nexport {};",
    ],
  ],
  TYPE_CHECKED,
);

operationTable("extract", "mjs", [TOTAL], AS_SAVED_ON_WINDOWS);

operationTable(
  "extract",
  "ts",
  [
    [
      "with the type that a test has narrowed",
      lines(3),
      'export function f(a: string | number): number {\n  if (typeof a === "number") return a;\n  const size = a.trim().length;\n  return size + 1;\n}',
      'export function f(a: string | number): number {\n  if (typeof a === "number") return a;\n  const size = part(a);\n  return size + 1;\n}\n\nfunction part(a: string): number {\n  return a.trim().length;\n}',
    ],
    [
      "the making of a promise",
      lines(2, 3),
      "export async function f(a: string): Promise<number> {\n  const b = a.trim();\n  const c = await Promise.resolve(b);\n  return c.length;\n}",
      "export async function f(a: string): Promise<number> {\n  const c = await part(a);\n  return c.length;\n}\n\nfunction part(a: string) {\n  const b = a.trim();\n  return Promise.resolve(b);\n}",
    ],
    [
      "with an `any` that the code has",
      lines(3),
      "export function f(a: string): void {\n  const data = JSON.parse(a);\n  data.run();\n}",
      "export function f(a: string): void {\n  const data = JSON.parse(a);\n  part(data);\n}\n\nfunction part(data: any): void {\n  data.run();\n}",
    ],
    [
      "a type from a missing package",
      lines(4),
      'import { open } from "absent";\nexport function f(): void {\n  const db = open();\n  db.run();\n}',
      /cannot work out the type of `db`/,
    ],
    [
      "a field that the constructor must set",
      { ...lines(4), name: "setUp" },
      "export class A {\n  n: number;\n  constructor() {\n    this.n = 1;\n  }\n}",
      /set by the constructor itself/,
    ],
  ],
  TYPE_CHECKED,
);

const withField = (field, code, method = "") =>
  `export class A {\n  ${field}\n  up() {\n    ${code};\n  }\n${method}}`;
const withPart = (field, name) =>
  withField(field, `this.${name}()`, `\n  ${name}() {\n    this.n += 1;\n  }\n`);
const dispatcher = (code, rest) =>
  `class B {\n  n = 0;\n  run(key) {\n    ${code};\n    return 1;\n  }\n}\n${rest}\nnew B().run("a");\nexport {};`;

operationTable(
  "extract",
  "mjs",
  [
    [
      "no `#` method for Node 12, in a class with fields",
      lines(4),
      dispatcher("this[key]()", ""),
      dispatcher("part(this, key)", "\nfunction part(self, key) {\n  self[key]();\n}\n"),
    ],
    ["nor beside a `#` field", lines(4), withField("#a;", "this.n += 1"), withPart("#a;", "_part")],
    ["but beside a `#` method", lines(4), withField("#a() {}", "this.n += 1"), withPart("#a() {}", "#part")],
  ],
  { beside: { "package.json": '{ "engines": { "node": ">=12" } }' } },
);
