import { type FileRecord, type Finding, hasEdits } from "../../../../schemas/records.ts";
import { recoverUnfinishedWrite } from "../../../../state/journal.ts";
import { createRun, type Run } from "../../../../state/runs.ts";
import type { Gate } from "../../gate/gate.ts";
import { type GateSettings, passThroughGate } from "../../gate/pass.ts";
import { languageOf, loadParserFor } from "../../languages/registry.ts";
import { Skipped } from "../../languages/source.ts";
import { movedTo } from "../../project/citations.ts";
import { stagedSnapshot } from "../../project/history.ts";
import { type Project, viewOf } from "../../project/project.ts";
import type { Change } from "../../project/tree.ts";
import { whyUnreviewable } from "../../reviewers/builtin.ts";
import { settle } from "../../rules/settle.ts";
import { isAccepted, withOutcome, writeAccepted } from "../../stages/apply.ts";
import { ARTIFACTS } from "../../stages/artifacts.ts";
import { byPlace } from "../../stages/dedup.ts";
import { enumerate, type Selection } from "../../stages/enumerate.ts";
import { adviceOnTests } from "../../stages/verify.ts";
import { toJsonl } from "../../system/jsonl.ts";
import { showProgress, warn } from "../../system/terminal.ts";
import { notesOn } from "./notes.ts";

export interface CleanOptions extends Selection, GateSettings {
  maxIterations: number;
  /** `check` is a dry run that reads the index when the scope is `staged`. */
  mode: "write" | "dry-run" | "check";
}

export interface CleanResult {
  filesInScope: number;
  filesSkipped: number;
  /** In scope, but with no built-in rules for their kind. */
  filesWithoutRules: number;
  iterations: number;
  /** Written, or in a dry run ready to be. Their lines are those from before the run. */
  edits: Finding[];
  notes: Finding[];
  changes: Change[];
  /** The `--test` flag that could let held edits through. */
  advice: string | undefined;
  run?: Run;
}

const atOriginalLine = ({ tree }: Project, finding: Finding): Finding =>
  movedTo(finding, tree.originOf(finding.file, finding.line).line);

async function whySkipped(project: Project, path: string): Promise<string | undefined> {
  const unreviewable = whyUnreviewable(project, path);
  if (unreviewable) return unreviewable;
  await loadParserFor(path);
  const source = project.tree.source(path);
  return source instanceof Skipped ? source.reason : undefined;
}

class Cleaning {
  readonly edits: Finding[] = [];
  readonly skipped = new Map<string, string>();
  readonly gate: Gate;
  readonly #project: Project;
  iterations = 0;

  constructor(project: Project, gate: Gate) {
    this.#project = project;
    this.gate = gate;
  }

  async run(files: FileRecord[], maxIterations: number): Promise<this> {
    for (let open = files; open.length > 0 && this.iterations < maxIterations; this.iterations += 1)
      open = await this.#round(open);
    return this;
  }

  /** Settles each file, and gives those that another round could change. */
  async #round(files: FileRecord[]): Promise<FileRecord[]> {
    const again = [];
    const editsAtStart = this.edits.length;
    for (const [index, file] of files.entries()) {
      showProgress("Cleaning", index, files.length);
      const reason = await whySkipped(this.#project, file.path);
      if (reason) {
        this.skipped.set(file.path, reason);
        continue;
      }
      const editsBefore = this.edits.length;
      const questions = await settle(this.#project, file, (findings) => this.#admit(findings));
      if (this.edits.length > editsBefore || questions.length > 0) again.push(file);
    }
    showProgress("Cleaning", files.length, files.length);
    return this.edits.length > editsAtStart ? again : [];
  }

  async #admit(findings: Finding[]): Promise<boolean[]> {
    const judged = await this.gate.judge(findings.map((finding) => atOriginalLine(this.#project, finding)));
    for (const finding of judged.filter(isAccepted)) this.edits.push(finding);
    return judged.map(isAccepted);
  }
}

async function write(project: Project, options: CleanOptions, result: CleanResult): Promise<CleanResult> {
  const run = createRun(project.state, "clean", { ...options });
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
    notes: [...stale, ...result.notes],
  };
}

export async function clean(options: CleanOptions, opened: Project): Promise<CleanResult> {
  const { mode, scope, maxIterations } = options;
  if (mode === "write") await recoverUnfinishedWrite(opened.state);
  const project =
    mode === "check" && scope.kind === "staged" ? viewOf(opened, stagedSnapshot(opened)) : opened;
  const files = await enumerate(options, project);
  const settings = { ...options, scope: new Set(files.map(({ path }) => path)) };
  const cleaning = await passThroughGate(project, settings, (gate) =>
    new Cleaning(project, gate).run(files, maxIterations),
  );

  const skipped = [...cleaning.skipped].filter(([path]) => languageOf(path));
  for (const [path, reason] of skipped) warn(`skipped ${path}: ${reason}`);
  const notes = await notesOn(
    files.filter(({ path }) => !cleaning.skipped.has(path)),
    project,
    cleaning.gate,
  );
  const result = {
    filesInScope: files.length,
    filesSkipped: skipped.length,
    filesWithoutRules: cleaning.skipped.size - skipped.length,
    iterations: cleaning.iterations,
    edits: cleaning.edits.sort(byPlace),
    notes: notes.map((note) => (hasEdits(note) ? withOutcome(note) : note)),
    changes: project.tree.changes(),
    advice: await adviceOnTests(notes, project, settings),
  };
  if (mode === "write" && files.length > 0) return write(project, options, result);
  return { ...result, notes: result.notes.map((note) => atOriginalLine(project, note)) };
}
