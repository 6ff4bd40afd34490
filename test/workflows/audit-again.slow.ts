import assert from "node:assert/strict";
import { chmodSync, rmSync } from "node:fs";
import { describe, it } from "node:test";
import { STATE_PATH } from "../../state/directory.ts";
import { repository } from "../support/project.ts";
import { SWALLOWING } from "../support/samples.ts";

const FILES = {
  "package.json": '{ "type": "module" }\n',
  "src/main.js": 'import { limit } from "./limit.js";\nconst unused = 1;\nexport const main = () => 2;\n',
  "src/limit.js": "export const limit = 1;\n",
  "src/shapes.py": "def _area():\n    return 1\n",
  "src/save.js": SWALLOWING,
};

const CHANGES = {
  "a file is edited": (project) => project.write({ "src/save.js": "export const save = () => 1;\n" }),
  "a file is deleted": (project) => rmSync(project.path("src/save.js")),
  "a new file uses a function": (project) =>
    project.write({ "src/use.py": "from shapes import _area\n_area()\n" }),
  "an imported file gains an effect": (project) =>
    project.write({ "src/limit.js": "export const limit = connect();\n" }),
  "a rule is turned off": (project) =>
    project.write({ "tidyline.json": '{ "rules": { "unused-local": "off" } }\n' }),
  "a file is marked as generated": (project) =>
    project.write({ ".gitattributes": "src/save.js linguist-generated\n" }),
  "a file becomes read-only": (project) => chmodSync(project.path("src/main.js"), 0o444),
};

const audit = (project) => project.ok("audit", "--format", "sarif").stdout;

describe("a repeated audit says what a first one would", () => {
  for (const [what, change] of Object.entries(CHANGES))
    it(`after ${what}`, () => {
      const project = repository(FILES);
      const before = audit(project);
      change(project);
      const repeated = audit(project);
      assert.notEqual(repeated, before);
      rmSync(project.path(STATE_PATH), { recursive: true });
      assert.equal(repeated, audit(project));
    });
});
