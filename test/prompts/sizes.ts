// npm run measure prompts EARLIER_BUILD/dist/tidyline.js REPOSITORY...
// Replays commits as uncommitted work, and compares the cleanup prompts of an earlier build with this one's.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { sha256 } from "../../scripts/lib/system/hash.ts";
import { ENTRY, ENV, newFolder } from "../support/project.ts";

const MOST_FILES = 30;
const SOURCE = /\.([cm]?[jt]sx?|py)$/;
/** No prompt has these, and a partial mirror may lack them. */
const BINARIES = ["db", "bak", "gif", "mp4", "png"];
const BINARY = new RegExp(`\\.(${BINARIES.join("|")})$`);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    skip: { type: "string", default: "5" },
    commits: { type: "string", default: "10" },
    keep: { type: "string" },
  },
});
const [earlier, ...repositories] = positionals.map((path) => resolve(path));
if (repositories.length === 0) {
  console.error("Name an earlier build's tidyline.js, and then some git repositories.");
  process.exit(2);
}

const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env: ENV, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 });
const gitLines = (cwd, ...args) =>
  run(cwd, "git", ...args)
    .split("\n")
    .filter(Boolean);

/** Commits that change source code, in the order of their ids' hashes. */
function sampleOf(clone) {
  const wanted = Number(values.skip) + Number(values.commits);
  const all = gitLines(clone, "rev-list", "--min-parents=1", "--max-parents=1", "HEAD");
  const sample = [];
  for (const commit of all.sort((a, b) => (sha256(a) < sha256(b) ? -1 : 1))) {
    const files = gitLines(clone, "diff", "--name-only", "--no-renames", `${commit}^`, commit);
    const has = (pattern) => files.some((path) => pattern.test(path));
    if (files.length <= MOST_FILES && has(SOURCE) && !has(BINARY)) sample.push(commit);
    if (sample.length === wanted) break;
  }
  if (sample.length <= Number(values.skip))
    throw new Error(`A repository has only ${sample.length} such commits. Pass a smaller --skip.`);
  return sample.slice(Number(values.skip));
}

function promptsOf(entry, clone) {
  const folder = newFolder();
  const reviewer = `cmd:cat > "${folder}/$$"; echo '{"mechanical_edits": [], "structural_notes": []}'`;
  const flags = ["--dry-run", "--no-builtin", "--no-cache", "--reviewer", reviewer];
  run(clone, process.execPath, entry, "clean", ...flags);
  return readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
}

function measure(clone, commit) {
  run(clone, "git", "checkout", "--force", "--detach", commit);
  run(clone, "git", "clean", "-fdx");
  run(clone, "git", "reset", "HEAD^");
  const [before, after] = [earlier, ENTRY].map((entry) => promptsOf(entry, clone).join(""));
  if (values.keep) {
    mkdirSync(values.keep, { recursive: true });
    writeFileSync(join(values.keep, `${commit.slice(0, 8)}.before.md`), before);
    writeFileSync(join(values.keep, `${commit.slice(0, 8)}.after.md`), after);
  }
  return { before: before.length, after: after.length };
}

function rowOf(repository, sizes) {
  const total = (field) => sizes.reduce((sum, size) => sum + size[field], 0);
  const shares = sizes.map(({ before, after }) => after / before || 0).sort((a, b) => a - b);
  const percent = (share) => `${Math.round(share * 100)}%`;
  return {
    repository,
    commits: sizes.length,
    before: total("before"),
    after: total("after"),
    share: percent(total("after") / total("before")),
    median: percent((shares[(shares.length - 1) >> 1] + shares[shares.length >> 1]) / 2),
    "at most half": shares.filter((share) => share <= 0.5).length,
  };
}

const sizes = repositories.map((repository) => {
  const clone = newFolder();
  run(clone, "git", "clone", "--shared", "--no-checkout", repository, ".");
  run(
    clone,
    "git",
    "sparse-checkout",
    "set",
    "--no-cone",
    "/*",
    ...BINARIES.map((extension) => `!*.${extension}`),
  );
  return sampleOf(clone).map((commit) => measure(clone, commit));
});
console.table([...sizes.map((own, index) => rowOf(repositories[index], own)), rowOf("all", sizes.flat())]);
