import { printTable } from "../support/table.ts";
import { baseline, differences, run, tally } from "./checks.ts";
import { PROJECTS } from "./projects.ts";

// Tidies real projects and compares their own checks before and after: `npm run measure projects [NAME...]`.

const MOST_SHOWN = 10;

function clean(project, paths) {
  const { failed, stdout, all } = run(project, `tidyline clean --all --json ${paths.join(" ")}`);
  if (failed) throw new Error(`clean failed:\n${all}`);
  return JSON.parse(stdout).applied_edits_count;
}

function tidyAndCompare({ fetch, checks, paths = [] }) {
  const project = fetch();
  const before = checks.map((check) => baseline(project, check));
  const edits = clean(project, paths);
  const after = checks.map((check) => check.run(project));
  const faults = before.flatMap((result, index) => differences(result, after[index]));
  project.commit();
  if (clean(project, paths) > 0) faults.push(`a second clean changed more:\n${project.git("diff")}`);
  const column = (results) => results.map((result, index) => tally(checks[index], result)).join(", ");
  return { edits, before: column(before), after: column(after), faults };
}

function rowFor(entry) {
  console.error(`${entry.name}...`);
  try {
    return { name: entry.name, ...tidyAndCompare(entry) };
  } catch (error) {
    return { name: entry.name, edits: "", before: "", after: "", faults: [error.message] };
  }
}

const names = process.argv.slice(2);
const known = PROJECTS.map(({ name }) => name);
const unknown = names.filter((name) => !known.includes(name));
if (unknown.length > 0) {
  console.error(`No project is named ${unknown.join(" or ")}. Choose from: ${known.join(", ")}.`);
  process.exit(2);
}

const rows = PROJECTS.filter(({ name }) => names.length === 0 || names.includes(name)).map(rowFor);
printTable([
  ["Project", "Edits", "Before", "After", "Result"],
  ...rows.map(({ name, edits, before, after, faults }) => [
    name,
    edits,
    before,
    after,
    faults.length > 0 ? "FAILED" : "same",
  ]),
]);
for (const { name, faults } of rows.filter((row) => row.faults.length > 0)) {
  console.log(`\n${name}:\n${faults.slice(0, MOST_SHOWN).join("\n")}`);
  if (faults.length > MOST_SHOWN) console.log(`and ${faults.length - MOST_SHOWN} more`);
  process.exitCode = 1;
}
