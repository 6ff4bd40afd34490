import { file } from "../support/diff-rows.ts";
import { jsBody } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { table, testRule } from "./support/tester.ts";

testRule("collecting-loop", [
  table("sample.mjs", [
    jsBody(
      "notes a map",
      `
const out = [];
for (const x of a) out.push(g(x));
return out;`,
      { lines: [3] },
    ),
    jsBody(
      "leaves a loop that awaits",
      `
return async () => {
  const out = [];
  for (const x of a) out.push(await x);
};`,
    ),
    jsBody(
      "leaves a loop that reads the array",
      `
const out = [];
for (const x of a) out.push(out.length);`,
    ),
  ]),
  pythonTable([
    pyBody(
      "makes a list",
      `
-out = []
-for x in a:
-    if x.ok:
-        out.append(x.name)
+out = [x.name for x in a if x.ok]
return out`,
    ),
    pyBody(
      "makes a set, past a guard and other code",
      `
-out: set = set()
g(b)
-for x in a:
-    if x is None:
-        continue
-    out.add(x.name)
+out: set = {x.name for x in a if x is not None}
return out`,
    ),
    pyBody(
      "leaves a guard whose opposite is a negated comparison",
      `
out = []
for x in a:
    if x == b:
        continue
    out.append(x.name)
return out`,
    ),
    pyBody(
      "makes a dictionary of plain reads",
      `
-out = {}
-for x in a:
-    out[x["id"]] = x.name
+out = {x["id"]: x.name for x in a}
return out`,
    ),
    pyBody(
      "lays out a long item",
      `
-out = []
-for x in a:
-    out.append({
-        "id": x.id,
-    })
+out = [
+    {
+        "id": x.id,
+    }
+    for x in a
+]
return out`,
    ),
    pyBody(
      "does not swap two calls",
      `
out = {}
for x in a:
    out[x.pop(0)] = x.pop(0)
return out`,
      { lines: [3] },
    ),
    pyBody(
      "does not lose what a handler sees",
      `
try:
    out = {}
    for x in a:
        out[x.id] = x.name
except KeyError:
    g()
return out`,
      { lines: [4] },
    ),
    pyBody(
      "leaves a loop that reads the list",
      `
out = []
for x in a:
    if x not in out:
        out.append(x)
return out`,
    ),
    pyBody(
      "leaves a variable that is read afterwards",
      `
out = []
for x in a:
    out.append(x.id)
return out, x`,
    ),
    pyBody(
      "leaves a comment",
      `
out = []
for x in a:
    out.append(x.id)  # never None
return out`,
    ),
    pyBody(
      "only notes a copy",
      `
out = []
for x in a:
    out.append(x)
return out`,
      { lines: [3] },
    ),
    file(
      "leaves a class body",
      `
class A:
    step = 2
    out = {}
    for x in range(3):
        out[x] = step`,
    ),
    pyBody(
      "only notes a set that a skipped round leaves empty",
      `
for post in a:
    tags = set()
    if not post:
        continue
    for tag in post:
        tags.add(tag.name)
return tags`,
      { lines: [6] },
    ),
    pyBody(
      "only notes a set that an earlier generator reads",
      `
seen = {0}
rows = (x for x in a if x not in seen)
seen = set()
for row in rows:
    seen.add(row + 1)
return seen`,
      { lines: [5] },
    ),
    pyBody(
      "only notes two lookups that may each add a key",
      `
parent = {}
for child, owner in a:
    parent[b[child]] = b[owner]
return parent`,
      { lines: [3] },
    ),
    pyBody(
      "only notes a generator that would clean up later",
      `
out = []
for x in a.scan_locked():
    out.append(int(x))
return out`,
      { lines: [3], beside: { "store.py": "def scan_locked():\n    with lock:\n        yield from rows\n" } },
    ),
  ]),
]);
