import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { repository } from "../support/project.ts";
import { refactor } from "../support/refactor.ts";

/** `#` becomes the row's own number, so that no row finds its twin in another. */
const js = (name, body = "Math.round(x * #) / 100") => `function ${name}(x) {\n  return ${body};\n}\n`;
const py = (name, body = "round(x * #) / 100") => `def ${name}(x):\n    return ${body}\n`;
const JS_USE = "\nexport const total = (x) => cents(x) + 1;\n";
const PY_USE = "\n\ndef total(x):\n    return _cents(x) + 1\n";
const IMPORTED = "\nexport const total = (x) => round(x) + 1;\n";

/** `a` has the copy, and `b` the original. A row has the text of `a` afterwards, or why it `stays`. */
const ROWS = {
  "joins an import that is there": {
    "a.js": `import { fee } from './b.js'\n\n${js("cents")}${JS_USE}fee()\n`,
    "b.js": `export ${js("round")}export const fee = () => 1;\n`,
    after: `import { fee, round } from './b.js'\n${IMPORTED}fee()\n`,
  },
  "goes below a licence": {
    "a.js": `// Copyright the authors\n// All rights reserved\nexport const fee = 1;\n\n${js("cents")}${JS_USE}`,
    "b.js": `export ${js("round")}`,
    after: `// Copyright the authors\n// All rights reserved\nimport { round } from "./b.js";\n\nexport const fee = 1;\n${IMPORTED}`,
  },
  "keeps the copy's name when the other is taken": {
    "a.js": `${js("cents")}\nexport const total = (round) => cents(round);\n`,
    "b.js": `export ${js("round")}`,
    after: 'import { round as cents } from "./b.js";\n\nexport const total = (round) => cents(round);\n',
  },
  "requires in CommonJS, below the directive": {
    "a.cjs": `'use strict';\n\n${js("cents")}\nexports.total = (x) => cents(x);\n`,
    "b.cjs": `'use strict';\n\n${js("round")}\nmodule.exports = { round };\n`,
    after: "'use strict';\n\nconst { round } = require('./b.cjs');\n\nexports.total = (x) => round(x);\n",
  },
  "ends the path as the project does, and keeps CRLF": {
    "a.ts": `import { z } from "./c";\n\n${js("cents")}${JS_USE}z();\n`.replaceAll("\n", "\r\n"),
    "b.ts": `export ${js("round")}`,
    "c.ts": "export const z = () => 1;\n",
    after: `import { z } from "./c";\nimport { round } from "./b";\n${IMPORTED}z();\n`.replaceAll(
      "\n",
      "\r\n",
    ),
  },
  "takes an equal constant along": {
    "a.js": `const SCALE = #;\n\n${js("cents", "Math.round(x * SCALE) / #")}${JS_USE}`,
    "b.js": `const SCALE = #;\n\nexport ${js("round", "Math.round(x * SCALE) / #")}`,
    after: `import { round } from "./b.js";\n${IMPORTED}`,
  },
  "leaves a free name that means something else": {
    "a.js": `const SCALE = 10;\n\n${js("cents", "Math.round(x * SCALE) / #")}${JS_USE}`,
    "b.js": `const SCALE = 100;\n\nexport ${js("round", "Math.round(x * SCALE) / #")}`,
    stays: /`SCALE` may not mean the same/,
  },
  "leaves state that each file has for itself": {
    "a.js": `const seen = [];\n\n${js("cents", "seen.push(x * #) / 100")}${JS_USE}`,
    "b.js": `const seen = [];\n\nexport ${js("round", "seen.push(x * #) / 100")}`,
    stays: /`seen` may not mean the same/,
  },
  "adds no cycle": {
    "a.js": js("cents") + JS_USE,
    "b.js": `import { total } from "./a.js";\n\nexport ${js("round")}export const all = () => total(1);\n`,
    stays: /import cycle/,
  },
  "sees a cycle behind an alias": {
    "a.js": `import { all } from "./b.js";\n\n${js("cents")}\nexport const one = cents(1);\nexport { all };\n`,
    "b.js": `import "@/lib/setup";\n\nexport ${js("round")}export const all = 1;\n`,
    "lib/setup/index.js": 'import "../../a.js";\n',
    stays: /import cycle/,
  },
  "imports from no folder that may not be shipped": {
    "lib/a.js": js("cents") + JS_USE,
    "tools/b.js": `export ${js("round")}`,
    stays: /may not be shipped/,
  },
  "imports from a folder that its neighbour uses": {
    "app/a.js": js("cents") + JS_USE,
    "app/c.js": 'export { round } from "../lib/b.js";\n',
    "lib/b.js": `export ${js("round")}`,
    after: `import { round } from "../lib/b.js";\n${IMPORTED}`,
  },
  ...Object.fromEntries(
    ['b["tax#"] = Number', "Object.assign(b, { tax#: Number })", 'Reflect.set(b, "tax#", Number)'].map(
      (patch) => [
        `leaves an export that is replaced by ${patch}`,
        {
          "a.cjs": `${js("cents")}\nexports.total = (x) => cents(x);\n`,
          "b.cjs": `${js("tax#")}\nmodule.exports = { tax# };\n`,
          "c.cjs": `const b = require("./b.cjs");\n${patch};\n`,
          stays: /may replace that one/,
        },
      ],
    ),
  ),
  "loads no module that does something": {
    "a.js": js("cents") + JS_USE,
    "b.js": `console.log("hello");\nexport ${js("round")}`,
    stays: /may do something when it is loaded/,
  },
  "leaves tiny functions that are alike by chance": {
    "a.js": js("cents", "x >= #") + JS_USE,
    "b.js": `export ${js("round", "x >= #")}`,
    stays: /^$/,
  },
  "leaves a function whose name can be seen": {
    "a.js": `${js("cents")}\nexport const title = cents.name;\n`,
    "b.js": `export ${js("round")}`,
    stays: /used as a value/,
  },
  "shows what differs in a near-clone": {
    "a.js": js("cents", "Math.floor(x * #) % 7").replaceAll("x", "value") + JS_USE,
    "b.js": `export ${js("round", "Math.round(x * #) % 7")}`,
    stays: /differs.* - return Math.round\(x \* \d+\) % 7;,\+ return Math.floor\(value \* \d+\) % 7;$/,
  },
  "imports relatively in a Python package that does": {
    "__init__.py": "",
    "a.py": `from .c import FEE\n\n\n${py("_cents")}${PY_USE.replace("1\n", "FEE\n")}`,
    "b.py": py("to_cents"),
    "c.py": "FEE = 1\n",
    after: "from .c import FEE\nfrom .b import to_cents\n\n\ndef total(x):\n    return to_cents(x) + FEE\n",
  },
  "leaves a Python builtin that one file shadows": {
    "a.py": py("_cents") + PY_USE,
    "b.py": `from math import floor as round\n\n\n${py("to_cents")}`,
    stays: /`round` may not mean the same/,
  },
  "adds no cycle in Python": {
    "a.py": py("_cents") + PY_USE,
    "b.py": `from a import total\n\n\n${py("to_cents", "round(x * #) / 100")}`,
    stays: /import cycle/,
  },
  "sees a cycle through a package's __init__": {
    "a.py": `import b\n\n\n${py("_cents")}${PY_USE.replace("1\n", "b.FEE\n")}`,
    "b.py": `from fees.table import FEE\n\n\n${py("to_cents")}`,
    "fees/__init__.py": "import a\n",
    "fees/table.py": "FEE = 1\n",
    stays: /import cycle/,
  },
  "keeps a Python package from needing a folder beside it": {
    "shop/__init__.py": "",
    "shop/a.py": `from shop.c import FEE\n\n\n${py("_cents")}${PY_USE.replace("1\n", "FEE\n")}`,
    "shop/c.py": "FEE = 1\n",
    "tools/b.py": py("to_cents"),
    stays: /may not be shipped/,
  },
  "leaves a Python call that names a parameter": {
    "a.py": py("_cents") + PY_USE.replace("_cents(x)", "_cents(x=x)"),
    "b.py": py("to_cents").replaceAll("x", "amount"),
    stays: /a call depends on the names/,
  },
};

describe("importing a duplicate", () => {
  const rows = Object.entries(ROWS).map(([name, { after, stays, ...files }], index) => {
    const numbered = Object.entries(files).map(([path, text]) => [
      `row${index}/${path}`,
      text.replaceAll("#", 1000 + index),
    ]);
    const [path, text] = numbered.find(([path]) => /\/a\./.test(path));
    return {
      name,
      after,
      stays,
      path,
      text,
      files: [...numbered, [`row${index}/package.json`, '{ "type": "module" }']],
    };
  });
  let [project, targets] = [];

  before(() => {
    project = repository(Object.fromEntries(rows.flatMap(({ files }) => files)));
    ({ targets } = refactor(
      project,
      "NO_CHANGE",
      "--auto-approve",
      "--no-test",
      ...rows.map(({ path }) => path),
    ));
  });

  for (const [index, { name, after, stays, path, text }] of rows.entries()) {
    it(name, () => {
      const asides = targets[index].card.left_alone
        .map((aside) => `${aside.text} ${aside.differences}`)
        .join("\n");
      assert.equal(project.read(path), after ?? text, asides);
      if (stays) assert.match(asides, stays);
    });
  }
});
