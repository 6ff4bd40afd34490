import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { it } from "node:test";
import { openCache } from "../../state/cache.ts";
import { StateDirectory } from "../../state/directory.ts";
import { resultKey } from "../../state/store.ts";
import { packsOf } from "../support/cache.ts";
import { Project } from "../support/project.ts";

it("gives each key its last value, and drops the earlier ones once they fill the pack", () => {
  const project = new Project({});
  const open = () => openCache(new StateDirectory(project.root));
  const [kept, replaced, later] = ["kept", "replaced", "later"].map((name) => resultKey(name));
  const large = (round) => `${round}\n${"é".repeat(1_000_000)}`;
  const cache = open();
  cache.put(kept, null);
  for (let round = 0; round <= 5; round += 1) cache.put(replaced, large(round));
  open().put(later, 0);
  assert.deepEqual([kept, replaced, later, resultKey()].map(open().get), [null, large(5), 0, undefined]);
  assert.ok(statSync(project.path(packsOf(project)[0])).size < 3_000_000);
});
