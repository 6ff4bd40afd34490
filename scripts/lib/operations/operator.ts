import type { Operation } from "../../../schemas/operations.ts";
import type { Edit } from "../../../schemas/records.ts";
import type { Project } from "../workspace/project.ts";

/** Why an operation cannot be done safely, in words for the user. */
export class Refusal {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

/** Ends an operation from any depth. `perform` gives the refusal as its outcome. */
export function refuse(reason: string): never {
  throw new Refusal(reason);
}

/** The edits are for the project's tree as it is now, and go through the gate together. */
export type Outcome = Edit[] | Refusal;

/** One language's operations. They change nothing themselves. */
export type Operator = {
  [Kind in Operation["kind"]]?: (
    project: Project,
    operation: Extract<Operation, { kind: Kind }>,
  ) => Outcome | Promise<Outcome>;
};
