import type { Edit } from "../../../../schemas/records.ts";
import {
  type Card,
  needsImplementer,
  type Objection,
  type Review,
  type Step,
} from "../../../../schemas/refactor.ts";
import type { Study } from "../../../../schemas/refactor-plan.ts";
import { Refusal } from "../../operations/operator.ts";
import { reviewBuiltIn } from "../../reviewers/refactoring/builtin-review.ts";
import type { Made } from "../../reviewers/refactoring/builtin-steps.ts";
import { Roles } from "../../reviewers/refactoring/roles.ts";
import type { Versions } from "../../reviewers/refactoring/wiring.ts";
import { showStatus } from "../../system/terminal.ts";
import { listSome } from "../../system/words.ts";
import { watchFiles } from "../../workspace/git/uncommitted.ts";
import { viewOf } from "../../workspace/project.ts";
import { questionFrom, StepHeld, Stop, sentence } from "./stop.ts";
import type { Assignment } from "./study.ts";
import { type Validated, validate } from "./validation.ts";
import { type Workbench, workIn } from "./workbench.ts";

const MOST_FIX_CYCLES = 2;
const PLAN_AGAIN = "Plan again, with a --goal that says what is needed.";

/** Asks the user whether a fix may touch files that are not on the card. */
export type ApproveFix = (paths: string[], objections: readonly Objection[]) => Promise<boolean>;

export interface Reviewed extends Validated {
  review: Review;
  /** The built-in checks and the tests have nothing against it, so it may be written whatever a model thinks. */
  isSound: boolean;
}

const mustBeFixed = ({ severity }: Objection): boolean => severity !== "minor";

const describe = (objections: readonly Objection[]): string =>
  listSome(
    objections.map(({ file, description }) => `${file && `${file}: `}${description.replace(/\.$/, "")}`),
    2,
  );

const objectionTo = (id: string, reason: string): Objection => ({
  severity: "critical",
  file: "",
  description: `${id} was refused: ${reason}`,
});

/** A verdict of no counts as a finding, even if the reviewer gives none. */
function withReasons(review: Review): Review {
  if (review.findings.some(mustBeFixed) || (review.behaviour_kept && review.simpler)) return review;
  const objection: Objection = review.behaviour_kept
    ? { severity: "important", file: "", description: "the reviewer finds the code no simpler" }
    : { severity: "critical", file: "", description: "the reviewer finds that behaviour has changed" };
  return { ...review, findings: [objection, ...review.findings] };
}

/** Implement, review and fix, for one approved card. */
export class Implementation {
  readonly versions: Versions;
  /** Of the edits as they lie now. */
  reviewed: Reviewed | undefined;
  cycles = 0;
  readonly #assignment: Assignment;
  readonly #bench: Workbench;
  readonly #roles: Roles | undefined;
  readonly #approveFix: ApproveFix;
  readonly #changedOnDisk: () => string[];
  #card: Card;

  constructor(
    assignment: Assignment,
    { target }: Study,
    card: Card,
    bench: Workbench,
    approveFix: ApproveFix,
  ) {
    const { project, model, terms } = assignment;
    this.versions = { before: viewOf(project, project.tree.snapshot), after: project };
    this.#assignment = assignment;
    this.#card = card;
    this.#bench = bench;
    this.#roles = model && new Roles(project, model, target, terms);
    this.#approveFix = approveFix;
    this.#changedOnDisk = watchFiles(project.root);
  }

  async carryOut(ofRules: readonly (Made & { id: string })[]): Promise<void> {
    const refused = await this.#bench.offerBuiltIn(ofRules);
    if (ofRules.length > 0)
      this.#assignment.leaveReport("implementer", {
        status: refused ? "BLOCKED" : "PASS",
        steps: ofRules.map(({ id }) => id),
        refused,
      });
    if (refused) throw new StepHeld(refused.id, refused.reason);
    for (const step of this.#card.steps.filter(needsImplementer)) {
      let refusal = await this.#implement(step, []);
      while (refusal) {
        this.#startCycle([refusal]);
        refusal = await this.#implement(step, [refusal]);
      }
    }

    let objections = await this.#review();
    let refusal: Objection | undefined;
    while (objections.length > 0) {
      this.#startCycle(objections);
      refusal = await this.#implement(undefined, refusal ? [...objections, refusal] : objections);
      if (!refusal) objections = await this.#review();
    }
  }

  /** Tidyline has written nothing yet, so any change is someone else's, and was neither approved nor tested. */
  requireUntouchedTree(): void {
    const changed = this.#changedOnDisk();
    if (changed.length === 0) return;
    this.reviewed = undefined;
    const isOnCard = changed.every((path) => this.#card.files.some((file) => file.path === path));
    throw new Stop(
      "BLOCKED",
      `${listSome(changed)} changed on the disk during the run${isOnCard ? "" : ", outside the card"}.`,
      "Look at that change, which Tidyline did not make, and plan again.",
    );
  }

  #startCycle(objections: readonly Objection[]): void {
    if (!this.#roles)
      throw new Stop(
        "BLOCKED",
        `The review failed: ${describe(objections)}.`,
        "Drop the step that causes it, or name a model with --reviewer.",
      );
    if (this.cycles === MOST_FIX_CYCLES)
      throw new Stop(
        "BLOCKED",
        `Still failing after ${MOST_FIX_CYCLES} rounds of fixes: ${describe(objections)}.`,
        PLAN_AGAIN,
      );
    this.cycles += 1;
  }

  /** Carries out a step, or without one a fix. Gives the gate's objection, if another try could meet it. */
  async #implement(step: Step | undefined, objections: readonly Objection[]): Promise<Objection | undefined> {
    const { project, leaveReport } = this.#assignment;
    const id = step?.id ?? `F${this.cycles}`;
    showStatus(`  Implementing ${id}`);
    const answer = await (this.#roles as Roles).implement(this.#card, step?.id, objections, this.cycles);
    leaveReport("implementer", { step: id, ...answer });
    if (answer.status === "BLOCKED")
      throw new Stop("BLOCKED", sentence(`the implementer gave up on ${id}: ${answer.reason}`), PLAN_AGAIN);
    if (answer.status === "NEEDS_CLARIFICATION")
      throw questionFrom("implementer", answer.question ?? answer.reason);
    const work = await workIn(project, answer);
    if (work instanceof Refusal) return objectionTo(id, work.reason);
    const edits = [...work.edits, ...work.operations.flatMap((finding) => finding.edits ?? [])];
    await this.#requireOnCard(id, edits, step ? undefined : objections);
    const refused = await this.#bench.offerWork(
      this.#card,
      step ?? { id, action: `Fix ${describe(objections)}` },
      work,
    );
    this.requireUntouchedTree();
    if (refused?.held === "protected")
      throw new Stop(
        "BLOCKED",
        sentence(`${id} makes a change that needs your approval and is not on the card: ${refused.reason}`),
        PLAN_AGAIN,
      );
    if (refused) return objectionTo(id, refused.reason);
    this.reviewed = undefined;
    return undefined;
  }

  /** Only a fix, for these objections, can get a new approval. */
  async #requireOnCard(
    id: string,
    edits: readonly Edit[],
    objections: readonly Objection[] | undefined,
  ): Promise<void> {
    const { files } = this.#card;
    const actionOn = (path: string) => files.find((file) => file.path === path)?.action;
    const outside = edits.filter(
      ({ file, new_string }) => !actionOn(file) || (new_string === null && actionOn(file) === "change"),
    );
    if (outside.length === 0) return;
    const named = [
      ...new Set(
        outside.map(({ file, new_string }) => (new_string === null ? `${file} (to delete it)` : file)),
      ),
    ];
    showStatus("");
    if (!objections || !(await this.#approveFix(named, objections)))
      throw new Stop(
        "BLOCKED",
        `${objections ? `The fix ${id}` : id} needs ${listSome(named)}, outside the card, and so a new approval.`,
        PLAN_AGAIN,
      );
    const added = outside.map(({ file, new_string }) => ({
      path: file,
      action: new_string === null ? ("delete" as const) : ("change" as const),
      lines: 0,
      mechanical: false,
    }));
    this.#card = { ...this.#card, files: [...added, ...files] };
  }

  /** Gives what must be fixed. A model is not asked about a change that is known to be broken. */
  async #review(): Promise<Objection[]> {
    const { leaveReport } = this.#assignment;
    const validated = validate(this.#card.test, await this.#bench.testify(), this.#bench.graded);
    const computed = reviewBuiltIn(this.versions, this.#card);
    if (validated.regression) {
      computed.behaviour_kept = false;
      computed.findings.unshift({
        severity: "critical",
        file: "",
        description: `with the change ${validated.regression}`,
      });
    }
    const isSound = !computed.findings.some(mustBeFixed);
    const leave = (review: Review): void =>
      leaveReport("refactor-review", {
        status: review.findings.some(mustBeFixed) ? "BLOCKED" : "PASS",
        ...review,
      });
    leave(computed);
    let review = computed;
    if (isSound && this.#roles) {
      showStatus("  Reviewing");
      const evidence = [...this.#bench.graded].map(([step, findings]) => ({
        step,
        evidence: findings.map((one) => one.evidence),
      }));
      review = withReasons(
        await this.#roles.review(this.#card, { steps: evidence, tests: validated.validation }),
      );
      leave(review);
    }
    this.reviewed = { ...validated, review, isSound };
    this.requireUntouchedTree();
    return review.findings.filter(mustBeFixed);
  }
}
