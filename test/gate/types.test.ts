import assert from "node:assert/strict";
import { dirname } from "node:path";
import { before, describe, it } from "node:test";
import { edit, repository } from "../support/project.ts";

const config = (options = {}, more = {}) =>
  JSON.stringify({ compilerOptions: { strict: true, lib: ["es2020"], ...options }, ...more });

const body = (code) => `export function f(n: number, o: { a?: { b: number } }): unknown {\n${code}\n}`;
const own = (options, more) => ({ "tsconfig.json": config(options, more) });
const [TYPED, BARE, WRONG] = [": number", "", ": string"].map((type) =>
  body(`const x${type} = n; return x;`),
);
const LIB = { "lib.ts": "export interface T { a: number }\nexport const make = (): T => ({ a: 1 });\n" };
const DECORATED = (parameter, local) =>
  `declare const d: any;\nclass C { @d m(p: ${parameter}) { const x${local} = 1; return [x, p]; } }\nnew C();\nexport {};`;
const METADATA = own({ experimentalDecorators: true, emitDecoratorMetadata: true });
const FROM_LIB = 'import { make, T } from "./lib";\n';
const typedFrom = (specifier, type) =>
  `import { s } from "${specifier}";\n${body(`const x${type} = s; return x;`)}`;

/** `[name, before, after, files beside, the reason]` for an edit to `a.ts`. "other" is neither of the first two. */
const ROWS = {
  inert: [
    ["an annotation", TYPED, BARE],
    ["a cast", body("return (n as number) * 2;"), body("return n * 2;")],
    ["a needless `!`", body("return n!;"), body("return n;")],
    ["type arguments", body("return new Set<number>([n]);"), body("return new Set([n]);")],
    ["a new alias", TYPED, `type N = number;\n${body("const x: N = n; return x;")}`],
    [
      "a new `import type`",
      body("const x: { a: number } = { a: n }; return x;"),
      `import type { T } from "./lib";\n${body("const x: T = { a: n }; return x;")}`,
      LIB,
    ],
    [
      "an annotation with its erased import",
      FROM_LIB + body("const x: T = make(); return x;"),
      `import { make } from "./lib";\n${body("const x = make(); return x;")}`,
      LIB,
    ],
    [
      "a type that the declarations now import inline",
      `${FROM_LIB}export const v = make();`,
      'import { make } from "./lib";\nexport const v = make();',
      LIB,
    ],
    [
      "a renamed private interface",
      "interface P { a: 1 }\nconst p: P = { a: 1 };\nexport const v = [p];",
      "interface Q { a: 1 }\nconst p: Q = { a: 1 };\nexport const v = [p];",
    ],
    [
      "an old error that the edit moves",
      `${TYPED}\nconst bad: string = 1;`,
      `type N = number;\n\n${body("const x: N = n; return x;")}\nconst bad: string = 1;`,
    ],
    [
      "a package that is not installed",
      `import "x";\nimport { y } from "absent";\ny();\n${TYPED}`,
      `import "x";\nimport { y } from "absent";\ny();\n${BARE}`,
    ],
    [
      "options that only TypeScript 5 knows",
      TYPED,
      BARE,
      own({ target: "es5", moduleResolution: "node", suppressImplicitAnyIndexErrors: true }),
    ],
    [
      "TypeScript 5's default of no `strict`",
      body("const g = (v: any) => v; return g;"),
      body("const g = (v) => v; return g;"),
      { ...own({ strict: undefined }), "package.json": '{"devDependencies":{"typescript":"^5.4.0"}}' },
    ],
    ["a local beside decorators", DECORATED("string", ": number"), DECORATED("string", ""), METADATA],
  ],
  types: [
    [
      "a wrong annotation",
      TYPED,
      WRONG,
      {},
      /type error to row\d+\/a.ts: Type 'number' is not assignable.*TS2322/,
    ],
    ["a `!` that was needed", body("return o.a!.b;"), body("return o.a.b;"), {}, /possibly 'undefined'/],
    [
      "a second error like an old one",
      body("const x: string = n;\nconst y = n;\nreturn [x, y];"),
      body("const x: string = n;\nconst y: string = n;\nreturn [x, y];"),
    ],
    [
      "an inferred return type",
      'export function g() { const x: string | number = JSON.parse("1"); return x; }',
      'export function g() { const x = JSON.parse("1"); return x; }',
      {},
      /type of the export `g`/,
    ],
    ["an inferred constant", "export const v = [1] as const;", "export const v = [1];", {}, /export `v`/],
    [
      "a private type behind an export",
      "type P = 1 | 2;\nexport const g = (p: P) => p;",
      "type P = 1;\nexport const g = (p: P) => p;",
      {},
      /export `g`/,
    ],
    [
      "an export that `stripInternal` hides",
      "/** @internal */\nexport const v = [1] as const;",
      "/** @internal */\nexport const v = [1];",
      own({ stripInternal: true }),
    ],
    [
      "a type of the same name from elsewhere",
      'import type { T } from "./lib";\nexport const v = {} as T;',
      'import type { T } from "./other";\nexport const v = {} as T;',
      { ...LIB, "other.ts": "export type T = { b?: 1 };\n" },
    ],
    [
      "a global declaration",
      "declare global { interface G { a: 1 } }\nexport {};",
      "declare global { interface G { a: 2 } }\nexport {};",
    ],
    [
      "a script's type that another file uses",
      "type Shared = 1;\nconst kept = 1;",
      "const kept = 1;",
      { "b.ts": "export const v: Shared = 1;\n" },
      /type error to row\d+\/b.ts/,
    ],
    [
      "a proof that loses a type predicate",
      "export const g = (v: 1 | null) => { return v !== null; };",
      "export const g = (v: 1 | null) => { if (v !== null) return true; return false; };",
    ],
    [
      "an edit with no evidence either",
      "export const r = /a/.test(String(1));",
      "export const r = /b/.test(1);",
    ],
    [
      "an option from `extends`",
      `type N = number;\n${body("const x: N = n; return [x, o];")}`,
      `type N = number;\n${body("const x = n; return [x, o];")}`,
      { "tsconfig.json": '{"extends":"./base.json"}', "base.json": config({ noUnusedLocals: true }) },
      /never used/,
    ],
    [
      "a solution's references",
      TYPED,
      WRONG,
      {
        "tsconfig.json": '{"files":[],"references":[{"path":"./app.json"}]}',
        "app.json": config({ composite: true }),
      },
    ],
    [
      "a file that is only imported",
      TYPED,
      WRONG,
      { ...own({}, { files: ["b.ts"] }), "b.ts": 'import "./a";\n' },
    ],
    [
      "a file that only a variant includes",
      TYPED,
      WRONG,
      { ...own({}, { files: [] }), "tsconfig.test.json": config() },
    ],
    [
      "an import through `baseUrl`",
      typedFrom("s", ""),
      typedFrom("s", ": number"),
      { ...own({ baseUrl: "src" }), "src/s.ts": 'export const s = "";\n' },
    ],
  ],
  other: [
    [
      "a file that no configuration includes",
      TYPED.replace("n;", "n as 1;"),
      TYPED,
      {},
      undefined,
      "excluded.ts",
    ],
    [
      "a file that turns the checker off",
      `// @ts-nocheck\n${body("return n!;")}`,
      `// @ts-nocheck\n${body("return n;")}`,
    ],
    ["a type that decorator metadata shows", DECORATED("string", ""), DECORATED("number", ""), METADATA],
    ["a bare field", body("class C { a?: number; } return new C();"), body("class C {} return new C();")],
    [
      "`declare` on a field",
      body("class C { a?: number; } return new C();"),
      body("class C { declare a?: number; } return new C();"),
    ],
    [
      "a parameter property",
      body("class C { constructor(public a: number) {} } return new C(n);"),
      body("class C { constructor(a: number) {} } return new C(n);"),
    ],
    ["`const` on an enum", body("enum E { A } return E.A;"), body("const enum E { A } return E.A;")],
    ["`?.` for `!`", body("return o.a!.b;"), body("return o.a?.b;")],
    [
      "an import that is kept",
      `import { type T } from "./lib";\n${body("return o as T;")}`,
      `import type { T } from "./lib";\n${body("return o as T;")}`,
      { ...LIB, ...own({ verbatimModuleSyntax: true, module: "preserve" }) },
    ],
    [
      "a type that a build tool compiles",
      `import { is } from "typia";\n${body("return is<string>(n);")}`,
      `import { is } from "typia";\n${body("return is<number>(n);")}`,
    ],
    ["a lost warning", body("// Never round this: the API rejects it.\nreturn n!;"), body("return n;")],
  ],
};

describe("the type checker's verdicts", () => {
  const rows = Object.entries(ROWS).flatMap(([verdict, some]) => some.map((row) => [verdict, ...row]));
  const pathOf = (index) => `row${index}/${rows[index][6] ?? "a.ts"}`;
  let judged = [];

  before(() => {
    const files = rows.flatMap(([, , old, , beside = {}], index) => [
      [pathOf(index), `${old}\n`],
      ...Object.entries(beside).map(([name, text]) => [`row${index}/${name}`, text]),
    ]);
    const apart = files.filter(([path]) => path.endsWith("/tsconfig.json")).map(([path]) => dirname(path));
    const root = own({}, { exclude: ["**/excluded.ts", ...apart] });
    const project = repository({ ...root, ...Object.fromEntries(files) });
    const edits = rows.map(([, , old, current], index) => edit(pathOf(index), old, current));
    judged = project.stage(["verify"], edits);
  });

  for (const [index, [verdict, name, , , , why = /./]] of rows.entries()) {
    it(`${verdict}: ${name}`, () => {
      const { held, evidence, reason } = judged[index];
      const given = held ?? evidence;
      assert.equal(["inert", "types"].includes(given) ? given : "other", verdict, `${given}: ${reason}`);
      if (verdict === "types") assert.match(reason, why);
    });
  }
});

it("checks an outside edit to TypeScript that has no tsconfig", () => {
  const text = `function entry(key: string) {
  const pair: [string, number] = [key, key.length];
  return pair;
}
export const shout = (): string => entry("a")[0].toUpperCase();
`;
  const inlined = edit("a.ts", /const pair.*pair;/s.exec(text)[0], "return [key, key.length];");
  assert.equal(repository({ "a.ts": text }).stage(["verify"], [inlined])[0].held, "types");
});
