// npm run measure -- bug-fixes [--seed N] [--commits N] CLONE[@REVISION]...
// Runs `compare` on small bug fixes from real histories. A fix changes behaviour, so it should never be `same`.
import { execFileSync, spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { sha256 } from "../../../scripts/lib/system/hash.ts";
import { kindOf } from "../../../scripts/lib/workspace/paths.ts";
import { ENTRY, ENV, newFolder } from "../../support/project.ts";
import { printTable } from "../../support/table.ts";

const MOST_LINES = 20;
const FIX = /^\S+ fix/i;
const SOURCE = /\.([cm]?[jt]sx?|py)$/;
const VERDICTS = ["differs", "unknown", "same"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: "string", default: "1" }, commits: { type: "string", default: "15" } },
});
if (positionals.length === 0) {
  console.error("Name one or more git clones.");
  process.exit(2);
}

const gitLines = (cwd, ...args) =>
  execFileSync("git", args, { cwd, env: ENV, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 })
    .split("\n")
    .filter(Boolean);

/** The one source file that a commit edits, apart from tests, if the edit is small. */
function fixedFile(clone, commit) {
  const diff = (...args) => gitLines(clone, "diff-tree", "-r", `${commit}^`, commit, ...args);
  const paths = diff("--name-only").filter((path) => SOURCE.test(path) && kindOf(path) !== "test");
  if (paths.length !== 1) return undefined;
  const [counts] = diff("--numstat", "--diff-filter=M", "--", paths[0]);
  if (!counts) return undefined;
  const [added, removed] = counts.split("\t").map(Number);
  return added + removed <= MOST_LINES ? paths[0] : undefined;
}

/** Small fixes, in the order of the hashes of the seed and their ids. */
function sampleOf(clone, revision) {
  const shuffled = gitLines(clone, "log", "--min-parents=1", "--no-merges", "--format=%H %s", revision)
    .filter((line) => FIX.test(line))
    .map((line) => line.split(" ")[0])
    .sort((a, b) => (sha256(values.seed + a) < sha256(values.seed + b) ? -1 : 1));
  const sample = [];
  for (const commit of shuffled) {
    const path = fixedFile(clone, commit);
    if (path) sample.push({ commit, path });
    if (sample.length === Number(values.commits)) break;
  }
  return sample;
}

function verdictOn(clone, { commit, path }) {
  gitLines(clone, "checkout", "--force", "--detach", commit);
  const args = [ENTRY, "compare", "--json", `${commit}^`, commit, "--", path];
  const { stdout, stderr, status } = spawnSync(process.execPath, args, {
    cwd: clone,
    env: ENV,
    encoding: "utf8",
  });
  if (status !== 0 && status !== 1) throw new Error(`compare failed on ${commit}: ${stderr}`);
  const { status: verdict, changes } = JSON.parse(stdout);
  const reason = changes.find((change) => change.verdict === verdict)?.reason ?? "";
  console.error(`${verdict}\t${commit.slice(0, 8)}\t${path}\t${reason}`);
  return verdict;
}

function verdictsOf(argument) {
  const [root, revision = "HEAD"] = resolve(argument).split(/@(?=[^/]*$)/);
  const clone = newFolder();
  gitLines(clone, "clone", "--shared", "--no-checkout", root, ".");
  // A partial copy of a repository may lack its largest files, which are never these.
  gitLines(clone, "sparse-checkout", "set", "--no-cone", "*.py", "*.toml", "*.json", "*[jt]s", "*[jt]sx");
  return sampleOf(clone, revision).map((fix) => verdictOn(clone, fix));
}

const rowOf = (name, verdicts) => [
  name,
  verdicts.length,
  ...VERDICTS.map((wanted) => verdicts.filter((verdict) => verdict === wanted).length),
];

const results = positionals.map(verdictsOf);
printTable([
  ["Clone", "Commits", ...VERDICTS],
  ...results.map((verdicts, index) => rowOf(positionals[index], verdicts)),
  rowOf("All", results.flat()),
]);
