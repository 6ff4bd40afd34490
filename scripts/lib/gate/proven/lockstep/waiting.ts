import { memoize } from "../../../system/collections.ts";
import type { Operation, Routine } from "./code.ts";

// Awaiting a JavaScript helper lets other code run when the helper ends, which its code in place does not.
// That only makes a wait longer if the function has just waited, or if it waits or ends before its next effect.

/** Where an awaited helper ends. It is no effect, but it changes the `Turn`. */
export const PAUSE: Operation = { name: "pause" };

/** As a fact, it says that its operand came out of a wait, and so is no promise. */
export const AWAITED: Operation = { name: "awaited" };

/** Since its last effect, a version has waited, or has paused where it did not wait. */
export type Turn = "waited" | "paused" | undefined;

export const pauses = memoize(({ instructions }: Routine): boolean =>
  instructions.some((instruction) => instruction.type === "operate" && instruction.operation === PAUSE),
);
