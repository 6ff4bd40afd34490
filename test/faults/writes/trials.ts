import assert from "node:assert/strict";
import { it } from "node:test";
import { IS_LONG, SEED } from "../settings.ts";
import { diceFor } from "./dice.ts";
import { scenesFor } from "./scene.ts";

const RUNS_A_REPOSITORY = 40;

/**
 * Declares the runs of one fault. `plans` are taken in turn, each once in the short form. `trial` gives the
 * words that describe what happened, and each of `expected` has to be among them in one run of twenty.
 */
export function trials(fault, { plans, expected, longRuns = 200 }, trial) {
  const runs = IS_LONG ? longRuns : plans.length;
  const tally = {};
  let ran = 0;
  for (let number = 0; number < runs; number += 1) {
    const [sceneName, phase, manner] = plans[number % plans.length];
    it(`${fault} ${number}: ${manner}, ${sceneName}, ${phase} (seed ${SEED})`, async () => {
      const dice = diceFor(`${fault} ${number}`);
      const scene = (await scenesFor(Math.floor(number / RUNS_A_REPOSITORY)))[sceneName];
      const words = await trial({ scene, dice, manner, moment: scene.momentIn(phase, dice) });
      for (const word of [sceneName, ...words].filter(Boolean)) tally[word] = (tally[word] ?? 0) + 1;
      ran += 1;
    });
  }
  it(`${fault}: the runs reached what they are meant to (seed ${SEED})`, (test) => {
    test.diagnostic(`${ran} runs: ${JSON.stringify(Object.fromEntries(Object.entries(tally).sort()))}`);
    assert.deepEqual(
      expected.filter((word) => (tally[word] ?? 0) < runs / 20),
      [],
    );
  });
}
