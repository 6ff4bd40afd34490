import assert from "node:assert/strict";
import { it } from "node:test";
import { cleanIn } from "../support/in-process.ts";
import { repository } from "../support/project.ts";

const READERS = {
  "any.py":
    "def is_ready(feeds):\n    for feed in feeds:\n        if feed.head:\n            return True\n    return False\n",
  "table.py":
    "def by_id(feeds):\n    heads = {}\n    for feed in feeds:\n        heads[feed.id] = feed.head\n    print(heads)\n",
  "heads.py": "def heads(feeds):\n    return list(feed.head for feed in feeds)\n",
};
const PROPERTY = "class Feed:\n    @property\n    def head(self):\n        return next(self.items)\n";

for (const [kind, feed, edited] of [
  ["a plain attribute", "class Feed:\n    head = 1\n", Object.keys(READERS)],
  ["a property of the repository", PROPERTY, []],
])
  it(`${edited.length > 0 ? "rewrites" : "keeps"} loops and generators that read ${kind}`, async () => {
    const project = repository({ ...READERS, "feed.py": feed });
    await cleanIn(project, "write");
    assert.deepEqual(
      Object.keys(READERS).filter((path) => project.read(path) !== READERS[path]),
      edited,
    );
  });
