// Where threads land after real commits: `npm run measure threads CLONE[@REVISION]...`.
// Each line of a changed file gets a comment, the commit is the next version, and the page's own code places it.
import { basename, resolve } from "node:path";
import { git } from "../../../scripts/lib/system/git.ts";
import { anchorAt } from "../../../scripts/lib/web/review-shared/anchors.ts";
import { linesOf } from "../../../scripts/lib/web/review-shared/data.ts";
import { placeOf } from "../../../scripts/lib/web/review-shared/places.ts";
import { History } from "../../../scripts/lib/workflows/stack/git/history.ts";
import { Diffs } from "../../../scripts/lib/workflows/stack/page/diffs.ts";
import { tracesFrom } from "../../../scripts/lib/workflows/stack/page/versions.ts";
import { printTable } from "../../support/table.ts";
import { exactFates, rewriteOf, rightPlaces } from "./oracle.ts";

const COMMITS_A_CLONE = 15;
const REACH = 3;
const CODE = /\.(py|rs|[cm]?[jt]sx?)$/;

/** A partial copy of a repository may lack its largest files. */
function isWhole(root, commit) {
  const raw = git(root, ["diff-tree", "-r", "--raw", "--no-abbrev", `${commit}^`, commit]).toString();
  const input = raw.match(/\b(?!0{40})[0-9a-f]{40}\b/g)?.join("\n");
  return !git(root, ["cat-file", "--batch-check"], { input }).includes("missing");
}

/** The code files that a commit edits or renames, going by git and not by the page's own search for renames. */
function editedBy(root, commit) {
  const raw = git(root, [
    "diff-tree",
    "-r",
    "-M",
    "--raw",
    "--no-abbrev",
    "--diff-filter=MR",
    `${commit}^`,
    commit,
  ]);
  return linesOf(raw.toString()).flatMap((line) => {
    const [header, from, to = from] = line.split("\t");
    const [, , before, after] = header.split(" ");
    const [old, current] = [before, after].map(
      (id) => CODE.test(from) && linesOf(git(root, ["cat-file", "blob", id]).toString()),
    );
    return old && current.length > 0 ? { from, to, before, after, old, current } : [];
  });
}

async function pageAfter(root, commit, files) {
  const history = new History({ root });
  const diffs = new Diffs(history);
  // With the commit as the base of both versions, the first one shows exactly the files that it changes.
  const [first, second] = [`${commit}^`, commit].map((tip, index) => ({
    number: index + 1,
    base: commit,
    tip,
  }));
  const traces = await tracesFrom(history, diffs, [first], second);
  const shown = files.map(({ to, after }) => ({ path: to, after: { id: after } }));
  return { slices: [{ slug: "all", files: shown }], traces, texts: diffs.texts };
}

function* outcomesIn(file, page) {
  const { from, to, before, old, current } = file;
  const accepted = rightPlaces(file);
  for (const [index, { hunk, kept }] of exactFates(file).entries()) {
    // One kept line in ten is enough, as there are so many.
    if (kept && index % 10 !== 0) continue;
    const anchor = anchorAt(old, "new", before, { start: index + 1, end: index + 1 });
    const { path, lines } = placeOf({ slice: "all", path: from, anchor, version: 1 }, page);
    const isNear = ({ start, end }) =>
      path === to && lines?.end >= start - REACH && lines?.end <= end + REACH;
    yield [kept ? "unchanged" : "changed", accepted[index].some(isNear)];
    if (kept) continue;
    yield ["exact", isNear(hunk)];
    const rewrite = rewriteOf(old[index], hunk, current);
    if (rewrite) yield ["rewritten", isNear(rewrite)];
  }
}

/** Of the latest commits that remove or rewrite a line of code. */
async function outcomesOf(clone) {
  const [root, revision = "HEAD"] = clone.split(/@(?=[^/]*$)/);
  const outcomes = [];
  let commits = 0;
  for (const commit of linesOf(
    git(root, ["rev-list", "--min-parents=1", "--no-merges", revision]).toString(),
  )) {
    if (commits === COMMITS_A_CLONE) break;
    const files = isWhole(root, commit) ? editedBy(root, commit) : [];
    if (!files.some((file) => exactFates(file).some(({ hunk }) => hunk))) continue;
    commits += 1;
    const page = await pageAfter(root, commit, files);
    for (const file of files) outcomes.push(...outcomesIn(file, page));
  }
  return { commits, outcomes };
}

function rowOf(name, { commits, outcomes }) {
  const share = (wanted) => {
    const some = outcomes.filter(([kind]) => kind === wanted);
    return `${((100 * some.filter(([, isRight]) => isRight).length) / some.length).toFixed(1)}% of ${some.length.toLocaleString("en")}`;
  };
  return [name, commits, ...["changed", "exact", "rewritten", "unchanged"].map(share)];
}

const clones = process.argv.slice(2).map((path) => resolve(path));
if (clones.length === 0) {
  console.error("Name one or more git clones.");
  process.exit(2);
}
const results = [];
for (const clone of clones) results.push(await outcomesOf(clone));
printTable([
  ["Clone", "Commits", "Changed lines", "By the raw diff", "Near the rewritten line", "Unchanged lines"],
  ...results.map((result, index) => rowOf(basename(clones[index]), result)),
  rowOf("All", {
    commits: results.reduce((sum, { commits }) => sum + commits, 0),
    outcomes: results.flatMap(({ outcomes }) => outcomes),
  }),
]);
