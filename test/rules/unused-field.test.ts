import { table, testRule } from "./support/tester.ts";

const classWith = (field, body = "", head = "export class A") =>
  `${head} {\n  ${field}\n  size() {${body}}\n}\n`;
const without = (head = "export class A") => `${head} {\n  size() {}\n}\n`;
const LOCAL_USE = "const one = new Local();\none.size();\nexport {};\n";

testRule("unused-field", [
  table("sample.ts", [
    { name: "a `#name`", before: classWith("#spare = new Map();"), after: without() },
    {
      name: "a static constant",
      before: classWith("private static readonly SPARE_A = 3;", "", "export class Limits"),
      after: without("export class Limits"),
    },
    {
      name: "a field of instances that stay in the file",
      before: classWith("private spareB = 0;", "", "class Local") + LOCAL_USE,
      after: without("class Local") + LOCAL_USE,
    },
    { name: "a field that an importer may serialise", before: classWith("private spareC = 2;"), lines: [2] },
    {
      name: "a field of an instance that is printed",
      before: `${classWith("private spareD = 2;", "", "class Shown")}const one = new Shown();\nconsole.log(one);\nexport {};\n`,
      lines: [2],
    },
    {
      name: "a constant of a class that is listed",
      before: `${classWith("private static SPARE_E = 2;", "", "export class Listed")}print(Object.keys(Listed));\n`,
      lines: [2],
    },
    {
      name: "one that sets its class's type apart",
      before: `${classWith("#safe?: true;", "", "export class Safe")}export type Part = Safe | Plain;\n`,
      lines: [2],
    },
    { name: "a value with an effect", before: classWith("#timer = start();"), lines: [2] },
    {
      name: "one that is only set",
      before: classWith("#count = 0;", " this.#count++; "),
      lines: [2],
      says: /set and never read/,
    },
    { name: "a parameter property", before: classWith("constructor(private spareF: number) {}"), lines: [2] },
    { name: "a brand", before: classWith("#brand;", " return #brand in this; ") },
    {
      name: "one that is destructured",
      before: classWith("private spareG = 1;", " const { spareG } = this; "),
    },
    {
      name: "one of an object that serialises itself",
      before: classWith("private spareH = 1;", " save(this); "),
    },
    { name: "one with a decorator", before: classWith("@column() private spareI = 1;") },
    {
      name: "one that a test reads",
      before: classWith("private static SPARE_J = 1;"),
      beside: { "a.test.ts": 'expect(A["SPARE_J"]).toBe(1);\n' },
    },
  ]),
  table("sample.ts", [
    {
      name: "a constant of a class that an importer passes on",
      before: classWith("private static SPARE_K = 1;", "", "export class Passed"),
      beside: { "b.ts": 'import { Passed } from "./sample";\nshow(Passed);\n' },
      lines: [2],
    },
    {
      name: "a constant of a class that an importer only constructs",
      before: classWith("private static SPARE_L = 1;", "", "export class Made"),
      beside: { "c.ts": 'import { Made } from "./sample";\nconst one: Made = new Made();\n' },
      after: without("export class Made"),
    },
    {
      name: "a constant of a default export",
      before: classWith("private static SPARE_M = 1;", "", "export default class Renamed"),
      lines: [2],
    },
    {
      name: "a constant that `constructor` shows",
      before: classWith("private static SPARE_N = 1;", " show(this.constructor); ", "export class Own"),
      lines: [2],
    },
    {
      name: "one that `valueOf` shows",
      before: classWith("private spareO = 1;", " return super.valueOf(); ", "class Local") + LOCAL_USE,
    },
    {
      name: "one that a bound function sees",
      before: classWith("private spareP = 1;", " dump.bind(this)(); ", "class Local") + LOCAL_USE,
    },
    {
      name: "one that is bound as an argument",
      before: classWith("private spareQ = 1;", " this.size.bind(null, this); ", "class Local") + LOCAL_USE,
    },
    {
      name: "one that a function in another field sees",
      before: classWith("private spareR = 1; show = dump;", " this.show(); ", "class Local") + LOCAL_USE,
      lines: [2],
    },
    {
      name: "one of a class that a constructor is given",
      before: `${classWith("private spareS = 1;", "", "class Local")}new Pool(Local).size();\nexport {};\n`,
      lines: [2],
    },
    {
      name: "the only `#name` of a subclass",
      before: classWith("#stamp;", "", "export class Once extends Base"),
      lines: [2],
    },
  ]),
  ...Object.entries({
    "a namespace import": { "b.ts": 'import * as all from "./sample";\nshow(all);\n' },
    "a namespace import of a barrel": {
      "barrel.ts": 'export { Model } from "./sample";\n',
      "b.ts": 'import * as all from "./barrel";\nshow(all);\n',
    },
    "a computed import": { "b.ts": "show(await import(file));\n" },
    "a glob of its folder": { "b.ts": 'connect({ entities: [join(__dirname, "../row0/*.ts")] });\n' },
    "an instance's constructor": { "b.ts": "export const list = (one) => Object.keys(one.constructor);\n" },
  }).map(([way, beside]) =>
    table("sample.ts", [
      {
        name: `a constant that ${way} may show`,
        before: classWith("private static SPARE = 1;", "", "export class Model"),
        beside,
        lines: [2],
      },
    ]),
  ),
]);
