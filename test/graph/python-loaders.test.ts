import assert from "node:assert/strict";
import { it } from "node:test";
import { fileHandingOver } from "../../scripts/lib/graph/python/loaders.ts";
import { open } from "../support/in-process.ts";
import { repository } from "../support/project.ts";

for (const [path, loader] of [
  ["Procfile", "Procfile"],
  ["LICENSE", null],
  ["README", null],
])
  it(`takes a module's name in ${path} for ${loader ? "a way to load it" : "prose"}`, async () => {
    const { index } = await open(repository({ "server.py": "", [path]: "run the server\n" }));
    assert.equal(index.ask(fileHandingOver, "server.py"), loader);
  });
