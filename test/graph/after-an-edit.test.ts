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
const TOOLS = Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`tools/t${at}.js`, "run();\n"]));
const FILES = {
  "main.js": main(""),
  "shop.js": 'export * from "./cart.js";\n',
  "cart.js": "export const used = () => {};\nexport const spare = () => {};\n",
  "made.js": 'import { Till } from "./till.js";\nexport const made = new Till();\n',
  "till.js": "export class Till {\n  ring() {}\n}\n",
  "job.js": "export const job = 1;\n",
  ...TOOLS,
};

/** Gives a function that writes one file, and lists the files in which the next audit finds something. */
async function auditorOf(manifest, files) {
  const folder = repository({ "package.json": JSON.stringify(manifest), ...files });
  const home = await open(folder);
  await loadParserFor("main.js");
  const saved = new Map();
  const cache = { get: (key) => saved.get(key), put: (key, value) => saved.set(key, value) };
  return (path, text) => {
    folder.write({ [path]: text });
    const found = reviewAllWithGraph(viewOf({ ...home, cache }), Object.keys(files).map(fileRecord));
    return [...found.values()].flat().map(({ file }) => file);
  };
}

it("an audit after an edit keeps only the graph's findings that still hold", async () => {
  const audit = await auditorOf({ private: true }, FILES);
  const filesFoundAfter = (rest) => audit("main.js", main(rest));
  assert.deepEqual(filesFoundAfter(""), ["cart.js", "till.js", "job.js"]);
  assert.deepEqual(filesFoundAfter("shop.spare();"), ["till.js", "job.js"]);
  assert.deepEqual(filesFoundAfter("made.ring();"), ["cart.js", "job.js"]);
  assert.deepEqual(filesFoundAfter('fork("./job.js");'), ["cart.js", "till.js"]);
  assert.deepEqual(filesFoundAfter(""), ["cart.js", "till.js", "job.js"]);
});

it("notices that a library now hands out an instance from several files away", async () => {
  const api = (body) => `import { wrap } from "./wrap.js";\n${body}\n`;
  const audit = await auditorOf(
    { name: "shop", exports: "./index.js" },
    {
      "index.js": 'export { open } from "./api.js";\n',
      "api.js": "",
      "wrap.js": 'import { make } from "./make.js";\nexport const wrap = () => make();\n',
      "make.js": 'import { Till } from "./till.js";\nexport const make = () => new Till();\n',
      "till.js": FILES["till.js"],
      ...TOOLS,
    },
  );
  assert.deepEqual(audit("api.js", api("wrap();\nexport const open = () => 1;\nvoid 0;")), ["till.js"]);
  assert.deepEqual(audit("api.js", api("export const open = () => wrap();\nvoid 0;")), []);
});
