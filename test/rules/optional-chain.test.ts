import { COMMONJS, javaScriptTable, jsBody } from "./support/javascript.ts";
import { table, testRule } from "./support/tester.ts";

testRule("optional-chain", [
  javaScriptTable([
    jsBody(
      "writes ?.",
      `
-if (a && a.ready) g();
+if (a?.ready) g();`,
    ),
    jsBody(
      "writes it under a negation",
      `
-if (b || !a || !a.ready) g();
+if (b || !a?.ready) g();`,
    ),
    jsBody(
      "leaves a value",
      `
return a && a.ready;`,
    ),
    jsBody(
      "leaves a key that strings have",
      `
if (a && a.length) g();`,
    ),
    jsBody(
      "leaves a longer chain",
      `
if (a && a.ready && a.ready.now) g();`,
    ),
    jsBody(
      "leaves CommonJS that has no ?.",
      `
if (a && a.ready) g();`,
      COMMONJS,
    ),
    jsBody(
      "leaves code for a linter's older edition",
      `
if (a && a.ready) g();`,
      { beside: { ".eslintrc": '{ "parserOptions": { "ecmaVersion": 2018 } }' } },
    ),
  ]),
  table("sample.js", [
    jsBody(
      "leaves a key that the file gives to strings",
      `
String.prototype.isBlank = g;
if (a && a.isBlank) g();`,
    ),
  ]),
]);
