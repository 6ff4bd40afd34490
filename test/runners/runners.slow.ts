import assert from "node:assert/strict";
import { renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { before, describe, it } from "node:test";
import { execaSync } from "execa";
import { ENV, newFolder, repository } from "../support/project.ts";
import { applyTested, CART_GRADES, CART_JS, CART_PY, cartEdits, refusing } from "../support/trial.ts";

const INSTALLER_SETTINGS =
  /^(npm_config_(registry|cafile|userconfig|cache)|NODE_EXTRA_CA_CERTS|SSL_CERT_FILE|PIP_\w+|(https?|no)_proxy|HOME|PATH)$/i;
const installerEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => INSTALLER_SETTINGS.test(name)),
);

/** Throws when it fails: a runner that cannot be installed is a failure, not a skip. */
const install = (cwd, program, ...args) =>
  execaSync(program, args, { cwd, env: installerEnv, extendEnv: false });

/** One right, one wrong and one unreached edit get their grades, and only the right one is written. */
function assertJudges(project, command, file, options) {
  const before = project.read(file);
  const findings = cartEdits(file);
  const { grades, records, stderr } = applyTested(project, command, findings, options);
  assert.deepEqual(grades, CART_GRADES, stderr + JSON.stringify(records));
  assert.match(stderr, /\(2 tests\)/);
  assert.match(records[1].reason, /the tests fail \(.*double/);
  assert.match(records[2].reason, /no test runs `return amount \/ 2/);
  const [{ old_string, new_string }] = findings[0].edits;
  assert.equal(project.read(file), before.replace(old_string, new_string));
  assert.equal(project.git("status", "--porcelain"), `M ${file}`);
}

function assertNoTests(project, command, file, options) {
  const { grades, stderr } = applyTested(project, command, cartEdits(file).slice(0, 1), options);
  assert.deepEqual(grades, ["evidence"]);
  assert.match(stderr, /none of the tests ran/);
}

describe("JavaScript", () => {
  const tools = newFolder();
  let packages = join(tools, "node_modules");
  before(() =>
    install(
      tools,
      "npm",
      "install",
      "--prefix",
      ".",
      "--ignore-scripts",
      "--no-audit",
      "vitest@3",
      "jest@30",
      "ts-jest@29",
      "typescript@5",
      "@types/jest@30",
      "jest-environment-jsdom@30",
    ),
  );

  const TESTS = `test("total", () => expect(total([1, 2])).toBe(3));\ntest("double", () => expect(double(2)).toBe(4));\n`;
  const TYPED = CART_JS.replace("(prices)", "(prices: number[])").replaceAll("(amount)", "(amount: number)");
  const withTools = (manifest, files) => {
    const project = repository({
      ".gitignore": "node_modules\n",
      "package.json": JSON.stringify(manifest),
      ...files,
    });
    renameSync(packages, project.path("node_modules"));
    packages = project.path("node_modules");
    return project;
  };
  const typedFiles = {
    "src/cart.ts": TYPED,
    "src/cart.test.ts": `import { double, total } from "./cart";\n${TESTS}`,
  };

  it("Vitest, on TypeScript, through a script that would watch", () => {
    const project = withTools({ scripts: { test: "vitest --globals" } }, typedFiles);
    assertNoTests(project, "npm test -- -t nothing", "src/cart.ts");
    assertJudges(project, "npm test", "src/cart.ts");
  });

  it("Vitest, with a configuration file and a node_modules that is a link", () => {
    const project = repository({
      ...typedFiles,
      ".gitignore": "node_modules\n",
      "vitest.config.mts": "export default { test: { globals: true } };\n",
    });
    symlinkSync(packages, project.path("node_modules"));
    assertJudges(project, "npx vitest run", "src/cart.ts", { env: refusing("bwrap") });
  });

  it("Jest, on CommonJS in jsdom, with fs mocked", () => {
    const project = withTools(
      { jest: { testEnvironment: "jsdom" } },
      {
        "cart.js": `${CART_JS.replaceAll("export ", "")}module.exports = { total, double, half };\n`,
        "cart.test.js": `jest.mock("fs");\nconst { double, total } = require("./cart");\n${TESTS}`,
      },
    );
    assertNoTests(project, "node_modules/.bin/jest -t nothing", "cart.js");
    assertJudges(project, "node_modules/.bin/jest", "cart.js");
  });

  it("Jest, with ts-jest checking strict types", () => {
    const tsconfig = JSON.stringify({ compilerOptions: { strict: true, esModuleInterop: true } });
    const project = withTools({ jest: { preset: "ts-jest" } }, { ...typedFiles, "tsconfig.json": tsconfig });
    assertJudges(project, "node_modules/.bin/jest", "src/cart.ts");
  });
});

describe("pytest, with an editable install", () => {
  const TESTS = `from shop.cart import double, total

def test_total():
    assert total([1, 2]) == 3

def test_double():
    assert double(2) == 4
`;

  /** For a `src` folder setuptools writes a path file, and for any other layout an import hook. */
  function installed(folder, placeOfVenv) {
    const project = repository({
      ".gitignore": ".venv\n*.egg-info\n",
      "pyproject.toml": `[project]\nname = "shop"\nversion = "1"\n[tool.setuptools]\npackages = ["shop"]\npackage-dir = { ${folder === "src/shop" ? '"" = "src"' : `shop = "${folder}"`} }\n`,
      [`${folder}/__init__.py`]: "",
      [`${folder}/cart.py`]: CART_PY,
      "tests/test_cart.py": TESTS,
    });
    const venv = placeOfVenv(project);
    install(project.root, "python3", "-m", "venv", venv);
    install(project.root, join(venv, "bin/pip"), "install", "--quiet", "pytest>=8,<10", "--editable", ".");
    return { project, options: { env: { PATH: `${venv}/bin:${ENV.PATH}`, PYTHONDONTWRITEBYTECODE: "" } } };
  }

  it("by path file, in an environment inside the project", () => {
    const { project, options } = installed("src/shop", (own) => own.path(".venv"));
    assertNoTests(project, "pytest -k nothing", "src/shop/cart.py", options);
    assertJudges(project, "PYTHONPATH= .venv/bin/pytest", "src/shop/cart.py", options);
  });

  it("by import hook, in an environment outside it", () => {
    const { project, options } = installed("code", newFolder);
    const { records } = applyTested(
      project,
      "python -I -B -m pytest",
      cartEdits("code/cart.py").slice(1, 2),
      options,
    );
    assert.match(records[0].reason, /the tests do not load the copy of code\/cart\.py/);
    assertJudges(project, "pytest -q", "code/cart.py", options);
  });
});
