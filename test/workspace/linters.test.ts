import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { newestEdition } from "../../scripts/lib/graph/javascript/edition.ts";
import { oldestPython } from "../../scripts/lib/workspace/config/python-version.ts";
import { open, reviewIn } from "../support/in-process.ts";
import { repository } from "../support/project.ts";

const NEEDLESS_ELSE = {
  js: "export function f(a) {\n  if (!a) {\n    return 0;\n  } else {\n    g(a);\n    h(a);\n    return 1;\n  }\n}\n",
  py: "def f(a):\n    if not a:\n        return 0\n    else:\n        g(a)\n        h(a)\n        return 1\n",
};

const flat = (...blocks) => `import base from "base";\nexport default [base, ${blocks.join(", ")}];\n`;
const OFF = '"no-else-return": "off"';
const BIOME_OFF = '"linter": { "rules": { "style": { "noUselessElse": "off" } } }';

/** Whether `needless-else` stays on in `src/`, under these files of settings. */
const ROWS = {
  js: [
    ["no settings", true, {}],
    ["a flat config", false, { "eslint.config.mjs": flat(`{ rules: { ...base.rules, ${OFF} } }`) }],
    [
      "a block for these files",
      false,
      { "eslint.config.js": flat(`{ files: ["src/**"], rules: { ${OFF} } }`) },
    ],
    [
      "a block for other files",
      true,
      { "eslint.config.js": flat(`{ files: ["test/**"], rules: { ${OFF} } }`) },
    ],
    [
      "a block for computed files",
      true,
      { "eslint.config.js": flat(`{ files: base.tests, rules: { ${OFF} } }`) },
    ],
    [
      "a later block",
      true,
      { "eslint.config.js": flat(`{ rules: { ${OFF} } }`, '{ rules: { "no-else-return": ["warn", {}] } }') },
    ],
    [
      "a plugin's rule in its place",
      true,
      { "eslint.config.js": flat('{ rules: { "plugin/no-else-return": 2 } }', `{ rules: { ${OFF} } }`) },
    ],
    ["a config that does not parse", true, { "eslint.config.js": `export default [{ rules: { ${OFF}` }],
    ["JSON with comments", false, { ".eslintrc": '// ours\n{ "rules": { "no-else-return": [0] } }' }],
    ["YAML", false, { ".eslintrc.yml": "root: true\nrules:\n  eqeqeq: error\n  no-else-return: 'off'\n" }],
    ["package.json", false, { "package.json": `{ "eslintConfig": { "rules": { ${OFF} } } }` }],
    [
      "a file that is extended, and extends it back",
      false,
      {
        ".eslintrc.json": '{ "extends": "./base.json" }',
        "base.json": `{ "extends": "./.eslintrc.json", "rules": { ${OFF} } }`,
      },
    ],
    [
      "a nearer file",
      true,
      {
        ".eslintrc.json": `{ "rules": { ${OFF} } }`,
        "src/.eslintrc.json": '{ "rules": { "no-else-return": 1 } }',
      },
    ],
    ["Biome", false, { "biome.json": `{ ${BIOME_OFF} }` }],
    [
      "Biome's override",
      true,
      { "biome.json": `{ "overrides": [{ "includes": ["**", "!src"], ${BIOME_OFF} }] }` },
    ],
  ],
  py: [
    ["Ruff", false, { "pyproject.toml": '[tool.ruff.lint]\nselect = ["RET"]\nignore = ["RET505"]\n' }],
    ["a prefix", false, { "ruff.toml": 'ignore = ["RET5"]\n' }],
    ["the prefix of another family", true, { "ruff.toml": 'ignore = ["R", "RE", "E501"]\n' }],
    ["a more specific selector", true, { "ruff.toml": '[lint]\nignore = ["RET"]\nselect = ["RET505"]\n' }],
    ["a rule that is not selected", true, { "ruff.toml": '[lint]\nselect = ["E", "F"]\n' }],
    ["these files", false, { "ruff.toml": '[lint.per-file-ignores]\n"src/*" = ["RET505"]\n' }],
    ["other files", true, { "ruff.toml": '[lint.per-file-ignores]\n"tests/*" = ["RET505"]\n' }],
    ["extend", false, { "ruff.toml": 'extend = "base.toml"\n', "base.toml": 'ignore = ["RET505"]\n' }],
    ["broken TOML", true, { "ruff.toml": 'ignore = ["RET505"\n' }],
    ["flake8", false, { "setup.cfg": "[flake8]\r\nextend-ignore =\r\n    E203, # colons\r\n    RET505\r\n" }],
    [
      "flake8 for a file",
      false,
      { ".flake8": "[flake8]\nper-file-ignores =\n  b.py: E1\n  src/*.py: E2, RET505\n" },
    ],
    ["another section", true, { "tox.ini": "[flake8]\nignore = E1\n[other]\nignore = RET505\n" }],
    ["pylint", false, { ".pylintrc": "[MESSAGES CONTROL]\ndisable=fixme,\n    no-else-return\n" }],
    [
      "pylint's category",
      false,
      { "pyproject.toml": '[tool.pylint."messages control"]\ndisable = ["C", "R"]\n' },
    ],
    ["pylint's exception", true, { ".pylintrc": "[MAIN]\ndisable=R\nenable=no-else-return\n" }],
  ],
};

const inFolders = (folders) =>
  Object.fromEntries(
    folders.flatMap((files, index) =>
      Object.entries(files).map(([name, text]) => [`p${index}/${name}`, text]),
    ),
  );

const reportsElse = ({ findings }, path) =>
  findings.some(({ file, rule }) => file === path && rule === "needless-else");

for (const [extension, rows] of Object.entries(ROWS)) {
  describe(`a linter's settings for .${extension}`, () => {
    const path = `src/a.${extension}`;
    let review = {};
    before(async () => {
      const folders = rows.map(([, , settings]) => ({ ...settings, [path]: NEEDLESS_ELSE[extension] }));
      review = await reviewIn(repository(inFolders(folders)), "audit");
    });
    for (const [index, [name, isOn]] of rows.entries())
      it(`${name}: ${isOn ? "on" : "off"}`, () =>
        assert.equal(reportsElse(review, `p${index}/${path}`), isOn));
  });
}

it("follows a change to a linter's settings through the cache, and lets the rule's own entry outrank them", () => {
  const project = repository({ "a.py": NEEDLESS_ELSE.py, "ruff.toml": 'ignore = ["RET505"]\n' });
  const isReported = () => reportsElse({ findings: project.findings() }, "a.py");
  assert.equal(isReported(), false);
  project.write({ "ruff.toml": 'ignore = ["E501"]\n' });
  assert.equal(isReported(), true);
  project.write({
    "ruff.toml": 'ignore = ["RET505"]\n',
    "tidyline.json": '{ "rules": { "needless-else": "low" } }',
  });
  assert.equal(isReported(), true);
});

it("finds the oldest version of the language that a project supports", async () => {
  const rows = [
    [oldestPython, "a.py", null, {}],
    [oldestPython, "a.py", 10, { "pyproject.toml": 'requires-python = "<3.14, >=3.10.2"' }],
    [oldestPython, "a.py", 8, { "pyproject.toml": '[tool.poetry.dependencies]\npython = "^3.8"' }],
    [oldestPython, "a.py", 9, { "pyproject.toml": '[tool.black]\ntarget-version = ["py311", "py39"]' }],
    [oldestPython, "a.py", 0, { "setup.py": 'setup(python_requires=">=2.7, !=3.0.*")' }],
    [oldestPython, "a.py", 7, { "setup.cfg": "[options]\npython_requires = >=3.7\n" }],
    [newestEdition, "a.js", 2019, { "package.json": '{ "engines": { "node": ">=12" } }' }],
    [newestEdition, "a.js", 2015, { ".eslintrc": '{ "parserOptions": { "ecmaVersion": 6 } }' }],
    [newestEdition, "a.js", 2017, { "jsconfig.json": '{ "compilerOptions": { "target": "ES2017" } }' }],
    [newestEdition, "a.ts", 9999, { "tsconfig.json": '{ "compilerOptions": { "target": "ES2017" } }' }],
  ];
  const { index } = await open(
    repository(inFolders(rows.map(([, name, , files]) => ({ ...files, [name]: "" })))),
  );
  assert.deepEqual(
    rows.map(([query, name], row) => index.ask(query, `p${row}/${name}`)),
    rows.map(([, , version]) => version),
  );
});
