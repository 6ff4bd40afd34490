import type { Finding } from "../../../schemas/records.ts";
import type { ChallengeResult, ChallengeVerdict } from "../../../schemas/verdicts.ts";
import { citationHolds, movedTo, nearestCitation } from "../project/citations.ts";
import type { Tree } from "../project/tree.ts";

export type Challenged = Finding & { verdict: ChallengeVerdict; verdict_reason: string };

export interface Challenge {
  /** Every finding, the dropped ones too. */
  verdicts: Challenged[];
  surviving: Challenged[];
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

/** Checks each citation against the file as it is now. */
export function challenge(findings: readonly Finding[], tree: Tree): Challenge {
  const verdicts = findings.map((finding) => recheck(finding, tree));
  return {
    verdicts,
    surviving: verdicts.filter(({ verdict }) => verdict !== "DROP"),
    result: verdicts.every(({ verdict }) => verdict === "KEEP") ? "PASS" : "PASS_WITH_CORRECTIONS",
  };
}
