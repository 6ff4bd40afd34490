import { type Finding, hasEdits, withoutGrade } from "../../../schemas/records.ts";
import type { GateSettings } from "../gate/pass.ts";
import type { Model } from "../models/model.ts";
import type { Project } from "../workspace/project.ts";

const CHANGES_BEHAVIOUR = {
  held: "behaviour",
  reason: "it is meant to change behaviour, so a person must make it",
};

/** The gate could pass such an edit, when no input or test happens to show the difference. */
const isHeldForPerson = (finding: Finding): boolean =>
  hasEdits(finding) && finding.changes_behaviour === true;

/** With a model, checks the rewrites. Then grades every edit, and leaves the accepted ones laid over the project's tree. Nothing is written. */
export async function verify(
  proposed: readonly Finding[],
  project: Project,
  settings: GateSettings,
  model?: Model,
): Promise<Finding[]> {
  const findings = model
    ? await (await import("../reviewers/model/rewrite-check.ts")).checkRewrites(proposed, { project, model })
    : proposed;
  if (!findings.some(hasEdits)) return findings.map(withoutGrade);
  const { passThroughGate } = await import("../gate/pass.ts");
  const offered = findings.filter((finding) => !isHeldForPerson(finding));
  const judged = await passThroughGate(project, settings, (gate) => gate.judge(offered));
  const verdicts = new Map(offered.map((finding, index) => [finding, judged[index]]));
  return findings.map(
    (finding) => verdicts.get(finding) ?? { ...withoutGrade(finding), ...CHANGES_BEHAVIOUR },
  );
}

/** The `--test` flag to suggest, when edits are held that the project's tests could speak for. */
export async function adviceOnTests(
  judged: readonly Finding[],
  { tree, config }: Project,
  { test, minEvidence }: GateSettings,
): Promise<string | undefined> {
  const held = judged.filter((finding) => finding.held === "evidence");
  if (test || config.trusted.test || minEvidence !== "tested" || held.length === 0) return undefined;
  const { isDoubtAboutComments } = await import("../gate/inert/comments.ts");
  const aboutCode = held.filter(({ reason = "" }) => !isDoubtAboutComments(reason));
  return (await import("../gate/tested/suggestion.ts")).suggestTests(aboutCode, tree);
}
