import { proofTable } from "../support/grade-table.ts";

const inFunction = (body) => `export function f(a, b) {\n${body}\n}\n`;

proofTable(
  "body.mjs",
  {
    inert: [
      ["layout, quotes and parentheses", "return (a + 'x')", 'return a\n  + "x";'],
      ["a new comment", "return a;", "// The caller checked it\nreturn a;"],
    ],
    proven: [
      ["a local rename", "const x = a(); return x + x;", "const total = a(); return total + total;"],
      ["a rename through a shorthand", "const x = a(); return { x };", "const y = a(); return { x: y };"],
      [
        "a renamed helper that is only called",
        "function g() { a(); } g();",
        "function run() { a(); } run();",
      ],
      ["a flattened else", "if (a) { return 1; } else { b(); }", "if (a) return 1;\nb();"],
      ["a guard clause", "if (a) { b(); b(); }", "if (!a) return;\nb(); b();"],
      [
        "a guard in a loop",
        "for (const x of a) { if (x) { b(x); } }",
        "for (const x of a) { if (!x) continue; b(x); }",
      ],
      ["De Morgan", "if (a && !b) a();", "if (!a || b) return;\na();"],
      ["an expanded ternary", "return a ? 1 : b ? 2 : 3;", "if (a) return 1;\nif (b) return 2;\nreturn 3;"],
      ["a ternary in a declaration", "const x = a ? 1 : 2; b(x);", "let x; if (a) x = 1; else x = 2; b(x);"],
      ["a boolean return", "if (a > b) return true;\nreturn false;", "return a > b;"],
      ["a needless temporary", "const x = a(); return x;", "return a();"],
      ["code after a return", "return a;\n// Tell the client\nb();", "return a;"],
      ["an unused local", "const x = 1;\nreturn a;", "return a;"],
      [
        "several at once",
        "const x = a(); if (x) { return b; } else { return x; } b();",
        "const y = a(); return y ? b : y;",
      ],
    ],
    unproven: [
      ["a rename that captures", "const x = a(); return () => x + b;", "const y = a(); return () => y + y;"],
      [
        "a rename that shadows a global",
        "const x = a(); return x + name;",
        "const name = a(); return name + name;",
      ],
      ["a shorthand key", "const x = a(); return { x };", "const y = a(); return { y };"],
      ["a function's name", "const g = () => 1; return g;", "const h = () => 1; return h;"],
      ["a class's name", "class A {} return new A();", "class B {} return new B();"],
      ["a name that eval can read", "const x = 1; return eval(a);", "const y = 1; return eval(a);"],
      ["an else after an arm that goes on", "if (a) { a(); } else { b(); }", "if (a) { a(); }\nb();"],
      [
        "an else that declares a name in use",
        "if (a) return x; else { const x = 1; b(x); }",
        "if (a) return x;\nconst x = 1; b(x);",
      ],
      ["a negation that NaN breaks", "if (a < b) b();", "if (a >= b) return;\nb();"],
      ["a guard before more code", "if (a) b();\na();", "if (!a) return;\nb();\na();"],
      ["a value that is not boolean", "if (a) return true;\nreturn false;", "return a;"],
      [
        "a Boolean that the file replaces",
        "globalThis.Boolean = b; if (Boolean(a)) b();",
        "globalThis.Boolean = b; if (a) b();",
      ],
      ["?? for ||", "return a || b;", "return a ?? b;"],
      ["a call that moves into a try", "try { a(); } catch {} b();", "try { a(); b(); } catch {}"],
      [
        "a temporary that finally reads",
        "let x; try { x = a(); return x; } finally { b(x); }",
        "let x; try { return a(); } finally { b(x); }",
      ],
      ["a hoisted function after a return", "return g();\nfunction g() {}", "return g();"],
      ["an unused call", "const x = a();\nreturn b;", "return b;"],
      ["var for let in a loop", "for (let i of a) b(() => i);", "for (var i of a) b(() => i);"],
      ["a lost comment", "// The server counts from one\nreturn a + 1;", "return a + 1;"],
      [
        "a comment lost in a right rewrite",
        "if (a) return 1; else { /* Zero means unset */ return 0; }",
        "return a ? 1 : 0;",
      ],
    ],
  },
  inFunction,
);

/** It includes no file, so that the type checker does not hold an edit before it is graded. */
const tsconfig = (compilerOptions) => ({ "tsconfig.json": JSON.stringify({ compilerOptions, files: [] }) });
const IMPORTED = [
  'import { a, b } from "./c";\nimport { d } from "./e";\nexport const f = a;',
  'import { a } from "./c";\nexport const f = a;',
];

// Laid out unlike the built-in fix, so that the normal form has to judge it.
const LAST_USE = [
  'import { a } from "./c";\nexport function f() {\n  return;\n  a();\n}',
  'import { a } from "./c";\nexport function f() { return; }',
];

proofTable("unreached.ts", {
  proven: [
    ["the last use of an import that is kept", ...LAST_USE, tsconfig({ verbatimModuleSyntax: true })],
    [
      "a return, where the type is written",
      "export function f(): 1 | null { if (true) return 1; return null; }",
      "export function f(): 1 | null {return 1}",
    ],
  ],
  unproven: [
    ["the last use of an import that is then erased", ...LAST_USE, tsconfig({})],
    [
      "the same for import =",
      ...LAST_USE.map((text) => text.replace('{ a } from "./c"', 'a = require("./c")')),
    ],
    [
      "a return that widens the type",
      "export function f() { return 1; return null; }",
      "export function f() {return 1}",
    ],
    [
      "a return behind a constant test",
      "export function f() { if (true) return 1; return null; }",
      "export function f() {return 1}",
    ],
  ],
});

proofTable("unreached.js", {
  proven: [["a call", "if (false) g();\nexport {};", "export {}"]],
  unproven: [
    ["an await that makes the module asynchronous", "if (false) await g();\nexport {};", "export {}"],
    ["a hint at CommonJS exports", 'g(module);\n0 && __exportStar(require("./c"));', "g(module)"],
    ["a mock that Vitest lifts", '0 && vi.mock("c");\nexport {};', "export {}"],
  ],
});

proofTable("module.ts", {
  inert: [["imports that the compiler erases", ...IMPORTED, { "tsconfig.json": "{}" }]],
  proven: [
    [
      "a rename with its type",
      "export function f(a: number) { const x: number = a; return x * x; }",
      "export function f(a: number) { const y: number = a; return y * y; }",
    ],
  ],
  unproven: [
    ["imports that the compiler keeps", ...IMPORTED, tsconfig({ verbatimModuleSyntax: true })],
    ["imports under unknown settings", ...IMPORTED],
    ["a new import", "export const f = 1;", 'import "./c";\nexport const f = 1;', tsconfig({})],
    [
      "a local that hides the compiler's `exports`",
      "export let n = 1;\nexport function f() { const x = g(); return x + n; }",
      "export let n = 1;\nexport function f() { const exports = g(); return exports + n; }",
    ],
    [
      "a name that strict code reserves",
      "function f() { const x = g(); return x + x; }",
      "function f() { const package = g(); return package + package; }",
    ],
    [
      "a function named through `satisfies`",
      "export function f() { let x; (x satisfies unknown) = () => 1; return x; }",
      "export function f() { let y; (y satisfies unknown) = () => 1; return y; }",
    ],
    [
      "a type imported as a value",
      'import type { A } from "./c";\nexport let a: A;',
      'import type { A } from "./c";\nimport { A as B } from "./c";\nexport let a: A;',
      { ...tsconfig({ verbatimModuleSyntax: true }), "c.ts": "export type A = 1;\n" },
    ],
    ["a changed type", "const a: number = g(); h(a);", "const a: string = g(); h(a);"],
    [
      "a temporary that gives the return type",
      "export function f() { const x: unknown = 1; return x; }",
      "export function f() { return 1; }",
    ],
  ],
  protected: [
    ["an export's name", "export const a = 1;", "export const b = 1;"],
    ["an export's signature", "export function f(a: number) {}", "export function f(a?: number) {}"],
  ],
});

proofTable("view.jsx", {
  proven: [
    [
      "markup that moves left",
      "export function V(a) {\n  if (a) return null;\n  else {\n    return <p>\n      One\n      two\n    </p>;\n  }\n}",
      "export function V(a) {\n  if (a) return null;\n  return <p>\n    One\n    two\n  </p>;\n}",
    ],
  ],
  unproven: [
    [
      "a component that becomes a tag",
      "export function V(a) { const Tag = a.tag; return <Tag />; }",
      "export function V(a) { const tag = a.tag; return <tag />; }",
    ],
  ],
});

proofTable("documented.mjs", {
  proven: [
    [
      "a dead function with its typed comment",
      "/** @param {number} n */\nfunction dead(n) { return n; }\nexport const a = 1;",
      "export const a = 1;",
    ],
  ],
  protected: [
    [
      "the typed comment of a function that stays",
      "/** @param {number} n */\nexport function live(n) { return n; }",
      "export function live(n) { return n; }",
    ],
  ],
});

const JSON_IMPORT = 'import a from "./a.json" with { type: "json" };\ng(a);';

proofTable("spelling.tsx", {
  inert: [
    ["space in a bare import", 'import "./c";', 'import  /* Registers the codecs */ "./c";'],
    ["the quotes around an escaped backslash", "g('\\\\1');", 'g("\\\\1");'],
  ],
  unproven: [
    ["assert for with", JSON_IMPORT, JSON_IMPORT.replace("with", "assert"), tsconfig({})],
    ["an empty import that becomes bare", 'import {} from "./c";', 'import         "./c";', tsconfig({})],
    ["a legacy octal", "g(8);", "g(010);"],
    ["a line break beside a no-break space", "g(<p>a\u00a0\n b</p>);", "g(<p>a\u00a0 b</p>);"],
    ["a line break beside an entity", "g(<p>a\n&#32;</p>);", "g(<p>a &#32;</p>);"],
  ],
});

const afterPatch = (old, current) => (patch) => {
  const file = (value) =>
    `const s = new Set();\n${patch};\nexport function f(x): boolean { return ${value}; }`;
  return [patch, file(old), file(current)];
};
const trustsHas = afterPatch("Boolean(s.has(x))", "s.has(x)");
const trustsBoolean = afterPatch("Boolean(x)", "!!x");

proofTable("patched.ts", {
  proven: [
    trustsHas("Object.assign(options, other)"),
    trustsHas("Object.assign(s, { label: 1 })"),
    trustsBoolean('Object.defineProperty(window, "matchMedia", other)'),
  ],
  unproven: [
    ...[
      "(s as any).has = g",
      "[s.has] = [g]",
      "Object.getPrototypeOf(s).has = g",
      "Object.assign(s, { has: g })",
      "Object.assign(s, other)",
      'Object.defineProperty(Set.prototype, "has", other)',
      "Set.prototype[key] = g",
      'Reflect.set(s, "has", g)',
      "Object.setPrototypeOf(s, other)",
      "s.__proto__ = other",
    ].map(trustsHas),
    ...[
      "({ Boolean } = g)",
      "(globalThis as any).Boolean = g",
      "Object.assign(globalThis, { Boolean: g })",
    ].map(trustsBoolean),
    afterPatch("Boolean(x.startsWith(s))", "x.startsWith(s)")("// x may be no string"),
  ],
});
