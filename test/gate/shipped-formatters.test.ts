import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { before, describe, it } from "node:test";
import { edit, repository, succeeded, toJsonl } from "../support/project.ts";

// Deleting the ruler leaves a call that fits on one line, so each style has something to do.
const SCRIPT = 'send(\n  // ==========\n  "a",\n  1,\n);\n';
const script = (files, before = SCRIPT, after = 'send("a", 1);\n', file = "a.js") => ({
  files,
  before,
  after,
  file,
});
const single = (files, file) => script(files, SCRIPT.replaceAll('"', "'"), "send('a', 1);\n", file);
const unformatted = (files, before = SCRIPT, file = "a.js") =>
  script(files, before, before.replace(/.*=====.*\n/, ""), file);

const nested = (call) => `def f(a):\n    if a:\n        return 1\n    else:\n${call}`;
const flat = (call) => `def f(a):\n    if a:\n        return 1\n${call}`;
const WRAPPED =
  '        a = g(a)\n        g(a)\n        return send(\n            a, "sixteen  letters"\n        )\n';
const python = (files, quote = '"') =>
  script(
    files,
    nested(WRAPPED).replaceAll('"', quote),
    flat('    a = g(a)\n    g(a)\n    return send(a, "sixteen  letters")\n').replaceAll('"', quote),
    "a.py",
  );
const json = JSON.stringify;

const ROWS = {
  "an empty .prettierrc": script({ ".prettierrc": "" }),
  TypeScript: script({ ".prettierrc": "{}" }, undefined, undefined, "src/a.ts"),
  YAML: single({ ".prettierrc": "singleQuote: true\n" }),
  TOML: single({ ".prettierrc.toml": "singleQuote = true\n" }),
  JSON5: single({ ".prettierrc.json5": "// ours\n{ singleQuote: true, }\n" }),
  "package.json": single({ "package.json": json({ prettier: { singleQuote: true } }) }),
  "a shared file": single({
    "package.json": json({ prettier: "./x.json" }),
    "x.json": '{"singleQuote":true}',
  }),
  "a literal in a module, whose plugins stay unloaded": single({
    "prettier.config.mjs":
      'import p from "./p.js";\n\nconst config = { singleQuote: true, plugins: [p] };\nexport default config;\n',
  }),
  "an override": single(
    { ".prettierrc": json({ overrides: [{ files: "*.js", options: { singleQuote: true } }] }) },
    "src/a.js",
  ),
  "flags in a script": single({
    "package.json": json({ scripts: { fmt: "prettier --single-quote --write ." } }),
  }),
  "only a dependency": script({ "package.json": json({ devDependencies: { prettier: "^3.0.0" } }) }),
  "the defaults of Prettier 2": script(
    { "package.json": json({ devDependencies: { prettier: "^2.8.0" } }) },
    SCRIPT.replace("1,", "1"),
  ),
  ".editorconfig": script(
    { ".prettierrc": "{}", ".editorconfig": "root = true\n[*.{js,ts}]\nindent_style = tab\n" },
    SCRIPT.replaceAll("  ", "\t"),
  ),
  Biome: script(
    { "biome.json": json({ javascript: { formatter: { semicolons: "asNeeded" } } }) },
    SCRIPT.replaceAll("  ", "\t").replace(";", ""),
    'send("a", 1)\n',
  ),
  "no formatter": unformatted({ "package.json": "{}", ".editorconfig": "[*]\nindent_size = 2\n" }),
  "only a linter's preset": unformatted({
    "package.json": json({ devDependencies: { "eslint-config-prettier": "9" } }),
  }),
  "Biome as a linter": unformatted({
    "biome.json": json({ formatter: { enabled: false, indentStyle: "space" } }),
  }),
  "a file that did not pass": unformatted({ ".prettierrc": "{}" }, `${SCRIPT}stop( );\n`),
  "an ignored file": unformatted(
    { ".prettierrc": "{}", ".prettierignore": "# old\nsrc/\n" },
    SCRIPT,
    "src/a.js",
  ),
  "computed settings": unformatted({
    ".prettierrc.cjs": 'module.exports = { semi: require("node:fs").writeFileSync("ran", "") };\n',
  }),
  "broken settings": unformatted({ ".prettierrc": "{ semi: [" }),
  "a wrong setting": unformatted({ ".prettierrc": '{ "tabWidth": "wide" }' }),

  "ruff.toml": python({ "ruff.toml": "line-length = 40\n" }),
  "an extended file": python(
    {
      "pyproject.toml": '[tool.ruff]\nextend = "base.toml"\n[tool.ruff.format]\nquote-style = "single"\n',
      "base.toml": "line-length = 40\n",
    },
    "'",
  ),
  "Black, beside Ruff as a linter": python(
    {
      "pyproject.toml":
        "[tool.black]\nline-length = 40\nskip-string-normalization = true\n[tool.ruff]\nline-length = 41\n",
    },
    "'",
  ),
  "Black in pre-commit": python({ ".pre-commit-config.yaml": "- id: black\n  args: [--line-length=40]\n" }),
  "a docstring that moves with its function": script(
    { "ruff.toml": "" },
    nested(
      '\n        def g():\n            """One.\n\n            Two.\n            """\n\n        return g\n',
    ),
    flat('\n    def g():\n        """One.\n\n        Two.\n        """\n\n    return g\n'),
    "a.py",
  ),
  "a file that Ruff leaves out": script(
    { "ruff.toml": 'line-length = 40\n[format]\nexclude = ["a.py"]\n' },
    nested(WRAPPED),
    flat(WRAPPED.replace(/^ {4}/gm, "")),
    "a.py",
  ),
};

describe("the shipped formatters", () => {
  const rows = Object.entries(ROWS);
  let [project, stderr] = [];

  before(() => {
    const files = rows.flatMap(([, row], index) =>
      Object.entries({ ...row.files, [row.file]: row.before }).map(([name, text]) => [
        `row${index}/${name}`,
        text,
      ]),
    );
    project = repository(Object.fromEntries(files));
    ({ stderr } = project.ok("clean", "--all"));
  });

  for (const [index, [name, { file, after }]] of rows.entries())
    it(name, () => assert.equal(project.read(`row${index}/${file}`), after, stderr));

  it("warns only of settings that it cannot use, and runs none", () => {
    assert.equal(stderr.match(/did not format/g).length, 3, stderr);
    assert.match(stderr, /\.prettierrc\.cjs cannot be read without running them/);
    assert.ok(!existsSync(project.path("ran")));
  });
});

it("gives way to --no-formatter and to a command, and formats in apply too", () => {
  const project = repository({ ".prettierrc": "{}", "a.js": SCRIPT, "a.md": "- one\n" });
  const cleaned = (...flags) => project.ok("clean", "--all", "--dry-run", ...flags).stdout;
  assert.match(cleaned(), /send\("a", 1\)/);
  assert.doesNotMatch(cleaned("--no-formatter") + cleaned("--formatter", "cat"), /send\("a", 1\)/);
  const input = toJsonl([edit("a.md", "- one", "* two")]);
  succeeded(project.run(["apply", "--min-evidence", "unproven"], { input }));
  assert.equal(project.read("a.md"), "- two\n");
});

it("leaves the one blank line that import sorters want, where a definition followed the imports", () => {
  const file = (middle, last) => `import sys\n\n${middle}${last}\n`;
  const dead = "\ndef _unused():\n    pass\n\n\n";
  const [plain, definition] = ["print(sys.argv)", "def main():\n    print(sys.argv)"];
  const project = repository({ "a.py": file(dead, plain), "b.py": file(dead, definition) });
  succeeded(project.run(["clean", "--all"]));
  assert.deepEqual([project.read("a.py"), project.read("b.py")], [file("", plain), file("\n", definition)]);
});
