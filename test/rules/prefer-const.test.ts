import { file } from "../support/diff-rows.ts";
import { javaScriptTable, jsBody, SCRIPT, TYPESCRIPT } from "./support/javascript.ts";
import { testRule } from "./support/tester.ts";

testRule("prefer-const", [
  javaScriptTable([
    jsBody(
      "makes a let const",
      `
-let x = g(a);
+const x = g(a);
x.push(b);`,
    ),
    jsBody(
      "takes a pattern and a loop variable",
      `
-let { x, y = 1 } = a;
-for (let z of b) g(x, y, z);
+const { x, y = 1 } = a;
+for (const z of b) g(x, y, z);`,
    ),
    jsBody(
      "sees that an inner name is another",
      `
-let x = 1;
+const x = 1;
g(x, (x) => x++);`,
    ),
    jsBody(
      "joins a declaration and its one assignment",
      `
-let x: number;
-x = g(a);
+const x: number = g(a);
h(x);`,
      TYPESCRIPT,
    ),
    jsBody(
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
    jsBody(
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
    jsBody(
      "leaves an assignment through a cast",
      `
let x = g();
(x as unknown) = a;`,
      TYPESCRIPT,
    ),
    jsBody(
      "leaves a declaration with one assigned name",
      `
for (let i = 0, end = a.length; i < end; i++) g(i);`,
    ),
    jsBody(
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
    jsBody(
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
  ]),
]);
