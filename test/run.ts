// Runs the files that end in `.test.ts` or in `.slow.ts`: `run.ts test|slow [PATH...]`, with paths from test/.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";

const FILES_AT_ONCE = { browser: 1, faults: 2 };

const [suffix, ...named] = process.argv.slice(2);
const prefixes = named.map((path) => path.replace(/^(\.\/)?test\//, ""));
const folderOf = (path) => path.split("/")[0];

// live/run.ts starts that folder's files, in a namespace with no network.
const all = readdirSync(import.meta.dirname, { recursive: true })
  .filter((path) => path.endsWith(`.${suffix}.ts`) && !/^live\/|\/fixtures\//.test(path))
  .sort();

const unknown = prefixes.filter((prefix) => !all.some((path) => path.startsWith(prefix)));
if (unknown.length > 0) {
  const folders = [...new Set(all.map(folderOf))].join(", ");
  console.error(`No .${suffix}.ts file is in ${unknown.join(" or ")}. Choose from: ${folders}.`);
  process.exit(2);
}
const chosen = all.filter((path) => named.length === 0 || prefixes.some((prefix) => path.startsWith(prefix)));

/** Loading the rules takes longer than running a rule's rows, so when all of them run, they share a process. */
function withRulesTogether(paths) {
  const isOfRule = (path) => folderOf(path) === "rules";
  const hasEveryRule = paths.filter(isOfRule).length === all.filter(isOfRule).length;
  return hasEveryRule ? ["rules/support/all.ts", ...paths.filter((path) => !isOfRule(path))] : paths;
}

function passes(paths, atOnce = 3) {
  const flags = ["--import", "tsx", "--test", `--test-concurrency=${atOnce}`, "--test-reporter=spec"];
  const files = paths.map((path) => join(import.meta.dirname, path));
  return spawnSync(process.execPath, [...flags, ...files], { stdio: "inherit" }).status === 0;
}

/** One folder at a time, because browsers and language servers miss their deadlines on a busy machine. */
function passesByFolder() {
  const failed = [...new Set(chosen.map(folderOf))].filter((folder) => {
    console.log(`\ntest/${folder}`);
    const paths = chosen.filter((path) => folderOf(path) === folder);
    return !passes(paths, FILES_AT_ONCE[folder]);
  });
  if (failed.length > 0) console.error(`\nTests failed in: ${failed.join(", ")}.`);
  return failed.length === 0;
}

process.exitCode = (suffix === "slow" ? passesByFolder() : passes(withRulesTogether(chosen))) ? 0 : 1;
