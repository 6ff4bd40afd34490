import { createHash } from "node:crypto";
import { SEED } from "../settings.ts";

/** Chances that depend only on the seed and a name, so that one run can be replayed without the others. */
export function diceFor(name) {
  let throws = 0;
  const below = (limit) =>
    createHash("sha256").update(`${SEED} ${name} ${throws++}`).digest().readUInt32BE() % limit;
  return { below, pick: (items) => items[below(items.length)], oneIn: (count) => below(count) === 0 };
}
