import { jsBody } from "./support/javascript.ts";
import { table, testRule } from "./support/tester.ts";

testRule("needless-assertion", [
  table("sample.ts", [
    jsBody(
      "drops it after a guard, also past a call",
      `
if (!this.db || !a) throw new Error("closed");
g();
-this.db!.run(a!);
+this.db.run(a);`,
    ),
    jsBody(
      "drops it inside the test's branch",
      `
-if (a.row) b.last = a.row!.id;
+if (a.row) b.last = a.row.id;`,
    ),
    jsBody(
      "keeps two words apart",
      `
-if (a) g(a!as string);
+if (a) g(a as string);`,
    ),
    jsBody("leaves it with no test", "\ng(a!.id);"),
    jsBody("leaves it after a test that does not leave", "\nif (!a) g();\ng(a!.id);"),
    jsBody("leaves it where the test failed", "\nif (!a.row) g(a.row!.id);"),
    jsBody("leaves it in a callback", "\nif (a.row) g(() => a.row!.id);"),
    jsBody("leaves it after an assignment", "\nif (!a.b.row) return;\na.b = g();\ng(a.b.row!.id);"),
    jsBody(
      "leaves it before an assignment in a loop",
      "\nif (!a.row) return;\nwhile (b) {\n  g(a.row!.id);\n  [a.row] = g();\n}",
    ),
    jsBody("leaves it on a call", "\nif (a.get(b)) g(a.get(b)!.id);"),
  ]),
]);
