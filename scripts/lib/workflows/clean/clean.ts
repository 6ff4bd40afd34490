import { type Finding, hasEdits } from "../../../../schemas/records.ts";
import type { Gap } from "../../../../schemas/verdicts.ts";
import { recoverUnfinishedWrite } from "../../../../state/journal.ts";
import { createRun, type Run } from "../../../../state/runs.ts";
import { byPlace } from "../../engine/dedup.ts";
import type { Gate } from "../../gate/gate.ts";
import { type GateSettings, passThroughGate } from "../../gate/pass.ts";
import { languageOf } from "../../languages/registry.ts";
import { NO_GRAMMAR } from "../../languages/source.ts";
import type { Model } from "../../models/model.ts";
import { gapFor } from "../../reports/gaps.ts";
import { mostImportantFirst } from "../../reports/priorities.ts";
import { rules } from "../../rules/catalogue.ts";
import { categories } from "../../rules/rubric.ts";
import { isSelected, type RuleSelection } from "../../rules/selection.ts";
import { ARTIFACTS } from "../../stages/artifacts.ts";
import { enumerate, type Selection } from "../../stages/enumerate.ts";
import { withOutcome } from "../../stages/outcome.ts";
import { adviceOnTests } from "../../stages/verify.ts";
import { writeAccepted } from "../../stages/write.ts";
import { toJsonl } from "../../system/jsonl.ts";
import { warn } from "../../system/terminal.ts";
import { count } from "../../system/words.ts";
import { stagedSnapshot } from "../../workspace/git/history.ts";
import { type Project, viewOf } from "../../workspace/project.ts";
import type { TextChange } from "../../workspace/tree.ts";
import { Cleaning } from "./cleaning.ts";
import type { CleanError } from "./model-rounds.ts";
import { notesOn } from "./notes.ts";
import { atOriginalLine, onOriginals } from "./originals.ts";

export interface CleanOptions extends Selection, RuleSelection, GateSettings {
  maxIterations: number;
  builtin: boolean;
  instructions?: string | undefined;
  /** `check` is a dry run that reads the index when the scope is `staged`. */
  mode: "write" | "dry-run" | "check";
}

export interface CleanResult {
  filesInScope: number;
  /** In scope, but read by no reviewer. */
  unread: Gap[];
  iterations: number;
  /** Written, or in a dry run ready to be. Their lines are those from before the run. */
  edits: Finding[];
  /** The same edits for a report: each fits the files of `before`. */
  editsOnOriginals: Finding[];
  /** The project as it was before the run. */
  before: Project;
  /** The most important first. */
  notes: Finding[];
  changes: TextChange[];
  /** The `--test` flag that could let held edits through. */
  advice: string | undefined;
  error: CleanError | undefined;
  /** The files that a rail kept as they were. */
  revertedPaths: string[];
  run?: Run;
}

async function write(
  project: Project,
  options: CleanOptions,
  result: CleanResult,
  model: Model | undefined,
): Promise<CleanResult> {
  const run = createRun(project.state, "clean", {
    ...options,
    reviewer: model?.settings.name,
    spending: model?.spending,
  });
  run.save(ARTIFACTS.collected, await toJsonl([...result.edits, ...result.notes]));
  const outcomes = await writeAccepted(result.edits, project, run);
  run.finishQuietly();
  const stale = outcomes.filter(({ outcome }) => outcome !== "applied");
  const changes = result.changes.filter(({ path }) => !stale.some(({ file }) => file === path));
  return {
    ...result,
    run,
    changes,
    edits: outcomes.filter(({ outcome }) => outcome === "applied"),
    editsOnOriginals: stillMade(result.editsOnOriginals, changes),
    notes: [...stale, ...result.notes],
  };
}

/** A model can undo in one round what it did in another. */
function stillMade(edits: readonly Finding[], changes: readonly TextChange[]): Finding[] {
  const changed = new Set(changes.map(({ path }) => path));
  return edits.filter(({ file }) => changed.has(file)).sort(byPlace);
}

/** What a model proposes outside the selection is dropped, so it is told not to. */
function instructionsIn(options: CleanOptions): string | undefined {
  const all = Object.keys(categories());
  const wanted = all.filter((cat) => isSelected(options, cat, undefined));
  if (wanted.length === all.length) return options.instructions;
  const limit = `Give each entry its cat, and report only these: ${wanted.join(", ") || "none"}.`;
  return [options.instructions, limit].filter(Boolean).join("\n");
}

export async function clean(options: CleanOptions, opened: Project, model?: Model): Promise<CleanResult> {
  const { mode, scope, maxIterations } = options;
  if (mode === "write") await recoverUnfinishedWrite(opened.state);
  const project =
    mode === "check" && scope.kind === "staged" ? viewOf(opened, stagedSnapshot(opened)) : opened;
  const files = await enumerate(options, project);
  const chosen = rules.filter(({ cat, name }) => isSelected(options, cat, name));
  const forRules = options.builtin ? files : [];
  const rounds =
    model &&
    new (await import("./model-rounds.ts")).ModelRounds(
      { project, model, instructions: instructionsIn(options) },
      files,
      options,
    );
  const settings = { ...options, scope: new Set(files.map(({ path }) => path)) };

  const fold = async (gate: Gate, format: () => Promise<void>) => {
    const cleaning = new Cleaning(project, gate, forRules, chosen);
    const iterations = await cleaning.fix(maxIterations);
    await rounds?.replay(cleaning, format, () => cleaning.fix(maxIterations));
    return { cleaning, iterations };
  };
  const { cleaning, iterations } = await passThroughGate(
    project,
    settings,
    fold,
    rounds && (() => rounds.advance()),
  );

  const unread = files.filter(
    ({ path }) => (!options.builtin || cleaning.skipped.has(path)) && !rounds?.files.has(path),
  );
  const skipped = [...cleaning.skipped].filter(([path]) => languageOf(path));
  for (const [path, reason] of skipped) warn(`skipped ${path}: ${reason}`);
  if (rounds?.skippedEdits)
    warn(`skipped ${count(rounds.skippedEdits, "edit")} whose text was not in the file exactly once.`);
  const readable = forRules.filter(({ path }) => !cleaning.skipped.has(path));
  const isDryRun = mode !== "write";
  const { tree } = project;
  const notes = [
    ...(await notesOn(readable, chosen, project, cleaning, isDryRun)),
    ...(rounds?.notes() ?? []),
  ]
    .sort((a, b) => mostImportantFirst(a, b) || byPlace(a, b))
    .map((note) => (isDryRun ? onOriginals(tree, atOriginalLine(tree, note)) : note));
  const changes = tree.changes();
  const result = {
    filesInScope: files.length,
    unread: unread.map(({ path }) =>
      gapFor(
        path,
        languageOf(path) ? (cleaning.skipped.get(path) ?? "no reviewer read it") : NO_GRAMMAR.reason,
        tree,
      ),
    ),
    iterations: rounds?.iterations || iterations,
    edits: stillMade(cleaning.edits, changes),
    editsOnOriginals: stillMade(cleaning.editsOnOriginals, changes),
    before: viewOf(project, { ...tree.snapshot, read: (path) => tree.original(path) }),
    notes: notes.map((note) => (hasEdits(note) ? withOutcome(note) : note)),
    changes,
    error: rounds?.error,
    revertedPaths: rounds?.revertedPaths ?? [],
    advice: await adviceOnTests(notes, project, settings),
  };
  return isDryRun || files.length === 0 ? result : write(project, options, result, model);
}
