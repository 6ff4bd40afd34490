import { similarity } from "./support/clones.ts";
import { code, table, testRule } from "./support/tester.ts";

const BLOCK = code`
  const started = Date.now();
  const response = await client.get("/records", { id, retries: 3, timeout: 5000 });
  if (!response.ok) {
    client.log.warn("request failed", response.status);
    throw new Error(response.statusText);
  }
  const body = await response.json();
  client.metrics.record("fetch", Date.now() - started);
  const rows = body.items.filter((item) => item.active);`;
const FIELDS = [..."abcdefghijkl"]
  .map((name) => `const ${name}1 = input.rest;\nthis.${name} = ${name}1.read();\n`)
  .join("");
const DEFINITIONS = BLOCK.replaceAll("record", "entry")
  .replaceAll("Date.now", "clock.read")
  .replace(/^const/gm, "export const");
const SWEEP = code`
  const cutoff = clock.now() - settings.keepDays * 86400;
  for (const entry of store.entries({ before: cutoff, limit: 500 })) {
    if (entry.isPinned || entry.owners.length > 1) continue;
    store.remove(entry.id);
    audit.push({ id: entry.id, size: entry.size });
  }
  const freed = audit.reduce((sum, one) => sum + one.size, 0);
  gauge.set("freed", Math.round(freed / 1024));
  store.compact({ force: freed > settings.most });`;
const TALLY = `    totals = dict.fromkeys(ledger.accounts(), 0)
    for entry in ledger.read(start, end, limit=500):
        if entry.void or entry.account not in totals:
            continue
        totals[entry.account] += entry.amount * rates[entry.currency]
    worst = min(totals, key=totals.get)
    report.add("worst", worst, round(totals[worst], 2))
    report.add("count", len(totals))
    ledger.close(flush=len(totals) > 1)
`;
const upload = (topic, page = "page") => `    if share:
        stamp(${page})
        print("Uploading the ${topic}...")
        key, link = upload(${page})
        short = f"https://example.test/{key}"
        print(f"Link: {link}")
        print(f"Short: {short}")
        log.info("done", ${page}.size)
`;
const uploader = (name, ...parts) => `def ${name}(share):\n    ${name}_first()\n${upload(...parts)}\n\n`;
const mapped = (names) =>
  names
    .split(" ")
    .map((name) => `  ${name}: row.${name}_id ?? null,\n`)
    .join("");
const ROW = mapped("user team plan seat site role");
const PARAMETERS = [..."abcdefgh"].map((name) => `    ${name}: Optional[List[str]] = None,\n`).join("");
const LOG_LINES = Array.from({ length: 30 }, (_, index) => `console.log("line", ${index}, id);\n`).join("");

const copiedFile = (step) =>
  `export async function run(client, id, store) {\n${[BLOCK, SWEEP, `save({\n${ROW}});\n`].map((block, at) => `{\n${block}}\n${step(at).repeat(5)}`).join("")}}\n`;

testRule("duplicate-block", [
  table("a.js", [
    {
      name: "three blocks of one other file",
      was: "",
      before: copiedFile((at) => `step${"()".repeat(at + 1)};\n`),
      beside: { "0.js": copiedFile((at) => `while (id${".next".repeat(at)}) id -= 1;\n`) },
      lines: [3],
      says: /^The blocks on lines 3, \d+ and \d+ repeat code in row0\/0\.js$/,
    },
  ]),
  table("a.js", [
    {
      name: "twice in one file",
      before: `if (a) {\n${BLOCK}one();\n} else {\n${BLOCK.replaceAll("response", "reply")}two();\n}\n`,
      lines: [13],
      says: /9 lines repeats lines 2 to 10$/,
    },
    {
      name: "little more than a function that is reported by itself",
      before: ["one", "two"]
        .map(
          (name) =>
            `if (${name}) {\nconst limit = options.limit ?? 5;\n${similarity("near").replace("export ", "")}report(near, limit);\n}\n`,
        )
        .join(""),
    },
    {
      name: "fields that are read in turn",
      before: `if (a) {\n${FIELDS}one();\n} else {\n${FIELDS}two();\n}\n`,
    },
    { name: "exported definitions", before: DEFINITIONS, beside: { "0.js": DEFINITIONS } },
    { name: "a list of like statements", before: `${LOG_LINES}use();\n${LOG_LINES}` },
    {
      name: "in another file",
      before: `${SWEEP}two();\n`,
      beside: { "0.js": `${SWEEP}one(1, 2);\n` },
      lines: [1],
      says: /repeats row\d+\/0\.js, lines 1 to/,
    },
    {
      name: "in Python",
      file: "a.py",
      before: `if a:\n${TALLY}    one()\nelse:\n${TALLY}    del b\n`,
      lines: [13],
      says: /repeats lines 2 to 10/,
    },
    {
      name: "a short block that a diff adds above its original, with a variable renamed",
      file: "a.py",
      was: uploader("old", "file"),
      before: `import os\n${uploader("new", "file", "sheet").replace("new_first()", "os.stat(share, 1, 2, 3).wait()\n    del os.x\n    yield 1")}${uploader("old", "file")}`,
      lines: [6],
      says: /^This block of 8 lines repeats lines 18 to 25$/,
    },
    {
      name: "the fields of an object, in a file that the diff leaves alone",
      was: "",
      before: `save({\n${ROW}});\n`,
      beside: { "0.js": `export const toSeat = (row) => ({\n${ROW}});\n` },
      lines: [2],
      says: /6 lines repeats row\d+\/0\.js, lines 2 to 7$/,
    },
    {
      name: "other keys for the same values",
      before: `one({\n${mapped("a b c d e f")}});\ntwo({\n${mapped("a b c d e f").replaceAll(": row", "2: row")}});\n`,
    },
    {
      name: "two entries of one table",
      before: `use([{\n${mapped("g h i j k l")}}, {\n${mapped("g h i j k l")}}]);\n`,
    },
    {
      name: "a signature",
      file: "a.py",
      before: `def f(\n${PARAMETERS}):\n    one()\n\n\ndef g(\n${PARAMETERS}):\n    two()\n`,
    },
    {
      name: "an old copy in which the diff touches one line",
      was: `one({\n${mapped("m n o p q r")}});\ntwo({\n${mapped("m n o p q x")}});\n`,
      before: `one({\n${mapped("m n o p q r")}});\ntwo({\n${mapped("m n o p q r")}});\n`,
    },
  ]),
]);
