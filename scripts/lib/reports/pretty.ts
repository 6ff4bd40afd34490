import { type Finding, hasEdits } from "../../../schemas/records.ts";
import { groupBy } from "../system/collections.ts";
import { type Paint, printable, type Style } from "../system/terminal.ts";
import { count } from "../system/words.ts";
import { counterexampleOf } from "./counterexample.ts";
import { editLines } from "./edit-lines.ts";
import { originLine, whyEmpty } from "./origin.ts";
import { adviceOf, describeEvidence, describeSeverities, type Report, ruleName } from "./report.ts";
import { inWholeLines } from "./whole-lines.ts";

const SEVERITY_STYLES = { high: "red", medium: "yellow", low: "cyan" } as const;
const DIFF_STYLES: Record<string, Style> = { "+": "green", "-": "red" };
const INDENT = " ".repeat(8);

export const paintDiffLine = (text: string, paint: Paint): string =>
  paint(DIFF_STYLES[text.charAt(0)] ?? "dim", printable(text));

function describe(finding: Finding, paint: Paint): string {
  const { line, sev, smell, suggested, id, outcome, refusal } = finding;
  const tags = paint("dim", printable([ruleName(finding), id].filter(Boolean).join(" ")));
  const heading = `${String(line).padStart(6)}  ${paint(SEVERITY_STYLES[sev], sev)}  ${printable(smell)}  ${tags}`;
  const details = hasEdits(finding)
    ? [
        ...editLines(finding.edits, finding.file).map((text) => paintDiffLine(text, paint)),
        paint(
          finding.held ? "yellow" : "dim",
          printable(`${outcome === "applied" ? "applied, " : ""}${describeEvidence(finding)}`),
        ),
        ...counterexampleOf(finding).map((text) => `  ${printable(text)}`),
      ]
    : [
        ...(suggested ? adviceOf(finding).split(/\r?\n/) : []),
        ...(refusal ? [`Tidyline ${refusal}`] : []),
      ].map((text) => paint("dim", printable(text)));
  return [heading, ...details.map((text) => INDENT + text)].join("\n");
}

/** In the order given, with a heading wherever the file changes. */
export const listFindings = (findings: readonly Finding[], paint: Paint): string =>
  findings
    .map((finding, index) => {
      const isSameFile = findings[index - 1]?.file === finding.file;
      return `${isSameFile ? "" : `\n${paint("bold", printable(finding.file))}\n`}${describe(finding, paint)}`;
    })
    .join("\n")
    .slice(1);

export const pretty: Report = async (findings, context) => {
  const origin = context.paint("dim", printable(originLine(context)));
  if (findings.length === 0)
    return `${origin}\n${context.coverage?.files_reviewed ? "No findings." : whyEmpty(context)}\n`;
  const byFile = [...groupBy(findings, ({ file }) => file).values()].flat();
  const listed = listFindings(await inWholeLines(byFile, context), context.paint);
  return `${listed}\n\n${origin}\n${count(findings.length, "finding")}: ${describeSeverities(findings)}.\n`;
};
