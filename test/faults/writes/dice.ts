import { diceFrom } from "../../support/dice.ts";
import { SEED } from "../settings.ts";

/** Chances that depend only on the seed and a name, so that one run can be replayed without the others. */
export const diceFor = (name) => diceFrom(`${SEED} ${name}`);
