import {
  type Allowance,
  type Card,
  type Diagnosis,
  needsImplementer,
  type PlannedFile,
  type Step,
} from "../../../../schemas/refactor.ts";
import type { Focus, Study } from "../../../../schemas/refactor-plan.ts";
import { classifyCommand } from "../../gate/tested/command-class.ts";
import { isOutlineOnly, languageOf } from "../../languages/registry.ts";
import { unifiedDiff } from "../../reports/diff.ts";
import { actionOf, lineCount, netLines } from "../../reviewers/refactoring/builtin-review.ts";
import type { BuiltInStep } from "../../reviewers/refactoring/builtin-steps.ts";
import { duplicationBetween } from "../../reviewers/refactoring/duplication.ts";
import { focusOf } from "../../reviewers/refactoring/focus.ts";
import { lengthOf } from "../../reviewers/refactoring/scope.ts";
import { functionsOf } from "../../rules/measures.ts";
import { groupBy } from "../../system/collections.ts";
import { plain } from "../../system/terminal.ts";
import { count, listSome } from "../../system/words.ts";
import { NO_VCS } from "../../workspace/git/uncommitted.ts";
import { type Project, viewOf } from "../../workspace/project.ts";
import type { TextChange } from "../../workspace/tree.ts";
import { decisionsOn, surfacesOf } from "./decisions.ts";
import type { ModelStep } from "./proposals.ts";
import { findSoundSteps } from "./steps.ts";
import type { Assignment } from "./study.ts";

const NON_GOAL = "No change of behaviour or public API, no bug fixes, and no other files";

/** A step with its diagnosis, before either has a number. */
interface Item {
  key: string;
  diagnosis: Omit<Diagnosis, "id">;
  step: Omit<Step, "id" | "diagnosis">;
  surfaces: Allowance[];
}

const plannedFileOf = (change: TextChange): PlannedFile => ({
  path: change.path,
  action: actionOf(change),
  lines: lineCount(change.after),
  mechanical: change.before !== undefined,
});

function madeItem(made: BuiltInStep, by: Step["by"]): Item {
  const {
    key,
    dimension,
    file,
    line,
    diagnosis,
    action,
    rung,
    changes,
    operations,
    calls,
    isLikelyDead,
    exports = [],
  } = made;
  return {
    key,
    diagnosis: { dimension, file, line, text: diagnosis },
    step: {
      action,
      rung,
      by,
      files: changes.map(plannedFileOf),
      net_lines: netLines(changes),
      diff: unifiedDiff(changes, plain),
      ...(operations && { operations, calls }),
      ...(isLikelyDead && { likely_dead: true }),
    },
    surfaces: exports,
  };
}

const modelItem = ({ key, dimension, file, line, diagnosis, step }: ModelStep): Item => ({
  key,
  diagnosis: { dimension, file, line, text: diagnosis },
  step: {
    action: step.action,
    rung: step.rung,
    by: "model",
    files: step.files,
    net_lines: step.net_lines,
    diff: null,
  },
  surfaces: step.surfaces,
});

/** A model's length for a file is what its step alone would leave of the file that it saw. */
function linesAfter(original: number, own: readonly (PlannedFile & Pick<Step, "diff">)[]): number {
  return own.reduce((current, { diff, action, lines }) => {
    if (action === "delete") return 0;
    const isExact = !needsImplementer({ diff }) || action === "create" || original === 0;
    return isExact ? lines : Math.max(1, current + lines - original);
  }, original);
}

/** What all the steps together do to each file. */
function filesOf({ tree }: Project, formatted: Project, steps: readonly Step[]): PlannedFile[] {
  const touches = steps.flatMap(({ diff, files }) => files.map((file) => ({ ...file, diff })));
  return [...groupBy(touches, ({ path }) => path)].map(([path, own]) => {
    const action = own.at(-1)?.action === "delete" ? "delete" : (own[0]?.action ?? "change");
    const mechanical = action !== "create" && own.every((file) => file.mechanical);
    const lines = own.some(needsImplementer)
      ? linesAfter(lineCount(tree.document(path)), own)
      : lineCount(formatted.tree.document(path));
    return { path, action, lines, mechanical };
  });
}

/** In the card's files, if an extraction shortens it. */
function longestFunction(baseline: Project, project: Project, steps: readonly Step[]) {
  if (!steps.some(({ calls = [] }) => calls.length > 0)) return undefined;
  const paths = project.tree.changes().map(({ path }) => path);
  const [before = 0, after = 0] = [baseline, project].map(({ tree }) =>
    paths
      .flatMap((path) => tree.parsed(path) ?? [])
      .flatMap((source) => functionsOf(source).map((unit) => lengthOf(source, unit)))
      .reduce((a, b) => Math.max(a, b), 0),
  );
  return after < before ? { before, after } : undefined;
}

export const failuresOf = ({ failed }: Study): string[] =>
  failed.map(({ dimension, reason }) => `The analysis of ${dimension} failed: ${reason}.`);

function disclosuresOn(
  { model, terms }: Assignment,
  study: Study,
  card: Pick<Card, "files" | "test" | "steps">,
): string[] {
  const { target, map } = study;
  const dirty = card.files
    .map(({ path }) => path)
    .filter((path) => map.dirty.includes(path) && target.files.includes(path));
  const unparsed = target.files.filter((path) => !languageOf(path));
  const outlined = target.files.filter(isOutlineOnly);
  const hasBuiltIn = card.steps.some(({ by }) => by === "builtin");
  return [
    ...failuresOf(study),
    dirty.length > 0 && `The edits go on top of uncommitted changes in ${listSome(dirty)}.`,
    map.commit === NO_VCS && "This is not a git repository, so only `tidyline undo` can take the edits back.",
    unparsed.length > 0 && `The built-in steps and checks cannot read ${listSome(unparsed)}.`,
    outlined.length > 0 && `In ${listSome(outlined)}, the built-in steps only delete comments.`,
    !model &&
      terms.goal &&
      "With no model, --goal only chooses among the built-in steps. Check that they do what you want.",
    hasBuiltIn &&
      terms.scopeLimits &&
      'Of --scope-limits, the built-in steps understand only "do not touch NAME". Check their diffs.',
  ].filter((text) => typeof text === "string" && text !== "") as string[];
}

export interface Drawn {
  card: Card;
  /** The keys of what the user dropped, and of what the type checker objects to. */
  dropped: string[];
  keys: Record<string, string>;
  focus: Focus | undefined;
}

/** Draws up a card, and leaves its built-in steps laid over the project's tree. Numbers go on from `earlier`. */
export async function drawUp(
  assignment: Assignment,
  study: Study,
  dropped: readonly string[],
  earlier: number,
): Promise<Drawn> {
  const { project, terms } = assignment;
  const baseline: Project = viewOf(project, project.tree.snapshot);
  const focus = terms.goal === undefined ? undefined : focusOf(project.tree, study.target, terms.goal);
  const mayNeedDecision = !assignment.autoApprove;
  const restrictions = { dropped, scopeLimits: terms.scopeLimits, focus, mayNeedDecision };
  const found = await findSoundSteps(assignment, baseline, study, restrictions);
  const { ofModel, formatted } = found;
  const items = [
    ...found.builtIn.map((step) => madeItem(step, "builtin")),
    ...ofModel.performed.map((step) => madeItem(step, "model")),
    ...ofModel.steps.map(modelItem),
  ].map((item, index) => ({
    ...item,
    number: earlier + index + 1,
  }));
  const steps = items.map(({ step, number }) => ({ id: `S${number}`, diagnosis: `D${number}`, ...step }));
  const command = terms.test === undefined ? study.map.test_commands[0] : terms.test;
  const isReworked = (file: string): boolean =>
    [...ofModel.performed, ...ofModel.steps].some((step) => step.file === file);
  const surfacesIn = (some: readonly Item[]): Card["surfaces"] => {
    const all = some.flatMap(({ step: { files, operations }, surfaces }) =>
      // An operation's proof shows that each public file goes on offering what it did.
      surfacesOf(baseline, { files, surfaces }).map((one) =>
        operations && one.surface === "export" ? { ...one, internal: true } : one,
      ),
    );
    return [...new Map(all.map((one) => [JSON.stringify(one), one])).values()];
  };

  const planned = {
    steps,
    files: filesOf(baseline, formatted, steps),
    test: command ? classifyCommand(project.tree, command) : null,
  };
  const card = {
    goal: terms.goal ?? null,
    diagnoses: items.map(({ diagnosis, number }) => ({ id: `D${number}`, ...diagnosis })),
    ...planned,
    surfaces: surfacesIn(items),
    non_goals: [...(terms.scopeLimits ? [terms.scopeLimits] : []), NON_GOAL],
    left_alone: [...ofModel.asides, ...found.asides.filter(({ file }) => !isReworked(file))],
    expected: {
      net_lines: ofModel.steps.reduce(
        (sum, { step }) => sum + step.net_lines,
        netLines(formatted.tree.changes()),
      ),
      duplicate_lines_removed: ofModel.steps.reduce(
        (sum, { step }) => sum + step.duplicate_lines,
        duplicationBetween(baseline, project).removed,
      ),
      longest_function: ofModel.steps.length === 0 ? longestFunction(baseline, formatted, steps) : undefined,
    },
    max_lines: terms.maxLines,
    disclosures: [
      ...disclosuresOn(assignment, study, planned),
      ...(ofModel.invented > 0
        ? [`Dropped ${count(ofModel.invented, "finding")} that quoted code which is not in the target.`]
        : []),
    ],
  };
  // The decision to delete something covers its exports and strings.
  const surfaces = surfacesIn(items.filter(({ step }) => !step.likely_dead));
  return {
    card: { ...card, decisions: steps.length > 0 ? decisionsOn(baseline, study, { ...card, surfaces }) : [] },
    keys: Object.fromEntries(items.map(({ key, number }) => [`S${number}`, key])),
    focus,
    dropped: found.dropped,
  };
}
