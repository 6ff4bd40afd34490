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
]);
