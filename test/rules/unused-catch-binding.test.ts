import { COMMONJS, javaScriptTable, jsBody, TYPESCRIPT } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { testRule } from "./support/tester.ts";

testRule("unused-catch-binding", [
  javaScriptTable([
    jsBody(
      "drops the name",
      `
try {
  g();
-} catch (error) {
+} catch {
  h((error) => error);
}`,
    ),
    jsBody(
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
    jsBody(
      "leaves a pattern, which can throw",
      `
try {
  g();
} catch ({ code }) {
  h();
}`,
    ),
    jsBody(
      "leaves a name that keeps a var's value from the function",
      `
try {
  g();
} catch (x) {
  var x = 1;
}
return x;`,
    ),
    jsBody(
      "leaves what an eval can read",
      `
try {
  g();
} catch (error) {
  eval(a);
}`,
    ),
    jsBody(
      "leaves a name that says so",
      `
try {
  g();
} catch (ignored) {}`,
    ),
    jsBody(
      "leaves ES5",
      `
try {
  g();
} catch (error) {}`,
      COMMONJS,
    ),
    jsBody(
      "leaves a package for old engines",
      `
try {
  g();
} catch (error) {}`,
      { beside: { "package.json": '{"engines":{"node":">=8"}}' } },
    ),
  ]),
  pythonTable([
    pyBody(
      "drops the name where it is not read",
      `
try:
    g()
-except (KeyError, OSError) as e:
+except (KeyError, OSError):
    h()
except ValueError as e:
    h(f"{e!r:>{a}}")`,
    ),
    pyBody(
      "leaves a name that is also a variable",
      `
e = 1
try:
    g()
except KeyError as e:
    h()
return e`,
    ),
    pyBody(
      "leaves one that locals() shows",
      `
try:
    g()
except KeyError as e:
    h(locals())`,
    ),
    pyBody(
      "drops nested names that nothing reads",
      `
try:
    g()
-except KeyError as e:
+except KeyError:
    try:
        h()
-    except OSError as e:
+    except OSError:
        i()`,
    ),
    pyBody(
      "leaves an inner name that ends the outer one",
      `
try:
    g()
except KeyError as e:
    try:
        h()
    except OSError as e:
        i()
    g(e)`,
    ),
  ]),
]);
