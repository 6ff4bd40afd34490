import { go, java, rust } from "./support/outline-languages.ts";
import { table, testRule } from "./support/tester.ts";

const RULER = "=".repeat(40);
const boxed = (title, marker = "//") => `${marker} ${RULER}\n${marker} ${title}\n${marker} ${RULER}\n`;
const FUNCTION = "export function formatSize(bytes) {}\n";
const LONG = FUNCTION + "a();\n".repeat(400);

const BANNER = "- // ========== Helpers ==========\n- \n";

testRule("banner-comment", [
  table("a.js", [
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
    {
      name: "keeps an end marker whose opener stays",
      before: "// --- Helpers (shared) ---\na();\n// --- End Helpers ---\nb();\n",
    },
    {
      name: "an end marker with its opener",
      before: "// --- Helpers ---\na();\n// --- End Helpers ---\nb();\n",
      after: "a();\nb();\n",
    },
    { name: "keeps a warning", before: boxed("Do not reorder these") + FUNCTION },
    { name: "keeps a title that adds something", before: boxed("Billing adapters") + FUNCTION },
    {
      name: "keeps headings under one that stays",
      before: `${boxed("Billing adapters")}a();\n\n${boxed("Helpers")}${FUNCTION}`,
    },
    {
      name: "keeps the title of numbered steps",
      before: `${boxed("Add rows")}\n// Step 1: Lock\nadd(rows);\n// Step 2: Unlock\nfree(rows);\n`,
    },
    { name: "keeps a title that relates two things", before: boxed("Helpers: size") + FUNCTION },
    { name: "keeps a box of prose", before: boxed("Helpers\n// shared with the importer") + FUNCTION },
    { name: "keeps a licence", before: boxed("Copyright Authors") + FUNCTION },
    { name: "keeps a region", before: `// #region ----- Helpers -----\n${FUNCTION}` },
    { name: "a kind of code in a long file", before: boxed("Helpers") + LONG, after: LONG },
    { name: "keeps the topics of a long file", before: boxed("Size formatting") + LONG },
  ]),
  table("a.py", [
    {
      name: "keeps the two blank lines",
      before: `a = 1\n\n\n${boxed("Helpers", "#")}\ndef b(): ...\n`,
      after: "a = 1\n\n\ndef b(): ...\n",
    },
    { name: "keeps a cell marker", before: "# %% ----- Main -----\nmain()\n" },
  ]),
  table("a.go", [
    go("is reported in Go", `${BANNER}func a() {}`),
    go("stays as a doc comment", "// ========== Helpers ==========\nfunc a() {}"),
    rust("is reported in Rust", `use a::B;\n\n${BANNER}/// Does it.\nfn a() {}`),
    rust("is reported when it is four slashes", "- //// Helpers ////\n- \nfn a() {}"),
    java("is reported in Java", `class A {\n  int a;\n\n${BANNER}  void a() {}\n}`),
    java("stays when it is Javadoc", "class A {\n  /******** Helpers ********/\n  void a() {}\n}"),
  ]),
]);
