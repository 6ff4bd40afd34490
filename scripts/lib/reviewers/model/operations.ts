// The operations that a model names. Its line numbers are those of the text that it saw.
import { diffArrays } from "diff";
import { type NamedOperation, toOperation } from "../../../../schemas/operation-answer.ts";
import type { Operation } from "../../../../schemas/operations.ts";
import type { Edit } from "../../../../schemas/records.ts";
import { Hold } from "../../gate/hold.ts";
import { place, toDraft } from "../../gate/placement.ts";
import { replacementsBetween } from "../../languages/line-diff.ts";
import { Refusal } from "../../operations/operator.ts";
import { perform } from "../../operations/perform.ts";
import { listSome } from "../../system/words.ts";
import { type Document, editOf } from "../../workspace/document.ts";
import { forkOf } from "../../workspace/fork.ts";
import { trimmedLines } from "../../workspace/git/changed-lines.ts";
import type { Project } from "../../workspace/project.ts";
import type { TextChange } from "../../workspace/tree.ts";
import { recordPath } from "./admission.ts";

/** An operation, and its file as the model saw it. */
export interface Requested {
  operation: Operation;
  seen: Document | undefined;
}

export function requestOf({ root, tree }: Project, named: NamedOperation): Requested {
  const file = recordPath(root, named.file);
  const destination = named.kind === "move" && { to: recordPath(root, named.to) };
  return { operation: toOperation({ ...named, file, ...destination }), seen: tree.document(file) };
}

export function describeOperation(operation: Operation): string {
  const code = (name: string): string => `\`${name}\``;
  switch (operation.kind) {
    case "rename":
      return `rename ${code(operation.name)} to ${code(operation.to)}`;
    case "inline":
      return `inline ${code(operation.name)}`;
    case "extract":
      return `extract lines ${operation.start}-${operation.end} as ${code(operation.name)}`;
    case "move":
      return `move ${listSome(operation.names.map(code))} to ${operation.to}`;
    case "merge":
      return `merge ${listSome(operation.names.map(code))} into ${code(operation.name)}`;
  }
}

/** Where the lines from `first` to `last` are now. Undefined when they are gone, or an edit reached across either end. */
function linesNow(seen: string, now: string, first: number, last: number): [number, number] | undefined {
  const parts = diffArrays(trimmedLines(seen), trimmedLines(now));
  let [start, end, line] = [first, last, 1];
  for (const [index, part] of parts.entries()) {
    if (part.added && parts[index - 1]?.removed) continue;
    const next = parts[index + 1];
    const removed = part.removed ? part.count : 0;
    const addition = part.removed ? next : part;
    const added = addition?.added ? addition.count : 0;
    const after = line + removed;
    if (after <= first) start += added - removed;
    if (line <= last) end += added - removed;
    const crosses = (edge: number): boolean => line < edge && edge < after;
    if (added !== removed && (crosses(first) || crosses(last + 1))) return undefined;
    if (!part.added) line += part.count;
  }
  return start <= end ? [start, end] : undefined;
}

function withLinesNow({ tree }: Project, { operation, seen }: Requested): Operation | Refusal {
  const now = tree.document(operation.file);
  if (!seen || !now || seen.text === now.text) return operation;
  const moved = new Refusal("another edit has rewritten its lines");
  if (operation.kind === "extract") {
    const lines = linesNow(seen.text, now.text, operation.start, operation.end);
    return lines ? { ...operation, start: lines[0], end: lines[1] } : moved;
  }
  if (!("line" in operation) || operation.line === undefined) return operation;
  const lines = linesNow(seen.text, now.text, operation.line, operation.line);
  return lines ? { ...operation, line: lines[0] } : moved;
}

async function outcomeOf(project: Project, requested: Requested): Promise<Edit[] | Refusal> {
  const operation = withLinesNow(project, requested);
  const outcome = operation instanceof Refusal ? operation : await perform(project, operation);
  return outcome instanceof Refusal
    ? new Refusal(`refused to ${describeOperation(requested.operation)}: ${outcome.reason}`)
    : outcome;
}

function editsOf({ path, before, after }: TextChange): Edit[] {
  if (!before || !after)
    return [{ file: path, old_string: before?.text ?? null, new_string: after?.text ?? null }];
  return replacementsBetween(before.text, after.text).map((replacement) => editOf(path, before, replacement));
}

/** The edits that make these text edits and then these operations, each on the result of the last. */
export async function editsFor(
  project: Project,
  textEdits: readonly Edit[],
  operations: readonly Requested[],
): Promise<Edit[] | Refusal> {
  const [first, second] = operations;
  if (!first) return [...textEdits];
  if (!second && textEdits.length === 0) return outcomeOf(project, first);
  const fork = forkOf(project);
  // Only the project's own tree knows the earlier versions that an edit's offset may refer to.
  const lay = (edits: readonly Edit[], { tree }: Project): Refusal | undefined => {
    const placements = place(tree, edits);
    if (placements instanceof Hold) return new Refusal(`refused the group: ${placements.reason}`);
    for (const placement of placements) fork.tree.accept(toDraft(placement));
    return undefined;
  };
  let refusal = lay(textEdits, project);
  for (const requested of operations) {
    const outcome = refusal ?? (await outcomeOf(fork, requested));
    refusal = outcome instanceof Refusal ? outcome : lay(outcome, fork);
  }
  return refusal ?? fork.tree.changes().flatMap(editsOf);
}
