import type { Operation } from "../../../../schemas/operations.ts";
import { BUILTIN, type Finding } from "../../../../schemas/records.ts";
import type { Allowance } from "../../../../schemas/refactor.ts";
import type { ParsedChange } from "../../gate/grade.ts";
import { Hold } from "../../gate/hold.ts";
import { place, toDraft } from "../../gate/placement.ts";
import { changeOf } from "../../gate/rails/rails.ts";
import type { Spot } from "../../gate/tested/demands.ts";
import { loadParserFor } from "../../languages/registry.ts";
import type { Source } from "../../languages/source.ts";
import { lastNameOf, type Use } from "../../languages/symbols.ts";
import { Refusal } from "../../operations/operator.ts";
import { perform } from "../../operations/perform.ts";
import { groupBy } from "../../system/collections.ts";
import { forkOf } from "../../workspace/fork.ts";
import type { Project } from "../../workspace/project.ts";
import type { Draft, TextChange } from "../../workspace/tree.ts";
import { type Made, provingGate } from "./builtin-steps.ts";
import { forbiddenBy, offsetOf } from "./scope.ts";
import { describeOperation, findingFor } from "./wording.ts";

/** An operation that the gate has proved, and that lies over the project's tree. */
export interface Performed {
  operation: Operation;
  finding: Finding;
  spot: Spot;
  drafts: Draft[];
  exports: Allowance[];
  /** For an extraction, the line that calls the new function. */
  call: string | undefined;
}

/** Looks at what an operation would make of each file, and says why that is unwanted. */
export type Veto = (changes: readonly ParsedChange[]) => string | undefined;

/** A class's members go with it, so they are named only where the class itself stays as it is. */
function changedExports({ path, before, after }: ParsedChange): Allowance[] {
  const [old, current] = [before?.surface.exports(), after?.surface.exports()];
  const names = [...new Set([...(old?.keys() ?? []), ...(current?.keys() ?? [])])].filter(
    (name) => old?.get(name) !== current?.get(name),
  );
  return names
    .filter((name) => !names.some((owner) => name.startsWith(`${owner}.`)))
    .map((name) => ({ file: path, surface: "export", name }));
}

/** A test reaches an extraction by running the passage, and any other operation by loading the file. */
function spotOf({ tree }: Project, operation: Operation): Spot {
  const { file } = operation;
  const source = tree.parsed(file);
  if (operation.kind !== "extract" || !source) return { file, offset: undefined };
  const from = offsetOf(source, { line: operation.start });
  const first = source.outline().constructs.find(({ start, isStatement }) => isStatement && start >= from);
  return { file, offset: tree.originOfOffset(file, first?.start ?? from).offset };
}

/** An operation may mark a new method's name as private. */
export const isCalled = (name: string, given: string): boolean =>
  [name, `#${name}`, `_${name}`].includes(given);

export const callOf = (source: Source, name: string): Use | undefined =>
  source.symbols().uses.find((use) => use.action === "call" && isCalled(name, lastNameOf(use)));

/** The lines of a call, which a formatter's limit may have spread over several, as one. */
function oneLine({ text, lines }: Source, call: Use): string {
  const { start, end } = lines.around(call);
  return text
    .slice(start, end)
    .trim()
    .replace(/\(\s*\n\s*/g, "(")
    .replace(/,?\s*\n\s*\)/g, ")")
    .replace(/\s*\n\s*/g, " ");
}

/** The same refusal, with what was refused. */
export const refusalOf = (operation: Operation, { reason }: Refusal): Refusal =>
  new Refusal(
    `cannot ${describeOperation(operation).replace(/^./, (first) => first.toLowerCase())}: ${reason}`,
  );

export const keepingTo =
  (scopeLimits: string | undefined): Veto =>
  (changes) => {
    const forbidden = changes.map(({ path }) => path).find(forbiddenBy(scopeLimits));
    return forbidden && `--scope-limits forbids ${forbidden}`;
  };

const RESTS_ON_SEARCH = /another file|cannot be searched|cannot prove/;

/** When some files cannot be searched, every name counts as used in them, which is then the real cause. */
function withCause({ tree, index }: Project, reason: string): Refusal {
  if (!RESTS_ON_SEARCH.test(reason) || !index.isPartial()) return new Refusal(reason);
  const cause = tree.snapshot.listing().isSparse
    ? "the checkout is sparse. `git sparse-checkout disable` restores the missing files"
    : "the ignored files are too large to search";
  return new Refusal(`${reason}. Tidyline cannot see every use of a name, because ${cause}`);
}

/** Works out an operation's edits, and lays them over the tree if the gate proves them. */
export async function performProven(
  project: Project,
  operation: Operation,
  veto?: Veto,
): Promise<Performed | Refusal> {
  const { tree } = project;
  const edits = await perform(project, operation);
  if (edits instanceof Refusal) return withCause(project, edits.reason);
  if (edits.length === 0) return new Refusal("it would change nothing");
  for (const { file } of edits) await loadParserFor(file);
  const placements = place(tree, edits);
  if (placements instanceof Hold) return new Refusal(placements.reason);
  const drafts = placements.map(toDraft);
  const changes = drafts.map((draft) => changeOf(tree, draft));
  const objection = veto?.(changes);
  if (objection) return new Refusal(objection);

  const finding = { ...findingFor(describeOperation(operation), operation.file, edits), source: BUILTIN };
  const [spot, exports] = [spotOf(project, operation), changes.flatMap(changedExports)];
  const after = changes[0]?.after;
  const use = operation.kind === "extract" && after && callOf(after, operation.name);
  const call = use ? oneLine(after, use) : undefined;
  const [{ held, reason = "" } = finding] = await provingGate(project, exports).judge([finding]);
  if (!held) return { operation, finding, spot, drafts, exports, call };
  if (held !== "evidence") return new Refusal(reason);
  return withCause(project, `the gate cannot prove it: ${reason.replace(/; --min-evidence.*/, "")}`);
}

/** Lays operations over the tree in order, all or none. */
export async function performAll(
  project: Project,
  operations: readonly Operation[],
  veto?: Veto,
): Promise<Performed[] | Refusal> {
  const fork = forkOf(project);
  const all: Performed[] = [];
  for (const operation of operations) {
    const performed = await performProven(fork, operation, veto);
    if (performed instanceof Refusal) return refusalOf(operation, performed);
    all.push(performed);
  }
  adopt(project, all);
  return all;
}

/** Takes over what was performed in a fork. Unlike `absorb`, it leaves every line traceable to the original. */
export function adopt({ tree }: Project, performed: readonly Performed[]): void {
  for (const draft of performed.flatMap(({ drafts }) => drafts)) tree.accept(draft);
}

/** What operations that were performed one after another come to, as one step. */
export function madeBy(performed: readonly Performed[]): Made {
  const byFile = groupBy(
    performed.flatMap(({ drafts }) => drafts),
    ({ path }) => path,
  );
  return {
    fixes: performed,
    changes: [...byFile].map(
      ([path, own]): TextChange => ({ path, before: own[0]?.before, after: own.at(-1)?.after }),
    ),
    operations: performed.map(({ operation }) => operation),
    exports: performed.flatMap(({ exports }) => exports),
    calls: performed.flatMap(({ call }) => call ?? []),
  };
}
