// A second opinion on a built-in fix. The gate and `tidyline compare` cannot give one: the gate trusts a fix that it
// recognises, and gate/proof.ts runs the rules on both versions. So this calls only what knows nothing of the rules.
import assert from "node:assert/strict";
import { unitsBetween } from "../../scripts/lib/gate/compared/units.ts";
import { agreeInLockstep, normalFormOf } from "../../scripts/lib/gate/proven/provers.ts";
import { renamesBetween } from "../../scripts/lib/languages/normal-form.ts";
import { open } from "../support/in-process.ts";
import { codeFixesIn } from "./fixes.ts";

function isProven(project, before, after) {
  const [old, current] = [normalFormOf(project, before), normalFormOf(project, after)];
  const renames = old && current && renamesBetween(old, current);
  if (!renames) return agreeInLockstep(project, before, after, false);
  return !renames.flat().some((variable) => variable.isObservable());
}

async function verdictOn(project, before, after) {
  assert.deepEqual(after.errors(), before.errors());
  if (isProven(project, before, after)) return { verdict: "proven" };
  const comparisons = [];
  for (const unit of await unitsBetween(project, before, after)) comparisons.push(await unit.compare());
  if (comparisons.length === 0) return { verdict: "unknown", reason: "no function changed" };
  const worst = (verdict) => comparisons.find((comparison) => comparison.verdict === verdict);
  return worst("differs") ?? worst("unknown") ?? { verdict: "compared" };
}

/** A verdict for each fix to code: `proven`, `compared`, `unknown` or `differs`. */
export async function judgeFixesIn(folder, paths) {
  const project = await open(folder);
  const judged = [];
  for await (const { finding, before, after } of codeFixesIn(folder, paths)) {
    const { rule, file, line } = finding;
    const sources = [before, after].map((document) => project.tree.parse(file, document));
    judged.push({ rule, place: `${file}:${line}`, ...(await verdictOn(project, ...sources)) });
  }
  return judged;
}

export const assertNoneDiffers = (judged) =>
  assert.deepEqual(
    judged.filter(({ verdict }) => verdict === "differs"),
    [],
  );
