import { pyBody, pythonTable } from "./support/python.ts";
import { testRule } from "./support/tester.ts";

testRule("bare-f-string", [
  pythonTable([
    pyBody(
      "drops the prefix",
      `
-print(f"done")
+print("done")`,
    ),
    pyBody(
      "undoubles braces",
      `
-g(f"{{a}} {{{{")
+g("{a} {{")`,
    ),
    pyBody(
      "keeps a raw prefix, in each part",
      `
-g(Rf"a" f'b', fr"c")
+g(R"a" 'b', r"c")`,
    ),
    pyBody(
      "leaves a placeholder",
      `
g(f"{a}")`,
    ),
    pyBody(
      "leaves a part beside one with a placeholder",
      `
g(f"a" f"{b}")`,
    ),
    pyBody(
      "makes no docstring",
      `
f"about"
return a`,
    ),
    pyBody(
      "leaves a named escape",
      `
g(f"\\N{BULLET}}}")`,
    ),
    pyBody(
      "leaves text that is shown",
      `
g(f"{f'a'=}")`,
    ),
    pyBody(
      "keeps quotes apart",
      `
g(""f"a")`,
    ),
  ]),
]);
