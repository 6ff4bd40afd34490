import { AS_SAVED_ON_WINDOWS, operationTable, TYPE_CHECKED } from "../../support/operation-table.ts";

const both = { names: ["f", "g"], name: "shared" };
const pair = (one, other) => `export function f(a) { ${one} }\nexport function g(a) { ${other} }`;

const LOADERS = [
  "literals, words of a template and renamed locals",
  both,
  `
  export async function f(id) {
    // The cache is skipped, because it may be stale.
    const user = cached(\`/users/\${id}\`, { retries: 1 });
    if (!user) throw new Error("No such user");
    return user;
  }

  export async function g(key) {
    // The cache is skipped, because it may be stale.
    const post = cached(\`/posts/\${key}\`, { retries: 3 });
    if (!post) throw new Error("No such post");
    return post;
  }`,
  `
  export async function f(id) {
    return shared(id, "users", 1, "No such user");
  }

  export async function g(key) {
    return shared(key, "posts", 3, "No such post");
  }

  function shared(id, label, retries, message) {
    // The cache is skipped, because it may be stale.
    const user = cached(\`/\${label}/\${id}\`, { retries });
    if (!user) throw new Error(message);
    return user;
  }`,
];

operationTable("merge", "mjs", [
  LOADERS,
  [
    "functions that wait",
    both,
    pair("await a(1);", "await a(2);").replaceAll("function", "async function"),
    /line 1 has an `await`/,
  ],
  [
    "constants and keys",
    both,
    `
    const MAX_WIDTH = [80];
    const MAX_HEIGHT = [24];
    export const f = (box) => MAX_WIDTH.includes(box.width);
    export const g = (box) => MAX_HEIGHT.includes(box.height);`,
    `
    const MAX_WIDTH = [80];
    const MAX_HEIGHT = [24];
    export const f = (box) => shared(box, MAX_WIDTH, "width");
    export const g = (box) => shared(box, MAX_HEIGHT, "height");

    function shared(box, max, key) {
        return max.includes(box[key]);
    }`,
  ],
  [
    "methods, where a constant becomes the parameter",
    { names: ["up", "down"], name: "step" },
    `
    export class Counter {
      up() {
        const by = 1;
        this.n += by;
      }

      down() {
        const by = 2;
        this.n += by;
      }
    }`,
    `
    export class Counter {
      up() {
        this._step(1);
      }

      down() {
        this._step(2);
      }

      _step(by) {
        this.n += by;
      }
    }`,
  ],
  [
    "another operator",
    both,
    pair("return a + 1;", "return a - 1;"),
    /differ in more than a value.*`a \+ 1` on line 1, and `a - 1` on line 2/,
  ],
  [
    "swapped variables",
    both,
    pair("const b = a(); return b - a;", "const b = a(); return a - b;"),
    /differ in more than a value/,
  ],
  ["too many differences", both, pair("a(1, 2, 3, 4, 5);", "a(6, 7, 8, 9, 0);"), /differ in 5 values/],
  ["`arguments`", both, pair("a(arguments, 1);", "a(arguments, 2);"), /`arguments` on line 1/],
  ["a name in use", { ...both, name: "a" }, pair("a(1);", "a(2);"), /already used/],
  ["one function", { ...both, names: ["f", "f"] }, pair("a(1);", "a(2);"), /two functions or more/],
]);

operationTable("merge", "mjs", [LOADERS], AS_SAVED_ON_WINDOWS);

operationTable(
  "merge",
  "ts",
  [
    [
      "with written and inferred types",
      both,
      `
    export function f<T>(items: T[], from = 0): string {
      return \`\${items.length - from} rows\`;
    }

    export function g<T>(items: T[], from = 1): string {
      return \`\${items.length - from} columns\`;
    }`,
      `
    export function f<T>(items: T[], from = 0): string {
      return shared(items, from, "rows");
    }

    export function g<T>(items: T[], from = 1): string {
      return shared(items, from, "columns");
    }

    function shared<T>(items: T[], from: number, label: string): string {
      return \`\${items.length - from} \${label}\`;
    }`,
    ],
    [
      "different results",
      both,
      "export const f = (): string[] => [];\nexport const g = (): number[] => [];",
      /one returns `string\[\]`/,
    ],
  ],
  TYPE_CHECKED,
);
