import { file } from "../support/diff-rows.ts";
import { javaScriptTable, jsBody } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { testRule } from "./support/tester.ts";

testRule("rethrow-only-catch", [
  javaScriptTable([
    jsBody(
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
    jsBody(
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
    jsBody(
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
    jsBody(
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
    jsBody(
      "leaves a catch that does more",
      `
try {
  g();
} catch (error) {
  h(error);
  throw error;
}`,
    ),
    jsBody(
      "leaves a catch that throws something else",
      `
try {
  g();
} catch ({ cause }) {
  throw cause;
}`,
    ),
  ]),
  pythonTable([
    pyBody(
      "removes the try",
      `
-try:
-    g()
-except ValueError:
-    raise
-else:
-    h()
+g()
+h()`,
    ),
    pyBody(
      "keeps the other clauses",
      `
try:
    g()
except KeyError:
    h()
-except Exception as error:
-    raise error
finally:
    i()`,
    ),
    pyBody(
      "leaves a shield",
      `
try:
    g()
except KeyError:
    raise
except LookupError:
    h()`,
    ),
    pyBody(
      "leaves a type that is computed",
      `
try:
    g()
except h():
    raise`,
    ),
    pyBody(
      "leaves a new cause",
      `
try:
    g()
except KeyError as error:
    raise error from None`,
    ),
    pyBody(
      "leaves except*",
      `
try:
    g()
except* KeyError:
    raise`,
    ),
    pyBody(
      "leaves a variable, which may hold no exception",
      `
try:
    g()
except b:
    raise`,
    ),
    pyBody(
      "leaves a class that is no exception",
      `
try:
    g()
except (KeyError, int):
    raise`,
    ),
    file(
      "knows an imported exception",
      `
import json
def f(a):
-    try:
-        return json.loads(a)
-    except (json.JSONDecodeError, InterruptedError):
-        raise
+    return json.loads(a)`,
    ),
    pyBody(
      "leaves a raise by name where the traceback is walked",
      `
try:
    g()
except KeyError as error:
    raise error
h(traceback.extract_tb(b))`,
    ),
  ]),
]);
