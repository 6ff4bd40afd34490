import { javaScriptTable, jsBody } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { testRule } from "./support/tester.ts";

testRule("shared-tail", [
  javaScriptTable([
    jsBody(
      "moves the ending out",
      `
if (a) {
  g(1);
-  save(a);
-  tell(b);
} else {
  g(2);
-  save(a);
-  tell(b);
}
+save(a);
+tell(b);`,
    ),
    jsBody(
      "leaves one short statement",
      `
if (a) {
  g(1);
  save(a);
} else {
  g(2);
  save(a);
}`,
    ),
    jsBody(
      "leaves code on a branch's own name",
      `
if (a) {
  const x = 1;
  save(x);
  tell(x);
} else {
  const x = 2;
  save(x);
  tell(x);
}`,
    ),
    jsBody(
      "leaves a chain with no else",
      `
if (a) {
  g(1);
  save(a);
  tell(b);
} else if (b) {
  g(2);
  save(a);
  tell(b);
}`,
    ),
    jsBody(
      "only notes an ending with a comment",
      `
if (a) {
  g(1);
  save(a); // twice
  tell(b);
} else {
  g(2);
  save(a);
  tell(b);
}`,
      { lines: [4] },
    ),
  ]),
  pythonTable([
    pyBody(
      "moves the ending out",
      `
if a:
    g(1)
-    save(a)
-    tell(b)
else:
    g(2)
-    save(a)
-    tell(b)
+save(a)
+tell(b)`,
    ),
    pyBody(
      "leaves warnings, which are shown once for each line",
      `
if a:
    g(1)
    warnings.warn("old")
    tell(b)
else:
    g(2)
    warnings.warn("old")
    tell(b)`,
    ),
    pyBody(
      "leaves a return",
      `
if a:
    g(1)
    return b
else:
    g(2)
    return b`,
    ),
    pyBody(
      "leaves a branch that would be empty",
      `
if a:
    save(a)
    tell(b)
else:
    g(2)
    save(a)
    tell(b)`,
    ),
    pyBody(
      "leaves strings that differ in spaces",
      `
if a:
    g(1)
    save(a)
    tell("a b")
else:
    g(2)
    save(a)
    tell("ab")`,
    ),
  ]),
]);
