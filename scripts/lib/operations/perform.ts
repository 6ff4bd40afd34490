import type { Operation } from "../../../schemas/operations.ts";
import type { ByFamily } from "../languages/language.ts";
import { forFamilyOf, loadParserFor } from "../languages/registry.ts";
import type { Project } from "../workspace/project.ts";
import { type Operator, type Outcome, Refusal } from "./operator.ts";

const OPERATORS: ByFamily<() => Promise<Operator>> = {
  javascript: async () => (await import("./javascript/index.ts")).javascript,
  python: async () => (await import("./python/index.ts")).python,
};

type Perform = (project: Project, operation: Operation) => Outcome | Promise<Outcome>;

/** Works out an operation's edits. Whether they may be written is for the gate to say. */
export async function perform(project: Project, operation: Operation): Promise<Outcome> {
  const { file, kind } = operation;
  const operator = await forFamilyOf(file, OPERATORS)?.();
  const performKind = operator?.[kind] as Perform | undefined;
  if (!performKind)
    return new Refusal(`${kind} works on JavaScript, TypeScript and Python, and not on ${file}`);
  await loadParserFor(file);
  try {
    return await performKind(project, operation);
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
