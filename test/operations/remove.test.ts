import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { BUILTIN } from "../../schemas/records.ts";
import { consentTo } from "../../scripts/lib/gate/consent.ts";
import { Gate } from "../../scripts/lib/gate/gate.ts";
import { Refusal } from "../../scripts/lib/operations/operator.ts";
import { cascadeOf, likelyDeadIn } from "../../scripts/lib/operations/remove/cascade.ts";
import { forkOf } from "../../scripts/lib/workspace/fork.ts";
import { fileRecord } from "../../scripts/lib/workspace/paths.ts";
import { open } from "../support/in-process.ts";
import { repository } from "../support/project.ts";

const JS_APP = {
  "package.json": '{ "private": true }',
  "main.js": 'import { used } from "./a.js";\nused();\n',
};
const TS_APP = { "package.json": '{ "private": true }', "main.ts": 'import { used } from "./a";\nused();\n' };
const PY_APP = { "pyproject.toml": "", "main.py": "from shop import used\n\nused()\n" };
const USED = "export function used() {}\n";
const PY_USED = "def used():\n    pass\n";

/** The first note in `file` is acted on. `after` has each file that changes, and null for one that goes. */
const CASES = {
  "an export, with its helper, its import and the file that only it used": {
    files: {
      ...JS_APP,
      "a.js": `import { pad } from "./pad.js";\n\n${USED}\nconst WIDTH = 8;\n\n/** Pads. */\nexport const spare = (s) => pad(s, WIDTH);\n`,
      "pad.js": "export const pad = (s, n) => s.padEnd(n);\n",
    },
    after: { "a.js": USED, "pad.js": null },
    removed: ["spare", "WIDTH", "pad.js"],
  },
  "an export that it orphans, but not one that was unused before": {
    files: {
      ...JS_APP,
      "a.js": `import { one, two } from "./b.js";\nexport const used = () => one;\nexport const spare = () => two;\n`,
      "b.js": "export const one = 1;\nexport const two = 2;\nexport const three = 3;\n",
    },
    after: {
      "a.js": 'import { one } from "./b.js";\nexport const used = () => one;\n',
      "b.js": "export const one = 1;\nexport const three = 3;\n",
    },
  },
  "re-exports, and a file that is left empty behind a star": {
    file: "b.js",
    files: {
      ...JS_APP,
      "a.js": `export { spare as other } from "./all.js";\n${USED}`,
      "all.js": 'export * from "./b.js";\n',
      "b.js": "export const spare = 1;\n",
    },
    after: { "a.js": USED, "all.js": null, "b.js": null },
  },
  "functions in two files that only call each other": {
    files: {
      ...JS_APP,
      "a.js": `import { tock } from "./b.js";\n${USED}export const tick = () => tock();\n`,
      "b.js": 'import { tick } from "./a.js";\nexport const tock = () => tick();\n',
    },
    after: { "a.js": USED, "b.js": null },
  },
  "the name of an import, but not the loading of a module that acts": {
    file: "a.ts",
    files: {
      ...TS_APP,
      "a.ts": `import { hook } from "./hook";\n${USED}export const spare = () => hook();\n`,
      "hook.ts": 'process.on("exit", () => hook());\nexport function hook() {}\n',
    },
    after: { "a.ts": `import "./hook";\n${USED}` },
  },
  "a CommonJS export, from a file with CRLF": {
    files: {
      ...JS_APP,
      "main.js": 'const { used } = require("./a");\nused();\n',
      "a.js": "function used() {}\r\n\r\nfunction spare() {}\r\n\r\nmodule.exports = { used, spare };\r\n",
    },
    after: { "a.js": "function used() {}\r\n\r\nmodule.exports = { used };\r\n" },
  },
  "a method, and the one that only it called": {
    files: {
      ...JS_APP,
      "a.js":
        "class Till {\n  ring() {}\n\n  voidLast() {\n    this.undoRing();\n  }\n\n  undoRing() {}\n}\nexport const used = () => new Till().ring();\n",
    },
    after: { "a.js": "class Till {\n  ring() {}\n}\nexport const used = () => new Till().ring();\n" },
    removed: ["voidLast", "undoRing"],
  },
  "a file, its importer, and the export that only they took": {
    file: "old.js",
    files: {
      ...JS_APP,
      "a.js": `${USED}export const legacy = 1;\n`,
      "old.js": 'import { legacy } from "./a.js";\nexport const old = () => legacy;\n',
      "older.js": 'import { old } from "./old.js";\nexport const older = () => old();\n',
    },
    after: { "a.js": USED, "old.js": null, "older.js": null },
  },
  "a Python function, with its place in a package and in `__all__`": {
    file: "shop/cart.py",
    files: {
      ...PY_APP,
      "shop/__init__.py": 'from .cart import spare, used\n\n__all__ = ("spare", "used")\n',
      "shop/cart.py": `import json\n\nfrom .tax import rate\n\n\n${PY_USED}\n\ndef spare():\n    return json.dumps(rate())\n`,
      "shop/tax.py": "def rate():\n    return 2\n",
    },
    after: {
      "shop/__init__.py": 'from .cart import used\n\n__all__ = ("used",)\n',
      "shop/cart.py": PY_USED,
      "shop/tax.py": null,
    },
  },
  "a Python function, but not the import that registers routes": {
    file: "shop.py",
    files: {
      ...PY_APP,
      "shop.py": `from web import page\n\n\n${PY_USED}\n\ndef spare():\n    return page()\n`,
      "web.py": 'from server import app\n\n\n@app.route("/")\ndef page():\n    return ""\n',
    },
    after: { "shop.py": `from web import page  # noqa: F401\n\n\n${PY_USED}` },
  },
  "nothing whose value may have an effect": {
    files: { ...JS_APP, "a.js": `${USED}export const timer = setInterval(used, 5);\n` },
    refusal: /may have an effect/,
  },
  "nothing that an unused file still imports": {
    files: {
      ...JS_APP,
      "a.js": `${USED}export const spare = 1;\n`,
      "old.js": 'import { spare } from "./a.js";\nexport const old = () => spare;\n',
    },
    refusal: /old\.js imports `spare`/,
  },
  "no method that an abstract base asks for": {
    file: "shop.py",
    files: {
      ...PY_APP,
      "base.py":
        "from abc import ABC, abstractmethod\n\n\nclass Sink(ABC):\n    @abstractmethod\n    def drain(self): ...\n",
      "shop.py": "from base import Sink\n\n\nclass used(Sink):\n    def drain(self):\n        pass\n",
    },
    refusal: /base\.py has another `drain`/,
  },
};

describe("the cascade of likely dead code takes", () => {
  const cases = Object.entries(CASES).map(([name, one], at) => ({ name, folder: `case${at}/`, ...one }));
  let [project] = [];
  before(async () => {
    const all = cases.flatMap(({ folder, files }) =>
      Object.entries(files).map(([path, text]) => [folder + path, text]),
    );
    project = await open(repository(Object.fromEntries(all)));
  });

  for (const { name, folder, file = "a.js", after, removed, refusal } of cases)
    it(name, async () => {
      const [note] = await likelyDeadIn(project, fileRecord(folder + file));
      const cascade = await cascadeOf(project, note);
      if (refusal) return assert.match(cascade.reason, refusal);
      assert.ok(!(cascade instanceof Refusal), cascade.reason);
      const fork = forkOf(project);
      const gate = new Gate(fork, { minEvidence: "unproven", consent: consentTo(cascade.allowances, []) });
      const [judged] = await gate.judge([{ ...note, source: BUILTIN, edits: cascade.edits }]);
      assert.equal(judged.held, undefined, JSON.stringify(judged));
      const changes = fork.tree
        .changes()
        .map((one) => [one.path.replace(folder, ""), one.after?.text ?? null]);
      assert.deepEqual(Object.fromEntries(changes), after);
      const names = cascade.removed.map((one) => one.name ?? one.file.replace(folder, ""));
      if (removed) assert.deepEqual(names, removed);
    });
});
