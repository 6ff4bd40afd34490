import type { Status, TargetResult } from "../../../../schemas/refactor.ts";
import { DispatchError } from "../../models/backend.ts";
import { OutOfDispatches } from "../../models/model.ts";
import { Problem } from "../../system/errors.ts";
import { pathArgument } from "../../system/words.ts";

/** The end of a target, or of a run: the smallest reason, and the decision that is the user's. */
export class Stop extends Error {
  readonly status: Status;
  readonly next: string | null;

  constructor(status: Status, reason: string, next: string | null = null) {
    super(reason);
    this.status = status;
    this.next = next;
  }
}

/** The model gave out. Nothing was decided, so the same command can go on from its answers. */
export class Interruption extends Stop {}

/** The gate refused a built-in step. How to leave it out depends on what becomes of the rest of the plan. */
export class StepHeld extends Stop {
  readonly step: string;

  constructor(step: string, reason: string) {
    super("BLOCKED", sentence(`${step} did not pass the safety checks: ${reason}`));
    this.step = step;
  }
}

export const sentence = (text: string): string =>
  `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?!]$/.test(text) ? "" : "."}`;

/** A role cannot go on until the user says more. */
export const questionFrom = (role: string, question: string | null): Stop =>
  new Stop(
    "NEEDS_CLARIFICATION",
    question || `The ${role} cannot tell what is wanted.`,
    `Plan again, and answer the ${role} in --goal.`,
  );

/** Rethrows whatever is a fault of Tidyline's own. */
export function stopFor(error: unknown): Stop {
  if (error instanceof Stop) return error;
  if (error instanceof OutOfDispatches)
    return new Interruption(
      "BLOCKED",
      "The limit on requests to the model (--max-dispatches) was reached.",
      "Run it again: the answers so far are kept.",
    );
  if (error instanceof DispatchError)
    return new Interruption(
      "ERROR",
      sentence(`the reviewer failed: ${error.message}`),
      "Check the reviewer, and run it again.",
    );
  if (error instanceof Problem) return new Stop("ERROR", error.message);
  throw error;
}

export const endingOf = ({
  status,
  message,
  next,
}: Stop): Pick<TargetResult, "status" | "reason" | "next"> => ({
  status,
  reason: message,
  next,
});

export const planAgain = (targets: readonly string[]): string =>
  `Plan again, from the root: tidyline refactor ${targets.map(pathArgument).join(" ")}`;
