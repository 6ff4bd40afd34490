import * as z from "zod/mini";
import { ChallengeAnswer, Objection } from "../../../../schemas/answers.ts";
import { isAsSevere } from "../../../../schemas/primitives.ts";
import type { Challenged } from "../../../../schemas/verdicts.ts";
import { UNVERIFIED_REWRITE } from "../../reports/report.ts";
import { clip } from "../../system/words.ts";
import { rewritten } from "./rewrite-check.ts";
import { isJudgement, type ModelContext, secondOpinions } from "./second-opinion.ts";

const REASON_LENGTH = 240;

const Opinion = z.extend(Objection, { failsReview: z.boolean() });

export interface Contested {
  verdicts: Challenged[];
  /** The faulted findings of the batches whose review failed. */
  failed: Challenged[];
}

/** A correction may lower a severity, and may not bring back a rewrite that has had its one revision. */
function corrected(finding: Challenged, { verdict, reason, sev, suggested }: Objection): Challenged {
  const judged = {
    ...finding,
    verdict_reason: clip(reason, REASON_LENGTH) || "the challenger gave no reason",
  };
  if (verdict === "KEEP") return finding.verdict === "KEEP" ? judged : finding;
  if (verdict === "DROP") return { ...judged, verdict };
  const takesRewrite =
    suggested && suggested !== finding.suggested && finding.suggested !== UNVERIFIED_REWRITE;
  return {
    ...(takesRewrite ? rewritten(judged, suggested) : judged),
    sev: sev && isAsSevere(finding.sev, sev) ? sev : finding.sev,
    verdict,
    verdict_reason: judged.verdict_reason,
  };
}

/** Has a fresh reviewer try to refute each finding that a model made, and whose citation holds. */
export async function contest(rechecked: readonly Challenged[], context: ModelContext): Promise<Contested> {
  const standing = new Set(rechecked.filter((finding) => isJudgement(finding) && finding.verdict !== "DROP"));
  const opinions = await secondOpinions(context, [...standing], {
    role: "challenge",
    answer: ChallengeAnswer,
    opinion: Opinion,
    opinionsIn: ({ verdicts, result }) =>
      verdicts.map((objection) => ({
        ...objection,
        failsReview: result === "FAIL" && objection.verdict !== "KEEP",
      })),
  });
  const failed: Challenged[] = [];
  const verdicts = rechecked.map((finding) => {
    if (!standing.has(finding)) return finding;
    const opinion = opinions.get(finding);
    if (!opinion)
      return { ...finding, verdict_reason: `${finding.verdict_reason}; the challenger gave no answer` };
    const judged = corrected(finding, opinion);
    if (opinion.failsReview) failed.push(judged);
    return judged;
  });
  return { verdicts, failed };
}
