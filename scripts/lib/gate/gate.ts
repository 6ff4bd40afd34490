import { type Evidence, isAsStrong } from "../../../schemas/primitives.ts";
import { BUILTIN, type Finding, hasEdits, withoutGrade } from "../../../schemas/records.ts";
import { languageOf, loadParserFor } from "../languages/registry.ts";
import { Skipped, type Source } from "../languages/source.ts";
import type { Document } from "../project/document.ts";
import type { Project } from "../project/project.ts";
import { type Draft, draftOf } from "../project/tree.ts";
import { checkAccess } from "./access.ts";
import { Batch, type Candidate, type Proposal } from "./batch.ts";
import { doubtAboutComments } from "./comments.ts";
import type { Consent } from "./consent.ts";
import { type Change, type Grade, grade, gradeOf, weaker } from "./grade.ts";
import type { Grading } from "./grading.ts";
import { Hold } from "./hold.ts";
import { type KnownFix, KnownFixes } from "./known-fixes.ts";
import { type Placement, place, toDraft } from "./placement.ts";
import { keyOf, type Step } from "./step.ts";
import { checkStrings, checkSurfaces, type Excuses } from "./surfaces.ts";
import type { Ledger } from "./tested/ledger.ts";
import { checkValidity } from "./validity.ts";

export interface GateOptions {
  minEvidence: Evidence;
  /** The files that may be edited; any eligible one when absent. */
  scope?: ReadonlySet<string>;
  consent?: Consent;
}

interface Weighed {
  graded: Map<Finding, Finding>;
  /** Present only when the edits may be written. */
  step?: Step;
}

const heldBy = (finding: Finding, { code, reason, counterexample }: Hold): Finding => ({
  ...finding,
  held: code,
  reason,
  ...(counterexample && { counterexample }),
});

const refused = (finding: Finding, hold: Hold): Weighed => ({
  graded: new Map([[finding, heldBy(finding, hold)]]),
});

/** Decides which edits may be written, and lays those over the project's tree. */
export class Gate {
  readonly #project: Project;
  readonly #options: GateOptions;
  readonly #ledger: Ledger | undefined;
  readonly #access = new Map<string, Hold | undefined>();
  #known: { fixes: KnownFixes; logLength: number } | undefined;

  /** With a ledger, an unproven edit is taken as `tested` until the ledger says otherwise. */
  constructor(project: Project, options: GateOptions, ledger?: Ledger) {
    this.#ledger = ledger;
    this.#project = project;
    this.#options = options;
  }

  /** A fold: each finding is graded against the tree that the accepted ones before it left. */
  judge(findings: readonly Finding[]): Promise<Finding[]> {
    return this.#gradeAll(findings, true);
  }

  /** Grades each finding against the tree as it is, and leaves the tree so. */
  preview(findings: readonly Finding[]): Promise<Finding[]> {
    return this.#gradeAll(findings, false);
  }

  /** Accepts a formatter's output if it is shown to keep behaviour, or the file has no grammar to tell by. */
  async reformat(draft: Draft): Promise<Hold | undefined> {
    const key = this.#keyOf([draft]);
    const hold = (await this.#checkRails(draft, false)) ?? this.#ledger?.failures.get(key);
    if (hold) return hold;
    if (languageOf(draft.path) && this.#grade(draft).evidence === "unproven")
      return new Hold("evidence", "it changes more than the layout");
    this.#accept({ keys: [key], drafts: [draft], provisional: [] });
    return undefined;
  }

  async #gradeAll(findings: readonly Finding[], accepts: boolean): Promise<Finding[]> {
    const ungraded = findings.map(withoutGrade);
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
    let most = Infinity;
    for (const [index, next] of proposals.entries()) {
      while (!graded.has(next)) {
        const batch = this.#batchOf(waitingFrom(index), most);
        const weighed =
          batch.length < 2 ? await this.#weigh(next, accepts) : await this.#weighTogether(batch);
        if (accepts && weighed?.step) this.#accept(weighed.step);
        for (const [finding, result] of weighed?.graded ?? []) graded.set(finding, result);
        most = weighed ? most * 2 : Math.floor(batch.length / 2);
      }
    }
    return graded;
  }

  /** The first of the proposals with those that can go with it. Nothing overtakes an edit that is no built-in fix. */
  #batchOf(waiting: Iterable<Proposal>, most: number): Candidate[] {
    const batch = new Batch();
    for (const finding of waiting) {
      const [first] = batch.members;
      const placed = this.#place(finding);
      // No later edit can change this verdict.
      if (first && placed instanceof Hold && placed.code === "overlap") continue;
      const [placement] = placed instanceof Hold || placed.length > 1 ? [] : placed;
      if (!placement || placement.path !== (first?.placement ?? placement).path) break;
      const fix = this.#knownFix(placement, finding.rule);
      if (!fix || (this.#ledger && (fix.doubt || this.#ledger.mustStandAlone(this.#keyOf([placement])))))
        break;
      batch.offer({ finding, placement, fix, isStrongEnough: this.#isStrongEnough(gradeOf(fix)) });
      if (batch.members.length >= most) break;
    }
    return batch.members;
  }

  /** Undefined when they do not all keep to the rails. */
  async #weighTogether(batch: Candidate[]): Promise<Weighed | undefined> {
    const { placement, isStrongEnough } = batch[0] as Candidate;
    const draftFor = (candidates: Candidate[]): Draft =>
      draftOf(
        placement.path,
        placement.before,
        candidates.flatMap(({ fix }) => fix.replacements),
      );
    const draft = draftFor(batch);
    if (await this.#checkRails(draft, true)) return undefined;
    const ofComments = batch.filter(({ fix }) => gradeOf(fix).evidence === "inert");
    if (ofComments.length > 0) {
      const commentDraft = ofComments.length === batch.length ? draft : draftFor(ofComments);
      if (this.#grade(commentDraft).evidence !== "inert") return undefined;
    }
    const keys = batch.map((candidate) => this.#keyOf([candidate.placement]));
    return {
      graded: new Map(batch.map(({ finding, fix }) => [finding, this.#marked(finding, gradeOf(fix))])),
      ...(isStrongEnough && { step: { keys, drafts: [draft], provisional: [] } }),
    };
  }

  #accept(step: Step): void {
    for (const draft of step.drafts) this.#project.tree.accept(draft);
    this.#ledger?.steps.push(step);
  }

  #keyOf(changes: readonly Omit<Draft, "after">[]): string {
    return this.#ledger ? keyOf(this.#project.tree, changes) : "";
  }

  async #weigh(finding: Proposal, willBeTried: boolean): Promise<Weighed> {
    const placements = this.#place(finding);
    if (placements instanceof Hold) return refused(finding, placements);
    const fix =
      placements.length === 1 ? this.#knownFix(placements[0] as Placement, finding.rule) : undefined;
    const drafts = placements.map(toDraft);
    for (const draft of drafts) {
      const hold = await this.#checkRails(draft, fix !== undefined, drafts);
      if (hold) return refused(finding, hold);
    }
    const key = this.#keyOf(placements);
    const failure = this.#ledger?.failures.get(key);
    if (failure) return refused(finding, failure);

    const grades = await this.#gradeEach(finding, drafts, fix);
    if (grades instanceof Hold) return refused(finding, grades);
    const weakest = grades.reduce(weaker);
    const verdict = this.#consultTests(weakest, key, drafts, fix, finding);
    if (verdict instanceof Hold) return refused(finding, verdict);
    const final = verdict.evidence === "tested" && !willBeTried ? weakest : verdict;
    const graded = new Map([[finding, this.#marked(finding, final)]]);
    if (!this.#isStrongEnough(final)) return { graded };
    const provisional = drafts.filter(
      (_, index) => final.evidence === "tested" && grades[index]?.evidence === "unproven",
    );
    return { graded, step: { keys: [key], drafts, provisional } };
  }

  /** The strongest grade that each draft of an edit gets without the tests. */
  async #gradeEach(
    finding: Proposal,
    drafts: readonly Draft[],
    fix: KnownFix | undefined,
  ): Promise<Grade[] | Hold> {
    const grading = this.#gradingOf(finding);
    const grades: Grade[] = [];
    for (const draft of drafts) {
      const change = this.#changeOf(draft);
      const excuses = this.#excusesFor(draft, drafts);
      let given: Grade | Hold = grade(change, fix, grading);
      if (given.evidence === "unproven" && finding.source !== BUILTIN) {
        const { gradeByComparing } = await import("./compared/grade.ts");
        given = await gradeByComparing(change, given, grading, { excuses, isAlone: drafts.length === 1 });
      }
      if (given instanceof Hold) return given;
      const hold = given.evidence === "unproven" && checkStrings(change, excuses);
      if (hold) return hold;
      grades.push(given);
    }
    return grades;
  }

  #isStrongEnough({ evidence }: Grade): boolean {
    return isAsStrong(evidence, this.#options.minEvidence);
  }

  #marked(finding: Finding, given: Grade): Finding {
    const { evidence, doubt } = given;
    if (!this.#isStrongEnough(given)) {
      const reason = `${doubt ?? `it is only ${evidence}`}; --min-evidence ${evidence} would let it through`;
      return heldBy({ ...finding, evidence }, new Hold("evidence", reason));
    }
    const gap = this.#options.consent && evidence === "unproven" && doubt;
    return { ...finding, evidence, ...(gap && { reason: gap }) };
  }

  #consultTests(
    given: Grade,
    key: string,
    drafts: readonly Draft[],
    fix: KnownFix | undefined,
    finding: Proposal,
  ): Grade | Hold {
    const wouldHelp = given.evidence === "unproven" && isAsStrong("tested", this.#options.minEvidence);
    if (!this.#ledger || !wouldHelp) return given;
    const objection =
      this.#ledger.objectionTo(key) ?? (fix ? undefined : this.#commentLostIn(drafts, finding));
    if (objection instanceof Hold) return objection;
    if (!objection) return { evidence: "tested" };
    return { evidence: "unproven", doubt: fix?.doubt ? `${fix.doubt}; ${objection}` : objection };
  }

  /** No test notices that a comment is gone. */
  #commentLostIn(drafts: readonly Draft[], finding: Proposal): string | undefined {
    const changes = drafts.map((draft) => this.#changeOf(draft));
    for (const { path, before, after } of changes) {
      const moved = changes.flatMap((other) => (other.path === path ? [] : (other.after?.comments ?? [])));
      const doubt = before && after && doubtAboutComments(before, after, this.#gradingOf(finding), moved);
      if (doubt) return doubt;
    }
    return undefined;
  }

  #place({ edits }: Proposal): Placement[] | Hold {
    for (const { file } of edits) {
      if (!this.#access.has(file))
        this.#access.set(file, checkAccess(this.#project, file, this.#options.scope));
      const hold = this.#access.get(file);
      if (hold) return hold;
    }
    return place(this.#project.tree, edits);
  }

  /** `together` is all the drafts of one edit. */
  async #checkRails(draft: Draft, isBuiltIn: boolean, together = [draft]): Promise<Hold | undefined> {
    const invalid = await checkValidity(this.#project.tree, draft);
    if (invalid) return invalid;
    return checkSurfaces({ ...this.#changeOf(draft), isBuiltIn, excuses: this.#excusesFor(draft, together) });
  }

  #excusesFor(draft: Draft, together: readonly Draft[]): Excuses | undefined {
    const others = together.filter((other) => other !== draft);
    return this.#options.consent?.excuses(
      this.#changeOf(draft),
      others.map((other) => this.#changeOf(other)),
    );
  }

  #changeOf({ path, before, after }: Draft): Change {
    return { path, before: this.#parse(path, before), after: this.#parse(path, after) };
  }

  #grade(draft: Draft): Grade {
    return grade(this.#changeOf(draft), undefined, this.#gradingOf(undefined));
  }

  #gradingOf(finding: Finding | undefined): Grading {
    return { project: this.#project, finding, fixesIn: (source) => this.#fixesIn(source) };
  }

  #knownFix(
    { path, before, replacements, deletesFile }: Placement,
    rule: string | undefined,
  ): KnownFix | undefined {
    const source = deletesFile ? undefined : this.#parse(path, before);
    return source && this.#fixesIn(source).making(replacements, rule);
  }

  /** A fix can rest on other files, so any accepted edit makes the known ones void. */
  #fixesIn(source: Source): KnownFixes {
    const logLength = this.#project.tree.log.length;
    if (this.#known?.fixes.source !== source || this.#known.logLength !== logLength) {
      this.#known = { fixes: new KnownFixes(this.#project, source, this.#options.consent?.rules), logLength };
    }
    return this.#known.fixes;
  }

  #parse(path: string, document: Document | undefined): Source | undefined {
    const source = document && this.#project.tree.parse(path, document);
    return source instanceof Skipped ? undefined : source;
  }
}
