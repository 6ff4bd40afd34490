import { similarity } from "./support/clones.ts";
import { table, testRule } from "./support/tester.ts";

const sentence = (topic) =>
  `SELECT id, name, created_at FROM ${topic} WHERE deleted_at IS NULL AND owner_id = ? ORDER BY created_at DESC LIMIT 50`;
const list = (topic, quote = '"') => [..."abcdef"].map((letter) => `${quote}${topic}-${letter}${quote}`);

testRule("duplicate-data", [
  table("a.js", [
    {
      name: "a long string, broken into lines differently",
      before: `read("${sentence("users")}");\nconst query = \`${sentence("users").replace(" WHERE", "\n  WHERE")}\`;\n`,
      lines: [2],
      says: /^The long string `SELECT id, name.*` repeats line 1$/,
    },
    {
      name: "a list with other quotes and layout, in another file",
      before: `use([\n  ${list("zone", "'").join(",\n  ")},\n]);\n`,
      beside: { "0.js": `export const ZONES = [${list("zone").join(", ")}];\n` },
      lines: [1],
      says: /^The list .* repeats row\d+\/0\.js:1$/,
    },
    {
      name: "a table once, and not each list in it",
      file: "a.py",
      before: ["ONE", "TWO"]
        .map((name) => `${name} = {"x": [${list("x-ray")}], "y": [${list("yard")}]}\n`)
        .join(""),
      lines: [2],
      says: /^The table /,
    },
    { name: "a short string", before: 'one("No such user");\ntwo("No such user");\n' },
    { name: "small numbers", before: "one([0, 1, 2, 3, 4, 5]);\ntwo([0, 1, 2, 3, 4, 5]);\n" },
    { name: "a rule of dashes", before: `one("${"-".repeat(120)}");\ntwo("${"-".repeat(120)}");\n` },
    { name: "two entries of one table", before: `use({ a: [${list("row")}], b: [${list("row")}] });\n` },
    { name: "lists that differ", before: `one([${list("left")}]);\ntwo([${list("left")}, "more"]);\n` },
    {
      name: "docstrings",
      file: "a.py",
      before: ["f", "g"].map((name) => `def ${name}():\n    """${sentence("docs")}"""\n`).join("\n\n"),
    },
    {
      name: "inside a copied function",
      before: ["one", "two"].map((name) => similarity(name, { message: sentence("inner") })).join(""),
    },
  ]),
]);
