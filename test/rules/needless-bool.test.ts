import { file } from "../support/diff-rows.ts";
import { javaScriptTable, jsBody, TYPESCRIPT } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { table, testRule } from "./support/tester.ts";

const lines = (...parts) => `${parts.join("\n")}\n`;

testRule("needless-bool", [
  javaScriptTable([
    jsBody(
      "returns a comparison",
      `
-if (a >= b) {
-  return true;
-}
-return false;
+return a >= b;`,
    ),
    jsBody(
      "flips equality, and only reports an ordering",
      `
-g(a === b ? false : true, a > b ? false : true);
+g(a !== b, a > b ? false : true);`,
    ),
    jsBody(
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
    jsBody(
      "assigns the test",
      `
-if (a > 1) b = true;
-else b = false;
+b = a > 1;
g(b);`,
    ),
    jsBody(
      "keeps the brackets of a compared operand",
      `
-g(c && (a > 1 || b > 1) === true);
+g(c && (a > 1 || b > 1));`,
    ),
    jsBody(
      "drops a double negation that is only tested",
      `
-if (!!a && !!(b || c)) g();
+if (a && (b || c)) g();`,
    ),
    jsBody(
      "trusts the methods of a known collection",
      `
const seen = new Set(a);
-return seen.has(b) ? true : false;
+return seen.has(b);`,
    ),
    jsBody(
      "trusts no method that the file replaces",
      `
const seen = new Set(a);
seen.has = g;
-return seen.has(b) ? true : false;
+return Boolean(seen.has(b));`,
    ),
    jsBody(
      "leaves a double negation whose value is used",
      `
if (!!a ?? b) g(!!a && b);`,
    ),
    jsBody(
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
    jsBody(
      "leaves a house style",
      `
if (Array.isArray(a) === false || Array.isArray(b) === false || g(a) === true) h();`,
    ),
    jsBody(
      "leaves the last of a series of guards",
      `
if (!a) return false;
if (!b) return false;
return true;`,
    ),
    jsBody(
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
    jsBody(
      "needs no conversion where the value is only tested",
      `
-if (a ? true : false) g(b);
+if (a) g(b);`,
    ),
    jsBody(
      "an answer that is not a boolean",
      `
if (a) return true;
return null;`,
    ),
    jsBody(
      "a branch that does more",
      `
if (a) {
  g(b);
  return true;
}
return false;`,
    ),
    jsBody(
      "two different variables",
      `
let c, d;
if (a) c = true;
else d = false;
g(c, d);`,
    ),
    jsBody(
      "numbers for answers",
      `
return a ? 1 : 0;`,
    ),
  ]),
  pythonTable([
    pyBody(
      "returns the test",
      `
-if a in b:
-    return True
-else:
-    return False
+return a in b`,
    ),
    pyBody(
      "wraps what may be no bool",
      `
-if a > b:
-    return True
-return False
+return bool(a > b)`,
    ),
    pyBody(
      "negates an assignment",
      `
-if a is None:
-    b.ok = False
-else:
-    b.ok = True
+b.ok = a is not None`,
    ),
    pyBody(
      "shortens a conditional",
      `
-g(False if a or b else True)
+g(not a and not b)`,
    ),
    pyBody(
      "drops a comparison of a real bool",
      `
-g(isinstance(a, int) == False)
+g(not isinstance(a, int))`,
    ),
    pyBody(
      "leaves a comparison of anything else",
      `
g(a == True)`,
    ),
    pyBody(
      "leaves a test where bool is shadowed",
      `
bool = b
return True if a else False`,
    ),
    pyBody(
      "leaves the end of a ladder",
      `
if a:
    return True
if b:
    return True
return False`,
    ),
    pyBody(
      "leaves text that is printed",
      `
g(f"{True if a else False=}")`,
    ),
    pyBody(
      "leaves an assignment that follows",
      `
if a:
    x = True
x = False`,
    ),
    pyBody(
      "tests no operand twice",
      `
-return True if a and "x" in a else False
+return bool(a) and "x" in a`,
    ),
    pyBody(
      "leaves operands that it could only test twice",
      `
return True if a and (b or c) else False`,
    ),
    pyBody(
      "leaves comparisons that would be negated as a whole",
      `
return False if a == 1 or b == 2 else True`,
    ),
    pyBody(
      "needs no bool() for integers",
      `
size = len(a)
for n in range(b):
-    g(True if n % 2 == size else False)
+    g(n % 2 == size)`,
    ),
    pyBody(
      "does not run into a keyword",
      `
-return(True) if a else False
+return bool(a)`,
    ),
    pyBody(
      "does not double a brace",
      `
-g(f"{True if {1} in a else False}")
+g(f"{ {1} in a}")`,
    ),
    pyBody(
      "leaves a test that would end in nested parentheses",
      `
if (a < 1) and (b < 2):
    return True
return False`,
    ),
    pyBody(
      "leaves a conditional that would become bool() of a comparison",
      `
return g(True if a == 0 else False)`,
    ),
    pyBody(
      "an answer that is not a bool",
      `
if a:
    return True
return None`,
    ),
    pyBody(
      "a branch that does more",
      `
if a:
    g(b)
    return True
return False`,
    ),
  ]),
  table("sample.py", [
    {
      name: "an operand that narrows the next",
      before: lines("def f(a: str | None) -> bool:", "    return True if a and a.strip() else False"),
    },
  ]),
]);
