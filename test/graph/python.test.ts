import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { repository } from "../support/project.ts";

/** In each, `app/main.py` imports `shop.money` and gets it from the folder `root`, and not from `elsewhere`. */
const LAYOUTS = [
  ["a `src` folder", "src", ""],
  ["setuptools' `package-dir`", "code", '[tool.setuptools]\npackage-dir = { "" = "code" }\n'],
  ["setuptools' `where`", "code", '[tool.setuptools.packages.find]\nwhere = ["code/"]\n'],
  ["Poetry's `from`", "code", '[tool.poetry]\npackages = [{ include = "shop", from = "code" }]\n'],
  ["Hatch's `packages`", "code", '[tool.hatch.build.targets.wheel]\npackages = ["code/shop"]\n'],
  ["pytest's `pythonpath`", "code", '[tool.pytest.ini_options]\npythonpath = "code"\n'],
  ["a dependency on a path", "libs/shop", '[tool.uv.sources]\nshop = { path = "libs/shop" }\n'],
  [
    "a uv workspace",
    "libs/shop",
    '[tool.uv.workspace]\nmembers = ["libs/*", "elsewhere"]\nexclude = ["elsewhere"]\n',
  ],
];

const module = (name) => `def used():\n    return 1\n\n\ndef ${name}():\n    return 2\n`;

const filesWithUnusedExports = (files) =>
  repository(files)
    .findings(".")
    .filter(({ rule }) => rule === "unused-export")
    .map(({ file }) => file);

describe("finds the importers of a module through", () => {
  const projects = LAYOUTS.map(([, root, settings], at) => ({
    [`p${at}/pyproject.toml`]: settings,
    [`p${at}/libs/shop/pyproject.toml`]: "",
    [`p${at}/elsewhere/pyproject.toml`]: "",
    [`p${at}/app/main.py`]: `from shop.money${at} import used\n\nprint(used())\n`,
    [`p${at}/${root}/shop/money${at}.py`]: module(`spare${at}`),
    [`p${at}/elsewhere/shop/money${at}.py`]: module(`decoy${at}`),
  }));
  const found = filesWithUnusedExports(Object.assign({}, ...projects));
  for (const [at, [name, root]] of LAYOUTS.entries())
    it(name, () =>
      assert.deepEqual(
        found.filter((file) => file.startsWith(`p${at}/`)),
        [`p${at}/${root}/shop/money${at}.py`],
      ),
    );
});

it("leaves the functions that pyproject.toml offers as commands, and all of a plugin", () => {
  const names = ["cli", "plugin", "window", "inner"];
  const found = filesWithUnusedExports({
    "pyproject.toml": `[project.scripts]
shop = "shop.cli:spare_cli"
[project.entry-points.pytest11]
shop = "shop.plugin"
[tool.poetry.scripts]
view = { callable = "shop.window:spare_window" }
`,
    "main.py": names.map((name) => `from shop import ${name}\nprint(${name}.used())\n`).join(""),
    ...Object.fromEntries(names.map((name) => [`src/shop/${name}.py`, module(`spare_${name}`)])),
  });
  assert.deepEqual(found, ["src/shop/inner.py"]);
});

it("takes a star import that does not resolve for one of any module of that name", () => {
  const found = filesWithUnusedExports({
    "pyproject.toml": "not [toml",
    "tools/main.py": "import sys\nsys.path.append('code')\nfrom money import *\nprint(first())\n",
    "code/main.py": "import money, dates\nprint(money.used(), dates.used())\n",
    "code/money.py": module("first"),
    "code/dates.py": module("second"),
  });
  assert.deepEqual(found, ["code/dates.py"]);
});
