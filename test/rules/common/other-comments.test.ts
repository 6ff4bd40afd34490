import { code, ruleTable } from "../../support/rule-table.ts";

const RULER = "=".repeat(40);
const boxed = (title, marker = "//") => `${marker} ${RULER}\n${marker} ${title}\n${marker} ${RULER}\n`;
const FUNCTION = "export function formatSize(bytes) {}\n";
const LONG = FUNCTION + "a();\n".repeat(400);

ruleTable("banner-comment", "a.js", [
  { name: "a kind of code", before: boxed("Helper Functions") + FUNCTION, after: FUNCTION, lines: [2] },
  { name: "words from its section", before: `// ── Size formatting ──────\n${FUNCTION}`, after: FUNCTION },
  {
    name: "a block comment",
    before: `/* ${RULER}\n * PUBLIC API\n * ${RULER} */\n\n${FUNCTION}`,
    after: FUNCTION,
  },
  {
    name: "a bare ruler, leaving one blank line",
    before: `a();\n\n// ${RULER}\n\nb();\n`,
    after: "a();\n\nb();\n",
  },
  {
    name: "one at the top of a class",
    before: "class A {\n  // --- Methods ---\n\n  b() {}\n}\n",
    after: "class A {\n  b() {}\n}\n",
  },
  { name: "keeps a warning", before: boxed("Do not reorder these") + FUNCTION },
  { name: "keeps a title that adds something", before: boxed("Billing adapters") + FUNCTION },
  {
    name: "keeps headings under one that stays",
    before: `${boxed("Billing adapters")}a();\n\n${boxed("Helpers")}${FUNCTION}`,
  },
  { name: "keeps a box of prose", before: boxed("Helpers\n// shared with the importer") + FUNCTION },
  { name: "keeps a licence", before: boxed("Copyright Authors") + FUNCTION },
  { name: "keeps a region", before: `// #region ----- Helpers -----\n${FUNCTION}` },
  { name: "a kind of code in a long file", before: boxed("Helpers") + LONG, after: LONG },
  { name: "keeps the topics of a long file", before: boxed("Size formatting") + LONG },
]);

ruleTable("banner-comment", "a.py", [
  {
    name: "keeps the two blank lines",
    before: `a = 1\n\n\n${boxed("Helpers", "#")}\ndef b(): ...\n`,
    after: "a = 1\n\n\ndef b(): ...\n",
  },
  { name: "keeps a cell marker", before: "# %% ----- Main -----\nmain()\n" },
]);

const doc = (...lines) => `/**\n${lines.map((line) => ` * ${line}\n`).join("")} */\n`;
const GET_USER = "export function getUser(id) {}\n";

ruleTable("echo-doc-comment", "a.ts", [
  { name: "the name in words", before: doc("Gets the user.") + GET_USER, after: GET_USER, lines: [2] },
  {
    name: "with tags that echo too",
    before: doc("Get a user by id", "@param id - The id", "@returns The user") + GET_USER,
    after: GET_USER,
  },
  {
    name: "a method",
    before: "export class Server {\n  /** Start the server */\n  start() {}\n}\n",
    after: "export class Server {\n  start() {}\n}\n",
  },
  {
    name: "a field",
    before: "export interface A {\n  /** The user name */\n  userName: string;\n}\n",
    after: "export interface A {\n  userName: string;\n}\n",
  },
  { name: "keeps one more word", before: doc("Gets the current user.") + GET_USER },
  { name: "keeps one that refers back", before: doc("Gets those users.") + GET_USER },
  { name: "keeps a second line", before: doc("Gets the user.", "Throws when there is none.") + GET_USER },
  {
    name: "keeps a parameter that is explained",
    before: doc("Gets the user.", "@param id - from the session cookie") + GET_USER,
  },
  { name: "keeps a type", file: "a.js", before: doc("Gets the user.", "@param {string} id") + GET_USER },
  { name: "keeps other tags", before: doc("Gets the user.", "@public") + GET_USER },
  {
    name: "keeps a heading",
    before: "export const codes = {\n  /** Hooks */\n  ERR_HOOK_BAD_TYPE: 1,\n};\n",
  },
  { name: "keeps a docstring", file: "a.py", before: 'def get_user(id):\n    """Get the user."""\n' },
]);

const around = (comment) => `export function run(user) {\n  start(user);\n${comment}  finish(user);\n}\n`;
const dead = (name, comment) => ({ name, before: around(comment), after: around("") });
const kept = (name, comment) => ({ name: `keeps ${name}`, before: around(comment) });

ruleTable("commented-out-code", "a.js", [
  dead("a call", '  // console.log("user", user);\n'),
  dead("several lines", "  // if (user.old) {\n  //   return await migrate(user);\n  // }\n"),
  dead("a block comment", "  /*\n  const old = load(user);\n  save(old);\n  */\n"),
  {
    name: "a method",
    before: "class A {\n  a() {}\n\n  // b() {\n  //   return this.a();\n  // }\n}\n",
    after: "class A {\n  a() {}\n}\n",
  },
  { name: "the last line, with no final newline", before: "a();\n// b(1);", after: "a();" },
  kept("an example", "  // For example:\n  // run(admin);\n"),
  kept("code under its reason", "  // Disabled until the API is back\n\n  // notify(user);\n"),
  kept("code with a reason in it", "  // notify(user); // too slow for large teams\n"),
  kept("a formula", "  // area = width * height\n"),
  kept("a placeholder", "  // run(foo, ...);\n"),
  kept("prose with a call in it", "  // start() must come first\n"),
  {
    name: "keeps a label for a branch",
    before: code`
      export function parse(node) {
        // require.resolve("x");
        if (node.callee) return 1;
      }`,
  },
  { name: "keeps the only content of a block", before: "if (a) {\n  // b(a);\n}\n" },
  {
    name: "keeps one that holds a line break",
    before: "let a = 1, b = 1\na /* a = a * 2;\nb = b * 2; */ ++\nb\n",
  },
]);

ruleTable("commented-out-code", "a.py", [
  {
    name: "several lines",
    before: 'def run(a):\n    # if a == "1":\n    #     a = a.strip()\n    return a\n',
    after: "def run(a):\n    return a\n",
  },
  {
    name: "an import",
    before: "import sys\n# import os\n\nsys.exit()\n",
    after: "import sys\n\nsys.exit()\n",
  },
  {
    name: "keeps prose that parses",
    before: "def run():\n    # os.spawn() is not available\n    return False\n",
  },
  {
    name: "keeps what a line computes",
    before: "def run(a):\n    # b = math.ceil(a / 2)\n    b = -(-a // 2)\n    return b\n",
  },
  {
    name: "keeps lines above a coding comment",
    before: "# import os\n# print(os.name)\n\n# coding: latin-1\nx = 1\n",
  },
  { name: "keeps script metadata", before: '# /// script\n# dependencies = ["rich"]\n# ///\nx = 1\n' },
]);
