import { rmSync } from "node:fs";
import { consentTo } from "../../../scripts/lib/gate/consent.ts";
import { passThroughGate } from "../../../scripts/lib/gate/pass.ts";
import { isFullyRead, loadParserFor } from "../../../scripts/lib/languages/registry.ts";
import { Refusal } from "../../../scripts/lib/operations/operator.ts";
import { inOneSession } from "../../../scripts/lib/operations/session.ts";
import { performProven } from "../../../scripts/lib/reviewers/refactoring/operation-steps.ts";
import { whyNotHandWritten } from "../../../scripts/lib/workspace/document.ts";
import { isDeclarationFile, kindOf } from "../../../scripts/lib/workspace/paths.ts";
import { baseline, differences } from "../../ecosystem/checks.ts";
import { diceFrom } from "../../support/dice.ts";
import { open } from "../../support/in-process.ts";
import { PLACES } from "./places.ts";

// Applies operations at random places of a real project, and lets the edits that the gate accepts add up.
// The project's own checks run once for each batch, and a failure is traced to one edit by bisection.

export const OUTCOMES = ["refused", "unproven", "written", "broken"];

const MOST_DRAWS = 50;

/** The files to edit, each as often as it has hundreds of lines. */
async function filesOf({ tree }, paths) {
  const isChosen = (path) => paths.length === 0 || paths.some((one) => `${path}/`.startsWith(`${one}/`));
  const files = tree
    .paths()
    .filter(
      (path) => isChosen(path) && isFullyRead(path) && !isDeclarationFile(path) && kindOf(path) !== "test",
    );
  for (const path of files) await loadParserFor(path);
  const handWritten = files.filter((path) => !whyNotHandWritten(path, tree.document(path), true));
  return handWritten.flatMap((path) =>
    Array(Math.ceil((tree.document(path)?.lines().count ?? 0) / 100)).fill(path),
  );
}

function draw({ tree }, files, kind, dice, name) {
  for (let draws = 0; draws < MOST_DRAWS; draws += 1) {
    const file = dice.pick(files);
    const source = tree.source(file);
    const place = source.symbols && PLACES[kind](source, dice, name, files);
    if (place) return { kind, file, ...place };
  }
  return undefined;
}

/** An operation refuses before it has edits, and the gate afterwards. */
async function attempt(project, operation) {
  let hasEdits = false;
  const performed = await performProven(project, operation, () => {
    hasEdits = true;
  });
  if (!(performed instanceof Refusal)) return { operation, outcome: "written", performed };
  return { operation, outcome: hasEdits ? "unproven" : "refused", reason: performed.reason };
}

/** The type checker sees a whole batch. An edit that builds on one that it holds is stale, and does not count. */
async function afterTypeCheck(project, attempts) {
  const accepted = attempts.filter(({ performed }) => performed);
  const exports = accepted.flatMap(({ performed }) => performed.exports);
  const settings = { minEvidence: "proven", consent: consentTo(exports, []), formatter: false };
  await passThroughGate(project, settings, async (gate) => {
    for (const one of accepted) {
      const [{ held, reason }] = await gate.judge([one.performed.finding]);
      const outcome = held === "types" ? "unproven" : held && "stale";
      Object.assign(one, { outcome: outcome ?? "written", reason, state: project.tree.changes() });
    }
  });
  return attempts.filter(({ outcome }) => outcome !== "stale");
}

function write(folder, changes) {
  folder.git("reset", "--hard", "--quiet");
  folder.git("clean", "-d", "--force", "--quiet");
  for (const { path, after } of changes)
    if (after) folder.write({ [path]: after.bytes() });
    else rmSync(folder.path(path));
}

/** Commits a batch up to the first edit that breaks a check. What came after that edit does not count. */
function afterChecks(folder, attempts, faultsNow) {
  const written = attempts.filter(({ outcome }) => outcome === "written");
  const faultsAfter = (count) => {
    write(folder, written[count - 1]?.state ?? []);
    return count === 0 ? [] : faultsNow();
  };
  let [good, bad, faults] = [0, written.length, faultsAfter(written.length)];
  if (faults.length === 0) good = bad;
  while (bad - good > 1) {
    const middle = (good + bad) >> 1;
    const found = faultsAfter(middle);
    if (found.length > 0) [bad, faults] = [middle, found];
    else good = middle;
  }
  write(folder, written[good - 1]?.state ?? []);
  folder.commit();
  const culprit = written[good];
  if (!culprit) return attempts;
  write(folder, culprit.state);
  Object.assign(culprit, {
    outcome: "broken",
    reason: `${faults.slice(0, 3).join("\n")}\n${folder.git("diff")}`,
  });
  write(folder, []);
  return attempts.slice(0, attempts.indexOf(culprit) + 1);
}

/** Makes `tries` attempts, taking the kinds in turn. Each result has an operation, an outcome and perhaps a reason. */
export async function tryOperations({ name, fetch, checks, paths = [] }, { seed, tries, kinds, batchSize }) {
  const folder = fetch();
  const before = checks.map((check) => baseline(folder, check));
  const faultsNow = () => checks.flatMap((check, index) => differences(before[index], check.run(folder)));
  const dice = diceFrom(`${seed} ${name}`);
  const results = [];
  for (let drawn = 0; drawn < tries; ) {
    const project = await open(folder);
    const files = await filesOf(project, paths);
    const attempts = [];
    await inOneSession(project, async () => {
      for (const end = Math.min(tries, drawn + batchSize); drawn < end; drawn += 1) {
        const kind = kinds[drawn % kinds.length];
        const operation = draw(project, files, kind, dice, `drawn${drawn}`);
        if (operation) attempts.push(Object.assign(await attempt(project, operation), { kind }));
      }
    });
    const checked = afterChecks(folder, await afterTypeCheck(project, attempts), faultsNow);
    results.push(
      ...checked.map(({ kind, operation, outcome, reason }) => ({ kind, operation, outcome, reason })),
    );
  }
  return results;
}
