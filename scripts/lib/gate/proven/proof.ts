import { commentsIn } from "../../languages/layout.ts";
import { renamesBetween } from "../../languages/normal-form.ts";
import type { Construct } from "../../languages/outline.ts";
import { parserFor } from "../../languages/registry.ts";
import { type Comment, Skipped, type Source } from "../../languages/source.ts";
import {
  applyReplacements,
  contains,
  DisjointSpans,
  differingSpans,
  type Span,
} from "../../languages/text.ts";
import { fixingRules } from "../../rules/catalogue.ts";
import type { Fix } from "../../rules/rule.ts";
import { footprintOf, runRules } from "../../rules/run.ts";
import { hasTrait } from "../../rules/traits.ts";
import { fileRecord } from "../../workspace/paths.ts";
import type { Project } from "../../workspace/project.ts";
import { type Grade, unless } from "../grade.ts";
import type { Grading } from "../grading.ts";
import { doubtAboutComments } from "../inert/comments.ts";
import { addedImport } from "./imports.ts";
import { agreeInLockstep, differOnlyInHiddenNames, doubtAboutLocals, normalFormOf } from "./provers.ts";

/** Each pass makes one fix in each function that the edit touched. */
const MAX_PASSES = 40;

const preparingRules = fixingRules.filter((rule) => hasTrait(rule, "preparesProof"));

const NO_PROOF = "nothing shows that the edit keeps behaviour";

const isDefinition = ({ kind, name }: Construct): boolean =>
  name !== undefined && (kind === "function" || kind === "class");

/**
 * Whether a fix deletes a function that the edit kept. With that gone from both versions, any change inside it would
 * be proven, and only on the rules' word that nothing calls it.
 */
function deletesKeptFunction(source: Source, other: Source, { replacements, deletesComments }: Fix): boolean {
  if (!deletesComments) return false;
  const named = (version: Source, name: string | undefined): Construct[] =>
    version.outline().constructs.filter((one) => isDefinition(one) && one.name === name);
  return source
    .outline()
    .constructs.filter((one) => isDefinition(one) && replacements.some((part) => contains(part, one)))
    .some(({ name }) => named(other, name).length >= named(source, name).length);
}

/** The certain fixes near a span that can be made together. The rest of the file is the same in both versions. */
function fixesNear(project: Project, source: Source, other: Source, span: Span): Fix[] {
  const footprints = new DisjointSpans();
  const matches = runRules(project, fileRecord(source.path), source, preparingRules, {
    skipUglyFixes: false,
  });
  return matches.flatMap(({ fix }) => {
    if (!fix || fix.doubt || fix.needsProof || deletesKeptFunction(source, other, fix)) return [];
    const footprint = footprintOf(source, fix);
    return footprint.start <= span.end && span.start <= footprint.end && footprints.take(footprint)
      ? fix
      : [];
  });
}

function withFixes(source: Source, fixes: readonly Fix[]): Source | undefined {
  if (fixes.length === 0) return source;
  const text = applyReplacements(
    source.text,
    fixes.flatMap(({ replacements }) => replacements),
  );
  const fixed = parserFor(source.path)?.(source.path, text);
  return fixed instanceof Skipped ? undefined : fixed;
}

const commentsOfDeadCode = (source: Source, fixes: readonly Fix[]): Comment[] =>
  fixes
    .filter(({ deletesComments }) => deletesComments)
    .flatMap(({ replacements }) => replacements.flatMap((replacement) => commentsIn(source, replacement)));

export function doubtAboutNormalForms(project: Project, before: Source, after: Source): string | undefined {
  const [old, current] = [normalFormOf(project, before), normalFormOf(project, after)];
  const renames = old && current && renamesBetween(old, current);
  if (!renames) return NO_PROOF;
  const seen = renames.find((pair) => pair.some((variable) => variable.isObservable()));
  return seen && `the name \`${seen[0].name}\` can be seen by the program or its tools`;
}

/**
 * Why two versions of a file cannot be shown to behave alike. Undefined when they reach one normal form
 * or agree in lockstep, as they are or after the built-in fixes, and `commentDoubt` has nothing
 * against that.
 */
function doubtOfProof(
  { project, skipsTypes = false }: Grading,
  original: Source,
  edited: Source,
  commentDoubt: (excused: readonly Comment[]) => string | undefined,
): string | undefined {
  if (differOnlyInHiddenNames(project, original, edited)) return commentDoubt([]);
  const added = addedImport(original, edited);
  const doubtInLockstep = (doubt: string | undefined, before: Source, after: Source): string | undefined =>
    doubt === NO_PROOF && agreeInLockstep(project, before, after, skipsTypes) ? undefined : doubt;
  let doubtAboutCode = doubtInLockstep(doubtAboutNormalForms(project, original, edited), original, edited);
  // Either proof shows that the same imports run, however their blocks are nested.
  if (added) return doubtAboutCode ? `it adds or moves an import (${added})` : commentDoubt([]);
  const excused: Comment[] = [];
  let [before, after] = [original, edited];
  for (let pass = 0; pass < MAX_PASSES; pass += 1) {
    if (!doubtAboutCode && !commentDoubt(excused)) return undefined;
    const [oldSpan, newSpan] = differingSpans(before.text, after.text);
    const [oldFixes, newFixes] = [
      fixesNear(project, before, after, oldSpan),
      fixesNear(project, after, before, newSpan),
    ];
    const [old, current] = [withFixes(before, oldFixes), withFixes(after, newFixes)];
    if (!old || !current || oldFixes.length + newFixes.length === 0) break;
    for (const comment of commentsOfDeadCode(before, oldFixes)) excused.push(comment);
    [before, after] = [old, current];
    doubtAboutCode &&= doubtAboutNormalForms(project, before, after);
  }
  // Lockstep costs more than the normal form, so it is not tried after every pass.
  if (before !== original || after !== edited)
    doubtAboutCode = doubtInLockstep(doubtAboutCode, before, after);
  return doubtAboutCode ?? commentDoubt(excused);
}

export const gradeByProof = (before: Source, after: Source, grading: Grading): Grade =>
  unless(
    doubtAboutLocals(grading.project, before) ??
      doubtOfProof(grading, before, after, (excused) => doubtAboutComments(before, after, grading, excused)),
    "proven",
  );
