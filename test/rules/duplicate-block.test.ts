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
const LOG_LINES = Array.from({ length: 30 }, (_, index) => `console.log("line", ${index}, id);\n`).join("");

testRule("duplicate-block", [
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
  ]),
]);
