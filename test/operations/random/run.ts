import { parseArgs } from "node:util";
import { printTable } from "../../support/table.ts";
import { PLACES } from "./places.ts";
import { FULL } from "./projects.ts";
import { OUTCOMES, tryOperations } from "./trial.ts";

// `npm run measure operations -- [LANGUAGE|PROJECT...] [--seed N] [--kinds extract,move] [--tries N] [--reasons]`

const BATCH_SIZE = 1000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: `${Math.floor(Date.now() / 1000)}` },
    kinds: { type: "string", default: Object.keys(PLACES).join() },
    tries: { type: "string" },
    reasons: { type: "boolean" },
  },
});
const kinds = values.kinds.split(",");
const isChosen = (...names) => positionals.length === 0 || names.some((name) => positionals.includes(name));

const known = [
  ...Object.keys(FULL),
  ...Object.values(FULL)
    .flat()
    .map(({ name }) => name),
  ...Object.keys(PLACES),
];
const unknown = [...positionals, ...kinds].find((name) => !known.includes(name));
if (unknown) {
  console.error(`Nothing is named ${unknown}. Choose from: ${known.join(", ")}.`);
  process.exit(2);
}

function report(name, { operation, outcome, reason }) {
  if (outcome === "broken") process.exitCode = 1;
  if (outcome === "broken" || (values.reasons && reason))
    console.error(`${outcome}: ${name} ${JSON.stringify(operation)}: ${reason}`);
}

const rows = [];
for (const [language, entries] of Object.entries(FULL)) {
  const results = [];
  for (const entry of entries.filter(({ name }) => isChosen(language, name))) {
    console.error(`${entry.name}...`);
    const tries = Number(values.tries ?? entry.tries * kinds.length);
    const own = await tryOperations(entry, { seed: values.seed, tries, kinds, batchSize: BATCH_SIZE });
    for (const result of own) report(entry.name, result);
    results.push(...own);
  }
  for (const kind of results.length > 0 ? kinds : []) {
    const own = results.filter((result) => result.kind === kind);
    const counts = OUTCOMES.map((wanted) => own.filter(({ outcome }) => outcome === wanted).length);
    rows.push([language, kind, own.length, ...counts]);
  }
}
console.log(`Seed ${values.seed}`);
printTable([["language", "operation", "tried", ...OUTCOMES], ...rows]);
