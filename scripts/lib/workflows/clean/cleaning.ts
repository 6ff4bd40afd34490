import type { FileRecord, Finding } from "../../../../schemas/records.ts";
import { CloneGuard } from "../../engine/clone-guard.ts";
import { FixLoop } from "../../engine/fix-loop.ts";
import { whyUnreviewable } from "../../engine/review.ts";
import type { Gate } from "../../gate/gate.ts";
import { findingOf, type RuleFix } from "../../gate/rule-fix.ts";
import { loadParserFor } from "../../languages/registry.ts";
import { Skipped } from "../../languages/source.ts";
import type { Rule } from "../../rules/rule.ts";
import { isAccepted } from "../../stages/outcome.ts";
import { showProgress } from "../../system/terminal.ts";
import type { Document } from "../../workspace/document.ts";
import { stillHolds, type Trace } from "../../workspace/index/cross-file.ts";
import type { Project } from "../../workspace/project.ts";
import { atOriginalLine, onOriginals } from "./originals.ts";

async function whySkipped(project: Project, path: string): Promise<string | undefined> {
  const unreviewable = whyUnreviewable(project, path);
  if (unreviewable) return unreviewable;
  await loadParserFor(path);
  const source = project.tree.source(path);
  return source instanceof Skipped ? source.reason : undefined;
}

/** One fold of a `clean`: the edits that a gate has accepted so far, from the rules and from a model. */
export class Cleaning {
  readonly edits: Finding[] = [];
  /** The same edits, each as a change to the files as they were before the run. */
  readonly editsOnOriginals: Finding[] = [];
  /** The files that the rules cannot read, with the reason. */
  readonly skipped = new Map<string, string>();
  readonly gate: Gate;
  readonly guard: CloneGuard;
  readonly #project: Project;
  readonly #files: readonly FileRecord[];
  readonly #loop: FixLoop;
  /** For each file, what the fix loop ended on. It need not run again until that changes. */
  readonly #ends = new Map<string, { document: Document | undefined; trace: Trace }>();
  /** How many edits there were when the rules last began a round. */
  #editsSeen = -1;

  constructor(project: Project, gate: Gate, filesForRules: readonly FileRecord[], rules: readonly Rule[]) {
    this.#project = project;
    this.gate = gate;
    this.#files = filesForRules;
    this.guard = new CloneGuard(project, filesForRules, rules);
    this.#loop = new FixLoop(
      project,
      rules.filter(({ fixes }) => fixes),
      this.guard,
    );
  }

  /** Makes the built-in fixes, and gives the number of rounds that took. A fix in one file can allow one in another. */
  async fix(maxRounds: number): Promise<number> {
    let rounds = 0;
    for (; rounds < maxRounds && this.#files.length > 0 && this.#editsSeen < this.edits.length; rounds += 1) {
      this.#editsSeen = this.edits.length;
      for (const [index, file] of this.#files.entries()) {
        if (!this.#isDone(file.path)) await this.#fixFile(file);
        showProgress("Cleaning", index + 1, this.#files.length);
      }
    }
    return rounds;
  }

  /** Puts edits to the gate, and gives them back as judged. Their lines must be those from before the run. */
  async judge(offered: readonly (Finding | RuleFix)[]): Promise<Finding[]> {
    const traced = offered.map((one) => onOriginals(this.#project.tree, findingOf(one)));
    const judged = await this.gate.judge(offered);
    for (const [index, finding] of judged.entries()) {
      if (!isAccepted(finding)) continue;
      this.edits.push(finding);
      this.editsOnOriginals.push({ ...finding, ...traced[index], evidence: finding.evidence });
    }
    return judged;
  }

  #isDone(path: string): boolean {
    const { tree, index } = this.#project;
    const end = this.#ends.get(path);
    return end !== undefined && end.document === tree.document(path) && stillHolds(index, end.trace);
  }

  async #fixFile(file: FileRecord): Promise<void> {
    const reason = await whySkipped(this.#project, file.path);
    if (reason) this.skipped.set(file.path, reason);
    const trace = reason ? [] : await this.#loop.run(file, (fixes) => this.#admit(fixes));
    this.#ends.set(file.path, { document: this.#project.tree.document(file.path), trace });
  }

  async #admit(fixes: readonly RuleFix[]): Promise<boolean[]> {
    for (const fix of fixes) fix.finding = atOriginalLine(this.#project.tree, fix.finding);
    return (await this.judge(fixes)).map(isAccepted);
  }
}
