import { groupBy } from "../../system/collections.ts";

/** An operation in a changed function that throws part of a value away, such as rounding or cutting text short. */
export interface Loss {
  name: string;
  /** How many places read its result. More than one if a variable holds it. */
  uses: number;
  /** Whether a variable holds it, and the edit touches that variable. */
  isShared: boolean;
}

export const SHORTENED_VALUE = "where a rounded or shortened value is used";

/** Such a value equals the whole one for most inputs, so samples seldom notice when one takes the other's place. */
export function movesLoss(own: readonly Loss[], other: readonly Loss[]): boolean {
  const total = (losses: readonly Loss[]): number => losses.reduce((sum, { uses }) => sum + uses, 0);
  const others = groupBy(other, ({ name }) => name);
  return [...groupBy(own, ({ name }) => name)].some(
    ([name, losses]) =>
      losses.some(({ isShared }) => isShared) && total(losses) !== total(others.get(name) ?? []),
  );
}
