import { createHash } from "node:crypto";

/** Chances that depend only on a seed. */
export function diceFrom(seed) {
  let throws = 0;
  const below = (limit) => createHash("sha256").update(`${seed} ${throws++}`).digest().readUInt32BE() % limit;
  return { below, pick: (items) => items[below(items.length)], oneIn: (count) => below(count) === 0 };
}
