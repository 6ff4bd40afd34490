import { RewriteCheck, RewriteCheckAnswer } from "../../../../schemas/answers.ts";
import { type Finding, withoutGrade } from "../../../../schemas/records.ts";
import { UNVERIFIED_REWRITE } from "../../reports/report.ts";
import { clip } from "../../system/words.ts";
import { isJudgement, type ModelContext, secondOpinions } from "./second-opinion.ts";

const REASON_LENGTH = 240;

const checksOf = (context: ModelContext, findings: Finding[]): Promise<Map<Finding, RewriteCheck>> =>
  secondOpinions(context, findings, {
    role: "rewrite-check",
    answer: RewriteCheckAnswer,
    opinion: RewriteCheck,
    opinionsIn: ({ checks }) => checks,
  });

/** The edits were those of the rewrite that is replaced. */
export function rewritten({ edits, refusal, ...finding }: Finding, suggested: string): Finding {
  return { ...withoutGrade(finding), suggested };
}

function concluded(finding: Finding, check: RewriteCheck | undefined): Finding {
  const rewrite_reason = check ? clip(check.reason, REASON_LENGTH) : "the check gave no answer";
  if (!check?.verified) return { ...rewritten(finding, UNVERIFIED_REWRITE), rewrite_reason };
  // A checker may add the mark, and cannot take it away.
  return { ...finding, ...(check.changes_behaviour && { changes_behaviour: true }), rewrite_reason };
}

/** Has a fresh reviewer confirm each rewrite that a model proposed, or one revision of it. */
export async function checkRewrites(findings: readonly Finding[], context: ModelContext): Promise<Finding[]> {
  const proposed = new Set(
    findings.filter((finding) => isJudgement(finding) && finding.suggested !== UNVERIFIED_REWRITE),
  );
  const first = await checksOf(context, [...proposed]);
  const revisions = new Map(
    [...proposed].flatMap((finding) => {
      const { verified, revision } = first.get(finding) ?? {};
      return !verified && revision ? [[finding, rewritten(finding, revision)] as const] : [];
    }),
  );
  const second = await checksOf(context, [...revisions.values()]);
  return findings.map((finding) => {
    if (!proposed.has(finding)) return finding;
    const revised = revisions.get(finding);
    return revised ? concluded(revised, second.get(revised)) : concluded(finding, first.get(finding));
  });
}
