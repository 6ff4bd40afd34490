import { BUILTIN, type Finding } from "../../../schemas/records.ts";
import { haveSameTree, type Source } from "../languages/source.ts";
import type { Project } from "../workspace/project.ts";
import type { Draft } from "../workspace/tree.ts";
import type { Proposal } from "./batch.ts";
import type { Consent } from "./consent.ts";
import { doubtBesidesCode, type Grade, gradeAtSight, type ParsedChange } from "./grade.ts";
import type { Grading } from "./grading.ts";
import { Hold } from "./hold.ts";
import { doubtAboutComments } from "./inert/comments.ts";
import { differOnlyInTypes } from "./inert/erasure.ts";
import { type KnownFix, KnownFixes } from "./known-fixes.ts";
import type { Placement } from "./placement.ts";
import type { LinkedGrade } from "./proven/linked/grade.ts";
import { changeOf, type Rails, sourceOf } from "./rails/rails.ts";
import { checkStrings } from "./rails/surfaces.ts";
import { mayBeChecked } from "./rails/types/coverage.ts";
import type { TypeRail } from "./rails/types/rail.ts";
import { keepsComments } from "./rewrites.ts";

/** What can be shown about a change without running anything. A built-in fix is graded without the prover. */
async function grade(change: ParsedChange, fix: KnownFix | undefined, grading: Grading): Promise<Grade> {
  const { before, after } = change;
  return (
    gradeAtSight(change, fix, grading) ??
    (await import("./proven/proof.ts")).gradeByProof(before as Source, after as Source, grading)
  );
}

function changesTopLevelNames({ before, after }: ParsedChange): boolean {
  const namesIn = (source: Source | undefined): string | undefined =>
    source
      ?.symbols()
      .variables.flatMap(({ isTopLevel, name, origin }) => (isTopLevel ? `${name} ${Boolean(origin)}` : []))
      .join();
  return namesIn(before) !== namesIn(after);
}

/** Finds the evidence for an edit that needs no run of the project's tests. */
export class Grader {
  readonly #project: Project;
  readonly #consent: Consent | undefined;
  readonly #rails: Rails;
  readonly #types: TypeRail | undefined;
  #known: { fixes: KnownFixes; logLength: number } | undefined;

  constructor(project: Project, consent: Consent | undefined, rails: Rails, types: TypeRail | undefined) {
    this.#project = project;
    this.#consent = consent;
    this.#rails = rails;
    this.#types = types;
  }

  /** The grade of an edit that only moves or renames top-level code. Undefined for any other. */
  async gradeTogether(finding: Proposal, drafts: readonly Draft[]): Promise<LinkedGrade | undefined> {
    if (drafts.length < 2 && !this.#consent) return undefined;
    const changes = drafts.map((draft) => changeOf(this.#project.tree, draft));
    if (!changes.some(changesTopLevelNames)) return undefined;
    const { gradeLinked } = await import("./proven/linked/grade.ts");
    return gradeLinked(drafts, this.#gradingOf(finding), this.#consent !== undefined);
  }

  /** The strongest grade that each draft of an edit gets without the tests. */
  async gradeEach(
    finding: Proposal,
    drafts: readonly Draft[],
    fix: KnownFix | undefined,
    linked: LinkedGrade | undefined,
  ): Promise<Grade[] | Hold> {
    if (linked?.excusesIn) return drafts.map(() => linked.grade);
    const grading = this.#gradingOf(finding);
    const grades: Grade[] = [];
    for (const draft of drafts) {
      const change = changeOf(this.#project.tree, draft);
      const excuses = this.#rails.excusesFor(draft, drafts);
      // Types come first, since a search for a proof takes far longer.
      const ofTypes = fix ? undefined : await this.#gradeOfTypes(change, grading);
      let given: Grade | Hold = ofTypes ?? (await grade(change, fix, grading));
      if (given.evidence === "unproven" && finding.source !== BUILTIN) {
        const { gradeByComparing } = await import("./compared/grade.ts");
        given = await gradeByComparing(change, given, grading, { excuses, isAlone: drafts.length === 1 });
      }
      if (given instanceof Hold) return given;
      const hold = given.evidence === "unproven" && checkStrings(change, excuses);
      if (hold) return hold;
      grades.push(given.evidence === "unproven" ? (linked?.grade ?? given) : given);
    }
    return grades;
  }

  /** An edit to types alone is inert where the type checker will see it. */
  async #gradeOfTypes({ path, before, after }: ParsedChange, grading: Grading): Promise<Grade | undefined> {
    if (!before || !after || !this.#types || !mayBeChecked(this.#project, path)) return undefined;
    if (haveSameTree(before, after)) return undefined;
    if (!differOnlyInTypes(this.#project, before, after) || doubtBesidesCode(before, after, grading))
      return undefined;
    return (await this.#types.covers(path)) ? { evidence: "inert" } : undefined;
  }

  /** No test notices that a comment is gone. */
  commentLostIn(drafts: readonly Draft[], finding: Proposal): string | undefined {
    const changes = drafts.map((draft) => changeOf(this.#project.tree, draft));
    for (const { path, before, after } of changes) {
      const moved = changes.flatMap((other) => (other.path === path ? [] : (other.after?.comments ?? [])));
      const doubt = before && after && doubtAboutComments(before, after, this.#gradingOf(finding), moved);
      if (doubt) return doubt;
    }
    return undefined;
  }

  /** Whether a draft leaves the syntax tree as it is, which is all that a built-in fix to comments must show. */
  keepsCode(draft: Draft): boolean {
    const { before, after } = changeOf(this.#project.tree, draft);
    return Boolean(before && after && haveSameTree(before, after));
  }

  /** All that a fix which needs a proof must show. Only the functions that differ are compared. */
  async agreesInLockstep(draft: Draft): Promise<boolean> {
    const { before, after } = changeOf(this.#project.tree, draft);
    const { agreeInLockstep } = await import("./proven/provers.ts");
    return Boolean(before && after && agreeInLockstep(this.#project, before, after, false));
  }

  /** Whether a batch of edits from outside leaves the file with the same normal form and the same comments. */
  async provesRewrites(draft: Draft): Promise<boolean> {
    const { before, after } = changeOf(this.#project.tree, draft);
    if (!before || !after || !keepsComments(before, after)) return false;
    if (gradeAtSight({ path: draft.path, before, after }, undefined, this.#gradingOf(undefined)))
      return false;
    const { doubtAboutNormalForms } = await import("./proven/proof.ts");
    return !doubtAboutNormalForms(this.#project, before, after);
  }

  grade(draft: Draft): Promise<Grade> {
    return grade(changeOf(this.#project.tree, draft), undefined, this.#gradingOf(undefined));
  }

  #gradingOf(finding: Finding | undefined): Grading {
    return { project: this.#project, finding, fixesIn: (source) => this.#fixesIn(source) };
  }

  knownFix(
    { path, before, replacements, deletesFile }: Placement,
    rule: string | undefined,
  ): KnownFix | undefined {
    const source = deletesFile ? undefined : sourceOf(this.#project.tree, path, before);
    return source && this.#fixesIn(source).making(replacements, rule);
  }

  /** A fix can rest on other files, so any accepted edit makes the known ones void. */
  #fixesIn(source: Source): KnownFixes {
    const logLength = this.#project.tree.log.length;
    if (this.#known?.fixes.source !== source || this.#known.logLength !== logLength) {
      this.#known = { fixes: new KnownFixes(this.#project, source, this.#consent?.rules), logLength };
    }
    return this.#known.fixes;
  }
}
