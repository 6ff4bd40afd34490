import type { Finding } from "../../../schemas/records.ts";
import type { Tree } from "./tree.ts";

/** Whether a finding's line exists and has the text that it quotes. */
export function citationHolds(tree: Tree, { file, line, grep }: Finding): boolean {
  const lines = tree.document(file)?.lines();
  return lines !== undefined && line <= lines.count && lines.textOf(line).includes(grep ?? "");
}

/** The line nearest to the cited one that has the quoted text. */
export function nearestCitation(tree: Tree, finding: Finding): number | undefined {
  const count = finding.grep === null ? 0 : (tree.document(finding.file)?.lines().count ?? 0);
  return Array.from({ length: count }, (_, index) => index + 1)
    .filter((line) => citationHolds(tree, { ...finding, line }))
    .sort((a, b) => Math.abs(a - finding.line) - Math.abs(b - finding.line))[0];
}

/** The same finding, cited at another line. */
export function movedTo(finding: Finding, line: number): Finding {
  const { end_line: end } = finding;
  return { ...finding, line, ...(end !== undefined && { end_line: end + line - finding.line }) };
}
