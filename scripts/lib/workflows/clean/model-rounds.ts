import { type FileRecord, type Finding, hasEdits } from "../../../../schemas/records.ts";
import type { CleanFailure } from "../../../../schemas/verdicts.ts";
import { Refusal } from "../../operations/operator.ts";
import { isWelcome, nearChangeTest } from "../../reviewers/model/admission.ts";
import { requireModestScope, whyUnsendable } from "../../reviewers/model/batches.ts";
import {
  type CleanupContext,
  type CleanupReview,
  isWorthADispatch,
  reviewForCleanup,
} from "../../reviewers/model/cleanup.ts";
import type { Setback } from "../../reviewers/model/cleanup-prompt.ts";
import { describeOperation, editsFor } from "../../reviewers/model/operations.ts";
import { noteOn, type Proposal } from "../../reviewers/model/proposals.ts";
import { isSelected, type RuleSelection } from "../../rules/selection.ts";
import { isAccepted } from "../../stages/outcome.ts";
import { groupBy } from "../../system/collections.ts";
import { warn } from "../../system/terminal.ts";
import { count, listSome } from "../../system/words.ts";
import { movedTo, nearestCitation } from "../../workspace/citations.ts";
import type { Cleaning } from "./cleaning.ts";
import { gistOf, isMoot, isSecondTry } from "./held-edits.ts";
import { atOriginalLine } from "./originals.ts";

const DID_NOT_FIT = ["stale", "ambiguous", "overlap"];

const OLD_CODE = {
  held: "old-code",
  reason: "it is not near the changed lines; --all would let it through",
};

export interface CleanError {
  reason: CleanFailure;
  message: string;
}

interface Round {
  /** What the reviewer read. */
  paths: Set<string>;
  proposals: Proposal[];
  /** The proposals, as the latest fold judged them. */
  judged: Finding[];
  notes: Finding[];
  /** The files outside the scope that it tried to edit. */
  trespasses: string[];
}

const filesOf = (findings: readonly Finding[]): string[] => [...new Set(findings.map(({ file }) => file))];

const wasSkipped = ({ held = "" }: Finding): boolean => DID_NOT_FIT.includes(held);

const isSetback = ({ held, refusal }: Finding): boolean => held !== undefined || refusal !== undefined;

/** The files where a better answer could still succeed: an operation was refused, or no edit was made since some did not fit. */
function filesToRetry({ judged }: Round): string[] {
  const isStuck = !judged.some(isAccepted);
  return filesOf(judged.filter((finding) => finding.refusal || (isStuck && wasSkipped(finding))));
}

function refusedAsOld({ finding: { edits, ...finding }, operations }: Proposal): Finding {
  const asked = listSome(operations.map(({ operation }) => describeOperation(operation)));
  return { ...finding, refusal: `refused to ${asked}: ${OLD_CODE.reason}` };
}

/** A round's notes, and those of its edits that fitted their files. */
const recordsOf = ({ judged, notes }: Round): Finding[] => [
  ...judged.filter((finding) => !wasSkipped(finding)),
  ...notes,
];

/**
 * The rounds of a `clean` with a model. Each answer is recorded and then replayed in every fold, so the
 * tests can have the gate start over without another dispatch.
 */
export class ModelRounds {
  error: CleanError | undefined;
  iterations = 0;
  readonly revertedPaths: string[] = [];
  /** The files that the model may read and edit. */
  readonly files: Map<string, FileRecord>;
  readonly #context: CleanupContext;
  readonly #options: RuleSelection & { maxIterations: number };
  readonly #rounds: Round[] = [];
  /** A file that comes back to one of these would only go round in a circle. */
  readonly #versionsRead = new Set<string>();

  constructor(
    context: CleanupContext,
    inScope: readonly FileRecord[],
    options: RuleSelection & { maxIterations: number },
  ) {
    const { project, model } = context;
    const byReason = groupBy(inScope, ({ path }) => whyUnsendable(project, model, path));
    for (const [reason, withheld] of byReason)
      if (reason) warn(`did not send ${listSome(withheld.map(({ path }) => path))} to the model: ${reason}.`);
    const files = byReason.get(undefined) ?? [];
    requireModestScope(files, model);
    this.files = new Map(files.map((file) => [file.path, file]));
    this.#context = context;
    this.#options = options;
  }

  /** `prepare` brings the tree to what the reviewer saw, and `conclude` finishes what its edits began. */
  async replay(
    cleaning: Cleaning,
    prepare: () => Promise<void>,
    conclude: () => Promise<unknown>,
  ): Promise<void> {
    for (const round of this.#rounds) {
      await prepare();
      round.judged = await this.#judge(
        cleaning,
        round.proposals.filter(
          ({ targets }) => !targets.some(({ file }) => this.revertedPaths.includes(file)),
        ),
      );
      await conclude();
    }
  }

  /** Called after each fold. Asks for the next round if one is due, and says whether to fold again. */
  async advance(): Promise<boolean> {
    if (this.error) return false;
    const last = this.#rounds.at(-1);
    if (last && this.#tripsRail(last)) return true;
    const files = this.#filesDueAfter(last);
    if (files.length === 0 || this.iterations >= this.#options.maxIterations) return false;
    if (!files.some((file) => isWorthADispatch(this.#context, file))) {
      if (!last)
        warn(
          `did not ask the model about ${listSome(files.map(({ path }) => path))}: only a changelog entry or a version changed.`,
        );
      return false;
    }

    this.iterations += 1;
    for (const { path } of files) this.#versionsRead.add(this.#versionOf(path));
    const review = await reviewForCleanup(this.#context, files, this.#setbacks());
    const { unreviewed, error } = review;
    if (error) {
      this.error = { reason: error.failure, message: `the reviewer failed: ${error.message}` };
      return false;
    }
    const round = await this.#roundOf(
      review,
      files.filter((file) => !unreviewed.includes(file)),
    );
    if (unreviewed.length > 0)
      this.#noteUnreviewed(
        round,
        unreviewed.map(({ path }) => path),
      );
    this.#rounds.push(round);
    return round.proposals.length + round.trespasses.length > 0;
  }

  /** The notes from the latest review of each file, and the held edits of every round that still apply. */
  notes(): Finding[] {
    const { tree } = this.#context.project;
    const left = this.#rounds.flatMap((round, index) => {
      const later = this.#rounds.slice(index + 1);
      const repeated = new Set(later.flatMap(recordsOf).filter(hasEdits).map(gistOf));
      const isSuperseded = (note: Finding): boolean => {
        const wasReadAgain = later.some(({ paths }) => paths.has(note.file) || !this.files.has(note.file));
        if (note.refusal) return later.flatMap(recordsOf).some((one) => isSecondTry(one, note));
        if (!wasReadAgain || !hasEdits(note)) return wasReadAgain;
        return repeated.has(gistOf(note)) || isMoot(tree, note);
      };
      return recordsOf(round).filter((note) => !isAccepted(note) && !isSuperseded(note));
    });
    return left.map((note) => movedTo(note, nearestCitation(tree, note) ?? 1));
  }

  /** How many edits named text that their file has never, or more than once. */
  get skippedEdits(): number {
    return this.#rounds.flatMap(({ judged }) => judged).filter(wasSkipped).length;
  }

  /** An operation's edits are worked out in its turn, on the text that the edits before it have left. */
  async #judge(cleaning: Cleaning, proposals: readonly Proposal[]): Promise<Finding[]> {
    const { project } = this.#context;
    const cited = proposals.map((one) => ({ ...one, finding: atOriginalLine(project.tree, one.finding) }));
    const ofText = cited.filter(({ operations }) => operations.length === 0);
    const judged = await cleaning.judge(ofText.map(({ finding }) => finding));
    for (const {
      finding: { edits: textEdits = [], ...finding },
      operations,
    } of cited.filter((one) => !ofText.includes(one))) {
      const edits = await editsFor(project, textEdits, operations);
      if (edits instanceof Refusal) judged.push({ ...finding, refusal: edits.reason });
      else judged.push(...(await cleaning.judge([{ ...finding, edits }])));
    }
    return judged;
  }

  #filesDueAfter(last: Round | undefined): FileRecord[] {
    const all = [...this.files.values()];
    if (!last) return all;
    const edited = last.judged.filter(isAccepted).flatMap(({ edits = [] }) => edits.map(({ file }) => file));
    const retried = filesToRetry(last);
    return all.filter(
      ({ path }) =>
        retried.includes(path) || (edited.includes(path) && !this.#versionsRead.has(this.#versionOf(path))),
    );
  }

  #setbacks(): Setback[] {
    return this.#rounds.flatMap(({ judged, notes }, index) =>
      [...judged, ...notes].filter(isSetback).map((finding) => ({ round: index + 1, finding })),
    );
  }

  #versionOf(path: string): string {
    return `${this.#context.project.tree.document(path)?.hash()} ${path}`;
  }

  #tripsRail({ judged, trespasses }: Round): boolean {
    const broken = filesOf(judged.filter(({ held }) => held === "front-matter"));
    if (broken.length + trespasses.length === 0) return false;
    this.revertedPaths.push(...broken, ...trespasses);
    this.error =
      broken.length > 0
        ? {
            reason: "frontmatter broken",
            message: `the reviewer would have broken the front matter of ${listSome(broken)}`,
          }
        : {
            reason: "scope violation",
            message: `the reviewer tried to edit ${listSome(trespasses)}, outside the scope`,
          };
    this.#context.model.forgetAnswers();
    return true;
  }

  async #roundOf(review: CleanupReview, read: readonly FileRecord[]): Promise<Round> {
    const isChosen = ({ cat, rule }: Finding): boolean => isSelected(this.#options, cat, rule);
    const proposals = review.proposals.filter(({ finding }) => isChosen(finding));
    const notes = review.notes.filter(isChosen);
    const round: Round = {
      paths: new Set(read.map(({ path }) => path)),
      proposals: [],
      judged: [],
      notes,
      trespasses: [],
    };
    const trespasses = new Set<string>();
    for (const proposal of proposals) {
      const { finding, targets, operations } = proposal;
      const outside = targets.filter(({ file }) => !this.files.has(file));
      for (const { file } of outside) trespasses.add(file);
      const file = outside.length === 0 && this.files.get(finding.file);
      if (!file || !(await isWelcome(this.#context.project, file, finding))) continue;
      if (this.#touchesChange(proposal)) round.proposals.push(proposal);
      else if (operations.length === 0) notes.push({ ...finding, ...OLD_CODE });
      else notes.push(refusedAsOld(proposal));
    }
    return { ...round, trespasses: [...trespasses] };
  }

  #touchesChange({ targets }: Proposal): boolean {
    // Text that is not in the file yet can only be what an earlier edit writes.
    const placed = targets.filter(({ lines }) => lines.length > 0);
    const { tree } = this.#context.project;
    return (
      placed.length === 0 ||
      placed.some(({ file, lines }) => lines.some(nearChangeTest(tree, this.files.get(file) as FileRecord)))
    );
  }

  #noteUnreviewed(round: Round, paths: string[]): void {
    const gap = `--max-dispatches left ${count(paths.length, "file")} unreviewed in round ${this.iterations}: ${listSome(paths)}`;
    warn(`${gap}.`);
    // Otherwise the verdict would say that nothing was found.
    if (this.iterations === 1) round.notes.push(noteOn(this.#context, paths[0] as string, gap));
  }
}
