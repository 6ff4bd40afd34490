import assert from "node:assert/strict";
import { it } from "node:test";
import { reviewAllWithGraph } from "../../scripts/lib/engine/linked-reviews.ts";
import { loadParserFor } from "../../scripts/lib/languages/registry.ts";
import { fileRecord } from "../../scripts/lib/workspace/paths.ts";
import { viewOf } from "../../scripts/lib/workspace/project.ts";
import { open } from "../support/in-process.ts";
import { repository } from "../support/project.ts";

const main = (rest) =>
  `import * as shop from "./shop.js";\nimport { made } from "./made.js";\nshop.used(made);\n${rest}\n`;
const FILES = {
  "main.js": main(""),
  "shop.js": 'export * from "./cart.js";\n',
  "cart.js": "export const used = () => {};\nexport const spare = () => {};\n",
  "made.js": 'import { Till } from "./till.js";\nexport const made = new Till();\n',
  "till.js": "export class Till {\n  ring() {}\n}\n",
  "job.js": "export const job = 1;\n",
  ...Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`tools/t${at}.js`, "run();\n"])),
};

it("an audit after an edit keeps only the graph's findings that still hold", async () => {
  const folder = repository({ "package.json": '{ "private": true }', ...FILES });
  const home = await open(folder);
  await loadParserFor("main.js");
  const saved = new Map();
  const cache = { get: (key) => saved.get(key), put: (key, value) => saved.set(key, value) };
  const filesFoundAfter = (rest) => {
    folder.write({ "main.js": main(rest) });
    const found = reviewAllWithGraph(viewOf({ ...home, cache }), Object.keys(FILES).map(fileRecord));
    return [...found.values()].flat().map(({ file }) => file);
  };
  assert.deepEqual(filesFoundAfter(""), ["cart.js", "till.js", "job.js"]);
  assert.deepEqual(filesFoundAfter("shop.spare();"), ["till.js", "job.js"]);
  assert.deepEqual(filesFoundAfter("made.ring();"), ["cart.js", "job.js"]);
  assert.deepEqual(filesFoundAfter('fork("./job.js");'), ["cart.js", "till.js"]);
  assert.deepEqual(filesFoundAfter(""), ["cart.js", "till.js", "job.js"]);
});
