import { pyBody, pythonTable } from "./support/python.ts";
import { table, testRule } from "./support/tester.ts";

testRule("sliced-affix", [
  pythonTable([
    pyBody(
      "removes a prefix",
      `
text = a.read()
-if text.startswith("id:"):
-    text = text[3:]
+text = text.removeprefix("id:")
return text`,
      { beside: { "pyproject.toml": 'requires-python = ">=3.9"' } },
    ),
    pyBody(
      "removes a suffix",
      `
text = str(a)
-if text.endswith(".py"):
-    text = text[: -len(".py")]
+text = text.removesuffix(".py")
return text`,
      { beside: { "pyproject.toml": 'requires-python = ">=3.9"' } },
    ),
    pyBody(
      "leaves another length",
      `
text = a.read()
if text.startswith("id:"):
    text = text[4:]`,
      { beside: { "pyproject.toml": 'requires-python = ">=3.9"' } },
    ),
    pyBody(
      "leaves a suffix that may be empty",
      `
text = a.read()
if text.endswith(b):
    text = text[:-len(b)]`,
      { beside: { "pyproject.toml": 'requires-python = ">=3.9"' } },
    ),
    pyBody(
      "leaves code for Python 3.8",
      `
text = a.read()
if text.startswith("id:"):
    text = text[3:]`,
      { beside: { "pyproject.toml": 'requires-python = ">=3.8"' } },
    ),
    pyBody(
      "only notes it when no version is named",
      `
text = a.read()
if text.startswith("id:"):
    text = text[3:]`,
      { lines: [3] },
    ),
    pyBody(
      "only notes what may be an enum",
      `
if a.startswith("id:"):
    a = a[3:]`,
      { lines: [2], beside: { "pyproject.toml": 'requires-python = ">=3.9"' } },
    ),
  ]),
  table("sample.py", [
    pyBody(
      "only notes a prefix that may be a tuple",
      `
text = a.read()
if text.startswith(b):
    text = text[len(b):]`,
      { lines: [3], beside: { "pyproject.toml": 'requires-python = ">=3.9"' } },
    ),
    pyBody(
      "removes a prefix that is certainly text",
      `
mark = "id:"
text = a.read()
-if text.startswith(mark):
-    text = text[len(mark):]
+text = text.removeprefix(mark)`,
      { beside: { "pyproject.toml": 'requires-python = ">=3.9"' } },
    ),
  ]),
]);
