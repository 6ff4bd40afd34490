import { type Construct, statementsOf } from "../../../languages/outline.ts";

/** An `if` with its `else if`s and its `else`. */
export const armsOf = (arm: Construct): Construct[] => [
  arm,
  ...arm.children.filter(({ kind }) => kind === "else-if" || kind === "else").flatMap(armsOf),
];

export const exits = (arm: Construct): boolean =>
  ["return", "throw", "jump"].includes(statementsOf(arm).at(-1)?.kind ?? "");
