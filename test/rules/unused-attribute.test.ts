import { table, testRule } from "./support/tester.ts";

const setting = (name, head = "class Till:", more = "") =>
  `${head}\n    def __init__(self):\n        self.${name} = 0\n${more}\n\nprint(Till())\n`;
const LIBRARY = { "pyproject.toml": "[build-system]\n" };

const inApplication = (row) => ({ ...row, beside: { "pyproject.toml": "", ...row.beside } });

testRule("unused-attribute", [
  table(
    "till.py",
    [
      { name: "set twice", before: setting("spare_a", undefined, "        self.spare_a = 1\n"), lines: [3] },
      { name: "a constant", before: "class Till:\n    SPARE_B = 3\n\n\nprint(Till())\n", lines: [2] },
      { name: "a private one in a library", before: setting("_spare_c"), beside: LIBRARY, lines: [3] },
      { name: "a public one in a library", before: setting("spare_d"), beside: LIBRARY },
      {
        name: "read by another file",
        before: setting("spare_e"),
        beside: { "b.py": "print(till.spare_e)\n" },
      },
      { name: "read by a template", before: setting("spare_f"), beside: { "a.html": "{{ till.spare_f }}" } },
      { name: "under a base from outside", before: setting("spare_g", "class Till(Thread):") },
      {
        name: "in a class that lists its own",
        before: setting("spare_h", undefined, "        save(self.__dict__)\n"),
      },
      { name: "a member of an enum", before: "class Till(Enum):\n    SPARE_I = 3\n\n\nprint(Till(3))\n" },
    ].map(inApplication),
  ),
]);
