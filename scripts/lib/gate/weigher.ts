import { type Evidence, isAsStrong } from "../../../schemas/primitives.ts";
import type { Finding } from "../../../schemas/records.ts";
import { languageOf } from "../languages/registry.ts";
import { haveSameTree } from "../languages/source.ts";
import type { Span } from "../languages/text.ts";
import type { Project } from "../workspace/project.ts";
import type { Draft } from "../workspace/tree.ts";
import type { Batch, Candidate, Located, Proposal } from "./batch.ts";
import type { Consent } from "./consent.ts";
import { withOldMargins } from "./formatters/docstring-margins.ts";
import { type Grade, gradeOf, weaker } from "./grade.ts";
import { Grader } from "./grader.ts";
import { Hold } from "./hold.ts";
import type { KnownFix } from "./known-fixes.ts";
import { type Placement, place, toDraft } from "./placement.ts";
import { checkAccess } from "./rails/access.ts";
import { changeOf, Rails, sourceOf } from "./rails/rails.ts";
import { checkStyle } from "./rails/style.ts";
import type { TypedEdit } from "./rails/types/blame.ts";
import { mayBeChecked, mayBeRead } from "./rails/types/coverage.ts";
import type { TypeRail } from "./rails/types/rail.ts";
import { rewrittenFunction } from "./rewrites.ts";
import type { RuleFix } from "./rule-fix.ts";
import { keyOf, type Step } from "./step.ts";
import type { Ledger } from "./tested/ledger.ts";

export interface GateOptions {
  minEvidence: Evidence;
  /** The files that may be edited; any eligible one when absent. */
  scope?: ReadonlySet<string>;
  consent?: Consent;
}

/** The checks that look at a whole fold, and whose verdicts on earlier folds hold edits in this one. */
export interface FoldChecks {
  /** With a ledger, an unproven edit is taken as `tested` until the ledger says otherwise. */
  ledger?: Ledger | undefined;
  types?: TypeRail | undefined;
}

export interface Weighed {
  graded: Map<Finding, Finding>;
  /** Present only when the edits may be written. */
  step?: Step;
  /** The edits that the type checker has yet to see. */
  typed: TypedEdit[];
}

export const heldBy = (finding: Finding, { code, reason, counterexample }: Hold): Finding => ({
  ...finding,
  held: code,
  reason,
  ...(counterexample && { counterexample }),
});

const NOT_PROVEN = new Hold("evidence", "Tidyline cannot prove that the fix keeps behaviour");

const refused = (finding: Finding, hold: Hold): Weighed => ({
  graded: new Map([[finding, heldBy(finding, hold)]]),
  typed: [],
});

const gradeInBatch = (fix: KnownFix | undefined): Grade => (fix ? gradeOf(fix) : { evidence: "proven" });

/** Holds or grades one edit, or one batch, against the tree as it is. It never changes the tree. */
export class Weigher {
  readonly #project: Project;
  readonly #options: GateOptions;
  readonly #ledger: Ledger | undefined;
  readonly #types: TypeRail | undefined;
  readonly #access = new Map<string, Hold | undefined>();
  readonly #rails: Rails;
  readonly #grader: Grader;

  constructor(project: Project, options: GateOptions, { ledger, types }: FoldChecks) {
    this.#project = project;
    this.#options = options;
    this.#ledger = ledger;
    this.#types = types;
    this.#rails = new Rails(project, options.consent);
    this.#grader = new Grader(project, options.consent, this.#rails, types);
  }

  async weigh(proposal: Proposal, located: Located | Hold, willBeTried: boolean): Promise<Weighed> {
    if (located instanceof Hold) return refused(proposal, located);
    const { finding, placements, fix } = located;
    const drafts = placements.map(toDraft);
    if (fix?.needsProof && !(await this.#grader.agreesInLockstep(drafts[0] as Draft)))
      return refused(finding, NOT_PROVEN);
    const linked = fix ? undefined : await this.#grader.gradeTogether(finding, drafts);
    for (const draft of drafts) {
      const hold = await this.#rails.check(draft, fix !== undefined, drafts, linked?.excusesIn?.(draft.path));
      if (hold) return refused(finding, hold);
    }
    const key = this.#keyOf(placements, fix !== undefined);
    const failure = this.#ledger?.failures.get(key);
    if (failure) return refused(finding, failure);

    const grades = await this.#grader.gradeEach(finding, drafts, fix, linked);
    if (grades instanceof Hold) return refused(finding, grades);
    // After the grades, since an input on which the two versions differ says more than a type error.
    const typed = this.#typed(key, drafts, fix);
    const typeHold = typed[0] && this.#types?.holdOn(typed[0]);
    if (typeHold) return refused(finding, typeHold);
    // What a card approves is no cleanup, and may move such code from one file to another.
    const styleHold =
      !fix &&
      !this.#options.consent &&
      drafts.map((draft) => checkStyle(changeOf(this.#project.tree, draft))).find(Boolean);
    if (styleHold) return refused(finding, styleHold);
    const weakest = grades.reduce(weaker);
    const verdict = this.#consultTests(weakest, key, drafts, fix, finding);
    if (verdict instanceof Hold) return refused(finding, verdict);
    const final = verdict.evidence === "tested" && !willBeTried ? weakest : verdict;
    const graded = new Map([[finding, this.#marked(finding, final)]]);
    if (!this.#isStrongEnough(final)) return { graded, typed };
    const provisional = drafts.filter(
      (_, index) => final.evidence === "tested" && grades[index]?.evidence === "unproven",
    );
    return { graded, typed, step: { keys: [key], drafts, provisional } };
  }

  /** The proposal as a member of a batch, if it needs no verdict of its own. */
  asCandidate({ finding, placements, fix }: Located): Candidate | undefined {
    const [placement, another] = placements;
    const footprint = placement && !another && (fix?.footprint ?? this.#rewrittenBy(placement));
    if (!footprint) return undefined;
    const key = this.#keyOf([placement], fix !== undefined);
    if (this.#ledger && (fix?.doubt || this.#ledger.mustStandAlone(key))) return undefined;
    const checked = this.#checkedAmong(fix?.changesCode === false ? [] : [placement.path], fix !== undefined);
    if (this.#types?.holdOn({ key, checked })) return undefined;
    const isStrongEnough = this.#isStrongEnough(gradeInBatch(fix));
    return fix || isStrongEnough ? { finding, placement, fix, footprint, key, isStrongEnough } : undefined;
  }

  #rewrittenBy({ path, before, replacements }: Placement): Span | undefined {
    const source = this.#options.consent ? undefined : sourceOf(this.#project.tree, path, before);
    return source && rewrittenFunction(source, replacements);
  }

  /** Undefined when they do not all keep to the rails, or one lacks the evidence that it needs. */
  async weighTogether(batch: Batch): Promise<Weighed | undefined> {
    const { members } = batch;
    const { placement, isStrongEnough, fix: first } = members[0] as Candidate;
    const isBuiltIn = first !== undefined;
    const draft = batch.draftOf(members);
    // A proof fails far more often than a rail does, and needs no second parser.
    if (first?.needsProof && !(await this.#grader.agreesInLockstep(draft))) return undefined;
    if (await this.#rails.check(draft, isBuiltIn)) return undefined;
    if (!(await this.#hasEvidence(batch, draft))) return undefined;
    const paths = [placement.path];
    const checked = this.#checkedAmong(paths, isBuiltIn);
    const typed = (this.#concernsTypes(paths, isBuiltIn) ? members : []).map(({ key, fix }, index) => ({
      key,
      paths,
      changes: () => [batch.draftOf(members.slice(0, index + 1))],
      checked: fix?.changesCode === false ? [] : checked,
    }));
    return {
      graded: new Map(members.map(({ finding, fix }) => [finding, this.#marked(finding, gradeInBatch(fix))])),
      typed,
      ...(isStrongEnough && {
        step: { keys: members.map(({ key }) => key), drafts: [draft], provisional: [] },
      }),
    };
  }

  async #hasEvidence(batch: Batch, draft: Draft): Promise<boolean> {
    const { members } = batch;
    const { fix: first } = members[0] as Candidate;
    if (!first) return !checkStyle(changeOf(this.#project.tree, draft)) && this.#grader.provesRewrites(draft);
    const ofComments = members.filter(({ fix }) => gradeInBatch(fix).evidence === "inert");
    if (ofComments.length === 0) return true;
    return this.#grader.keepsCode(ofComments.length === members.length ? draft : batch.draftOf(ofComments));
  }

  /** A formatter's output passes if it is shown to keep behaviour, or the file has no grammar to tell by. */
  async weighFormatting(draft: Draft): Promise<Hold | Required<Omit<Weighed, "graded">>> {
    const key = this.#keyOf([draft], true);
    const hold = (await this.#rails.check(draft, false)) ?? this.#ledger?.failures.get(key);
    if (hold) return hold;
    if (
      languageOf(draft.path) &&
      (await this.#grader.grade(withOldMargins(this.#project.tree, draft))).evidence === "unproven"
    )
      return new Hold("evidence", "it changes more than the layout");
    const typed = this.#typed(key, [draft], undefined, true);
    const typeHold = typed[0] && this.#types?.holdOn(typed[0]);
    return typeHold ?? { typed, step: { keys: [key], drafts: [draft], provisional: [] } };
  }

  /** Finds a proposal's edits in the tree. One from outside, or one that earlier edits have outdated, must be recognised. */
  locate(finding: Proposal, ruleFix: RuleFix | undefined): Located | Hold {
    const { tree } = this.#project;
    const inaccessible = this.#checkAccess(finding);
    if (inaccessible) return inaccessible;
    const fix = ruleFix?.follow();
    if (fix) {
      const { file: path } = finding;
      const placement = {
        path,
        before: tree.document(path),
        replacements: fix.replacements,
        deletesFile: false,
      };
      return { finding, placements: [placement], fix };
    }
    const placements = place(tree, finding.edits);
    if (placements instanceof Hold) return placements;
    const [only, other] = placements;
    return {
      finding,
      placements,
      fix: only && !other ? this.#grader.knownFix(only, finding.rule) : undefined,
    };
  }

  #checkAccess({ edits }: Proposal): Hold | undefined {
    for (const { file } of edits) {
      if (!this.#access.has(file))
        this.#access.set(file, checkAccess(this.#project, file, this.#options.scope));
      const hold = this.#access.get(file);
      if (hold) return hold;
    }
    return undefined;
  }

  /** An edit as the type checker sees it, or nothing if it cannot. */
  #typed(
    key: string,
    drafts: readonly Draft[],
    fix: KnownFix | undefined,
    isBuiltIn = fix !== undefined,
  ): TypedEdit[] {
    const paths = drafts.map(({ path }) => path);
    if (!this.#concernsTypes(paths, isBuiltIn)) return [];
    const changesCode = (draft: Draft): boolean => {
      if (fix) return fix.changesCode;
      const { before, after } = changeOf(this.#project.tree, draft);
      // A card can allow a change to a comment that the checker reads.
      return (
        this.#options.consent !== undefined ||
        (before && after ? !haveSameTree(before, after) : before !== after)
      );
    };
    const checked = this.#checkedAmong(
      drafts.filter(changesCode).map(({ path }) => path),
      isBuiltIn,
    );
    return [{ key, paths, changes: () => drafts, checked }];
  }

  #concernsTypes(paths: readonly string[], isBuiltIn: boolean): boolean {
    return this.#types !== undefined && paths.some((path) => mayBeRead(this.#project, path, isBuiltIn));
  }

  #checkedAmong(paths: readonly string[], isBuiltIn: boolean): string[] {
    return this.#types ? paths.filter((path) => mayBeChecked(this.#project, path, isBuiltIn)) : [];
  }

  /** Empty when no check of the fold will ask for it. */
  #keyOf(changes: readonly Omit<Draft, "after">[], isBuiltIn: boolean): string {
    const isNeeded =
      this.#ledger ||
      this.#concernsTypes(
        changes.map(({ path }) => path),
        isBuiltIn,
      );
    return isNeeded ? keyOf(this.#project.tree, changes) : "";
  }

  #isStrongEnough({ evidence }: Grade): boolean {
    return isAsStrong(evidence, this.#options.minEvidence);
  }

  #marked(finding: Finding, given: Grade): Finding {
    const { evidence, doubt } = given;
    if (!this.#isStrongEnough(given)) {
      const reason = `${doubt ?? `its evidence is only ${evidence}`}; --min-evidence ${evidence} would let it through`;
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
      this.#ledger.objectionTo(key) ?? (fix ? undefined : this.#grader.commentLostIn(drafts, finding));
    if (objection instanceof Hold) return objection;
    if (!objection) return { evidence: "tested" };
    return { evidence: "unproven", doubt: fix?.doubt ? `${fix.doubt}; ${objection}` : objection };
  }
}
