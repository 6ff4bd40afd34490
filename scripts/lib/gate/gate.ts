import { type Evidence, isAsStrong } from "../../../schemas/primitives.ts";
import { type Edit, type Finding, hasEdits, withoutGrade } from "../../../schemas/records.ts";
import { languageOf, loadParserFor } from "../languages/registry.ts";
import { Skipped, type Source } from "../languages/source.ts";
import { DisjointSpans } from "../languages/text.ts";
import type { Document } from "../project/document.ts";
import type { Project } from "../project/project.ts";
import { type Draft, draftOf } from "../project/tree.ts";
import { checkAccess } from "./access.ts";
import type { Consent } from "./consent.ts";
import { type Change, type Grade, grade, weaker } from "./grade.ts";
import { Hold } from "./hold.ts";
import { lostComment } from "./inert.ts";
import { type KnownFix, KnownFixes } from "./known-fixes.ts";
import { type Placement, place, toDraft } from "./placement.ts";
import { checkSurfaces } from "./surfaces.ts";
import type { Ledger, Step } from "./tested/ledger.ts";
import { checkValidity } from "./validity.ts";

export interface GateOptions {
  minEvidence: Evidence;
  /** The files that may be edited; any eligible one when absent. */
  scope?: ReadonlySet<string>;
  consent?: Consent;
}

type Proposal = Finding & { edits: Edit[] };

interface Candidate {
  finding: Proposal;
  placement: Placement;
  fix: KnownFix;
}

interface Weighed {
  graded: Finding;
  /** Present only when the edits may be written. */
  step?: Step;
}

const evidenceFor = ({ changesCode }: KnownFix): Evidence => (changesCode ? "proven" : "inert");

const heldBy = (finding: Finding, { code, reason }: Hold): Finding => ({ ...finding, held: code, reason });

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
  async judge(findings: readonly Finding[]): Promise<Finding[]> {
    const judged = findings.map(withoutGrade);
    const waiting = judged.flatMap((finding, index) => (hasEdits(finding) ? { finding, index } : []));
    for (const path of new Set(waiting.flatMap(({ finding }) => finding.edits.map(({ file }) => file)))) {
      await loadParserFor(path);
    }
    const proposals = waiting.map(({ finding }) => finding);
    const results = await this.#judgeInOrder(proposals);
    for (const [position, { index }] of waiting.entries()) judged[index] = results[position] as Finding;
    return judged;
  }

  /** Grades one finding against the tree as it is, and leaves the tree so. */
  async preview(finding: Proposal): Promise<Finding> {
    return (await this.#weigh(finding, false)).graded;
  }

  /** Accepts a formatter's output if it is shown to keep behaviour, or the file has no grammar to tell by. */
  async reformat(draft: Draft): Promise<Hold | undefined> {
    const key = this.#keyOf([draft]);
    const hold = (await this.#checkRails(draft, false)) ?? this.#ledger?.failures.get(key);
    if (hold) return hold;
    if (languageOf(draft.path) && this.#grade(draft, undefined).evidence === "unproven")
      return new Hold("evidence", "it changes more than the layout");
    this.#accept({ keys: [key], drafts: [draft], provisional: [] });
    return undefined;
  }

  async #judgeInOrder(proposals: readonly Proposal[]): Promise<Finding[]> {
    const results: Finding[] = [];
    let longestRun = Infinity;
    while (results.length < proposals.length) {
      const run = this.#independentFixes(proposals, results.length, longestRun);
      const together = run.length > 1 ? await this.#judgeTogether(run) : undefined;
      if (run.length > 1 && !together) {
        longestRun = Math.floor(run.length / 2);
        continue;
      }
      for (const result of together ?? [await this.#judgeAlone(proposals[results.length] as Proposal)])
        results.push(result);
      longestRun *= 2;
    }
    return results;
  }

  /** The built-in fixes to one file, from `first` on, that cannot affect each other and so need only one parse. */
  #independentFixes(proposals: readonly Proposal[], first: number, most: number): Candidate[] {
    const run: Candidate[] = [];
    const claims = new DisjointSpans();
    for (let index = first; index < proposals.length && run.length < most; index += 1) {
      const finding = proposals[index] as Proposal;
      const placed = this.#place(finding);
      const [placement] = placed instanceof Hold || placed.length > 1 ? [] : placed;
      if (!placement || placement.path !== (run[0]?.placement ?? placement).path) break;
      const fix = this.#knownFix(placement, finding.rule);
      if (
        !fix ||
        fix.doubt ||
        !isAsStrong(evidenceFor(fix), this.#options.minEvidence) ||
        this.#ledger?.mustStandAlone(this.#keyOf([placement])) ||
        !claims.claim(fix.claim)
      )
        break;
      run.push({ finding, placement, fix });
    }
    return run;
  }

  /** Undefined when they do not all pass. */
  async #judgeTogether(run: Candidate[]): Promise<Finding[] | undefined> {
    const { path, before } = (run[0] as Candidate).placement;
    const draftFor = (candidates: Candidate[]): Draft =>
      draftOf(
        path,
        before,
        candidates.flatMap(({ fix }) => fix.replacements),
      );
    const draft = draftFor(run);
    if (await this.#checkRails(draft, true)) return undefined;
    const ofComments = run.filter(({ fix }) => !fix.changesCode);
    if (ofComments.length > 0) {
      const commentDraft = ofComments.length === run.length ? draft : draftFor(ofComments);
      if (this.#grade(commentDraft, undefined).evidence !== "inert") return undefined;
    }
    const keys = run.map(({ placement }) => this.#keyOf([placement]));
    this.#accept({ keys, drafts: [draft], provisional: [] });
    return run.map(({ finding, fix }) => ({ ...finding, evidence: evidenceFor(fix) }));
  }

  async #judgeAlone(finding: Proposal): Promise<Finding> {
    const { graded, step } = await this.#weigh(finding, true);
    if (step) this.#accept(step);
    return graded;
  }

  #accept(step: Step): void {
    for (const draft of step.drafts) this.#project.tree.accept(draft);
    this.#ledger?.steps.push(step);
  }

  #keyOf(changes: readonly Omit<Draft, "after">[]): string {
    return this.#ledger?.keyOf(changes) ?? "";
  }

  async #weigh(finding: Proposal, willBeTried: boolean): Promise<Weighed> {
    const placements = this.#place(finding);
    if (placements instanceof Hold) return { graded: heldBy(finding, placements) };
    const fix =
      placements.length === 1 ? this.#knownFix(placements[0] as Placement, finding.rule) : undefined;
    const drafts = placements.map(toDraft);
    for (const draft of drafts) {
      const hold = await this.#checkRails(draft, fix !== undefined, drafts);
      if (hold) return { graded: heldBy(finding, hold) };
    }
    const key = this.#keyOf(placements);
    const failure = this.#ledger?.failures.get(key);
    if (failure) return { graded: heldBy(finding, failure) };

    const grades = drafts.map((draft) => this.#grade(draft, fix));
    const weakest = grades.reduce(weaker);
    const verdict = this.#consultTests(weakest, key, drafts, fix);
    if (verdict instanceof Hold) return { graded: heldBy(finding, verdict) };
    const { evidence, doubt } = verdict.evidence === "tested" && !willBeTried ? weakest : verdict;
    if (!isAsStrong(evidence, this.#options.minEvidence)) {
      const reason = `${doubt ?? `it is only ${evidence}`}; --min-evidence ${evidence} would let it through`;
      return { graded: heldBy({ ...finding, evidence }, new Hold("evidence", reason)) };
    }
    const provisional = drafts.filter(
      (_, index) => evidence === "tested" && grades[index]?.evidence === "unproven",
    );
    const gap = this.#options.consent && evidence === "unproven" && doubt;
    return {
      graded: { ...finding, evidence, ...(gap && { reason: gap }) },
      step: { keys: [key], drafts, provisional },
    };
  }

  #consultTests(
    given: Grade,
    key: string,
    drafts: readonly Draft[],
    fix: KnownFix | undefined,
  ): Grade | Hold {
    const wouldHelp = given.evidence === "unproven" && isAsStrong("tested", this.#options.minEvidence);
    if (!this.#ledger || !wouldHelp) return given;
    const objection = this.#ledger.objectionTo(key) ?? (fix ? undefined : this.#commentLostIn(drafts));
    if (objection instanceof Hold) return objection;
    if (!objection) return { evidence: "tested" };
    return { evidence: "unproven", doubt: fix?.doubt ? `${fix.doubt}; ${objection}` : objection };
  }

  /** No test notices that a comment is gone. */
  #commentLostIn(drafts: readonly Draft[]): string | undefined {
    const changes = drafts.map((draft) => this.#changeOf(draft));
    for (const { path, before, after } of changes) {
      const moved = changes.flatMap((other) => (other.path === path ? [] : (other.after?.comments ?? [])));
      const lost = before && after && lostComment(before, after, () => this.#fixesIn(before).noise(), moved);
      if (lost) return `it deletes a comment that says something: "${lost}"`;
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
    const { consent } = this.#options;
    const change = this.#changeOf(draft);
    const others = together.filter((other) => other !== draft).map((other) => this.#changeOf(other));
    return checkSurfaces({ ...change, isBuiltIn, excuses: consent?.excuses(change, others) });
  }

  #changeOf({ path, before, after }: Draft): Change {
    return { path, before: this.#parse(path, before), after: this.#parse(path, after) };
  }

  #grade(draft: Draft, fix: KnownFix | undefined): Grade {
    return grade(this.#project, this.#changeOf(draft), fix, (source) => this.#fixesIn(source));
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
