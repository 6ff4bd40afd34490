import { table, testRule } from "./support/tester.ts";

const withInner = (name, above = "") =>
  `${above}export const ${name} = 1;\nexport const used = () => ${name};\n`;
const IMPORTER = { "main.js": 'import { used } from "./a.js";\nused();\n' };

testRule("needless-export", [
  table("a.js", [
    {
      name: "that only its file uses",
      before: withInner("innerA"),
      beside: IMPORTER,
      lines: [1],
      says: /`innerA`/,
    },
    {
      name: "in CommonJS",
      before: "const innerB = 1;\nconst used = () => innerB;\nmodule.exports = { used, innerB };\n",
      beside: { "main.js": 'const { used } = require("./a");\nused();\n' },
      lines: [1],
    },
    {
      name: "a re-export that everyone goes around",
      before: 'export { used, innerC } from "./b.js";\n',
      beside: {
        ...IMPORTER,
        "b.js": "export const used = 1;\nexport const innerC = 2;\n",
        "c.js": 'import { innerC } from "./b.js";\nprint(innerC);\n',
      },
      lines: [1],
      says: /imports `innerC` from/,
    },
    {
      name: "a re-export of what is dead, which is reported as that",
      before: 'export { used, innerD } from "./b.js";\n',
      beside: { ...IMPORTER, "b.js": "export const used = 1;\nexport const innerD = 2;\n" },
    },
    {
      name: "a default export beside the named one",
      before: "export function used() {}\nexport default used;\n",
      beside: IMPORTER,
      lines: [1],
      says: /imports the default export from/,
    },
    {
      name: "a component that has its own name as a string",
      before: 'export const used = 1;\nexport const Title = () => 1;\nTitle.displayName = "Title";\n',
      beside: IMPORTER,
      lines: [2],
    },
    {
      name: "that a test imports",
      before: withInner("innerE"),
      beside: { ...IMPORTER, "a.test.js": 'import { innerE } from "./a.js";\ncheck(innerE);\n' },
    },
    {
      name: "of a library",
      before: withInner("innerF"),
      beside: { ...IMPORTER, "package.json": '{"main": "a.js"}' },
    },
    { name: "tagged as public", before: withInner("innerG", "/** @public */\n"), beside: IMPORTER },
    {
      name: "a type in an exported signature",
      file: "a.ts",
      before: "export interface Inner {}\nexport const used = (inner?: Inner) => inner;\n",
      beside: IMPORTER,
    },
  ]),
]);
