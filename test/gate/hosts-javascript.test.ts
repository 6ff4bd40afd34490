import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { compare, verdictsIn } from "../support/compare.ts";
import { edit, repository } from "../support/project.ts";
import { branch, dataIn, stack } from "../support/stack.ts";

const json = JSON.stringify;
const TSCONFIG = { "tsconfig.json": json({ compilerOptions: { strict: true, types: [], lib: ["es2020"] } }) };
const PLUGIN = { "plugin.ts": "declare function register(): void;\nregister();\nexport const plugin = 1;\n" };
const AUGMENTING = "declare global { var session: string }\nexport interface Options { a: 1 }\n";
const OWN_JSX = { "dom.js": "export const el = 1, mount = 2;\n" };
const work = (load) => `const { start } = ${load};\ntry {\nawait start();\n} catch (error) {\nlog(error);\n}`;
const within = (test, load = 'await import("./jobs.js")') => [
  `export async function f() {\nif (${test}) {\n${work(load)}\n}\n}`,
  `export async function f() {\nif (!(${test})) return;\n${work(load)}\n}`,
];
const ACTING = "register();\nexport const b = 1;\n";
const JOBS = 'import jobs from "./jobs.js";';
const after = (head, pair) => pair.map((text) => `${head}\n${text}`);
/** A file, and the same without one part. */
const less = (text, part) => [text, text.replace(part, "")];
const SAVE = "function save() {\n  send(1);\n}\n";
const RENDERER = less(`const { send } = require("electron");\nready(() => send(0));\n${SAVE}`, SAVE);
const handler = (head, name = "rewrite") => {
  const text = `function ${name}(event) {\n  return event.request;\n}\n`;
  return less(`${head}\n${text}`, text);
};
const marked = (open, close) =>
  less(`export function f() {\n  ${open}\n  return 1;\n  ${close}\n  return 2;\n}`, "  return 2;\n");
const CARD = less('import { el, mount } from "./dom.js";\nmount(<p />);', "el, ");
const unusedImport = (clause, from) => {
  const line = `import ${clause} from "${from}";\n`;
  return less(`${line}export const a = 1;`, line);
};

/** `[name, file, [before, after], files beside]`. `clean` must leave the file, and the gate must hold the edit. */
const KEPT = [
  [
    "a function that names modules for a packager",
    "a.js",
    less('function ship() {\n  require.resolve("pg");\n}\nexport const a = 1;', /[^}]*}\n/),
  ],
  [
    "a name that a module joined to this one uses",
    "a.js",
    handler("export const a = 1;", "shared"),
    { "b.js": "export const b = shared(1);\n" },
  ],
  [
    "a constant that a script searches for",
    "a.js",
    less('const VERSION = "1";\nexport const a = 1;', /.*\n/),
    { "release.sh": "grep VERSION a.js\n" },
  ],
  [
    "a function that a test takes from the text",
    "clamps.js",
    handler("export const a = 1;", "clamp"),
    { "b.cjs": 'new Function(fs.readFileSync("clamps.js") + "return clamp")();\n' },
  ],
  [
    "class names that a CSS build finds",
    "a.js",
    less('const colours = ["bg-red-500"];\nexport const a = 1;', /.*\n/),
    { "package.json": json({ devDependencies: { tailwindcss: "4" } }) },
  ],
  [
    "a test of a placeholder",
    "a.js",
    less('export function f() {\n  if ("__MODE__" === "live") return 1;\n  return 2;\n}', / {2}if.*\n/),
  ],
  [
    "an import in a project whose tests Node finds",
    "a.ts",
    unusedImport("{ plugin }", "./plugin"),
    { ...TSCONFIG, ...PLUGIN, "package.json": json({ scripts: { test: "node --test" } }) },
  ],
  [
    "a name that a file joined to this one uses",
    "a.js",
    handler('require("./c.js").run(() => 1);', "joined"),
    { "b.js": "joined(1);\n" },
  ],
  [
    "a handler in a file that only defines things",
    "a.js",
    handler('import cf from "cloudfront";\nconst store = cf.kvs();\nstore.warm();'),
  ],
  ["a handler beside a built-in module", "a.js", handler('const crypto = require("crypto");\nlog(crypto);')],
  [
    "a function named like a handler",
    "a.js",
    handler('import "./b.js";\nrows.forEach((row) => add(row));', "onOpen"),
  ],
  ["a function beside a host's module", "a.js", handler('import cf from "cloudfront";\ncf.each(() => 1);')],
  [
    "an Apps Script function beside an export",
    "a.ts",
    handler("export const a = 1;"),
    { ".clasp.json": "{}" },
  ],
  [
    "a function that a deployment names",
    "edge.js",
    handler('import "./b.js";\nrun(() => 1);', "viewer"),
    { "stack.yml": "entry: edge.viewer\n" },
  ],
  ["a function that EJS calls", "a.js", RENDERER, { "part.ejs": '<button onclick="save()">' }],
  [
    "a function in a file that Pug loads",
    "renderer.js",
    handler('require("electron").on(() => 1);'),
    { "a.pug": 'script(src="renderer.js")' },
  ],
  [
    "Babel's JSX factory",
    "a.jsx",
    CARD,
    {
      ...OWN_JSX,
      ".babelrc": json({ pragma: "el" }),
      "package.json": json({ dependencies: { preact: "1" } }),
    },
  ],
  [
    "esbuild's JSX factory",
    "a.jsx",
    CARD,
    {
      ...OWN_JSX,
      "package.json": json({ scripts: { build: "esbuild --jsx-factory=el" }, dependencies: { react: "1" } }),
    },
  ],
  ["a JSX factory that nothing names", "a.jsx", CARD, OWN_JSX],
  [
    "React under Babel's classic runtime",
    "a.tsx",
    less('import React from "react";\nexport const a = <p />;', /.*\n/),
    {
      "tsconfig.json": json({ compilerOptions: { jsx: "react-jsx" } }),
      "babel.config.json": json({ presets: ["@babel/preset-react"] }),
    },
  ],
  ["an import that Node runs", "a.ts", unusedImport("{ plugin }", "./plugin.ts"), { ...TSCONFIG, ...PLUGIN }],
  [
    "an import that Babel keeps",
    "a.ts",
    unusedImport("{ plugin }", "./plugin"),
    { ...TSCONFIG, ...PLUGIN, ".babelrc": json({ onlyRemoveTypeImports: true }) },
  ],
  [
    "an import in a file that no tsconfig includes",
    "a.ts",
    unusedImport("{ plugin }", "./plugin"),
    { ...PLUGIN, "tsconfig.json": json({ include: ["src"] }) },
  ],
  [
    "an import of a package that adds to types",
    "a.ts",
    unusedImport("type { Options }", "sessions"),
    { "node_modules/sessions/index.d.ts": AUGMENTING },
  ],
  [
    "the only import of a package that is not installed",
    "a.ts",
    unusedImport("session", "absent"),
    { ...TSCONFIG, "package.json": json({ dependencies: { absent: "1" } }) },
  ],
  ["a test of the environment around import()", "a.js", within("process.env.NODE")],
  ["a build-time test around an imported name", "a.js", after(JOBS, within("process.env.NODE", "jobs"))],
  [
    "a build-time test around a function of the file",
    "a.js",
    after(`${JOBS}\nconst load = () => jobs;`, within('typeof window === "undefined"', "load()")),
  ],
  ["a test of import.meta.env", "a.js", within("import.meta.env.SSR")],
  ["a defined constant around require", "a.js", within("__DEV__", 'require("./jobs.js")')],
  [
    "a constant that holds such a test",
    "a.js",
    after('const isServer = typeof window === "undefined";', within("isServer")),
  ],
  ["an imported flag", "a.js", after('import { browser } from "$app/environment";', within("browser"))],
  [
    "a try that makes a module optional",
    "a.js",
    [
      'export function f() {\ntry {\nreturn require("x");\n} catch (e) {\nthrow e;\n}\n}',
      'export function f() {\nreturn require("x");\n}',
    ],
  ],
  [
    "a variable that a bundler replaces",
    "a.js",
    [
      "export const f = () => [process.env.A, process.env.B];",
      "export const f = () => { const { A, B } = process.env; return [A, B]; };",
    ],
  ],
  ["code after #endif", "a.js", marked("// #ifdef H5", "// #endif")],
  ["code after a stripped block", "a.js", marked("/* develblock:start */", "/* develblock:end */")],
  [
    "code after a marker of the project's own",
    "a.js",
    marked("/* dev only: start */", "/* dev only: end */"),
  ],
  [
    "a function that osascript calls",
    "a.js",
    handler("#!/usr/bin/osascript -l JavaScript\nall.forEach(() => 1);", "run"),
  ],
  ["a handler beside an export for tests", "a.js", handler("export const a = 1;", "handler")],
  [
    "a flag that a bundler folds",
    "a.js",
    after('import { feature } from "bun:bundle";', within('feature("X")')),
  ],
  [
    "a JSX factory in a build script's constant",
    "a.jsx",
    CARD,
    {
      ...OWN_JSX,
      "make.mjs": 'const name = "el";\nbuild({ jsxFactory: name });\n',
      "package.json": json({ dependencies: { react: "1" } }),
    },
  ],
  ["code after removeIf", "a.js", marked("//removeIf(production)", "//endRemoveIf(production)")],
  [
    "code after a RequireJS pragma",
    "a.js",
    marked('//>>includeStart("debug", pragmas.debug);', '//>>includeEnd("debug");'),
  ],
  [
    "a name that only another build uses",
    "a.js",
    less(
      "const port = 80;\nexport function f() {\n// #if DEV\nconst port = 81;\n// #endif\nreturn port;\n}",
      /.*\n/,
    ),
  ],
  ["a test of order", "a.js", within("n > 0", "jobs").map((text) => text.replace("f()", "f(n)"))],
  [
    "an awaited temporary",
    "a.js",
    [
      "export async function f(g) {\nconst result = await g();\nreturn result;\n}",
      "export async function f(g) {\nreturn await g();\n}",
    ],
  ],
];

/** The same, where only `clean` is at stake. */
const LEFT = [
  [
    "an import that may mean another extension",
    "a.js",
    unusedImport("{ b }", "./b"),
    { "b.js": "export const b = 1;\n", "b.mjs": ACTING },
  ],
  [
    "an import of a folder with its own entry",
    "a.js",
    unusedImport("{ b }", "./b"),
    {
      "b/index.js": "export const b = 1;\n",
      "b/real.js": ACTING,
      "b/package.json": json({ main: "real.js" }),
    },
  ],
  [
    "a require of data that does not parse",
    "a.cjs",
    ['const data = require("./b.json");\nexports.a = 1;'],
    { "b.json": "{,}" },
  ],
  [
    "a require in a file that lists its modules",
    "a.cjs",
    ['const b = require("./b.cjs");\nexports.all = module.children;'],
    { "b.cjs": "exports.b = 1;\n" },
  ],
  [
    "an import of a module that acts on one platform",
    "a.js",
    unusedImport("{ b }", "./b"),
    { "b.js": "export const b = 1;\n", "b.ios.js": ACTING },
  ],
  [
    "an import of a module that acts in browsers",
    "a.js",
    unusedImport("{ b }", "./b.js"),
    {
      "b.js": "export const b = 1;\n",
      "web.js": ACTING,
      "package.json": json({ browser: { "./b.js": "./web.js" } }),
    },
  ],
  [
    "a caught error where the linter allows no bare catch",
    "a.js",
    ["export function f() {\n  try {\n    g();\n  } catch (error) {\n    h();\n  }\n}"],
    { ".eslintrc.json": json({ parserOptions: { ecmaVersion: 2018 } }) },
  ],
  [
    "code after a label that a build drops",
    "a.js",
    ["export function f() {\n  DEV: {\n    return 1;\n  }\n  return 2;\n}"],
  ],
  [
    "an import that a function repeats",
    "a.cjs",
    [
      'const fs = require("fs");\nexports.f = () => {\n  const fs = require("node:fs");\n  return fs.statSync(".");\n};',
    ],
  ],
  [
    "a test that would narrow its subject",
    "a.ts",
    ["export function f(a?: { b: 1 }) {\n  let isNone = a === undefined;\n  return isNone ? a?.b : 0;\n}"],
  ],
  [
    "a literal that may pick an overload",
    "a.ts",
    ['import { make } from "ui";\nexport function f() {\n  let tag = "div";\n  return make({ tag });\n}'],
  ],
  [
    "a constant object with more than its type has",
    "a.ts",
    ["export function f(): { a: 1 } {\n  const result = { a: 1, b: 2 } as const;\n  return result;\n}"],
  ],
  ["a return after an exit", "a.ts", ["export const f = () => {\n  process.exit(0);\n  return;\n};"]],
  [
    "an import whose types another file rests on",
    "a.ts",
    unusedImport("type { Options }", "@lib"),
    {
      "tsconfig.json": json({
        compilerOptions: { types: [], lib: ["es2020"], paths: { "@lib": ["./lib.ts"] } },
        files: ["a.ts", "b.ts"],
      }),
      "lib.ts": AUGMENTING,
      "b.ts": "export const b = session;\n",
    },
  ],
];

/** `clean` must make exactly this edit. */
const CLEANED = [
  [
    "an `else` after a test that no build can decide",
    "a.js",
    after(JOBS, [
      "export function f(n) {\n  if (n > jobs.limit) {\n    return 1;\n  } else {\n    jobs.start();\n    jobs.wait();\n    return jobs.run();\n  }\n}",
      "export function f(n) {\n  if (n > jobs.limit) {\n    return 1;\n  }\n  jobs.start();\n  jobs.wait();\n  return jobs.run();\n}",
    ]),
  ],
  ["a dead function in a program", "a.js", handler('import { run } from "./b.js";\nrun(() => 1);')],
  [
    "an import beside JSX of a known library",
    "a.jsx",
    CARD,
    { ...OWN_JSX, "package.json": json({ dependencies: { react: "1" } }) },
  ],
  [
    "an import that the compiler erases",
    "a.ts",
    unusedImport("{ plugin }", "./plugin"),
    { ...TSCONFIG, ...PLUGIN, "package.json": json({ scripts: { start: "node --import tsx a.ts" } }) },
  ],
  [
    "a function without markers, beside one with them",
    "a.js",
    less(`${marked("// #if A", "// #endif")[0]}\nexport function g() {\n  return 3;\n  h();\n}`, "  h();\n"),
  ],
  [
    "dead code inside a build-time branch",
    "a.js",
    less('export function f() {\n  if (__DEV__) {\n    return require("x");\n    h();\n  }\n}', "    h();\n"),
  ],
];

const ended = (text) => `${text.trimEnd()}\n`;

describe("what hosts and build tools read from JavaScript", () => {
  const rows = [...KEPT, ...LEFT, ...CLEANED];
  const pathOf = (row) => `row${rows.indexOf(row)}/${row[1]}`;
  let [project, judged] = [];

  before(() => {
    const files = rows.flatMap(([, file, [old], beside], index) =>
      Object.entries({ [file]: ended(old), ...beside }).map(([name, text]) => [`row${index}/${name}`, text]),
    );
    project = repository(Object.fromEntries(files));
    const edits = KEPT.map((row) => edit(pathOf(row), ...row[2].map(ended)));
    judged = project.stage(["verify", "--min-evidence", "unproven"], edits);
    project.ok("clean", "--all");
  });

  for (const row of [...KEPT, ...LEFT])
    it(`leaves ${row[0]}`, () => assert.equal(project.read(pathOf(row)), ended(row[2][0])));
  for (const [index, [name]] of KEPT.entries())
    it(`holds an edit to ${name}`, () => assert.equal(judged[index].held, "protected", judged[index].reason));
  for (const row of CLEANED)
    it(`removes ${row[0]}`, () => assert.equal(project.read(pathOf(row)), ended(row[2][1])));
});

it("compare does not vouch for a load that left its build-time test", () => {
  const [old, current] = within("process.env.NODE");
  const project = repository({ "a.js": old });
  project.write({ "a.js": current });
  assert.match(verdictsIn(compare(project), "a.js"), /unknown, .*bundler/);
});

it("stack folds no load that left its build-time test", () => {
  const [guarded, plain] = [
    within("process.env.NODE"),
    within("on", "jobs").map((text) => text.replace("f()", "f(on)")),
  ];
  const project = branch({ "a.js": guarded[0], "b.js": plain[0] }, { "a.js": guarded[1], "b.js": plain[1] });
  stack(project, "run", "main", "--out", "page.html");
  const files = dataIn(project.read("page.html")).page.slices.flatMap((slice) => slice.files);
  assert.deepEqual(Object.fromEntries(files.map(({ path, fold }) => [path, fold?.label])), {
    "a.js": undefined,
    "b.js": "proven",
  });
});

it("proves no change inside a function that seems dead", () => {
  const files = {
    "a.js": ["function pick(a) {\n  return a ? 1 : 2;\n}\nexport const b = 1;\n", "1 : 2", "2 : 1"],
    "b.js": ["const pick = (a) => (a ? 1 : 2);\nexport const b = 1;\n", "1 : 2", "2 : 1"],
    "c.py": ["def _pick(a):\n    return 1 if a else 2\n\n\nprint(1)\n", "1 if a else 2", "2 if a else 1"],
  };
  const rows = Object.entries(files);
  const project = repository(Object.fromEntries(rows.map(([path, [text]]) => [path, text])));
  const judged = project.stage(
    ["verify"],
    rows.map(([path, [, old, current]]) => edit(path, old, current)),
  );
  for (const { held, file } of judged) assert.match(String(held), /^(differs|evidence)$/, file);
});

it("checks types in a project that has TypeScript and no tsconfig", () => {
  const filter = (body) => `export const f = (a: (1 | null)[]): 1[] => a.filter((v) => { ${body} });\n`;
  const [old, current] = [filter("return v !== null;"), filter("if (v === null) return false; return true;")];
  const project = repository({ "a.ts": old, "deno.json": "{}" });
  assert.equal(project.stage(["verify"], [edit("a.ts", old, current)])[0].held, "types");
});

it("keeps the inferred types of a file that the tsconfig above it leaves out", () => {
  const versions = (body) => `export function isText(v: string | number) {\n  ${body}\n}\n`;
  const old = versions('return typeof v === "string";');
  const current = versions('if (typeof v === "string") return true;\n  return false;');
  const project = repository({
    "tsconfig.json": json({ compilerOptions: { types: [] }, include: ["src"] }),
    "src/b.ts": "export const b = 1;\n",
    "tools/a.ts": old,
  });
  assert.equal(project.stage(["verify"], [edit("tools/a.ts", old, current)])[0].held, "types");
  project.write({ "tools/a.ts": current });
  assert.match(verdictsIn(compare(project), "tools/a.ts"), /unknown, .*type of the export/);
});

it("rewrites no old line around a diff, in either language", () => {
  const files = (added) => ({
    "keys.js": `export function f(key, view) {\n  if (key === "esc") {\n    if (view === 1) {\n      close(1);\n      return;\n    }\n${added ? "    if (view === 2) {\n      close(2);\n      return;\n    }\n" : ""}    close(0);\n  }\n}\n`,
    "sign.py": `def sign(n):\n    if n:\n        return 1\n    else:\n${added ? "        print(n)\n" : ""}        return 0\n`,
  });
  const project = repository(files(false));
  project.write(files(true));
  project.ok("clean");
  for (const [path, text] of Object.entries(files(true))) assert.equal(project.read(path), text);
  project.ok("clean", "--all");
  for (const [path, text] of Object.entries(files(true))) assert.notEqual(project.read(path), text);
});
