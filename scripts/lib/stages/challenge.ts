import type { Finding } from "../../../schemas/records.ts";
import type { Challenged, ChallengeResult } from "../../../schemas/verdicts.ts";
import type { ModelContext } from "../reviewers/model/second-opinion.ts";
import { citationHolds, movedTo, nearestCitation } from "../workspace/citations.ts";
import type { Tree } from "../workspace/tree.ts";

export interface Challenge {
  /** Every finding, the dropped ones too. */
  verdicts: Challenged[];
  surviving: Challenged[];
  /** The findings for which the result is `FAIL`. */
  failed: Challenged[];
  result: ChallengeResult;
}

function recheck(finding: Finding, tree: Tree): Challenged {
  if (citationHolds(tree, finding))
    return { ...finding, verdict: "KEEP", verdict_reason: "the citation holds" };
  const line = nearestCitation(tree, finding);
  if (line !== undefined) {
    return {
      ...movedTo(finding, line),
      verdict: "REVISE",
      verdict_reason: `the code has moved from line ${finding.line}`,
    };
  }
  const reason = tree.document(finding.file)
    ? "the cited code is not in the file"
    : "the file cannot be read";
  return { ...finding, verdict: "DROP", verdict_reason: reason };
}

function resultOf(verdicts: Challenged[], failed: Challenged[]): Challenge {
  const unlessFailed = verdicts.every(({ verdict }) => verdict === "KEEP") ? "PASS" : "PASS_WITH_CORRECTIONS";
  return {
    verdicts,
    surviving: verdicts.filter(({ verdict }) => verdict !== "DROP"),
    failed,
    result: failed.length > 0 ? "FAIL" : unlessFailed,
  };
}

/** Checks each citation against the file as it is now. With a model, its findings are also contested and debated. */
export async function challenge(
  findings: readonly Finding[],
  { project, model }: Partial<ModelContext> & Pick<ModelContext, "project">,
): Promise<Challenge> {
  const rechecked = findings.map((finding) => recheck(finding, project.tree));
  if (!model) return resultOf(rechecked, []);
  const { contest } = await import("../reviewers/model/challenger.ts");
  const { verdicts, failed } = await contest(rechecked, { project, model });
  if (failed.length > 0) return resultOf(verdicts, failed);
  const { holdDebates, needsDebate } = await import("../reviewers/model/debate.ts");
  const pending = rechecked.map((finding) => finding.verdict !== "DROP" && needsDebate(finding));
  return resultOf(await holdDebates(verdicts, (index) => pending[index] === true, { project, model }), []);
}
