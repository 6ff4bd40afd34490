// What `compare` says of functions that no proof settles, and so are run.
import assert from "node:assert/strict";
import { it } from "node:test";
import { BEFORE_SLIPS, compare, FLAT, NESTED, SLIPS, verdictsIn } from "../../support/compare.ts";
import { repository } from "../../support/project.ts";

const LOOP =
  "export function sum(xs: number[]): number {\n  let all = 0;\n  for (const x of xs) all += x;\n  return all;\n}\n";
const REDUCE =
  "export function sum(xs: number[]): number {\n  return xs.reduce((all, x) => all + x, 0);\n}\n";
const SHIPPING = BEFORE_SLIPS["shipping.ts"];
const DOUBLE = "export function price(n: number): number {\n  return n * 2;\n}\n";
const limited = (limit, body) =>
  `const LIMIT = ${limit};\nexport function cap(n: number): number {\n${body}\n}\n`;
const greeting = (word) => `export function greet(name: string): string {\n  return "${word}, " + name;\n}\n`;
const calling = (args) =>
  `import { send } from "./send.js";\nexport function pay(n: number) {\n  send(${args});\n}\n`;
const sending = (parameters) => `export function send(${parameters}) {}\n`;
const schema = (body) =>
  `import { z } from "zod";\nexport const all = z;\nexport function f(n) {\n  ${body}\n}\n`;
const asserting = (value) => `import assert from "node:assert";\nassert.equal(f(), ${value});\n`;

/** Before, after, and what is said of the file. */
const ROWS = {
  "shipping.ts": [SHIPPING, SLIPS["shipping.ts"], /^shipping: differs, [^\n]*$/],
  "shipping.py": [BEFORE_SLIPS["shipping.py"], SLIPS["shipping.py"], /^shipping: differs, [^\n]*$/],
  "each.ts": [
    NESTED + LOOP + SHIPPING,
    FLAT + REDUCE + SLIPS["shipping.ts"],
    /^sign: same, proven\nsum: same, compared\nshipping: differs, [^\n]*$/,
  ],
  "loop.py": [
    "def total(xs: list[int]) -> int:\n    n = 0\n    for x in xs:\n        n += x\n    return n\n",
    "def total(xs: list[int]) -> int:\n    return sum(xs)\n",
    /^total: same, compared$/,
  ],
  "helper.ts": [
    LOOP,
    `${REDUCE.replace("(all, x) => all + x", "add")}function add(a: number, b: number) {\n  return a + b;\n}\n`,
    /^sum: same, \w+$/,
  ],
  "string.ts": [greeting("Hello"), greeting("Hi"), /^greet: differs/],
  "constant.ts": [
    limited(5, "  if (n > LIMIT) {\n    return LIMIT;\n  } else {\n    return n;\n  }"),
    limited(6, "  if (n > LIMIT) return LIMIT;\n  return n;"),
    /^cap: (differs|unknown)/m,
  ],
  "shadow.ts": [
    "export function read(s: string) {\n  return parseInt(s);\n}\n",
    "export function read(s: string) {\n  return parseInt(s);\n}\nfunction parseInt(s: string) {\n  return 0;\n}\n",
    /: (differs|unknown)/,
  ],
  "recursion.js": [
    "export function f() {\n  return 1;\n}\nexport function g() {\n  return 1;\n}\n",
    "export function f() {\n  return g();\n}\nexport function g() {\n  return f();\n}\n",
    /^(?!.*same)/s,
  ],
  "effect.ts": [LOOP, `${REDUCE}start();\n`, /^\(top level\): (differs|unknown)/m],
  "imports.ts": [LOOP, `import "./polyfill.js";\n${REDUCE}`, /^\(top level\): (differs|unknown)/m],
  "signature.ts": [DOUBLE, DOUBLE.replace("n: number", "n: 1 | 2"), /^price: unknown, [^\n]*$/],
  "caller.ts": [calling("1, n"), calling("n, 1"), /^pay: unknown, .*`send` in send\.ts/],
  "send.ts": [sending("id: 1, amount: number"), sending("amount: number, id: 1"), /^send: (unknown|differs)/],
  "chain.js": [
    schema("const text = z.string();\n  text.default(n);\n  return text;"),
    schema("return z.string().default(n);"),
    /^f: unknown, only one version chains `\.default\(\)` onto another call/,
  ],
  "outside.ts": [
    schema("return z(n);"),
    schema("return [n];"),
    /^f: unknown, only one version calls `z`, whose code is not run$/,
  ],
  "a.test.js": [asserting(1), asserting(2), /unknown, .*assertion/],
};

const side = (index) => Object.fromEntries(Object.entries(ROWS).map(([path, row]) => [path, row[index]]));
const project = repository(side(0)).write(side(1));
const result = compare(project);

for (const [path, [, , expected]] of Object.entries(ROWS))
  it(`judges ${path}`, () => assert.match(verdictsIn(result, path), expected));

it("gives the input that shows a slip, and leaves no file behind", () => {
  assert.equal(result.status, "differs");
  for (const path of Object.keys(SLIPS))
    assert.match(result.changes.find(({ file }) => file === path).counterexample.input, /\b50\b/);
  assert.doesNotMatch(project.git("status", "--short", "--ignored"), /^[?!]/m);
});

it("tells a person the differences first", () => {
  assert.match(
    project.run(["compare", "--", "each.ts"]).stdout,
    /^differs {2}each\.ts:8 {2}shipping\n +input: .*50.*\n +before: .*0\n +after: .*5\n\nsame .*sign.*\nsame .*sum.*\n\nBehaviour changed: 1 differs, 2 same\.\n$/,
  );
});
