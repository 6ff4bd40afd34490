import { body, file, table } from "./rows.ts";

table("needless-bool", [
  body(
    "returns the test",
    `
-if a in b:
-    return True
-else:
-    return False
+return a in b`,
  ),
  body(
    "wraps what may be no bool",
    `
-if a > b:
-    return True
-return False
+return bool(a > b)`,
  ),
  body(
    "negates an assignment",
    `
-if a is None:
-    b.ok = False
-else:
-    b.ok = True
+b.ok = a is not None`,
  ),
  body(
    "shortens a conditional",
    `
-g(False if a or b else True)
+g(not a and not b)`,
  ),
  body(
    "drops a comparison of a real bool",
    `
-g(isinstance(a, int) == False)
+g(not isinstance(a, int))`,
  ),
  body(
    "leaves a comparison of anything else",
    `
g(a == True)`,
  ),
  body(
    "leaves a test where bool is shadowed",
    `
bool = b
return True if a else False`,
  ),
  body(
    "leaves the end of a ladder",
    `
if a:
    return True
if b:
    return True
return False`,
  ),
  body(
    "leaves text that is printed",
    `
g(f"{True if a else False=}")`,
  ),
  body(
    "leaves an assignment that follows",
    `
if a:
    x = True
x = False`,
  ),
  body(
    "tests no operand twice",
    `
-return True if a and "x" in a else False
+return bool(a) and "x" in a`,
  ),
  body(
    "leaves operands that it could only test twice",
    `
return True if a and (b or c) else False`,
  ),
  body(
    "leaves comparisons that would be negated as a whole",
    `
return False if a == 1 or b == 2 else True`,
  ),
  body(
    "needs no bool() for integers",
    `
size = len(a)
for n in range(b):
-    g(True if n % 2 == size else False)
+    g(n % 2 == size)`,
  ),
  body(
    "does not run into a keyword",
    `
-return(True) if a else False
+return bool(a)`,
  ),
  body(
    "does not double a brace",
    `
-g(f"{True if {1} in a else False}")
+g(f"{ {1} in a}")`,
  ),
  body(
    "leaves a test that would end in nested parentheses",
    `
if (a < 1) and (b < 2):
    return True
return False`,
  ),
  body(
    "leaves a conditional that would become bool() of a comparison",
    `
return g(True if a == 0 else False)`,
  ),
]);

table("needless-temp", [
  body(
    "returns the value",
    `
-result = g(a)
-return result
+return g(a)`,
  ),
  body(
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
  body(
    "leaves a name that explains",
    `
net_price = a - b
return net_price`,
  ),
  body(
    "leaves a read in finally",
    `
try:
    result = g()
    return result
finally:
    h(result)`,
  ),
  body(
    "leaves a global",
    `
global result
result = g()
return result`,
  ),
  body(
    "leaves an annotation",
    `
result: int = g()
return result`,
  ),
  body(
    "holds the edit when a finally may find the name",
    `
try:
    result = g()
    return result
finally:
    log("gave {result}")`,
    { lines: [3] },
  ),
  body(
    "looks past a constant that it was given before",
    `
result = None
if a:
-    result = g()
-    return result
+    return g()`,
  ),
  body(
    "leaves a variable that lets go of an object",
    `
result = lock()
result = g()
return result`,
  ),
]);

table("trailing-return", [
  body(
    "drops the last statement",
    `
g()
-return`,
  ),
  body(
    "drops None at the end of a with",
    `
with a:
    g()
-    return None`,
  ),
  body(
    "drops it from a shared line",
    `
-g(); return
+g()`,
  ),
  body(
    "leaves one that skips an else",
    `
try:
    g()
    return
except ValueError:
    h()
else:
    i()`,
  ),
  body(
    "leaves one in finally",
    `
try:
    g()
finally:
    h()
    return`,
  ),
  body(
    "leaves one in a loop",
    `
for x in a:
    g()
    return`,
  ),
  body(
    "leaves one beside values",
    `
if a:
    return 1
g()
return None`,
  ),
  body(
    "drops it from the only branch",
    `
if a:
    g()
-    return`,
  ),
  body(
    "leaves one of several ways out",
    `
if not a:
    return
g()
if b:
    h()
    return`,
  ),
  body(
    "leaves one that is deep",
    `
with a:
    if b:
        h()
        return`,
  ),
  file(
    "leaves a None that an override answers differently",
    `
class Rule:
    def match(self):
        g()
        return None
class Any(Rule):
    def match(self):
        return 1`,
  ),
]);

table("needless-pass", [
  body(
    "drops it after a statement",
    `
g()
-pass`,
  ),
  file(
    "drops it after a docstring",
    `
class Gone(Exception):
    """Why."""
-    pass`,
  ),
  body(
    "keeps one of several",
    `
pass
-pass`,
  ),
  body(
    "leaves the only statement",
    `
pass`,
  ),
  body(
    "makes no docstring",
    `
pass
"text"`,
  ),
  body(
    "leaves one with a comment",
    `
g()
pass  # The rest is optional.`,
  ),
]);

table("nested-ternary", [
  body(
    "spells out a return",
    `
-return 1 if a else 2 if b else 3
+if a:
+    return 1
+if b:
+    return 2
+return 3`,
  ),
  body(
    "spells out an assignment",
    `
-x = (1 if b else 2) if a else 3 if c else 4
+if a:
+    if b:
+        x = 1
+    else:
+        x = 2
+elif c:
+    x = 3
+else:
+    x = 4`,
  ),
  body(
    "only reports an argument",
    `
g(1 if a else 2 if b else 3)`,
    { lines: [2] },
  ),
  body(
    "only reports one on a shared line",
    `
if c: return 1 if a else 2 if b else 3`,
    { lines: [2] },
  ),
  body(
    "leaves a single conditional",
    `
return 1 if a else 2`,
  ),
  body(
    "leaves a line for each case",
    `
return (1 if a else
        2 if b else
        3)`,
  ),
  body(
    "leaves a comparator",
    `
return 0 if a == b else 1 if a > b else -1`,
  ),
]);

table("rethrow-only-catch", [
  body(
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
  body(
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
  body(
    "leaves a shield",
    `
try:
    g()
except KeyError:
    raise
except LookupError:
    h()`,
  ),
  body(
    "leaves a type that is computed",
    `
try:
    g()
except h():
    raise`,
  ),
  body(
    "leaves a new cause",
    `
try:
    g()
except KeyError as error:
    raise error from None`,
  ),
  body(
    "leaves except*",
    `
try:
    g()
except* KeyError:
    raise`,
  ),
  body(
    "leaves a variable, which may hold no exception",
    `
try:
    g()
except b:
    raise`,
  ),
  body(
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
  body(
    "leaves a raise by name where the traceback is walked",
    `
try:
    g()
except KeyError as error:
    raise error
h(traceback.extract_tb(b))`,
  ),
]);

table("repeated-guard", [
  body(
    "removes the second guard",
    `
if a is None:
    return
g(a)
-if a is None:
-    raise ValueError
h(a)`,
  ),
  body(
    "unwraps the opposite test",
    `
if a is None:
    return
-if a is not None:
-    g(a)
+g(a)`,
  ),
  body(
    "leaves a variable that is rebound",
    `
if a is None:
    return
a = g()
if a is None:
    return`,
  ),
  body(
    "leaves one that a loop rebinds later",
    `
if a is None:
    return
while b:
    if a is None:
        return
    a = g()`,
  ),
  body(
    "leaves one that a closure rebinds",
    `
def clear():
    nonlocal a
    a = None
if a is None:
    return
clear()
if a is None:
    return`,
  ),
  body(
    "leaves contents that a call can change",
    `
if not a:
    g()
    if not a:
        return`,
  ),
  body(
    "only reports a test that may be overloaded",
    `
if not a:
    return
if not a:
    return
g()`,
    { lines: [4] },
  ),
  body(
    "learns from each operand of a failed or",
    `
if a is None or b is None:
    return
-if b is None:
-    raise ValueError
g()`,
  ),
  body(
    "learns nothing from a failed and",
    `
if a is None and b is None:
    return
if b is None:
    raise ValueError`,
  ),
  body(
    "drops an operand that is known",
    `
if a is None:
    return
-if a is not None and g(a):
+if g(a):
    h()`,
  ),
  body(
    "only reports a deciding operand that a call comes before",
    `
if a is None:
    return
if g() and a is None:
    h()`,
    { lines: [4] },
  ),
  body(
    "leaves an operand that the test itself rebinds",
    `
if a is None:
    return
if (a := g()) != 1 and a is not None:
    h()`,
  ),
  body(
    "picks the branch of a conditional",
    `
if a is None:
    return
-return a.name if a is not None else ""
+return a.name`,
  ),
  body(
    "knows that an integer stays as it is",
    `
size = len(a)
if size == 0:
    return
g(a)
-if size == 0:
-    return
h()`,
  ),
  body(
    "leaves a length that is measured again",
    `
if len(a) == 0:
    return
g(a)
if len(a) == 0:
    return`,
  ),
  body(
    "leaves a name from outside the function",
    `
if a is CURRENT:
    return
g()
if a is CURRENT:
    return`,
  ),
]);
