import { body, COMMONJS, file, SCRIPT, TYPESCRIPT, table } from "./rows.ts";

table("unreachable-code", [
  body(
    "removes what follows a return",
    `
g(a);
return b;
-h(a);
-i(a);`,
  ),
  body(
    "sees that every path leaves",
    `
if (a) return 1;
else return 2;
-throw new Error("never");`,
  ),
  body(
    "removes a break after a return",
    `
switch (a) {
  case 1:
    return b;
-    break;
  default:
    g();
}`,
  ),
  body(
    "keeps a hoisted function between dead statements",
    `
return help();
-g();
function help() {}
-h();`,
  ),
  body(
    "only reports a var that other code names",
    `
x = a;
return x;
var x = 1;`,
    { ...COMMONJS, lines: [4] },
  ),
  body(
    "only reports a let that a closure cannot read yet",
    `
return () => x;
let x = 1;`,
    { lines: [3] },
  ),
  body(
    "only reports a value that a line break cut off",
    `
return
  a + b;`,
    { lines: [3] },
  ),
  body(
    "only reports code that a comment says to keep",
    `
return a;
g(); // TODO: turn on again after the migration`,
    { lines: [3] },
  ),
  body(
    "only reports a return that shapes the inferred type",
    `
return 1;
return "one";`,
    { ...TYPESCRIPT, lines: [3] },
  ),
  body(
    "leaves what a break reaches",
    `
while (true) {
  if (g()) break;
}
found: {
  if (a) break found;
  return;
}
h();`,
  ),
  body(
    "leaves what a catch reaches",
    `
try {
  return g();
} catch {}
h();`,
  ),
  body(
    "leaves a safety net",
    `
switch (a) {
  case 1:
    return 1;
  default:
    return 2;
}
throw new Error("missed a case");`,
  ),
]);

table("constant-condition", [
  body(
    "removes a branch that never runs",
    `
g();
-if (false) {
-  h();
-}
i();`,
  ),
  body(
    "keeps the arm that runs",
    `
-if (true) {
-  g();
-} else {
-  h();
-}
-if (1 > 2) h();
-else i();
+g();
+i();`,
  ),
  body(
    "takes an arm out of a chain",
    `
if (a) {
  g();
-} else if (false && b) {
-  h();
} else {
  i();
}`,
  ),
  body(
    "reduces a loop and a ternary",
    `
-while (false) g();
-return true ? a : b;
+return a;`,
  ),
  body(
    "leaves a named flag, an endless loop and a test with an effect",
    `
const debug = false;
if (debug) g();
if (h() && false) g();
while (true) i();`,
  ),
  body(
    "only reports a var that other code names",
    `
if (false) {
  var x;
}
x = a;`,
    { ...COMMONJS, lines: [2] },
  ),
  body(
    "only reports a sloppy function, whose name is hoisted",
    `
if (false) {
  function g() {}
}
return typeof g;`,
    { ...COMMONJS, lines: [2] },
  ),
  body(
    "only reports a callee, which would gain a receiver",
    `
(true ? a.run : b)();`,
    { lines: [2] },
  ),
  body(
    "only reports a function that would get a name",
    `
const x = true ? () => {} : b;
return x.name;`,
    { lines: [2] },
  ),
  body(
    "only reports when a string would become a directive",
    `
if (false) g();
"use strict";
return this;`,
    { ...COMMONJS, lines: [2] },
  ),
  file(
    "only reports exports that Node finds in the text",
    `
Object.assign(exports, g());
if (false) exports.name = undefined;`,
    { ...COMMONJS, lines: [2] },
  ),
  file(
    "only reports the await that makes a module asynchronous",
    `
if (false) await g();`,
    { lines: [1] },
  ),
  file(
    "only reports a mock that Vitest hoists",
    `
if (false) vi.mock("./clock.js");`,
    { lines: [1] },
  ),
]);

table("unused-import", [
  file(
    "removes a name from a list",
    `
-import { basename, dirname, join } from "node:path";
+import { basename, join } from "node:path";

g(basename, join);`,
  ),
  file(
    "keeps a keyword apart from the name that comes to follow it",
    `
-var{join}=require("node:path"),size=2;
+var size=2;
exports.f = () => size;`,
    COMMONJS,
  ),
  file(
    "removes a default, a namespace and a whole list",
    `
-import fs, { readFile } from "node:fs";
-import * as os from "node:os";
-import { join, resolve } from "node:path";
+import { readFile } from "node:fs";

g(readFile);`,
  ),
  file(
    "removes a line of a long list",
    `
import {
  basename,
-  dirname,
} from "node:path";
g(basename);`,
  ),
  file(
    "removes requires",
    `
-const fs = require("node:fs");
-const { join, resolve } = require("node:path");
+const { join } = require("node:path");
exports.f = join;`,
    COMMONJS,
  ),
  file(
    "removes a module that only defines things",
    `
-import { rates } from "./rates.mjs";
g();`,
    { beside: { "rates.mjs": "export const rates = new Map([[1, 2]]);\n" } },
  ),
  file(
    "removes what the compiler erases",
    `
-import { Client } from "client";
export const x = 1;`,
    { ...TYPESCRIPT, beside: { "tsconfig.json": "{}" } },
  ),
  file(
    "leaves a module a module",
    `
-import type { Stats } from "node:fs";
+export {};
const name = g();`,
    TYPESCRIPT,
  ),
  file(
    "only reports what the compiler keeps",
    `
import { Client } from "client";
export const x = 1;`,
    {
      ...TYPESCRIPT,
      lines: [1],
      beside: { "tsconfig.json": '{"compilerOptions":{"verbatimModuleSyntax":true}}' },
    },
  ),
  file(
    "only reports an unknown package",
    `
import chalk from "chalk";
g();`,
    { lines: [1] },
  ),
  file(
    "only reports a module that loads one with an effect",
    `
import { csv } from "./index.mjs";
g();`,
    { lines: [1], beside: { "index.mjs": 'export * from "./csv.mjs";\n', "csv.mjs": 'register("csv");\n' } },
  ),
  file(
    "only reports the way into a cycle",
    `
const one = require("./one.cjs");
g(require("./two.cjs"));`,
    {
      ...COMMONJS,
      lines: [1],
      beside: {
        "one.cjs": 'const two = require("./two.cjs");\nmodule.exports = { f: () => two };\n',
        "two.cjs": 'const one = require("./one.cjs");\nmodule.exports = { f: () => one };\n',
      },
    },
  ),
  file(
    "only reports an export that may be a getter",
    `
const { a, b } = require("./lazy.cjs");
g(a);`,
    {
      ...COMMONJS,
      lines: [1],
      beside: { "lazy.cjs": "module.exports = { a: 1, get b() { return g(); } };\n" },
    },
  ),
  file(
    "only reports a require that probes",
    `
try {
  const crypto = require("node:crypto");
} catch {
  g();
}`,
    { ...COMMONJS, lines: [2] },
  ),
  file(
    "only reports a file that declares global types",
    `
import type { Env } from "./env.ts";
export const x = mode;`,
    {
      ...TYPESCRIPT,
      lines: [1],
      beside: { "env.ts": "export type Env = 1;\ndeclare global { var mode: string }\n" },
    },
  ),
  file(
    "leaves names that JSX, a JSDoc type and an export use",
    `
import React, { Suspense, Node, memo } from "react";
/** @param {Node} a */
export const f = (a) => <Suspense>{a}</Suspense>;
export { memo };`,
    { file: "sample.jsx" },
  ),
]);

table("unused-function", [
  file(
    "removes a function with its comment, and the helper that only it called",
    `
-const pad = (text) => text.padStart(4);
-
-/** Hides a number. */
-function mask(phone) {
-  return pad(phone);
-}
-
export const x = 1;`,
  ),
  file(
    "takes recursion for no use",
    `
-function depth(node) {
-  return node ? 1 + depth(node.parent) : 0;
-}
export const x = 1;`,
  ),
  file(
    "removes a class and a private method",
    `
-class Spare {}
export class Queue {
-  #grow() {}
  size() {}
}`,
  ),
  file(
    "removes overloads together",
    `
-function id(a: string): string;
-function id(a: unknown) {
-  return a;
-}
export const x = 1;`,
    TYPESCRIPT,
  ),
  file(
    "leaves a private method that a key can reach",
    `
export class Queue {
  private grow() {}
}`,
    TYPESCRIPT,
  ),
  file(
    "leaves a class whose definition runs code",
    `
class One {
  static {
    g();
  }
}
class Two extends h() {}
class Three {
  static id = g();
}`,
  ),
  file(
    "leaves a name in a string",
    `
function tick() {}
setTimeout("tick()");`,
  ),
  body(
    "leaves what an eval can call",
    `
function help() {}
eval(a);`,
  ),
  file(
    "only reports a script's global",
    `
function openDrawer() {}`,
    { ...SCRIPT, lines: [1] },
  ),
  file(
    "leaves a function that a page calls",
    `
const { app } = require("electron");
function quitApp() {
  app.quit();
}`,
    { ...SCRIPT, beside: { "index.html": '<script src="sample.js"></script><a onclick="quitApp()">' } },
  ),
  file(
    "only reports the last use of an import that the compiler would drop",
    `
import { plugin } from "plugin";
function spare() {
  return plugin;
}
export const x = 1;`,
    { ...TYPESCRIPT, lines: [2] },
  ),
]);

table("unused-local", [
  body(
    "removes a constant",
    `
-const most = 60 * 60;
g(a);`,
  ),
  body(
    "removes values that are made without an effect",
    `
-const names = new Map([["a", [b]]]);
-const ruler = "-".repeat(40);
-const started = Date.now();
-const failure = new Error("no");
-let later;
g(a);`,
  ),
  body(
    "removes one declarator of several",
    `
-const x = 1, y = g();
+const y = g();
h(y);`,
  ),
  body(
    "keeps a call that does work",
    `
-const id = a.save(b);
+a.save(b);`,
  ),
  file(
    "keeps a call that is named like a question and does work",
    `
let last = 0;
export const getId = () => ++last;
export function f() {
-  const id = getId();
+  getId();
}`,
  ),
  body(
    "removes a counter that nothing reads",
    `
-let count = 0;
for (const x of a) {
  g(x);
-  count++;
}`,
  ),
  file(
    "removes a type",
    `
-interface Spare {}
export const x = 1;`,
    TYPESCRIPT,
  ),
  body(
    "only reports values that may run code or throw",
    `
const size = a.length;
const next = a + 1;
const text = \`\${a}\`;
const copy = [...a];
const pairs = new Map([1]);
const missing = nowhere;
const { first } = b;`,
    { lines: [2, 3, 4, 5, 6, 7, 8] },
  ),
  body(
    "only reports a read in the dead zone",
    `
const early = x;
const x = g();
h(x);`,
    { lines: [2] },
  ),
  body(
    "only reports a built-in that the file replaces",
    `
Date.now = a;
const started = Date.now();`,
    { lines: [3] },
  ),
  body(
    "only reports when a string would become a directive",
    `
const spare = 1;
"use strict";
return this;`,
    { ...COMMONJS, lines: [2] },
  ),
  body(
    "only reports when its neighbours would run together",
    `
g()
const spare = 1;
[a, b].forEach(h)`,
    { lines: [3] },
  ),
  body(
    "leaves names that omit a key or hold a place",
    `
const { password, ...rest } = a;
const [first, second] = b;
g(rest, second);`,
  ),
  body(
    "leaves a using, a check of types and an underscore",
    `
using lock = g();
const exhausted: never = a;
const _spare = 1;`,
    TYPESCRIPT,
  ),
  body(
    "leaves what a with can read",
    `
var spare = 1;
with (a) g();`,
    COMMONJS,
  ),
  body(
    "leaves code under another tool's suppression",
    `
// eslint-disable-next-line no-unused-vars
const spare = 1;`,
  ),
  body(
    "only reports a call that may be there for its result",
    `
const vector = a.embed(b);
g(a);`,
    { lines: [2] },
  ),
  body(
    "leaves no empty branch",
    `
if (a) {
  const spare = 1;
}`,
    { lines: [3] },
  ),
]);

table("unused-catch-binding", [
  body(
    "drops the name",
    `
try {
  g();
-} catch (error) {
+} catch {
  h((error) => error);
}`,
  ),
  body(
    "drops its type too",
    `
try {
  g();
-} catch (error: unknown) {
+} catch {
  h();
}`,
    TYPESCRIPT,
  ),
  body(
    "leaves a pattern, which can throw",
    `
try {
  g();
} catch ({ code }) {
  h();
}`,
  ),
  body(
    "leaves a name that keeps a var's value from the function",
    `
try {
  g();
} catch (x) {
  var x = 1;
}
return x;`,
  ),
  body(
    "leaves what an eval can read",
    `
try {
  g();
} catch (error) {
  eval(a);
}`,
  ),
  body(
    "leaves a name that says so",
    `
try {
  g();
} catch (ignored) {}`,
  ),
  body(
    "leaves ES5",
    `
try {
  g();
} catch (error) {}`,
    COMMONJS,
  ),
  body(
    "leaves a package for old engines",
    `
try {
  g();
} catch (error) {}`,
    { beside: { "package.json": '{"engines":{"node":">=8"}}' } },
  ),
]);
