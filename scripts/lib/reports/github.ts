import type { Finding } from "../../../schemas/records.ts";
import { printable } from "../system/terminal.ts";
import type { Tree } from "../workspace/tree.ts";
import { citedDocument, messageOf, pathOf, rangeOf } from "./annotation.ts";
import { worstFirst } from "./priorities.ts";
import { type Report, ruleName } from "./report.ts";

const COMMANDS = { high: "error", medium: "warning", low: "notice" } as const;
/** An annotation stands under its last line, which for a long function is far from its name. */
const MOST_LINES = 10;

const asMessage = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);

const asProperty = (text: string): string => printable(text.replace(/[%\r\n:,]/g, encodeURIComponent));

function placeOf(tree: Tree, finding: Finding): Record<string, number> {
  const document = citedDocument(tree, finding);
  if (!document) return { line: finding.line };
  const { start, end } = rangeOf(finding, document.lines());
  if (end.line - start.line >= MOST_LINES) return { line: start.line };
  // GitHub takes columns only within one line.
  const columns = start.line === end.line && { col: start.column, endColumn: end.column };
  return { line: start.line, endLine: end.line, ...columns };
}

function annotation(tree: Tree, finding: Finding): string {
  const properties = Object.entries({
    file: pathOf(finding.file),
    ...placeOf(tree, finding),
    title: `Tidyline (${ruleName(finding)})`,
  }).map(([name, value]) => `${name}=${asProperty(String(value))}`);
  // The job's log shows only the message, so that has to say where.
  const message = `${printable(finding.file)}:${finding.line}: ${messageOf(finding)}`;
  return `::${COMMANDS[finding.sev]} ${properties.join(",")}::${asMessage(message)}\n`;
}

/** Workflow commands for GitHub Actions. It shows only the first ten of each level, so the worst come first. */
export const github: Report = async (findings, { openTree }) => {
  const tree = await openTree();
  return findings
    .toSorted(worstFirst)
    .map((finding) => annotation(tree, finding))
    .join("");
};
