import { type Evidence, evidenceLevels } from "../../../schemas/primitives.ts";
import { changedContract, changesBothScripts } from "../languages/components/contract.ts";
import { haveSameTree, type Source } from "../languages/source.ts";
import type { Grading } from "./grading.ts";
import { doubtAboutComments } from "./inert/comments.ts";
import { compileAlike } from "./inert/erasure.ts";
import type { KnownFix } from "./known-fixes.ts";

export interface Grade {
  evidence: Evidence;
  /** What is missing, for an edit that is not proven. */
  doubt?: string;
}

/** A file before and after an edit. A version is absent when it does not exist or has no grammar. */
export interface ParsedChange {
  path: string;
  before: Source | undefined;
  after: Source | undefined;
}

export const weaker = (a: Grade, b: Grade): Grade =>
  evidenceLevels.indexOf(b.evidence) > evidenceLevels.indexOf(a.evidence) ? b : a;

const unproven = (doubt: string): Grade => ({ evidence: "unproven", doubt });

export const unless = (doubt: string | undefined, evidence: Evidence): Grade =>
  doubt ? unproven(doubt) : { evidence };

/** What a built-in fix claims for itself. A claim of `inert` must still be checked against the tree. */
export const gradeOf = ({ changesCode, doubt }: KnownFix): Grade =>
  unless(doubt, changesCode ? "proven" : "inert");

/** What speaks against an edit even when its code behaves the same. */
export function doubtBesidesCode(before: Source, after: Source, grading: Grading): string | undefined {
  return doubtAboutTools(before, after) ?? doubtAboutComments(before, after, grading);
}

function doubtAboutTools(before: Source, after: Source): string | undefined {
  const contract = changedContract(before, after);
  if (contract) return `it changes ${contract}`;
  const release = after.newerReleaseThan?.(before);
  return release && `the file would need ${release}`;
}

/** The grade of a change that takes no search for a proof. Undefined for one that does. */
export function gradeAtSight(
  { path, before, after }: ParsedChange,
  fix: KnownFix | undefined,
  grading: Grading,
): Grade | undefined {
  if (fix?.doubt || fix?.changesCode) return gradeOf(fix);
  if (!before || !after) return unproven(`nothing shows that this change to ${path} keeps behaviour`);
  if (fix && haveSameTree(before, after)) return gradeOf(fix);
  const doubt = doubtAboutTools(before, after);
  if (doubt) return unproven(doubt);
  if (haveSameTree(before, after) || compileAlike(grading.project, before, after))
    return unless(doubtAboutComments(before, after, grading), "inert");
  return changesBothScripts(before, after) ? unproven("it changes both scripts of the component") : undefined;
}
