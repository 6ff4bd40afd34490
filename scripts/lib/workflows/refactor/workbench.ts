import { isAsStrong } from "../../../../schemas/primitives.ts";
import type { Edit, Finding } from "../../../../schemas/records.ts";
import type { Card, Step } from "../../../../schemas/refactor.ts";
import type { ImplementerAnswer } from "../../../../schemas/refactor-answers.ts";
import { Hold } from "../../gate/hold.ts";
import type { Pass } from "../../gate/pass.ts";
import { place, toDraft } from "../../gate/placement.ts";
import type { Spot } from "../../gate/tested/demands.ts";
import type { Testimony, Trial } from "../../gate/tested/trial.ts";
import { Refusal } from "../../operations/operator.ts";
import { reasonInFull } from "../../reports/counterexample.ts";
import { recordPath } from "../../reviewers/model/admission.ts";
import type { Made } from "../../reviewers/refactoring/builtin-steps.ts";
import { performNamed } from "../../reviewers/refactoring/named-operations.ts";
import { offsetOf, originalSource } from "../../reviewers/refactoring/scope.ts";
import { findingFor } from "../../reviewers/refactoring/wording.ts";
import { groupBy } from "../../system/collections.ts";
import { forkOf } from "../../workspace/fork.ts";
import type { Project } from "../../workspace/project.ts";
import type { Graded } from "./validation.ts";

/** A step's edits, or a fix's. */
interface Piece {
  id: string;
  findings: Finding[];
  spots: Spot[];
  isBuiltIn: boolean;
}

interface Refused {
  id: string;
  /** The gate's code. */
  held: string;
  reason: string;
}

/** A model need not quote a file to rewrite or delete it. */
function editsOf({ root, tree }: Project, { edits }: ImplementerAnswer): Edit[] {
  return edits
    .map(({ file: named, old_string, new_string }) => {
      const file = recordPath(root, named);
      const isWhole = old_string === null || new_string === null;
      return { file, old_string: isWhole ? (tree.document(file)?.text ?? null) : old_string, new_string };
    })
    .filter(({ old_string, new_string }) => old_string !== new_string);
}

/** What the implementer wants done: its own edits, and after them each of its operations. */
interface Work {
  edits: Edit[];
  operations: Finding[];
}

/** The operations are worked out on a copy that has the edits, and each must be proven there. */
export async function workIn(project: Project, answer: ImplementerAnswer): Promise<Work | Refusal> {
  const edits = editsOf(project, answer);
  if (answer.operations.length === 0)
    return edits.length > 0 ? { edits, operations: [] } : new Refusal("there were no edits");
  const copy = forkOf(project);
  const placements = place(copy.tree, edits);
  if (placements instanceof Hold) return new Refusal(placements.reason);
  for (const placement of placements) copy.tree.accept(toDraft(placement));
  const performed = await performNamed(copy, answer.operations);
  return performed instanceof Refusal
    ? performed
    : { edits, operations: performed.map(({ finding }) => finding) };
}

/** One card's edits, laid over the tree through the gate, in order. Nothing here writes. */
export class Workbench {
  graded: Graded = new Map();
  readonly #project: Project;
  readonly #pass: Pass;
  readonly #trial: Trial | undefined;
  readonly #pieces: Piece[] = [];

  constructor(project: Project, pass: Pass, trial: Trial | undefined) {
    this.#project = project;
    this.#pass = pass;
    this.#trial = trial;
  }

  offerBuiltIn(steps: readonly (Made & { id: string })[]): Promise<Refused | undefined> {
    return this.#offer(
      steps.map(({ id, fixes }) => ({
        id,
        findings: fixes.map(({ finding }) => finding),
        spots: fixes.map(({ spot }) => spot),
        isBuiltIn: true,
      })),
    );
  }

  /** A model's edits and operations are one piece, so they are made together or not at all. */
  offerWork(
    card: Card,
    step: Pick<Step, "id" | "action"> & Partial<Step>,
    { edits, operations }: Work,
  ): Promise<Refused | undefined> {
    const diagnosis = card.diagnoses.find(({ id }) => id === step.diagnosis);
    const source = diagnosis && originalSource(this.#project.tree, diagnosis.file);
    const finding = {
      ...findingFor(step.action, diagnosis?.file ?? edits[0]?.file ?? "", edits),
      line: diagnosis?.line ?? 1,
      smell: diagnosis?.text ?? "",
    };
    const spots = source ? [{ file: source.path, offset: offsetOf(source, diagnosis) }] : [];
    const findings = [...(edits.length > 0 ? [finding] : []), ...operations];
    return this.#offer([{ id: step.id, findings, spots, isBuiltIn: false }]);
  }

  /** The gate has looked already at whether the tests reach what it could neither prove nor compare. */
  testify(): Promise<Testimony> | undefined {
    const neededNoTests = (id: string): boolean =>
      (this.graded.get(id) ?? []).every(({ evidence = "unproven" }) => isAsStrong(evidence, "compared"));
    return this.#trial?.testify(
      new Map(this.#pieces.filter(({ id }) => neededNoTests(id)).map(({ id, spots }) => [id, spots])),
    );
  }

  /** If the gate refuses any of them, the tree is left as it was without them. */
  async #offer(pieces: readonly Piece[]): Promise<Refused | undefined> {
    const refused = await this.#layOut([...this.#pieces, ...pieces]);
    if (!refused) this.#pieces.push(...pieces);
    else await this.#layOut(this.#pieces);
    return refused;
  }

  async #layOut(pieces: readonly Piece[]): Promise<Refused | undefined> {
    const judged = await this.#pass(async (gate, format) => {
      const all: { id: string; finding: Finding }[] = [];
      for (const { id, findings, isBuiltIn } of pieces) {
        // A model was shown the files as the formatter left them.
        if (!isBuiltIn) await format();
        for (const finding of await gate.judge(findings)) all.push({ id, finding });
      }
      return all;
    });
    this.graded = new Map(
      [...groupBy(judged, ({ id }) => id)].map(([id, own]) => [id, own.map(({ finding }) => finding)]),
    );
    // What follows a failing edit is only stale for want of it.
    const first = judged.find(({ finding }) => finding.held);
    return first && { id: first.id, held: first.finding.held ?? "", reason: reasonInFull(first.finding) };
  }
}
