import { COMMONJS, javaScriptTable, jsBody } from "./support/javascript.ts";
import { testRule } from "./support/tester.ts";

testRule("longhand-property", [
  javaScriptTable([
    jsBody(
      "shortens a property",
      `
-g({ size: a, b: b });
+g({ size: a, b });`,
    ),
    jsBody(
      "shortens a pattern",
      `
-const { size: size } = a;
+const { size } = a;
g({ size });`,
    ),
    jsBody("leaves another name", "\ng({ a, c: b });"),
    jsBody("leaves a computed key", "\ng({ a, [b]: b });"),
    jsBody("leaves a prototype", "\nconst __proto__ = b;\ng({ a, __proto__: __proto__ });"),
    jsBody("leaves a comment", "\ng({ a, b: /** @type {Row} */ (b) });"),
    jsBody("leaves a file whose style it is", "\ng({ a: a, b: b });".repeat(5)),
    jsBody("leaves a file for old engines", "\nvar c = a;\ng({ c: c });", COMMONJS),
  ]),
]);
