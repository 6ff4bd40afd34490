import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { PLACES } from "./places.ts";
import { SHORT } from "./projects.ts";
import { tryOperations } from "./trial.ts";

const SEED = 1;

describe("operations at random places", () => {
  for (const entry of SHORT) {
    it(`keep the checks of ${entry.name} passing`, async (test) => {
      const { tries } = entry;
      const results = await tryOperations(entry, {
        seed: SEED,
        tries,
        batchSize: tries,
        kinds: Object.keys(PLACES),
      });
      const ending = (wanted) => results.filter(({ outcome }) => outcome === wanted);
      test.diagnostic(`${ending("written").length} of ${results.length} were written`);
      assert.deepEqual(ending("broken"), []);
      assert.ok(ending("written").length >= tries / 10, "too few were written to show anything");
    });
  }
});
