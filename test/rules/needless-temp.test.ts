import { file } from "../support/diff-rows.ts";
import { javaScriptTable, jsBody, TYPESCRIPT } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { testRule } from "./support/tester.ts";

testRule("needless-temp", [
  javaScriptTable([
    jsBody(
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
    jsBody(
      "brings a value from the next line to the return",
      `
-const result =
-  a + b;
-return result;
+return a + b;`,
    ),
    jsBody(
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
    jsBody(
      "leaves a name that explains",
      `
const daysOverdue = (a - b) / 864e5;
return daysOverdue;`,
    ),
    jsBody(
      "leaves a function that takes the name",
      `
const result = () => a;
return result;`,
    ),
    jsBody(
      "leaves a variable that its value uses",
      `
const result = g(() => result);
return result;`,
    ),
    jsBody(
      "leaves a variable that a finally reads",
      `
try {
  var result = g(a);
  return result;
} finally {
  h(result);
}`,
    ),
    jsBody(
      "leaves a comment",
      `
const result = // in cents
  g(a);
return result;`,
    ),
    jsBody(
      "leaves a JSDoc type",
      `
/** @type {[number, number]} */
const result = [a, b];
return result;`,
    ),
    jsBody(
      "leaves a declared type",
      `
const result: [number, number] = [a, b];
return result;`,
      TYPESCRIPT,
    ),
    jsBody(
      "leaves a let that widens the inferred type",
      `
let result = a ? "on" : "off";
return result;`,
      TYPESCRIPT,
    ),
    jsBody(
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
    file(
      "drops a type that repeats its function's",
      `
export async function load(id: number): Promise<OrderSummary> {
-  const summary: OrderSummary = { id };
-  return summary;
+  return { id };
}`,
      TYPESCRIPT,
    ),
    file(
      "leaves a type that is narrower than its function's",
      `
export function load(id: number): object {
  const result: Order = { id };
  return result;
}`,
      TYPESCRIPT,
    ),
  ]),
  pythonTable([
    pyBody(
      "returns the value",
      `
-result = g(a)
-return result
+return g(a)`,
    ),
    pyBody(
      "does so in each branch",
      `
if a:
-    res = a, b
-    return res
+    return a, b
-res = yield b
-return res
+return (yield b)`,
    ),
    pyBody(
      "leaves a name that explains",
      `
net_price = a - b
return net_price`,
    ),
    pyBody(
      "leaves a read in finally",
      `
try:
    result = g()
    return result
finally:
    h(result)`,
    ),
    pyBody(
      "leaves a global",
      `
global result
result = g()
return result`,
    ),
    pyBody(
      "leaves an annotation",
      `
result: int = g()
return result`,
    ),
    pyBody(
      "holds the edit when a finally may find the name",
      `
try:
    result = g()
    return result
finally:
    log("gave {result}")`,
      { lines: [3] },
    ),
    pyBody(
      "looks past a constant that it was given before",
      `
result = None
if a:
-    result = g()
-    return result
+    return g()`,
    ),
    pyBody(
      "leaves a variable that lets go of an object",
      `
result = lock()
result = g()
return result`,
    ),
    file(
      "drops an annotation that repeats the return type",
      `
def f(a) -> list[int]:
-    result: list[int] = [a]
-    return result
+    return [a]`,
    ),
    file(
      "leaves an annotation that gives a call its type",
      `
def f(a) -> list[int]:
    result: list[int] = load(a)
    return result`,
    ),
  ]),
]);
