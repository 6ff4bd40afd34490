import { severities } from "../../../schemas/primitives.ts";
import { BUILTIN, type Edit, type Finding, hasEdits } from "../../../schemas/records.ts";
import { compareText, groupBy } from "../system/collections.ts";
import { mergingBeforeSplitting } from "./copies.ts";
import { categoryGiver, type Overlap, overlapsIn } from "./overlap.ts";

export interface Deduped {
  findings: Finding[];
  /** A line for each record that was dropped. */
  drops: string[];
}

const label = ({ cat, file, line }: Finding): string => `${cat} @ ${file}:${line}`;

const hasBuiltInEdits = (finding: Finding): boolean => finding.source === BUILTIN && hasEdits(finding);

/** The last comparison makes the order total, so that the order of the input cannot show in the output. */
const bestFirst = (a: Finding, b: Finding): number =>
  Number(hasBuiltInEdits(b)) - Number(hasBuiltInEdits(a)) ||
  severities.indexOf(a.sev) - severities.indexOf(b.sev) ||
  Number(hasEdits(b)) - Number(hasEdits(a)) ||
  compareText(JSON.stringify(a), JSON.stringify(b));

export const byPlace = (a: Finding, b: Finding): number =>
  compareText(a.file, b.file) || a.line - b.line || compareText(a.cat, b.cat);

/** Without offsets, the texts may overlap when one holds the other or ends as the other starts. */
function mayOverlap(a: Edit, b: Edit): boolean {
  if (a.file !== b.file) return false;
  const [first, second] = [a.old_string, b.old_string];
  if (first === null || second === null || a.new_string === null || b.new_string === null) return true;
  if (a.offset !== undefined && b.offset !== undefined) {
    return (
      a.offset === b.offset || (a.offset < b.offset + second.length && b.offset < a.offset + first.length)
    );
  }
  return (
    first.includes(second) || second.includes(first) || runsInto(first, second) || runsInto(second, first)
  );
}

function runsInto(left: string, right: string): boolean {
  const [head = ""] = right;
  for (let at = left.indexOf(head); at >= 0; at = left.indexOf(head, at + 1)) {
    if (right.startsWith(left.slice(at))) return true;
  }
  return false;
}

const SUBJECT = /^[^`]*`[^`]+`(?= (has|takes) )/;

/** Several things about one function name it once. */
function joinSmells(smells: string[]): string {
  const [first = "", ...rest] = new Set(smells);
  const [subject] = SUBJECT.exec(first) ?? [];
  const shorten = (smell: string): string =>
    subject && smell.startsWith(`${subject} `) ? `it${smell.slice(subject.length)}` : smell;
  return [first, ...rest.map(shorten)].join("; ");
}

function merge([survivor, ...others]: Overlap): Finding {
  if (others.length === 0) return survivor;
  const edits = [...(survivor.edits ?? [])];
  const isAlike = ({ source, changes_behaviour }: Finding): boolean =>
    source === survivor.source && !changes_behaviour === !survivor.changes_behaviour;
  for (const other of others.filter(isAlike)) {
    const offered = other.edits ?? [];
    if (!offered.some((edit) => edits.some((taken) => mayOverlap(edit, taken)))) edits.push(...offered);
  }
  const all = [survivor, ...others];
  const related = [
    ...new Map(
      all.flatMap((one) => one.related ?? []).map((place) => [JSON.stringify(place), place]),
    ).values(),
  ];
  const rules = new Set(
    all.flatMap(({ rule, merged_rules: merged = [] }) => (rule ? [rule, ...merged] : merged)),
  );
  rules.delete(survivor.rule ?? "");
  return {
    ...survivor,
    ...(rules.size > 0 && { merged_rules: [...rules] }),
    smell: joinSmells(all.map(({ smell }) => smell)),
    ...(related.length > 0 && { related }),
    ...(edits.length > 0 && { edits }),
  };
}

function absorb([survivor, ...others]: Overlap): Finding {
  if (others.length === 0) return survivor;
  const merged = merge([survivor, ...others]);
  const giver = categoryGiver([survivor, ...others]);
  const named = [survivor, ...others]
    .filter((one) => one !== giver)
    .map(({ file, line, cat }) => ({ file, line, cat }));
  return {
    ...merged,
    cat: giver.cat,
    principle: giver.principle,
    related: [...(merged.related ?? []), ...named],
  };
}

const dropsOf = ([survivor, ...dropped]: Overlap): string[] =>
  dropped.map((one) => `${label(one)} DROPPED_DUP_OF ${label(survivor)}`);

/** One finding for each category, file and line, and then one for each piece of evidence. */
export function dedup(findings: readonly Finding[]): Deduped {
  const groups = [...groupBy(findings, label).values()]
    .map((group) => group.sort(bestFirst) as Overlap)
    .sort((a, b) => byPlace(a[0], b[0]));
  const overlaps = [...groupBy(groups.map(merge), ({ file }) => file).values()].flatMap(overlapsIn);
  return {
    findings: mergingBeforeSplitting(overlaps.map(absorb).sort(byPlace)),
    drops: [...groups, ...overlaps].flatMap(dropsOf),
  };
}
