// What the prover must see through for rename, inline, extract and merge, and the near misses that it must not.
import { proofTable } from "../support/grade-table.ts";

/** A row whose edit spells one word differently: everywhere, or only where a `~` marks it. */
const renaming = (name, [from, to], text, beside) => [
  name,
  text.replaceAll("~", ""),
  text.includes("~") ? text.replaceAll(`~${from}`, to) : text.replaceAll(from, to),
  beside,
];

const inClass = (members, head = "class A") => `${head} { ${members} }\nexport const one = new A();`;
const HASH = ["#old", "#fresh"];
const METHOD = "_old(n) { return n && this._old(n.next); } run(n) { return this._old(n); }";

let methods = 0;

/** Renames `_old`. The rows share a repository, in which a name that two files have is not private. */
function renamingMethod(name, text) {
  methods += 1;
  const own = `_old${methods}`;
  return renaming(name, [own, `_fresh${methods}`], text.replaceAll("_old", own));
}

proofTable("members.mjs", {
  proven: [
    renaming("a # field", HASH, inClass("#old = 0; up() { return #old in this && ++this.#old; }")),
    renaming("a # accessor", HASH, inClass("get #old() { return 1; } run() { return this.#old; }")),
    renamingMethod("a recursive _ method", inClass(METHOD)),
  ],
  unproven: [
    [
      "two # fields swapped in one use",
      inClass("#a = 1; #b = 2; run() { return this.#a; }"),
      inClass("#a = 1; #b = 2; run() { return this.#b; }"),
    ],
    renaming(
      "a # name that an inner class hides",
      HASH,
      inClass("~#old = 1; run(o) { return class { #fresh; get() { return o.~#old; } }; }"),
    ),
    renaming("a # method whose name is read", HASH, inClass("#old() {} run() { return this.#old.name; }")),
    renaming(
      "a # field that names a class",
      HASH,
      inClass("#old = class {}; run() { return new this.#old(); }"),
    ),
    renamingMethod("one call left behind", inClass("~_old() {} a() { this.~_old(); } b() { this._old(); }")),
    renamingMethod("another object's method too", inClass(`${METHOD} ask(other) { other._old(); }`)),
    renamingMethod("a tag left behind", inClass("~_old() {} a() { this.~_old(); return <this._old />; }")),
    renamingMethod(
      "a method named in a string",
      `${inClass(METHOD.replaceAll("_old", "~_old"))}\none["_old"]();`,
    ),
    renamingMethod("a method reached by a computed key", inClass(`${METHOD} call(k) { this[k](); }`)),
    renaming(
      "a method that another file names",
      ["_used", "_unused"],
      inClass("_used() {} a() { this._used(); }"),
      { "b.mjs": "one._used();" },
    ),
    renaming(
      "onto a name that another file has",
      ["_mine", "_theirs"],
      inClass("_mine() {} a() { this._mine(); }"),
      { "b.mjs": "one._theirs = 1;" },
    ),
    renaming(
      "a hook of a base class",
      ["_read", "_fill"],
      `import { Readable } from "node:stream";\n${inClass("_read() {} a() { this._read(); }", "class A extends Readable")}`,
    ),
    renaming("a _ field", ["_size", "_length"], inClass("_size = 0; up() { this._size += 1; }")),
  ],
});

proofTable("members.ts", {
  proven: [
    renaming(
      "a local type",
      ["Old", "Fresh"],
      "type Old = string;\nconst a: Old = '';\nexport const n = a.length;",
    ),
  ],
  unproven: [
    renaming(
      "a private method that the runtime calls",
      ["toJSON", "plain"],
      inClass("private toJSON() { return 1; } a() { return this.toJSON(); }"),
    ),
    renaming(
      "a type that is also a value",
      ["Old", "Fresh"],
      "interface Old {}\nclass Old {}\nexport const n = new Old().constructor.name;",
    ),
    renaming(
      "a type that a tool compiles",
      ["Old", "Fresh"],
      'import typia from "typia";\ntype Old = {};\ntypia.assert<Old>(1);',
    ),
  ],
});

const documented = (tags, parameters, body) =>
  `/**\n * ${tags.map((tag) => `@param ${tag}`).join("\n * ")}\n */\nexport function f(${parameters}) { ${body} }`;

proofTable("docs.mjs", {
  proven: [
    renaming(
      "a parameter with its tag",
      ["size", "length"],
      documented(["{number} size"], "size", "return size;"),
    ),
  ],
  unproven: [
    renaming(
      "a parameter without its tag",
      ["size", "length"],
      documented(["{number} size"], "~size", "return ~size;"),
    ),
    renaming(
      "a parameter that a type names",
      ["size", "length"],
      documented(["{number} ~size", "{typeof size} b"], "~size, b", "return ~size;"),
    ),
    [
      "two parameters that trade tags",
      documented(["{number} a", "{string} b"], "a, b", "g(a, b);"),
      documented(["{number} a", "{string} b"], "b, a", "g(b, a);"),
    ],
    [
      "a closure's parameter without its tag",
      "export function f() {\n/** @param {number} a */\nconst g = (a) => a;\nreturn g; }",
      "export function f() {\n/** @param {number} a */\nconst g = (b) => b;\nreturn g; }",
    ],
  ],
  protected: [
    renaming(
      "another variable on a line that a directive governs",
      ["a", "b"],
      "export function f(a, b) {\ng(~a); // eslint-disable-line\n}",
    ),
    [
      "a tag with another type",
      documented(["{number} a"], "a", "g(a);"),
      documented(["{string} b"], "b", "g(b);"),
    ],
    renaming(
      "a tag without its parameter",
      ["size", "length"],
      documented(["{number} ~size"], "size", "return size;"),
    ),
  ],
});

const caller = (body) => `export async function f(a, b) { ${body} }`;
const extracting = (name, before, call, helper) => [name, caller(before), `${caller(call)}\n${helper}`];

proofTable("helpers.mjs", {
  proven: [
    ["a function in a `var`", `var g = function g(n) { n(); };\n${caller("g(a);")}`, caller("a();")],
    extracting(
      "a helper that returns the promise to wait for",
      "a(); await b(); a();",
      "await g(a, b); a();",
      "function g(a, b) { a(); return b(); }",
    ),
    extracting(
      "two results",
      "const x = a(); const y = a(); b(x, y);",
      "const { x, y } = g(a); b(x, y);",
      "function g(a) { const x = a(); const y = a(); return { x, y }; }",
    ),
    extracting(
      "a captured variable that is settled",
      "let x = 1; x = a(); b(() => x);",
      "let x = 1; x = a(); g(b, x);",
      "function g(b, x) { b(() => x); }",
    ),
    [
      "a reason that two functions now share",
      "export function f(a) {\n// Twice, because the first call may fail.\na(1); a(1); }\nexport function h(a) {\n// Twice, because the first call may fail.\na(2); a(2); }",
      "export function f(a) { g(a, 1); }\nexport function h(a) { g(a, 2); }\nfunction g(a, n) {\n// Twice, because the first call may fail.\na(n); a(n); }",
    ],
  ],
  unproven: [
    [
      "a `var` that is not yet set",
      `${caller("g(a);")}\nf();\nvar g = function (n) { n(); };`,
      `${caller("a();")}\nf();`,
    ],
    [
      "a `var` that gets another function",
      `var g = function (n) { n(); };\n${caller("g(a); g = b;")}`,
      caller("a();"),
    ],
    [
      "a function that reads its own name",
      `var g = function own(n) { n(own); };\n${caller("g(a);")}`,
      caller("a(undefined);"),
    ],
    extracting(
      "a helper that is not awaited",
      "await a(); b();",
      "g(a); b();",
      "async function g(a) { await a(); }",
    ),
    extracting(
      "a wait where there was none",
      "a(); b();",
      "await g(a); b();",
      "async function g(a) { a(); }",
    ),
    extracting(
      "an awaited helper, behind which other code can overtake",
      "await a(); await b();",
      "await g(a); await b();",
      "async function g(a) { await a(); }",
    ),
    extracting(
      "a returned helper, whose promise settles later",
      "await a(); return 1;",
      "return g(a);",
      "async function g(a) { await a(); return 1; }",
    ),
    extracting(
      "results that are swapped",
      "const x = a(); const y = a(); b(x, y);",
      "const { x, y } = g(a); b(x, y);",
      "function g(a) { return { y: a(), x: a() }; }",
    ),
    extracting(
      "a result that a handler needs early",
      "let x = 0; try { x = 1; a(); } catch { b(x); }",
      "let x = 0; try { x = g(a); } catch { b(x); }",
      "function g(a) { a(); return 1; }",
    ),
    extracting(
      "a captured variable that changes later",
      "let x = a(); b(() => x); x = 2;",
      "let x = a(); g(b, x); x = 2;",
      "function g(b, x) { b(() => x); }",
    ),
    extracting(
      "a returned promise that a handler no longer sees",
      "try { return await a(); } catch { b(); }",
      "try { return g(a); } catch { b(); }",
      "async function g(a) { return a(); }",
    ),
    [
      "arguments that two functions trade",
      "export function f(a) { a(1); }\nexport function h(a) { a(2); }",
      "export function f(a) { g(a, 2); }\nexport function h(a) { g(a, 1); }\nfunction g(a, n) { a(n); }",
    ],
    [
      "a reason that goes from a function that shares nothing",
      "export function f(a) {\n// Twice, because the first call may fail.\na(1); a(1); }\nexport function h(a) {\n// Twice, because the first call may fail.\na(2); a(2); }",
      "export function f(a) { g(a); }\nexport function h(a) { a(2); a(2); }\nfunction g(a) {\n// Twice, because the first call may fail.\na(1); a(1); }",
    ],
  ],
});

const addingMethod = (name, method, lookUp, modifier = "") => [
  name,
  inClass(`run() { this.a(); } ${lookUp}`),
  inClass(`run() { this.${method}(); } ${modifier}${method}() { this.a(); } ${lookUp}`),
];

proofTable("computed.mjs", {
  proven: [addingMethod("a new # method beside a computed key", "#prepare", "#n; on(key) { this[key](); }")],
  unproven: [
    addingMethod("the first # member of a class whose instances other code may wrap", "#first", ""),
    addingMethod("a new method that a key may call", "_called", "on(key) { this[key](); }"),
    addingMethod("one that an alias may call", "_aliased", "on(key) { const self = this; self?.[key](); }"),
    addingMethod("one that a test may find", "_found", "has(key) { return key in this; }"),
    addingMethod("one that options may replace", "_replaced", "set(all) { Object.assign(this, all); }"),
  ],
});

proofTable("computed.ts", {
  proven: [
    addingMethod("a new method beside a written key", "_plain", 'on() { (this as B)["b"](); }', "private "),
  ],
  unproven: [
    addingMethod(
      "a key behind two assertions",
      "_cast",
      "on(key) { (this as unknown as B)[key](); }",
      "private ",
    ),
  ],
});

const sending = (name, send) => [
  name,
  `export function f(page) { ${send("(a) => { a(1); }")} }`,
  `export function f(page) { ${send("(a) => { g(a); }")} }\nfunction g(a) { a(1); }`,
];

proofTable("serialised.mjs", {
  proven: [sending("a helper for a callback", (code) => `page.on(${code});`)],
  unproven: [
    sending("one for code that runs in a browser", (code) => `page.evaluate(${code});`),
    sending("one for an injected script", (code) => `const func = ${code}; page.executeScript({ func });`),
    sending("one for a mock's factory", (code) => `jest.mock("a", ${code});`),
  ],
  protected: [
    sending("one for a function's text", (code) => `const work = ${code}; page.run(work.toString());`),
    sending("one for a function in a template", (code) => `page.run(\`(\${${code}})()\`);`),
  ],
});

proofTable("hoisting.cjs", {
  proven: [
    [
      "a `var` above a function expression",
      "var k = a();\nexports.f = function () { k(); };\nvar m = a();\nexports.h = function () { b(m); };",
      "var k = a();\nexports.f = function () { g(); };\nvar m = a();\nexports.h = function () { var n = m; b(n); };\nfunction g() { k(); }",
    ],
  ],
  unproven: [
    [
      "a `var` that a hoisted function reads too soon",
      "f();\nvar g = function () { a(); };\nfunction f() { g(); }\nexports.n = 1;",
      "f();\nfunction f() { a(); }\nexports.n = 1;",
    ],
  ],
});

proofTable("strictness.cjs", {
  unproven: [
    [
      "an assignment that leaves strict mode",
      'exports.f = function (a) { "use strict"; a.x = 1; };',
      'exports.f = function (a) { "use strict"; g(a); };\nfunction g(a) { a.x = 1; }',
    ],
  ],
});
