import { proofTable } from "../support/grade-table.ts";

const inFunction = (body) => `export async function f(a, b, c) {\n${body}\n}\n`;
const MANY = Array.from({ length: 40 }, (_, index) => `v${index}`);
const manyFlags = (end) =>
  `${MANY.map((name) => `const ${name} = a() ?? 0; if (${name}) b();`).join("\n")}\n${end} c(${MANY});`;

proofTable(
  "variables.mjs",
  {
    proven: [
      ["an argument", "const x = a(); b(x, 1);", "b(a(), 1);"],
      ["two, in order", "const x = a(); const y = b(); c(x, y);", "c(a(), b());"],
      ["the argument of a method", "const x = await a(); b.send(x);", "b.send(await a());"],
      ["a pure value used twice", "const no = !a; b(no); c(no);", "b(!a); c(!a);"],
      ["a literal that waits for a call", "const o = { k: a }; c(b(), o);", "c(b(), { k: a });"],
      ["a template in a template", "const s = `<${a}`; return `${s}>`;", "return `<${a}>`;"],
      ["destructuring", "const x = a.x; const y = a.y; b(y, x);", "const { x, y } = a; b(y, x);"],
      ["inside a callback", "a(() => { const x = b(); c(x); });", "a(() => { c(b()); });"],
      ["a value that a closure captures", "const x = a; return () => x;", "return () => a;"],
      ["after forty tests", manyFlags("const x = a(); b(x);"), manyFlags("b(a());")],
      [
        "a dead flag",
        "let seen = false; for (const x of a) { b(x); seen = true; }",
        "for (const x of a) b(x);",
      ],
      ["a dead counter", "let n = 0; while (a()) { n++; b(); }", "while (a()) b();"],
      ["an overwritten value", "let x = 0; x = a(); b(x, x);", "const x = a(); b(x, x);"],
      ["a flag for a jump", "let stop = false; if (a) stop = true; if (stop) return; b();", "if (!a) b();"],
    ],
    unproven: [
      ["past a call", "const x = a(); b(); c(x);", "b(); c(a());"],
      ["two, out of order", "const x = a(); const y = b(); c(y, x);", "c(b(), a());"],
      ["a getter past a call", "const x = a.x; c(b(), x);", "c(b(), a.x);"],
      ["a getter read twice", "const x = a.x; b(x, x);", "b(a.x, a.x);"],
      ["past an await", "const x = a.x; await b; c(x);", "await b; c(a.x);"],
      ["behind a short circuit", "const x = a(); return b && x;", "return b && a();"],
      ["behind an optional call", "const x = a(); b?.(x);", "b?.(a());"],
      ["into a default", "const x = a(); const { k = x } = b; c(k);", "const { k = a() } = b; c(k);"],
      ["into a loop", "const x = a(); while (b()) c(x);", "while (b()) c(a());"],
      ["into a closure", "const x = a(); b(() => x);", "b(() => a());"],
      ["into a try", "const x = a(); try { b(x); } catch {}", "try { b(a()); } catch {}"],
      ["a method that loses its `this`", "const m = a.m; m();", "a.m();"],
      ["a method that the argument replaces", "a.m = b; const x = c(); a.m(x);", "a.m = b; a.m(c());"],
      ["a receiver that the argument may replace", "const x = c(); a.list.push(x);", "a.list.push(c());"],
      ["one literal for two", "const o = []; a(o); b(o);", "a([]); b([]);"],
      ["a literal into a loop", "const o = {}; while (a()) b(o);", "while (a()) b({});"],
      ["a literal into a closure", "const o = {}; return () => o;", "return () => ({});"],
      ["a regular expression and its lastIndex", "const r = /x/g; a(r); b(r);", "a(/x/g); b(/x/g);"],
      ["a function's name", "const done = () => 1; a(done);", "a(() => 1);"],
      ["a variable that is then assigned", "const x = a; a = b(); c(x);", "a = b(); c(a);"],
      [
        "a variable that a closure assigns",
        "b(() => { a = 1; }); const x = a; c(); return x;",
        "b(() => { a = 1; }); c(); return a;",
      ],
      ["a parameter that `arguments` shows", "const x = a(); b(x, arguments);", "b(arguments, a());"],
      ["a spread past a call", "const x = b(); return [...a, x];", "return [...a, b()];"],
      ["a conversion past a call", "const x = b(); return `${a}${x}`;", "return `${a}${b()}`;"],
      ["a compound assignment", "const x = b(); a.n += x;", "a.n += b();"],
      ["a global that may not exist", "if (a) b(window);", "const w = window; if (a) b(w);"],
      ["a read in the dead zone", "const y = x; const x = 1; return x;", "return 1;"],
      [
        "a flag that a handler reads",
        "let x = 0; try { x = 1; a(); } catch { b(x); }",
        "let x = 0; try { a(); } catch { b(x); }",
      ],
      ["a flag that the next round reads", "let x = 0; while (a(x)) x = 1;", "let x = 0; while (a(x));"],
      ["a counter that a closure reads", "let n = 0; a(() => n); n++;", "let n = 0; a(() => n);"],
      ["a counter that calls valueOf", "let n = 0; n += a; b();", "b();"],
      ["a slip after forty tests", manyFlags("b(v39);"), manyFlags("b(v38);")],
      [
        "a count that differs only late",
        "let n = 0; while (a()) { n++; if (n === 99) b(); }",
        "while (a());",
      ],
      ["a loop that never ends", "while (a) {} b();", "b();"],
    ],
  },
  inFunction,
);

proofTable(
  "branches.mjs",
  {
    proven: [
      ["a choice of argument", "if (a) b(1); else b(2);", "b(a ? 1 : 2);"],
      ["identical arms", "if (a) b(); else b();", "b();"],
      ["a shared start", "if (a) { b(); c(1); } else { b(); c(2); }", "b(); if (a) c(1); else c(2);"],
      ["a test already passed", "if (!a) return; await b(); if (a) c();", "if (!a) return; await b(); c();"],
      ["null after a truth test", "if (a) { b(); if (a != null) c(); }", "if (a) { b(); c(); }"],
      ["`?.` after a guard", "if (!a) return; b(a?.x);", "if (!a) return; b(a.x);"],
      ["a guard in a closure", "if (a) b(() => a && c());", "if (a) b(() => c());"],
      [
        "a guard that typeof covers",
        "if (a !== null && typeof a === 'string') b();",
        "if (typeof a === 'string') b();",
      ],
      ["a guard that equality covers", "if (a && a === 'x') b();", "if (a === 'x') b();"],
      ["a guard before Array.isArray", "if (a && Array.isArray(a)) b();", "if (Array.isArray(a)) b();"],
      ["`&&` as a test", "if (a && a.x) b();", "if (a?.x) b();"],
      ["a null test and `?.`", "return a == null ? undefined : a.x;", "return a?.x;"],
      ["a null test and `??`", "return a === null || a === undefined ? b() : a;", "return a ?? b();"],
      ["`??=`", "if (a == null) a = b(); c(a);", "a ??= b(); c(a);"],
      [
        "a switch",
        "if (a === 1) b(); else if (a === 2) c();",
        "switch (a) { case 1: b(); break; case 2: c(); }",
      ],
      ["a handler that only rethrows", "try { a(); } catch (error) { throw error; } b();", "a(); b();"],
    ],
    unproven: [
      ["a getter before the test", "if (a.x) b(c.y, 1); else b(c.y, 2);", "b(c.y, a.x ? 1 : 2);"],
      ["identical arms behind a call", "if (a()) b(); else b();", "b();"],
      [
        "a shared start that may change the test",
        "if (a.x) { b(); c(1); } else { b(); }",
        "b(); if (a.x) c(1);",
      ],
      ["a member tested again", "if (!a.x) return; b(); if (a.x) c();", "if (!a.x) return; b(); c();"],
      ["a variable assigned since", "if (!a) return; a = b(); if (a) c();", "if (!a) return; a = b(); c();"],
      [
        "a variable that a closure assigns",
        "b(() => { a = 0; }); if (a) { c(); if (a) c(); }",
        "b(() => { a = 0; }); if (a) { c(); c(); }",
      ],
      [
        "a variable that a later round changes",
        "if (a) while (b()) { if (a) c(); a = b(); }",
        "if (a) while (b()) { c(); a = b(); }",
      ],
      ["a test that only one path passed", "if (b && !a) return; if (a) c();", "if (b && !a) return; c();"],
      ["truth after a null test", "if (a != null && a) b();", "if (a != null) b();"],
      ["null after an undefined test", "if (a !== undefined) b(a?.x);", "if (a !== undefined) b(a.x);"],
      ["null is an object", "if (a && typeof a === 'object') b();", "if (typeof a === 'object') b();"],
      ["`&&` as a value", "return a && a.x;", "return a?.x;"],
      ["a member that the empty string has", "if (a && a.trim) b();", "if (a?.trim) b();"],
      ["a call of zero", "if (a) a();", "a?.();"],
      ["null for undefined", "return a == null ? null : a.x;", "return a?.x;"],
      [
        "a switch that falls through",
        "if (a === 1) b(); else if (a === 2) c();",
        "switch (a) { case 1: b(); case 2: c(); }",
      ],
      [
        "a call before the iterator closes",
        "for (const x of a) { b(); return; }",
        "let go; for (const x of a) { go = 1; break; } if (go) b();",
      ],
      [
        "an await that leaves its try",
        "try { return await a(); } catch { b(); }",
        "try { return a(); } catch { b(); }",
      ],
      ["a finally for a plain call", "try { a(); } finally { b(); }", "a(); b();"],
    ],
  },
  inFunction,
);

const exported = (body) => `export function f(a, b) { ${body} }`;
const extracted = (name, old, helper, current, beside) => [
  name,
  exported(old),
  `${helper}\n${exported(current)}`,
  beside,
];
const inClass = (members, heritage = "") =>
  `class A ${heritage}{ ${members} }\nexport const make = () => new A();`;
const METHOD = "m(a) { this.x(a, 1); this.x(a, 2); }";
const withMethod = (name) =>
  `m(a) { this.${name}(a, 1); this.${name}(a, 2); } ${name}(a, n) { this.x(a, n); }`;
const IMPORT = 'import { db, open } from "./db.mjs";\n';
const OPENED = [IMPORT + exported("const x = open(); db.use(x);"), IMPORT + exported("db.use(open());")];

proofTable("helpers.mjs", {
  proven: [
    extracted(
      "a function used twice",
      "a(b, 1); a(b, 2);",
      "function h(f, x, n) { f(x, n); }",
      "h(a, b, 1); h(a, b, 2);",
    ),
    extracted("an arrow with a default", "return a(1);", "const h = (f, n = 1) => f(n);", "return h(a);"),
    extracted(
      "early returns",
      "let x = 2; if (a) x = 1; b(x);",
      "function h(a) { if (a) return 1; return 2; }",
      "b(h(a));",
    ),
    extracted("a constant", "a(60); b(60);", "const MINUTE = 60;", "a(MINUTE); b(MINUTE);"),
    extracted("a local helper", "b(a + 1); b(a + 2);", "", "const h = (n) => b(a + n); h(1); h(2);"),
    [
      "an inlined function",
      `function h(s) { return s.trim(); }\n${exported("b(h(a));")}`,
      exported("b(a.trim());"),
    ],
    [
      "a helper that was there",
      `function h(s) { return s.trim(); }\n${exported("b(h(a), b.trim());")}`,
      `function h(s) { return s.trim(); }\n${exported("b(h(a), h(b));")}`,
    ],
    ["a private method", inClass(`#n; ${METHOD}`), inClass(`#n; ${withMethod("#h")}`)],
    ["a method that is private by its name", inClass(METHOD), inClass(withMethod("_relay"))],
    ["a constant import", ...OPENED, { "db.mjs": "export const db = {};\nexport function open() {}\n" }],
  ],
  unproven: [
    extracted(
      "an argument that now always runs",
      "return a && b();",
      "const h = (x, y) => x && y;",
      "return h(a, b());",
    ),
    extracted(
      "an argument that now runs once",
      "return [a(), a()];",
      "const h = (x) => [x, x];",
      "return h(a());",
    ),
    extracted(
      "a return that now ends only the helper",
      "if (a) return; b();",
      "function h(a) { if (a) return; }",
      "h(a); b();",
    ),
    extracted(
      "an assignment that stays in the helper",
      "a = b(); return a;",
      "function h(a, b) { a = b(); }",
      "h(a, b); return a;",
    ),
    extracted(
      "a default that replaces undefined",
      "return a(b);",
      "const h = (f, n = 1) => f(n);",
      "return h(a, b);",
    ),
    extracted("a name that now means a global", "return a(b);", "const h = (a) => a(b);", "return h(a);"),
    extracted(
      "a helper with its own `this`",
      "return this.x;",
      "function h() { return this.x; }",
      "return h();",
    ),
    extracted(
      "a helper with its own `arguments`",
      "return arguments[1];",
      "function h() { return arguments[1]; }",
      "return h(a);",
    ),
    extracted("an asynchronous helper", "return a();", "async function h(a) { return a(); }", "return h(a);"),
    extracted(
      "a helper that is replaced",
      "return a();",
      "function h(a) { return a(); }\nh = g;",
      "return h(a);",
    ),
    extracted("a shared object", "return [];", "const NONE = [];", "return NONE;"),
    [
      "a helper that hides a global",
      exported("return escape(a);"),
      `const escape = (x) => x;\n${exported("return escape(a);")}`,
    ],
    [
      "a helper that is not yet set",
      `${exported("return a + 1;")}\nf(1);`,
      `${exported("return h(a);")}\nf(1);\nconst h = (a) => a + 1;`,
    ],
    [
      "a module's variable past a call",
      `let n = 0; export const up = () => n++;\n${exported("const x = n; a(); b(x);")}`,
      `let n = 0; export const up = () => n++;\n${exported("a(); b(n);")}`,
    ],
    [
      "an import that its module assigns",
      ...OPENED,
      { "db.mjs": "export let db;\nexport function open() { db = {}; }\n" },
    ],
    [
      "a method that a base may call",
      inClass(METHOD, "extends B "),
      inClass(withMethod("_write"), "extends B "),
    ],
    [
      "a method that a subclass overrides",
      inClass(METHOD),
      inClass(withMethod("_emit")),
      { "b.mjs": "class B extends A { _emit() {} }\n" },
    ],
    [
      "a method that now needs its `this`",
      inClass("m(a) { return a.x; }"),
      inClass("m(a) { return this.#h(a); } #h(a) { return a.x; }"),
    ],
    [
      "a field that the argument sets",
      inClass("m() { const x = this.open(); this.db.use(x); } open() { this.db = g(); }"),
      inClass("m() { this.db.use(this.open()); } open() { this.db = g(); }"),
    ],
    [
      "a yield that leaves its try",
      "export function* f(a) { try { yield 1; } finally { a(); } }",
      "export function* f(a) { yield 1; a(); }",
    ],
  ],
});

const INFERRED = [
  "export function f(a: () => 1) { const x: number = a(); return [x]; }",
  "export function f(a: () => 1) { return [a()]; }",
];

proofTable("typed.ts", {
  proven: [
    [
      "a local's type, where the result's is written",
      ...INFERRED.map((text) => text.replace("1) {", "1): number[] {")),
    ],
  ],
  unproven: [
    ["a local's type that the result gets", ...INFERRED],
    [
      "identical arms under a test that narrows",
      'export function f(a: string | number): void { if (typeof a === "string") g(a); else g(a); }',
      "export function f(a: string | number): void { g(a); }",
    ],
    [
      "identical arms that each pick an overload",
      ...["if (a === null) g(a); else g(a);", "g(a);"].map(
        (body) =>
          `declare function g(a: null): void;\ndeclare function g(a: string): void;\nexport function f(a: string | null): void { ${body} }`,
      ),
    ],
    [
      "a guard that only a type rules out",
      "export function f(a: string): number { return a ? a.length : 0; }",
      "export function f(a: string): number { return a.length; }",
    ],
  ],
});

const MARKUP = [
  exported("const x = a(); return <p id={b}>{x}</p>;"),
  exported("return <p id={b}>{a()}</p>;"),
];

proofTable("markup.jsx", {
  proven: [["a child", ...MARKUP]],
  unproven: [
    ["a child that Solid would track", ...MARKUP, { "package.json": '{"dependencies":{"solid-js":"1"}}' }],
  ],
});
