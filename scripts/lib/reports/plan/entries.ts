import { type Finding, hasEdits } from "../../../../schemas/records.ts";
import { hasTrait } from "../../rules/traits.ts";
import { counterexampleOf } from "../counterexample.ts";
import { editLines } from "../edit-lines.ts";
import { blocks, codeBlock, inlineCode, item, prose } from "../markup.ts";
import { describeEvidence, isRefuted, rewriteLabel, UNVERIFIED_REWRITE } from "../report.ts";

export const needsPerson = (finding: Finding): boolean =>
  hasTrait(finding, "changesBehaviour") ||
  finding.changes_behaviour ||
  !finding.falsifiable ||
  finding.suggested === UNVERIFIED_REWRITE ||
  isRefuted(finding);

export const placeOf = ({ file, line }: Finding): string => inlineCode(`${file}:${line}`);

export const rewriteOf = (finding: Finding, label = "Rewrite"): string =>
  finding.suggested && item(rewriteLabel(finding, label), finding.suggested);

/** What the gate said of a finding's edits, and the edits. Nothing when none is proposed. */
export function proposalOf(finding: Finding): string {
  const verdict = [
    (hasEdits(finding) || finding.refusal) && item("Evidence", describeEvidence(finding)),
    finding.counterexample && item("Counterexample", counterexampleOf(finding).join("\n")),
  ];
  return blocks(
    verdict.filter(Boolean).join("\n"),
    hasEdits(finding) && codeBlock(editLines(finding.edits, finding.file).join("\n"), "diff"),
  );
}

/** A finding as an item of a list, with the text by which to find it again. */
export function listItem(finding: Finding, withRewrite: boolean): string {
  const { sev, id, smell, grep } = finding;
  const tags = prose([sev, id].filter(Boolean).join(", "));
  const details = [grep && `- ${inlineCode(grep)}`, withRewrite && rewriteOf(finding), proposalOf(finding)];
  const nested = details
    .filter(Boolean)
    .join("\n")
    .replace(/^(?=.)/gm, "  ");
  return [`- ${placeOf(finding)} (${tags}): ${prose(smell)}`, nested].filter(Boolean).join("\n");
}
