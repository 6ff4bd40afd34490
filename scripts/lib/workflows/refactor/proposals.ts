import { type Aside, type PlannedFile, rungs } from "../../../../schemas/refactor.ts";
import type { StoredProposal, Study } from "../../../../schemas/refactor-plan.ts";
import { checkAccess } from "../../gate/rails/access.ts";
import { loadParserFor } from "../../languages/registry.ts";
import { Refusal } from "../../operations/operator.ts";
import { recordPath } from "../../reviewers/model/admission.ts";
import { whyPrivate } from "../../reviewers/model/batches.ts";
import type { BuiltInStep, Restrictions } from "../../reviewers/refactoring/builtin-steps.ts";
import { performNamed } from "../../reviewers/refactoring/named-operations.ts";
import { keepingTo, madeBy } from "../../reviewers/refactoring/operation-steps.ts";
import { forbiddenBy, scopeOf } from "../../reviewers/refactoring/scope.ts";
import { hashOf } from "../../system/hash.ts";
import { Document } from "../../workspace/document.ts";
import type { Project } from "../../workspace/project.ts";

type Observed = Study["observations"][number];

export interface ModelStep extends Omit<Observed, "step"> {
  key: string;
  step: StoredProposal;
}

const quoteOf = ({ quote }: Observed): string => quote.trim().split(/\r?\n/)[0] ?? "";

/** With its paths as records have them, at the nearest line that has its quote. Undefined if it made that up. */
function cited({ root, tree }: Project, { target }: Study, observed: Observed): Observed | undefined {
  const file = recordPath(root, observed.file);
  const document = target.files.includes(file) ? tree.original(file) : undefined;
  if (!(document instanceof Document)) return undefined;
  const lines = document.lines();
  const ranges = scopeOf(tree, { ...target, files: [file] })[0]?.changed ?? [[1, lines.count]];
  const [line] = Array.from({ length: lines.count }, (_, index) => index + 1)
    .filter(
      (at) =>
        lines.textOf(at).includes(quoteOf(observed)) &&
        ranges.some(([first, last]) => first <= at && at <= last),
    )
    .sort((a, b) => Math.abs(a - observed.line) - Math.abs(b - observed.line));
  const step = observed.step && {
    ...observed.step,
    files: observed.step.files.map((one) => ({ ...one, path: recordPath(root, one.path) })),
    surfaces: observed.step.surfaces.map((one) => ({ ...one, file: recordPath(root, one.file) })),
  };
  return line ? { ...observed, file, line, step } : undefined;
}

const namesOperations = ({ operations = [] }: StoredProposal): boolean => operations.length > 0;

function whyRejected({ confident, step, file }: ModelStep): string | undefined {
  if (!confident) return "the analyst doubts that a change would keep behaviour";
  if (step.abstraction && !step.abstraction.lost_without?.trim())
    return `the proposed \`${step.abstraction.name}\` could be deleted again with nothing lost`;
  return namesOperations(step) || step.files.some(({ path }) => path === file)
    ? undefined
    : "the proposed step does not touch that file";
}

const isSamePlace = (a: ModelStep, b: ModelStep): boolean => a.file === b.file && a.line === b.line;

const pathsOf = ({ step }: ModelStep): string => String(step.files.map(({ path }) => path).sort());

/** `exists` has what the earlier steps create and delete. */
function whyImpossible(
  project: Project,
  { path, action }: PlannedFile,
  exists: Map<string, boolean>,
): string | undefined {
  const hold = checkAccess(project, path, undefined);
  if (hold) return hold.reason;
  const isThere = exists.get(path) ?? project.tree.read(path) !== undefined;
  if (isThere && !exists.has(path) && whyPrivate(project, path))
    return `${path} may hold a secret, and cannot be sent`;
  if (isThere === (action !== "create")) return undefined;
  return isThere ? `${path} would exist already` : `${path} would not exist`;
}

/** A step of named operations is made now, all or none, and so needs no implementer. */
async function performedStep(
  project: Project,
  { key, dimension, file, line, diagnosis, step }: ModelStep,
  scopeLimits: string | undefined,
): Promise<BuiltInStep | Refusal> {
  const { action, rung, operations = [] } = step;
  const performed = await performNamed(project, operations, keepingTo(scopeLimits));
  if (performed instanceof Refusal) return performed;
  return { ...madeBy(performed), key, dimension, file, line, diagnosis, action, rung };
}

/**
 * Turns what the analysts saw into steps, on a tree that has the built-in ones. Of two steps for one
 * place, the one on the better rung stays. The others are merged into it, or set aside if they conflict.
 */
export async function vetProposals(project: Project, study: Study, { dropped, scopeLimits }: Restrictions) {
  const asides: Aside[] = [];
  const setAside = ({ file, line, diagnosis }: Omit<Observed, "step">, why?: string): void => {
    asides.push({
      file,
      line,
      text: why ? `${diagnosis.replace(/\.$/, "")}, but ${why}` : diagnosis,
      differences: [],
    });
  };
  const observations = study.observations.flatMap((observed) => cited(project, study, observed) ?? []);
  const sound: ModelStep[] = [];
  for (const observed of observations) {
    const isCoveredByBuiltIn = !project.tree.document(observed.file)?.text.includes(quoteOf(observed));
    if (isCoveredByBuiltIn) continue;
    const candidate = observed.step && { ...observed, step: observed.step, key: hashOf(observed) };
    const why = candidate ? whyRejected(candidate) : undefined;
    if (candidate && !why) sound.push(candidate);
    else setAside(observed, why);
  }

  const byRung = sound.toSorted((a, b) => rungs.indexOf(a.step.rung) - rungs.indexOf(b.step.rung));
  const chosen = sound.filter((candidate) => {
    const best = byRung.find((other) => isSamePlace(other, candidate)) ?? candidate;
    if (best !== candidate && pathsOf(best) !== pathsOf(candidate))
      setAside(candidate, "its step conflicts with another");
    return best === candidate && !dropped.includes(candidate.key);
  });

  const performed: BuiltInStep[] = [];
  for (const candidate of chosen.filter(({ step }) => namesOperations(step))) {
    const made = await performedStep(project, candidate, scopeLimits);
    if (made instanceof Refusal) setAside(candidate, `Tidyline ${made.reason}`);
    else performed.push(made);
  }

  const isForbidden = forbiddenBy(scopeLimits);
  const exists = new Map<string, boolean>();
  const steps: ModelStep[] = [];
  for (const candidate of chosen.filter(({ step }) => !namesOperations(step))) {
    const { files } = candidate.step;
    for (const { path } of files) await loadParserFor(path);
    const why = files
      .map((file) =>
        isForbidden(file.path) ? `--scope-limits forbids ${file.path}` : whyImpossible(project, file, exists),
      )
      .find(Boolean);
    if (why) setAside(candidate, why);
    else steps.push(candidate);
    for (const { path, action } of why ? [] : files)
      if (action !== "change") exists.set(path, action === "create");
  }
  return { performed, steps, asides, invented: study.observations.length - observations.length };
}
