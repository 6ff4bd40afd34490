// What the formats for CI services share: where a finding is, what it says, and the fix that may be offered.
import { posix } from "node:path";
import { type Finding, hasEdits } from "../../../schemas/records.ts";
import { Hold } from "../gate/hold.ts";
import { type Placement, place } from "../gate/placement.ts";
import type { Lines } from "../languages/text.ts";
import { hashOf } from "../system/hash.ts";
import { printable } from "../system/terminal.ts";
import { citationHolds } from "../workspace/citations.ts";
import type { Document } from "../workspace/document.ts";
import type { Tree } from "../workspace/tree.ts";
import { counterexampleOf } from "./counterexample.ts";
import { adviceOf, describeEvidence, isAutomatic, isRefuted, ruleName } from "./report.ts";

/** From 1, in UTF-16 units. */
export interface Point {
  line: number;
  column: number;
}

/** The end is exclusive. */
export interface Range {
  start: Point;
  end: Point;
}

export const pathOf = (file: string): string => posix.normalize(file);

/** The file that a finding cites, unless it has been fixed or changed there since. */
export const citedDocument = (tree: Tree, finding: Finding): Document | undefined =>
  finding.outcome !== "applied" && citationHolds(tree, finding) ? tree.document(finding.file) : undefined;

/** A finding's place, within the text. Where it names no columns, it covers its lines. */
export function rangeOf({ line, column, end_line = line, end_column }: Finding, lines: Lines): Range {
  const within = (at: number, wanted = Infinity): Point => ({
    line: at,
    column: Math.min(wanted, lines.textOf(at).length + 1),
  });
  const start = within(line, column ?? lines.indentOf(line).length + 1);
  const end = within(Math.min(Math.max(line, end_line), lines.count), end_column);
  return { start, end: end.line > line || end.column > start.column ? end : within(line) };
}

/** Where a finding's edits fall in the files as they are now, if they all do. */
export function placementsOf(tree: Tree, finding: Finding): Placement[] | undefined {
  if (!hasEdits(finding) || finding.outcome === "applied") return undefined;
  const placements = place(tree, finding.edits);
  return placements instanceof Hold ? undefined : placements;
}

export type OfferedChange = Placement & { before: Document };

const changesText = (placement: Placement): placement is OfferedChange =>
  placement.before?.isUtf8 === true && !placement.deletesFile;

/** One click commits such a fix, with no gate in between. So it is offered whole, and only if the gate passed it. */
export function offeredFix(tree: Tree, finding: Finding): OfferedChange[] | undefined {
  const placements = finding.evidence && !finding.held ? placementsOf(tree, finding) : undefined;
  return placements?.every(changesText) ? placements : undefined;
}

export const describeFix = (finding: Finding): string =>
  finding.held && isAutomatic(finding)
    ? "`tidyline clean` makes it after another fix"
    : describeEvidence(finding);

/** What is wrong, what to do, and what the gate said of the edit, each on its own line. */
export function messageOf(finding: Finding): string {
  const fix = `${finding.outcome === "applied" ? "Fixed" : "Fix"} (${describeFix(finding)}).`;
  const advice = isRefuted(finding) ? "" : adviceOf(finding);
  const parts = [finding.smell || ruleName(finding), advice, hasEdits(finding) || finding.refusal ? fix : ""];
  const lines = [...new Set(parts.filter(Boolean))].flatMap((part) => part.split(/\r?\n/));
  return [...lines, ...counterexampleOf(finding)].map(printable).join("\n");
}

/** Gives each finding of a report a name of its own, which stays the same when its line moves. */
export function fingerprinter(): (finding: Finding) => string {
  const seen = new Map<string, number>();
  return (finding) => {
    const name = finding.id || hashOf([ruleName(finding), finding.file, finding.grep ?? finding.smell]);
    const earlier = seen.get(name) ?? 0;
    seen.set(name, earlier + 1);
    return earlier === 0 ? name : hashOf([name, earlier]);
  };
}
