import { evidenceLevels } from "../../../../schemas/primitives.ts";
import { BUILTIN, type Finding } from "../../../../schemas/records.ts";
import type { CleanVerdict, Coverage } from "../../../../schemas/verdicts.ts";
import { languageOf } from "../../languages/registry.ts";
import { changedLines } from "../../reports/edit-lines.ts";
import { byLanguage, describeOtherLanguages, PATHS_NAMED } from "../../reports/gaps.ts";
import { listFindings, paintDiffLine } from "../../reports/pretty.ts";
import { describeRules, MEANING_OF_EVIDENCE, ruleName } from "../../reports/report.ts";
import { isDiffScope } from "../../stages/enumerate.ts";
import { groupBy } from "../../system/collections.ts";
import { type Paint, printable } from "../../system/terminal.ts";
import { count, figure, listSome } from "../../system/words.ts";
import { isCode } from "../../workspace/paths.ts";
import type { CleanOptions, CleanResult } from "./clean.ts";

const EDITS_LISTED = 40;
const NOTES_LISTED = 15;
const COMMENT_IN_LINE = /(?<=[\s{])(\/\/|\/\*|# ).*|(?<=^- )\* .*/;

/** A dry run puts no edit on the disk, so those that it would make are still to do, like its notes. */
export function verdictOf(result: CleanResult, { mode }: CleanOptions): CleanVerdict {
  const { edits, notes, iterations, error, revertedPaths } = result;
  const applied = mode === "write" ? edits.length : 0;
  const remaining = notes.length + edits.length - applied;
  const otherwise = remaining > 0 ? "notes-left" : "no-actionable-findings";
  const unlessFailed = applied > 0 ? "applied-edits" : otherwise;
  const others = byLanguage(result.unread);
  return {
    status: error ? "error" : unlessFailed,
    iterations_used: iterations,
    applied_edits_count: applied,
    notes_remaining_count: error ? 0 : remaining,
    reverted_paths: revertedPaths,
    reason: error?.reason ?? null,
    ...(others.length > 0 && { other_languages: Object.fromEntries(others) }),
  };
}

export const coverageOf = ({ filesInScope, unread }: CleanResult): Coverage => ({
  files_reviewed: filesInScope - unread.length,
  files_skipped: unread,
  files_unreviewed: [],
  dropped_hallucinations: 0,
});

export const nothingInScope = ({ scope }: CleanOptions): string =>
  isDiffScope(scope)
    ? "Nothing in scope has changed. --branch takes all the work on this branch, and --all takes every file."
    : "There are no files in scope.";

/** What a reviewer's edit did to comments, which rests on its judgement alone. A rule's message quotes its own. */
function commentChanges({ source, evidence, edits = [] }: Finding): string[] {
  if (source === BUILTIN) return [];
  const lines = changedLines(edits).map((line) => `${line.charAt(0)} ${line.slice(1).trim()}`.trimEnd());
  if (evidence === "inert") return lines.filter((line) => line.length > 1);
  const added = lines.filter((line) => line.startsWith("+")).join("\n");
  return lines.filter((line) => {
    const comment = line.startsWith("-") && COMMENT_IN_LINE.exec(line)?.[0];
    return comment && !added.includes(comment);
  });
}

function listEdits(edits: Finding[], paint: Paint): string {
  const describe = (edit: Finding): string[] => [
    `${String(edit.line).padStart(6)}  ${paint("green", edit.evidence ?? "")}  ${printable(edit.smell)}  ${paint("dim", ruleName(edit))}`,
    ...commentChanges(edit).map((line) => `        ${paintDiffLine(line, paint)}`),
  ];
  return [...groupBy(edits, ({ file }) => file)]
    .flatMap(([file, own]) => {
      const name = paint("bold", printable(file));
      if (edits.length <= EDITS_LISTED) return [name, ...own.flatMap(describe)];
      const ofComments = own.filter((edit) => commentChanges(edit).length > 0);
      return [`${name}  ${describeRules(own)}`, ...ofComments.flatMap(describe)];
    })
    .join("\n");
}

function listNotes(notes: Finding[], paint: Paint): string {
  const more = notes.length - NOTES_LISTED;
  const rest = more > 0 ? `\n\n…and ${count(more, "more note")}. --notes FILE saves them all.` : "";
  return `${paint("bold", "Notes")}\n\n${listFindings(notes.slice(0, NOTES_LISTED), paint)}${rest}`;
}

function totals(result: CleanResult): string {
  const { edits, notes, filesInScope, unread, error, run } = result;
  const filesSkipped = unread.filter(({ path }) => languageOf(path)).length;
  const notCode = unread.flatMap(({ path, language }) => (language || isCode(path) ? [] : printable(path)));
  const others = describeOtherLanguages(unread, PATHS_NAMED);
  const edited = count(new Set(edits.map(({ file }) => file)).size, "file");
  const reviewed = count(filesInScope - unread.length, "file");
  const noEdits = filesInScope > unread.length ? `No edits to make in ${reviewed}.` : "Nothing was reviewed.";
  const unedited = error ? "No edits were made." : noEdits;
  const sentences = [
    edits.length > 0
      ? `${run ? "Made" : "Would make"} ${count(edits.length, "edit")} in ${edited}.`
      : unedited,
    notes.length > 0 && `${count(notes.length, "note")} left.`,
    filesSkipped > 0 && `Skipped ${count(filesSkipped, "file")}.`,
    notCode.length > 0 && `Did not check ${listSome(notCode)}: the rules read only source code.`,
  ];
  const evidence = evidenceLevels.flatMap((level) => {
    const graded = edits.filter((edit) => edit.evidence === level).length;
    return graded > 0 ? `  ${figure(graded)} ${level}: ${MEANING_OF_EVIDENCE[level]}` : [];
  });
  const undo = run && edits.length > 0 ? [`To take it back: tidyline undo ${run.id}`] : [];
  return [
    sentences.filter(Boolean).join(" "),
    ...evidence,
    ...(others ? [`Did not review ${printable(others)}.`] : []),
    ...undo,
  ].join("\n");
}

/** For a person: what changed, the notes, the evidence, and how to undo. */
export function describeClean(
  result: CleanResult,
  paint: Paint,
  shown: { edits: boolean; notes: boolean },
): string {
  const { edits, notes } = result;
  return [
    shown.edits && edits.length > 0 && listEdits(edits, paint),
    shown.notes && notes.length > 0 && listNotes(notes, paint),
    totals(result),
    result.advice,
  ]
    .filter(Boolean)
    .join("\n\n");
}
