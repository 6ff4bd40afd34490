import { type NamedOperation, toOperation } from "../../../../schemas/operation-answer.ts";
import type { Operation } from "../../../../schemas/operations.ts";
import { Refusal } from "../../operations/operator.ts";
import { Document } from "../../workspace/document.ts";
import { forkOf } from "../../workspace/fork.ts";
import type { Project } from "../../workspace/project.ts";
import type { Tree } from "../../workspace/tree.ts";
import { recordPath } from "../model/admission.ts";
import { adopt, type Performed, performProven, refusalOf, type Veto } from "./operation-steps.ts";

/** Where a line of the original file is now. Either of its ends may have been edited, but not both. */
function lineNow(tree: Tree, file: string, line: number): number | undefined {
  const [original, current] = [tree.original(file), tree.document(file)];
  if (!(original instanceof Document) || !current || line > original.lines().count) return line;
  const lines = original.lines();
  const [found] = [lines.startOf(line) + lines.indentOf(line).length, lines.startOf(line + 1) - 1].flatMap(
    (start) => tree.follow(file, { start, end: start + 1 }) ?? [],
  );
  return found && current.lines().lineAt(found.start);
}

/** The operation, with the line numbers that the tree's edits leave. */
function upToDate({ tree }: Project, operation: Operation): Operation | Refusal {
  const now = (line: number | undefined) => line && lineNow(tree, operation.file, line);
  if ("names" in operation) return operation;
  if (operation.kind !== "extract") return { ...operation, line: now(operation.line) };
  const [start, end] = [now(operation.start), now(operation.end)];
  return start && end ? { ...operation, start, end } : new Refusal("an earlier step has changed those lines");
}

function withRecordPaths(root: string, operation: Operation): Operation {
  const file = recordPath(root, operation.file);
  return operation.kind === "move"
    ? { ...operation, file, to: recordPath(root, operation.to) }
    : { ...operation, file };
}

/** Lays a model's operations over the tree, all or none. Its line numbers are those of the files before any edit. */
export async function performNamed(
  project: Project,
  named: readonly NamedOperation[],
  veto?: Veto,
): Promise<Performed[] | Refusal> {
  const fork = forkOf(project);
  const all: Performed[] = [];
  for (const asNamed of named.map((one) => withRecordPaths(project.root, toOperation(one)))) {
    const beforeAny = upToDate(project, asNamed);
    const operation = beforeAny instanceof Refusal ? beforeAny : upToDate(fork, beforeAny);
    const performed = operation instanceof Refusal ? operation : await performProven(fork, operation, veto);
    if (performed instanceof Refusal) return refusalOf(asNamed, performed);
    all.push(performed);
  }
  adopt(project, all);
  return all;
}
