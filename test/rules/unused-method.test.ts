import { table, testRule } from "./support/tester.ts";

const till = (name, head = "class Till") => `export ${head} {\n  ring() {}\n  ${name}() {}\n}\n`;
const user = (more = "") => ({ "main.js": `import { Till } from "./till.js";\nnew Till().ring();\n${more}` });
const shelf = (name, head = "class Shelf:", above = "") =>
  `${head}\n    def add(self): pass\n${above}    def ${name}(self): pass\n`;
const pyUser = (more = "") => ({ "main.py": `from shelf import Shelf\nShelf().add()\n${more}` });

testRule("unused-method", [
  table("till.js", [
    { name: "that nothing calls", before: till("spareA"), beside: user(), lines: [3], says: /`spareA`/ },
    {
      name: "that only calls itself",
      before: "export class Till {\n  ring() {}\n  spareB() { this.spareB(); }\n}\n",
      beside: user(),
      lines: [3],
    },
    {
      name: "under a base of the project",
      before: `import { Drawer } from "./drawer.js";\n${till("spareC", "class Till extends Drawer")}`,
      beside: { ...user(), "drawer.js": "export class Drawer {}\n" },
      lines: [4],
    },
    { name: "called on anything", before: till("spareD"), beside: { ...user(), "b.js": "x.spareD();\n" } },
    { name: "named in a string", before: till("spareE"), beside: user('run("spareE");\n') },
    { name: "that the runtime calls", before: till("toJSON"), beside: user() },
    { name: "whose name may be computed", before: till("spareF"), beside: user('till["spare" + x]();\n') },
    {
      name: "under a base from elsewhere",
      before: `import { Base } from "ui";\n${till("spareG", "class Till extends Base")}`,
      beside: user(),
    },
    {
      name: "of a library's class",
      before: till("spareH"),
      beside: { "package.json": '{"main": "index.js"}', "index.js": 'export * from "./till.js";\n' },
    },
    {
      name: "of a class that a library hands out",
      file: "lib/till.js",
      before: `${till("spareI")}export const open = () => new Till();\n`,
      beside: {
        "package.json": '{"main": "index.js"}',
        "index.js": 'export { open } from "./lib/till.js";\n',
      },
    },
    {
      name: "called in a template",
      before: till("spareJ"),
      beside: { ...user(), "a.html": "{{ till.spareJ() }}" },
    },
  ]),
  table("shelf.py", [
    { name: "that nothing calls", before: shelf("spare_a"), beside: pyUser(), lines: [3] },
    {
      name: "a property",
      before: shelf("spare_b", undefined, "    @property\n"),
      beside: pyUser(),
      lines: [4],
      says: /reads the property/,
    },
    { name: "under a decorator", before: shelf("spare_c", undefined, "    @hook\n"), beside: pyUser() },
    {
      name: "under a base from elsewhere",
      before: shelf("spare_d", "class Shelf(Widget):"),
      beside: pyUser(),
    },
    {
      name: "whose name is computed",
      before: shelf("spare_e"),
      beside: pyUser('getattr(x, f"spare_{y}")\n'),
    },
    {
      name: "of a library",
      before: shelf("spare_f"),
      beside: { ...pyUser(), "pyproject.toml": "[build-system]\n" },
    },
  ]),
]);
