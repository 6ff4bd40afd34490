import { file } from "../support/diff-rows.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { testRule } from "./support/tester.ts";

testRule("needless-pass", [
  pythonTable([
    pyBody(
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
    pyBody(
      "keeps one of several",
      `
pass
-pass`,
    ),
    pyBody(
      "leaves the only statement",
      `
pass`,
    ),
    pyBody(
      "makes no docstring",
      `
pass
"text"`,
    ),
    pyBody(
      "leaves one with a comment",
      `
g()
pass  # The rest is optional.`,
    ),
    pyBody(
      "the only statement of a handler",
      `
try:
    g(a)
except KeyError:
    pass`,
    ),
    pyBody(
      "the only statement of a loop that drains an iterator",
      `
for _ in a:
    pass`,
    ),
  ]),
]);
