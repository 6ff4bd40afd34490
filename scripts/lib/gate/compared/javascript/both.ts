import type { Side } from "../../sharpness/goals.ts";

/** One item for each version. */
export type Both<Item> = Record<Side, Item>;

export const SIDES = ["before", "after"] as const;

export const otherSide = (side: Side): Side => (side === "before" ? "after" : "before");

export const onBoth = <Result>(compute: (side: Side) => Result): Both<Result> => ({
  before: compute("before"),
  after: compute("after"),
});
