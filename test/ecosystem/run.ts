import { run } from "./checks.ts";
import { PROJECTS } from "./projects.ts";

// Tidies real projects and compares their own checks before and after: `npm run measure projects [NAME...]`.

/** A few tests need what a tarball lacks. They must then fail afterwards too. */
const MOST_FAILING = 0.02;
const MOST_SHOWN = 10;

function clean(project, paths) {
  const { failed, stdout, all } = run(project, `tidyline clean --all --json ${paths.join(" ")}`);
  if (failed) throw new Error(`clean failed:\n${all}`);
  return JSON.parse(stdout).applied_edits_count;
}

function baseline(project, check) {
  const result = check.run(project);
  const { passed, failed, output } = result;
  if (passed.length > 0 && failed.length <= passed.length * MOST_FAILING) return result;
  throw new Error(`no baseline (${tally(check, result)}):\n${output.slice(-2000)}`);
}

const tally = ({ unit }, { passed, failed }) =>
  `${passed.length} ${unit}${failed.length > 0 ? ` (${failed.length} fail)` : ""}`;

/** The names in one list that another lacks. A name may be there several times. */
function missing(names, others) {
  const left = new Map();
  for (const name of others) left.set(name, (left.get(name) ?? 0) + 1);
  return names.filter((name) => left.set(name, (left.get(name) ?? 0) - 1).get(name) < 0);
}

const differences = (before, after) => [
  ...missing(after.failed, before.failed).map((name) => `now fails: ${name}`),
  ...missing(before.failed, after.failed).map((name) => `no longer fails: ${name}`),
  ...missing(before.passed, after.passed).map((name) => `no longer passes: ${name}`),
];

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

function printTable(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => String(row[column]).length)));
  for (const row of rows)
    console.log(`| ${row.map((cell, column) => String(cell).padEnd(widths[column])).join(" | ")} |`);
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
