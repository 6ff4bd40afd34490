import { body, COMMONJS, file, SCRIPT, TYPESCRIPT, table } from "./rows.ts";

table("needless-bool", [
  body(
    "returns a comparison",
    `
-if (a >= b) {
-  return true;
-}
-return false;
+return a >= b;`,
  ),
  body(
    "flips equality, and only reports an ordering",
    `
-g(a === b ? false : true, a > b ? false : true);
+g(a !== b, a > b ? false : true);`,
  ),
  body(
    "wraps what may not be a boolean",
    `
-if (a && b > 1) return true;
-else return false;
+return Boolean(a && b > 1);`,
  ),
  file(
    "uses no Boolean that the file redefines",
    `
-export const f = (a, Boolean) => (a ? true : false);
+export const f = (a, Boolean) => !!a;`,
  ),
  file(
    "uses no Boolean that the file assigns",
    `
globalThis.Boolean = g;
-export const f = (a) => (a ? true : false);
+export const f = (a) => !!a;`,
  ),
  body(
    "assigns the test",
    `
-if (a > 1) b = true;
-else b = false;
+b = a > 1;
g(b);`,
  ),
  body(
    "keeps the brackets of a compared operand",
    `
-g(c && (a > 1 || b > 1) === true);
+g(c && (a > 1 || b > 1));`,
  ),
  body(
    "drops a double negation that is only tested",
    `
-if (!!a && !!(b || c)) g();
+if (a && (b || c)) g();`,
  ),
  body(
    "trusts the methods of a known collection",
    `
const seen = new Set(a);
-return seen.has(b) ? true : false;
+return seen.has(b);`,
  ),
  body(
    "trusts no method that the file replaces",
    `
const seen = new Set(a);
seen.has = g;
-return seen.has(b) ? true : false;
+return Boolean(seen.has(b));`,
  ),
  body(
    "leaves a double negation whose value is used",
    `
if (!!a ?? b) g(!!a && b);`,
  ),
  body(
    "leaves a comparison of any value with true",
    `
if (a === true) g(b == false);`,
  ),
  file(
    "trusts no declared type",
    `
export const f = (a: boolean) => a === true;`,
    TYPESCRIPT,
  ),
  body(
    "leaves a house style",
    `
if (Array.isArray(a) === false || Array.isArray(b) === false || g(a) === true) h();`,
  ),
  body(
    "leaves the last of a series of guards",
    `
if (!a) return false;
if (!b) return false;
return true;`,
  ),
  body(
    "leaves a target that the test may change",
    `
if (g()) a.list.ok = true;
else a.list.ok = false;`,
  ),
  file(
    "leaves a function that would become a type predicate",
    `
export function f(a: string | number) {
  if (typeof a === "string") return true;
  return false;
}`,
    TYPESCRIPT,
  ),
  file(
    "leaves a constant through which a function would become a type predicate",
    `
export function f(a: string | number) {
  const ok = typeof a === "string" ? true : false;
  return ok;
}`,
    TYPESCRIPT,
  ),
  body(
    "needs no conversion where the value is only tested",
    `
-if (a ? true : false) g(b);
+if (a) g(b);`,
  ),
]);

table("needless-temp", [
  body(
    "returns the value",
    `
-const result = g(a);
-return result;
+return g(a);`,
  ),
  file(
    "keeps an await",
    `
export async function f(a) {
  try {
-    const response = await g(a);
-    return response;
+    return await g(a);
  } finally {
    h();
  }
}`,
  ),
  body(
    "brings a value from the next line to the return",
    `
-const result =
-  a + b;
-return result;
+return a + b;`,
  ),
  body(
    "brackets a value of several lines",
    `
-const result =
-  a +
-  b;
-return result;
+return (
+  a +
+  b
+);`,
  ),
  file(
    "drops a name that repeats its function's",
    `
export function orderTotal(a) {
-  const total = a.price * a.count;
-  return total;
+  return a.price * a.count;
}`,
  ),
  body(
    "leaves a name that explains",
    `
const daysOverdue = (a - b) / 864e5;
return daysOverdue;`,
  ),
  body(
    "leaves a function that takes the name",
    `
const result = () => a;
return result;`,
  ),
  body(
    "leaves a variable that its value uses",
    `
const result = g(() => result);
return result;`,
  ),
  body(
    "leaves a variable that a finally reads",
    `
try {
  var result = g(a);
  return result;
} finally {
  h(result);
}`,
  ),
  body(
    "leaves a comment",
    `
const result = // in cents
  g(a);
return result;`,
  ),
  body(
    "leaves a JSDoc type",
    `
/** @type {[number, number]} */
const result = [a, b];
return result;`,
  ),
  body(
    "leaves a declared type",
    `
const result: [number, number] = [a, b];
return result;`,
    TYPESCRIPT,
  ),
  body(
    "leaves a let that widens the inferred type",
    `
let result = a ? "on" : "off";
return result;`,
    TYPESCRIPT,
  ),
  body(
    "leaves a using",
    `
using result = g(a);
return result;`,
    TYPESCRIPT,
  ),
  file(
    "leaves a test that would make its function a type predicate",
    `
export function f(a: string | number) {
  let result = typeof a === "string";
  return result;
}`,
    TYPESCRIPT,
  ),
]);

table("trailing-return", [
  body(
    "removes a last return",
    `
if (!a) return;
g(a);
-return;`,
  ),
  body(
    "removes a last continue",
    `
for (const x of a) {
  g(x);
-  continue;
}`,
  ),
  body(
    "leaves a finally",
    `
try {
  g();
} finally {
  h();
  return;
}`,
  ),
  body(
    "leaves a return that ends a loop",
    `
for (const x of a) {
  g(x);
  return;
}`,
  ),
  body(
    "leaves a return that ends a case",
    `
switch (a) {
  case 1:
    g();
    return;
  default:
    h();
}`,
  ),
  body(
    "leaves a continue of an outer loop",
    `
rows: for (const x of a) {
  for (const y of x) {
    g(y);
    continue rows;
  }
}`,
  ),
  body(
    "leaves returns that mirror each other",
    `
if (a) {
  g();
  return;
} else {
  h();
  return;
}`,
  ),
  body(
    "leaves a function that may return a value",
    `
if (a) return b;
g();
return;`,
  ),
  file(
    "leaves a return that the declared type asks for",
    `
export function f(): string | undefined {
  g();
  return;
}`,
    TYPESCRIPT,
  ),
  file(
    "leaves a getter, which the compiler wants to return",
    `
export class Lazy {
  get loaded() {
    g();
    return;
  }
}`,
    TYPESCRIPT,
  ),
]);

table("prefer-const", [
  body(
    "makes a let const",
    `
-let x = g(a);
+const x = g(a);
x.push(b);`,
  ),
  body(
    "takes a pattern and a loop variable",
    `
-let { x, y = 1 } = a;
-for (let z of b) g(x, y, z);
+const { x, y = 1 } = a;
+for (const z of b) g(x, y, z);`,
  ),
  body(
    "sees that an inner name is another",
    `
-let x = 1;
+const x = 1;
g(x, (x) => x++);`,
  ),
  body(
    "joins a declaration and its one assignment",
    `
-let x: number;
-x = g(a);
+const x: number = g(a);
h(x);`,
    TYPESCRIPT,
  ),
  body(
    "leaves a variable that can be read before its assignment",
    `
let x;
x = help();
function help() {
  return x;
}
let y;
y = g(y);`,
  ),
  body(
    "leaves every way to assign",
    `
let c = 1;
let d = 1;
let e = 1;
let h = 1;
let i = 1;
[c] = a;
({ d = 2 } = a);
for (e of a) h ||= e;
g(() => i++);`,
  ),
  body(
    "leaves an assignment through a cast",
    `
let x = g();
(x as unknown) = a;`,
    TYPESCRIPT,
  ),
  body(
    "leaves a declaration with one assigned name",
    `
for (let i = 0, end = a.length; i < end; i++) g(i);`,
  ),
  body(
    "leaves what an eval can assign",
    `
let x = 1;
eval(a);
g(x);`,
  ),
  file(
    "leaves an export",
    `
export let x = 1;
g(x);`,
  ),
  file(
    "leaves a global that another script may assign",
    `
let themeName = "light";
g(themeName);`,
    { ...SCRIPT, beside: { "other.js": "themeName = g();\n" } },
  ),
  body(
    "leaves a type that would become too narrow",
    `
let mode = "a";
g(mode === "b");`,
    TYPESCRIPT,
  ),
  file(
    "leaves a union that a closure would see narrowed",
    `
let shape: Circle | Square = circle();
export const isSquare = () => shape.kind === "square";`,
    TYPESCRIPT,
  ),
  file(
    "leaves a literal that a generic function would keep",
    `
declare function box<T extends string>(value: T): { value: T };
let mode = "a";
box(mode).value = "b";
export {};`,
    TYPESCRIPT,
  ),
  file(
    "leaves a test that would make its function a type predicate",
    `
export function f(a: string | number) {
  let result = typeof a === "string";
  return result;
}`,
    TYPESCRIPT,
  ),
]);

table("repeated-guard", [
  body(
    "removes a guard that was answered",
    `
if (a === null) return;
g(a);
-if (a === null) {
-  throw b;
-}
h(a);`,
  ),
  body(
    "unwraps the opposite test",
    `
if (a === undefined) return;
-if (a !== undefined) {
-  g(a);
-}
+g(a);`,
  ),
  body(
    "unwraps a test inside its own branch",
    `
if (typeof a === "string") {
  g();
-  if (typeof a === "string") {
-    h();
-  }
+  h();
}`,
  ),
  body(
    "drops an answered operand at either end",
    `
if (!a || !b) return;
-if (a && g() && b) h();
+if (g()) h();`,
  ),
  body(
    "keeps one value of a ternary",
    `
if (!a) return;
-return a ? a.name : "none";
+return a.name;`,
  ),
  body(
    "leaves a name that is assigned between",
    `
if (!a) return;
a = a.next;
if (!a) return;
g(a);`,
  ),
  body(
    "leaves a name that a closure assigns",
    `
g(() => (a = null));
if (!a) return;
h();
if (!a) return;
i();`,
  ),
  body(
    "leaves a name that a loop assigns further down",
    `
if (!a) return;
for (const x of b) {
  if (!a) break;
  a = x;
}`,
  ),
  body(
    "leaves a default, which runs after the value to its right",
    `
if (!a) return;
const [x = a ? 1 : 2] = ((a = null), []);
g(x);`,
  ),
  body(
    "leaves a parameter that arguments can assign",
    `
if (!a) return;
arguments[0] = null;
if (!a) return;
g();`,
    COMMONJS,
  ),
  body(
    "leaves another variable of the same name",
    `
if (!a) return;
for (const a of b) {
  if (!a) continue;
  g(a);
}`,
  ),
  file(
    "leaves an import, which its module may assign",
    `
import { ready, start } from "./state.mjs";
export function f() {
  if (ready) return;
  start();
  if (ready) g();
}`,
  ),
  body(
    "leaves a property that a call may change",
    `
if (a.length === 0) return;
a.pop();
if (a.length === 0) return;
g();`,
  ),
  body(
    "only reports a property, which may be a getter",
    `
if (a.done) return;
if (a.done) return;
g();`,
    { lines: [3] },
  ),
  body(
    "does not take a failed ordering for its opposite",
    `
if (a > b) return;
if (a <= b) g();`,
  ),
]);

table("rethrow-only-catch", [
  body(
    "unwraps the try",
    `
-try {
-  const x = g(a);
-  return h(x);
-} catch (error) {
-  throw error;
-}
+const x = g(a);
+return h(x);`,
  ),
  body(
    "keeps a finally",
    `
try {
  g();
-} catch (error) {
-  throw error;
} finally {
  h();
}`,
  ),
  body(
    "only reports a name that would hide an outer one",
    `
try {
  const x = g();
  h(x);
} catch (error) {
  throw error;
}
i(x);`,
    { lines: [5] },
  ),
  body(
    "only reports a catch with a comment",
    `
try {
  g();
} catch (error) {
  // The caller retries.
  throw error;
}`,
    { lines: [4] },
  ),
  body(
    "leaves a catch that does more",
    `
try {
  g();
} catch (error) {
  h(error);
  throw error;
}`,
  ),
  body(
    "leaves a catch that throws something else",
    `
try {
  g();
} catch ({ cause }) {
  throw cause;
}`,
  ),
]);
