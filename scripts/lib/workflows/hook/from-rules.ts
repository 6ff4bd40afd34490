import { type Gap, type Level, reaches } from "../../../../schemas/hook.ts";
import { DEFAULT_MIN_EVIDENCE } from "../../../../schemas/primitives.ts";
import { type FileRecord, type Finding, hasEdits } from "../../../../schemas/records.ts";
import { onlyNew } from "../../diagnostics/novelty.ts";
import { reviewWithRules, whyUnreviewable } from "../../engine/review.ts";
import { loadParserFor } from "../../languages/registry.ts";
import { Skipped } from "../../languages/source.ts";
import { rules as allRules } from "../../rules/catalogue.ts";
import { hasTrait } from "../../rules/traits.ts";
import { verify } from "../../stages/verify.ts";
import { Document } from "../../workspace/document.ts";
import { addedLines, toRanges } from "../../workspace/git/changed-lines.ts";
import { fileRecord } from "../../workspace/paths.ts";
import { type Project, viewOf } from "../../workspace/project.ts";
import { withVersions } from "../../workspace/snapshot.ts";
import type { TurnChange } from "./change.ts";
import { type Found, type Inquiry, type Issue, RULES } from "./issue.ts";

/** Taking away a name's last use gives these a finding on a line that did not change. */
const ORPHAN_RULES = allRules.filter(({ name }) => /^unused-(import|local|function|field)$/.test(name));

/** An export or a file that nothing here uses may be the very thing that was asked for, so that is an opinion. */
const OPINIONS = /^(needless-export|unused-(export|file|method|attribute|dependency))$/;

const levelOf = (cat: string, rule: string | undefined): Level =>
  rule === "stub" || (hasTrait({ cat }, "warnsInHook") && !OPINIONS.test(rule ?? "")) ? "warning" : "info";

interface RuleIssue extends Issue {
  finding?: Finding;
  /** Its line did not change, so `clean` would leave it. */
  isOrphan?: boolean;
}

const toIssue = (finding: Finding): RuleIssue => ({
  file: finding.file,
  line: finding.line,
  column: finding.column ?? 1,
  severity: levelOf(finding.cat, finding.rule),
  source: RULES,
  code: finding.rule,
  message: `${finding.smell.replace(/\.$/, "")}. ${finding.suggested}`,
  finding,
});

function scopeOf(change: TurnChange | undefined, path: string): FileRecord {
  if (!change) return fileRecord(path);
  const lines = addedLines(change.textBefore(change.originOf(path)), change.textNow(path));
  return { ...fileRecord(path), changed: toRanges(lines), base: change.commit };
}

/** The file's issues, or why it could not be read. */
async function review(
  project: Project,
  file: FileRecord,
  floor: Level,
  among = allRules,
): Promise<RuleIssue[] | string> {
  await loadParserFor(file.path);
  const rules = among.filter(
    ({ cat, name, onlyInDiff }) => !onlyInDiff && reaches(levelOf(cat, name), floor),
  );
  const { findings, skipped } = reviewWithRules(project, file, rules);
  return skipped ?? findings.map(toIssue);
}

async function reviewWhole(project: Project, paths: Iterable<string>, floor: Level): Promise<RuleIssue[]> {
  const issues: RuleIssue[] = [];
  for (const path of paths) {
    const found = whyUnreviewable(project, path) ?? (await review(project, fileRecord(path), floor));
    if (typeof found !== "string") issues.push(...found);
  }
  return issues;
}

const placeOf = ({ file, line, column, code }: Issue): string => `${file}:${line}:${column} ${code}`;

/** The unused names outside the changed lines. Only an earlier version that parses can show which are new. */
async function orphansIn(
  path: string,
  known: readonly Issue[],
  { project, change, floor }: Inquiry,
): Promise<RuleIssue[]> {
  const before = change?.versions.get(change.originOf(path));
  if (!(before instanceof Document)) return [];
  const unused = await review(project, fileRecord(path), floor, ORPHAN_RULES);
  const places = new Set(known.map(placeOf));
  const orphans = typeof unused === "string" ? [] : unused.filter((issue) => !places.has(placeOf(issue)));
  if (orphans.length === 0 || project.tree.parse(path, before) instanceof Skipped) return [];
  return orphans.map((issue) => ({ ...issue, isOrphan: true }));
}

/** A line that the change touched may have had its finding before, in this file or in the one that it came from. */
async function onlyBroughtIn(
  issues: RuleIssue[],
  change: TurnChange,
  { project, floor }: Inquiry,
): Promise<RuleIssue[]> {
  const earlier = viewOf(project, withVersions(project.tree.snapshot, change.versions));
  const files = new Set(issues.map(({ file }) => file));
  const cited = issues.flatMap(({ finding }) => finding?.grep ?? []);
  const related = [...change.versions.keys()].filter(
    (path) => files.has(path) || cited.some((line) => change.textBefore(path).includes(line)),
  );
  const before = await reviewWhole(
    earlier,
    new Set([...related, ...[...files].map((file) => change.originOf(file))]),
    floor,
  );
  if (before.length === 0) return issues;
  // Whole files are compared, so that an old finding that is still in its place excuses no new one.
  const fresh = new Set(onlyNew(before, await reviewWhole(project, related, floor), change).map(placeOf));
  return issues.filter((issue) => fresh.has(placeOf(issue)));
}

/** Asks the gate, so that the command is offered only where it would write. */
async function withFixability(issues: readonly RuleIssue[], project: Project): Promise<Issue[]> {
  const proposals = issues.flatMap(({ finding, isOrphan }) =>
    finding && !isOrphan && hasEdits(finding) ? finding : [],
  );
  const minEvidence = project.config.trusted.minEvidence ?? DEFAULT_MIN_EVIDENCE;
  const judged = await verify(proposals, viewOf(project, project.tree.snapshot), {
    minEvidence,
    skipsTypes: true,
  });
  // What one fix displaced, `clean` gets to in its next round.
  const fixable = new Set<Finding>(
    proposals.filter((_, index) => [undefined, "overlap"].includes(judged[index]?.held)),
  );
  return issues.map(({ finding, isOrphan, ...issue }) =>
    finding && fixable.has(finding) ? { ...issue, fixable: true } : issue,
  );
}

export async function fromRules(inquiry: Inquiry): Promise<Found> {
  const { project, change, files, floor, timeout } = inquiry;
  const [found, gaps, checked]: [RuleIssue[], Gap[], string[]] = [[], [], []];
  const reviewable = files.filter((path) => !whyUnreviewable(project, path));
  const deadline = Date.now() + timeout * 1000;
  for (const [index, file] of reviewable.entries()) {
    // Past its own deadline the agent would end the hook, and hear nothing at all.
    if (index > 0 && Date.now() > deadline) {
      gaps.push({ source: RULES, files: reviewable.slice(index), reason: `out of time after ${timeout} s` });
      break;
    }
    const result = await review(project, scopeOf(change, file), floor);
    if (typeof result === "string") {
      gaps.push({ source: RULES, files: [file], reason: result });
    } else {
      found.push(...result, ...(await orphansIn(file, result, inquiry)));
      checked.push(file);
    }
  }
  const fresh = change && found.length > 0 ? await onlyBroughtIn(found, change, inquiry) : found;
  return { issues: await withFixability(fresh, project), gaps, checked: [{ source: RULES, files: checked }] };
}
