import { severities } from "../../../schemas/primitives.ts";
import { type Finding, hasEdits } from "../../../schemas/records.ts";
import { CATEGORY } from "../rules/traits.ts";
import { appendTo, compareText } from "../system/collections.ts";

const spansLines = ({ line, end_line: end = line }: Finding): boolean => end > line;

/** Pairs of categories that describe one thing, and whether it goes by the first of them. */
const PRECEDENCE: [string, string, firstWins: (first: Finding) => boolean][] = [
  [CATEGORY.overAbstraction, CATEGORY.duplicate, () => true],
  [CATEGORY.duplicate, CATEGORY.godFunction, () => true],
  [CATEGORY.speculative, CATEGORY.deadCode, () => true],
  [CATEGORY.speculative, CATEGORY.redundantGuard, () => true],
  [CATEGORY.narration, CATEGORY.redundantDocs, (narration) => !spansLines(narration)],
  [CATEGORY.compactOverClear, CATEGORY.narration, () => true],
  [CATEGORY.compactOverClear, CATEGORY.redundantDocs, () => true],
  [CATEGORY.duplicate, CATEGORY.specialCase, ({ related: helpers = [] }) => helpers.length > 0],
];

const isOnComment = ({ cat, rule }: Finding): boolean =>
  cat === CATEGORY.narration || cat === CATEGORY.redundantDocs || rule === "stub";

const pairOf = (a: Finding, b: Finding) =>
  PRECEDENCE.find(
    ([first, second]) => (a.cat === first && b.cat === second) || (b.cat === first && a.cat === second),
  );

const isCommentOn = (comment: Finding, code: Finding): boolean =>
  isOnComment(comment) && !isOnComment(code) && [code.line - 1, code.line].includes(comment.end_line ?? 0);

/** A line can hold several faults, so only findings that give their exact extent can be shown to share evidence. */
function shareEvidence(a: Finding, b: Finding): boolean {
  if (a.cat === b.cat || a.end_column === undefined || b.end_column === undefined) return false;
  const extentOf = ({ line, column, end_line, end_column }: Finding): string =>
    [line, column, end_line, end_column].join();
  if (extentOf(a) === extentOf(b)) return true;
  // Nothing else about a definition matters once it is to be deleted.
  const endsAlike = a.end_line === b.end_line && a.end_column === b.end_column;
  if (
    a.line === b.line &&
    (a.column === b.column || (endsAlike && spansLines(a))) &&
    [a, b].some((one) => one.cat === CATEGORY.deadCode && hasEdits(one))
  )
    return true;
  return pairOf(a, b) !== undefined && (isCommentOn(a, b) || isCommentOn(b, a));
}

function outranks(a: Finding, b: Finding): boolean {
  if (hasEdits(a) !== hasEdits(b)) return hasEdits(a);
  const [first, , firstWins] = pairOf(a, b) ?? [];
  if (firstWins) return a.cat === first ? firstWins(a) : !firstWins(b);
  return (severities.indexOf(a.sev) - severities.indexOf(b.sev) || compareText(a.cat, b.cat)) < 0;
}

export type Overlap = [survivor: Finding, ...absorbed: Finding[]];

/**
 * The finding whose category a group goes by. One with a fix survives, since the gate needs its rule, but
 * code that is kept for a stated future is still speculative.
 */
export const categoryGiver = ([survivor, ...absorbed]: Overlap): Finding =>
  absorbed.find((one) => one.cat === CATEGORY.speculative && pairOf(survivor, one)) ?? survivor;

/** One file's findings, grouped by their evidence. Two that each have edits are two pieces of work, and stay apart. */
export function overlapsIn(sorted: readonly Finding[]): Overlap[] {
  const groups: Overlap[] = [];
  const groupsByLine = new Map<number, Overlap[]>();
  for (const finding of sorted) {
    const { line, end_line: end = line } = finding;
    const group = groupsByLine
      .get(line)
      ?.find(([survivor]) => shareEvidence(survivor, finding) && !(hasEdits(survivor) && hasEdits(finding)));
    if (group) {
      group.splice(outranks(finding, group[0]) ? 0 : group.length, 0, finding);
      continue;
    }
    const fresh: Overlap = [finding];
    groups.push(fresh);
    for (const near of new Set([line, end, end + 1])) appendTo(groupsByLine, near, fresh);
  }
  return groups;
}
