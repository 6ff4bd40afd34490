import { BUILTIN, type Finding, hasEdits, withoutGrade } from "../../../schemas/records.ts";
import { loadParserFor } from "../languages/registry.ts";
import { showProgress } from "../system/terminal.ts";
import type { Project } from "../workspace/project.ts";
import type { Draft } from "../workspace/tree.ts";
import { Batch, type Located, type Proposal } from "./batch.ts";
import { Hold } from "./hold.ts";
import type { TypedEdit } from "./rails/types/blame.ts";
import { findingOf, RuleFix } from "./rule-fix.ts";
import type { Step } from "./step.ts";
import { type FoldChecks, type GateOptions, heldBy, Weigher } from "./weigher.ts";

/** Decides which edits may be written, and lays those over the project's tree. */
export class Gate {
  readonly #project: Project;
  readonly #checks: FoldChecks;
  readonly #weigher: Weigher;
  readonly #ruleFixes = new WeakMap<Finding, RuleFix>();

  constructor(project: Project, options: GateOptions, checks: FoldChecks = {}) {
    this.#project = project;
    this.#checks = checks;
    this.#weigher = new Weigher(project, options, checks);
  }

  /** A fold: each finding is graded against the tree that the accepted ones before it left. */
  judge(findings: readonly (Finding | RuleFix)[]): Promise<Finding[]> {
    return this.#gradeAll(findings, true);
  }

  /** Grades each finding against the tree as it is, and leaves the tree so. */
  preview(findings: readonly (Finding | RuleFix)[]): Promise<Finding[]> {
    return this.#gradeAll(findings, false);
  }

  /** Accepts a formatter's output, or says why not. */
  async reformat(draft: Draft): Promise<Hold | undefined> {
    const weighed = await this.#weigher.weighFormatting(draft);
    if (weighed instanceof Hold) return weighed;
    this.#accept(weighed.step, weighed.typed);
    return undefined;
  }

  async #gradeAll(given: readonly (Finding | RuleFix)[], accepts: boolean): Promise<Finding[]> {
    const ungraded = given.map((one) => {
      const finding = withoutGrade(findingOf(one));
      if (one instanceof RuleFix) this.#ruleFixes.set(finding, one);
      return finding;
    });
    const proposals = ungraded.filter(hasEdits);
    for (const path of new Set(proposals.flatMap(({ edits }) => edits.map(({ file }) => file))))
      await loadParserFor(path);
    const graded = await this.#gradeInOrder(proposals, accepts);
    return ungraded.map((finding) => graded.get(finding) ?? finding);
  }

  async #gradeInOrder(proposals: readonly Proposal[], accepts: boolean): Promise<Map<Finding, Finding>> {
    const graded = new Map<Finding, Finding>();
    function* waitingFrom(first: number): Iterable<Proposal> {
      for (let index = first; index < proposals.length; index += 1)
        if (!graded.has(proposals[index] as Proposal)) yield proposals[index] as Proposal;
    }
    // Only these can take seconds each, since both versions may be run.
    const slow = proposals.filter(({ source }) => source !== BUILTIN).length;
    let done = 0;
    const unaccepted = new Map<TypedEdit, Proposal>();
    let most = Infinity;
    for (const [index, next] of proposals.entries()) {
      const isSlow = next.source !== BUILTIN;
      if (isSlow && slow > 1) showProgress("Checking edits", done++, slow);
      while (!graded.has(next)) {
        const batch = this.#batchOf(waitingFrom(index), most);
        const size = batch.members.length;
        const weighed = await (size < 2
          ? this.#weigher.weigh(next, this.#locate(next), accepts)
          : this.#weigher.weighTogether(batch));
        if (accepts && weighed?.step) this.#accept(weighed.step, weighed.typed);
        else if (accepts && isSlow && size < 2 && weighed?.typed[0]) unaccepted.set(weighed.typed[0], next);
        for (const [finding, result] of weighed?.graded ?? []) graded.set(finding, result);
        // Where one fix cannot be proven the next often cannot either, so a batch grows only after a success.
        if (!weighed) most = Math.floor(size / 2);
        else if (weighed.step || size > 1) most *= 2;
      }
    }
    if (slow > 1) showProgress("Checking edits", slow, slow);
    for (const [finding, hold] of await this.#typeErrorsOf(unaccepted))
      graded.set(finding, heldBy(finding, hold));
    return graded;
  }

  /** An edit that lacks evidence must not be offered at a lower `--min-evidence` if a rail would hold it there. */
  async #typeErrorsOf(unaccepted: ReadonlyMap<TypedEdit, Proposal>): Promise<[Proposal, Hold][]> {
    const holds = (await this.#checks.types?.screen([...unaccepted.keys()])) ?? [];
    return [...holds].map(([edit, hold]) => [unaccepted.get(edit) as Proposal, hold]);
  }

  /** The first of the proposals with those that can go with it. */
  #batchOf(waiting: Iterable<Proposal>, most: number): Batch {
    const batch = new Batch();
    for (const finding of waiting) {
      const [first] = batch.members;
      if (first && finding.edits[0]?.file !== first.placement.path) break;
      const located = this.#locate(finding);
      // No later edit can change this verdict.
      if (first && located instanceof Hold && located.code === "overlap") continue;
      const candidate = located instanceof Hold ? undefined : this.#weigher.asCandidate(located);
      if (!candidate || !batch.offer(candidate) || batch.members.length >= most) break;
    }
    return batch;
  }

  #locate(finding: Proposal): Located | Hold {
    return this.#weigher.locate(finding, this.#ruleFixes.get(finding));
  }

  #accept(step: Step, typed: readonly TypedEdit[]): void {
    for (const draft of step.drafts) this.#project.tree.accept(draft);
    this.#checks.ledger?.steps.push(step);
    this.#checks.types?.record(typed);
  }
}
