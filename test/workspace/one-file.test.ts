import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { WORD } from "../../scripts/lib/graph/mentions.ts";
import { Document, decode } from "../../scripts/lib/workspace/document.ts";
import { WordFilter, wanted } from "../../scripts/lib/workspace/index/word-filter.ts";
import { cachedIn } from "../support/cache.ts";
import { repository } from "../support/project.ts";

const fetching = (name, log = "warn") => `export async function ${name}(client, id) {
  const started = Date.now();
  const response = await client.get("/records", { id, retries: 3, timeout: 5000 });
  if (!response.ok) {
    client.log.${log}(response.status);
    throw new Error(response.statusText);
  }
  const body = await response.json();
  client.metrics.record("fetch", Date.now() - started);
  const rows = body.items.filter((item) => item.active);
  return rows.map((row) => row.name.trim().toLowerCase()).sort().join(", ");
}
`;

const unrelated = (count) =>
  Object.fromEntries(
    [..."abcdefghijklmnopqrstuvwxyz"]
      .slice(0, count)
      .map((letter) => [
        `other/${letter}.js`,
        `export function shout(text) {\n  return text.${letter}${letter}().padEnd(9).repeat(2).at(0);\n}\n`,
      ]),
  );

const rulesIn = (findings, path) => findings.filter(({ file }) => file === path).map(({ rule }) => rule);

describe("one file, reviewed alone", () => {
  const project = repository({
    ...unrelated(5),
    "a.js": fetching("names"),
    "copy.js": fetching("titles"),
    "near.js": fetching("labels", "error"),
    "round.js":
      "export const toCents = (value) => Math.max(0, Math.round((Math.abs(value) + Number.EPSILON) * 100) / 100 + 0.5 * 2);\n",
    "rounded.js":
      "export const toPence = (sum) => Math.max(0, Math.round((Math.abs(sum) + Number.EPSILON) * 100) / 100 + 0.5 * 2);\n",
    "shop/index.js": "export const größe2 = 1;\nexport const forgotten = 2;\n",
    "shop/cart/total.js": 'import { größe2 } from "..";\nconsole.log(größe2);\n',
    "settings/.limits.js": "export const most = 1;\nexport const least = 0;\n",
    "settings/check.js": 'import { most } from "./.limits.js";\nconsole.log(most);\n',
    "app.js": 'import * as limits from "@/.limits.js";\nconsole.log(limits);\n',
    "shapes.py": "def _area():\n    return 1\n\n\ndef _volume():\n    return 2\n",
    "use.py": "from shapes import _area\n\n_area()\n",
  });
  const whole = project.findings();

  for (const [path, rules] of Object.entries({
    "copy.js": ["duplicate-function"],
    "near.js": ["duplicate-function"],
    "rounded.js": ["duplicate-function"],
    "shop/index.js": ["unused-export"],
    "settings/.limits.js": [],
    "shapes.py": ["unused-function"],
  }))
    it(`has the findings that a whole run gives ${path}`, () => {
      const alone = project.stage(["review-wave", "--no-cache"], [{ path, kind: "app" }]);
      assert.deepEqual(rulesIn(alone, path), rules);
      assert.deepEqual(
        alone,
        whole.filter(({ file }) => file === path),
      );
    });
});

it("notes a diff's clone without parsing the files that cannot hold one", () => {
  const [few, many] = [1, 26].map((count) => {
    const project = repository({ ...unrelated(count), "a.js": fetching("names") });
    project.write({ "new.js": fetching("labels", "error") });
    assert.match(project.ok("clean", "--dry-run").stderr, /`labels` repeats `names` in a\.js:1/);
    return cachedIn(project);
  });
  assert.ok(few > 0);
  assert.equal(many, few);
});

it("never sifts out a file that has the word", () => {
  const text = fc.string({ unit: fc.constantFrom(..."abZ_$1é𐐀 .\n"), maxLength: 300, size: "max" });
  fc.assert(
    fc.property(text, (written) => {
      const words = wanted(written.match(WORD) ?? []);
      const filters = [new Document(written), decode(Buffer.from(written))].map((one) => new WordFilter(one));
      // The first looks search the text, and later ones the filter.
      return filters.every((filter) => Array.from({ length: 10 }).every(() => filter.mayHave(words)));
    }),
    { numRuns: 2000 },
  );
});
