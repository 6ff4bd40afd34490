import assert from "node:assert/strict";
import { accessSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { before, describe, it } from "node:test";
import { execaSync } from "execa";
import { BEFORE_SLIPS, SLIPS } from "../support/compare.ts";
import { CHECKOUT, newFolder, Project, repository, succeeded } from "../support/project.ts";
import { MESSY, TIDY } from "../support/samples.ts";
import { shop } from "../support/stack.ts";
import { installOtherReleases } from "./other-releases.ts";

const TOOLS = ["node", "npm", "git", "sh", "bash", "env", "sed", "basename", "uname"];
const NPM_SETTINGS =
  /^(npm_config_(registry|cafile|userconfig|cache)|NODE_EXTRA_CA_CERTS|(https?|no)_proxy|HOME)$/i;

function isExecutable(path) {
  try {
    accessSync(path, 1);
    return true;
  } catch {
    return false;
  }
}

/** A PATH with no compiler, no make and no Python on it. */
function barePath(tools = TOOLS) {
  const folder = newFolder();
  for (const tool of tools) {
    const candidates = process.env.PATH.split(delimiter).map((entry) => join(entry, tool));
    symlinkSync(candidates.find(isExecutable), join(folder, tool));
  }
  return folder;
}

const PATH = barePath();
const npmEnv = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => NPM_SETTINGS.test(name))),
  PATH,
};
const npm = (cwd, ...args) => execaSync("npm", args, { cwd, env: npmEnv, extendEnv: false }).stdout;

/** The checkout as it is now, uncommitted work included, in a repository of its own. */
function origin() {
  const copy = new Project();
  succeeded(
    copy.shell(
      `git -C "${CHECKOUT}" ls-files -z -co --exclude-standard | tar -c -C "${CHECKOUT}" --null --ignore-failed-read -T - | tar -x`,
    ),
  );
  copy.git("init", "--quiet");
  return copy.commit();
}

const source = origin();
const { nodes, npm12 } = installOtherReleases(npmEnv);

const WAYS = {
  "from a tarball": (prefix) => {
    const tarball = npm(source.root, "pack", "--silent", "--pack-destination", prefix).split("\n").at(-1);
    npm(prefix, "install", "--global", "--prefix", prefix, join(prefix, tarball));
    return [join(prefix, "bin"), join(prefix, "lib/node_modules/tidyline")];
  },
  "globally from a git URL, by npm 12": (prefix) => {
    const flags = ["--global", "--install-links", "--allow-git=all", "--prefix", prefix];
    const env = { ...npmEnv, PATH: `${nodes[24]}${delimiter}${PATH}` };
    execaSync(join(nodes[24], "node"), [npm12, "install", ...flags, `git+file://${source.root}`], {
      cwd: prefix,
      env,
      extendEnv: false,
    });
    return [join(prefix, "bin"), join(prefix, "lib/node_modules/tidyline")];
  },
  "into a project from a git URL": (prefix) => {
    mkdirSync(join(prefix, "node_modules"));
    npm(prefix, "install", "--save-dev", "--allow-git=all", `git+file://${source.root}`);
    return [join(prefix, "node_modules/.bin"), join(prefix, "node_modules/tidyline")];
  },
};

for (const [way, install] of Object.entries(WAYS)) {
  describe(`installed ${way}, with no compiler`, () => {
    let [bin, home] = [];
    before(() => {
      [bin, home] = install(newFolder());
    });
    const shell = (project, line) =>
      succeeded(project.shell(line, { env: { PATH: `${bin}${delimiter}${PATH}` } })).stdout;

    it("audits, finds the same through the stages' own names, cleans and undoes", () => {
      const project = repository(MESSY);
      const piped = shell(
        project,
        "tidyline-enumerate | tidyline-review-wave | tidyline-validate-records | tidyline-dedup | tidyline-classify | tidyline-verify | tidyline-challenge | tidyline-render --format pretty",
      );
      assert.match(piped, /narration-comment/);
      assert.equal(shell(project, "tidyline audit --format pretty"), piped);
      shell(project, "tidyline clean --all");
      assert.deepEqual(project.snapshot(), TIDY);
      shell(project, "tidyline undo");
      assert.deepEqual(project.snapshot(), MESSY);
    });

    it("catches a slip in both languages, with only Node and git on the PATH", () => {
      const env = { PATH: `${bin}${delimiter}${barePath(["node", "git"])}` };
      const project = repository(BEFORE_SLIPS).write(SLIPS);
      const { code, stdout, stderr } = project.exec(join(bin, "tidyline"), ["compare", "--json"], { env });
      assert.equal(code, 1, stderr);
      assert.deepEqual(
        JSON.parse(stdout).changes.map(({ file, counterexample }) => [
          file,
          /\b50\b/.test(counterexample?.input),
        ]),
        [
          ["shipping.py", true],
          ["shipping.ts", true],
        ],
      );
    });

    it("runs on other releases of Node than the one that built it, without a warning", () => {
      for (const folder of Object.values(nodes)) {
        const env = { PATH: `${folder}${delimiter}${PATH}` };
        const project = repository(MESSY);
        assert.equal(succeeded(project.exec(join(bin, "tidyline"), ["clean", "--all"], { env })).stderr, "");
        assert.deepEqual(project.snapshot(), TIDY);
      }
    });

    it("has the grammars of Go, Rust and Java", () => {
      const body = "{\n  // Save the user\n  save(user);\n}";
      const project = repository({
        "a.go": `package a\nfunc f() ${body}\n`,
        "a.rs": `fn f() ${body}\n`,
        "A.java": `class A { void f() ${body} }\n`,
      });
      assert.equal(JSON.parse(shell(project, "tidyline clean --all --json")).notes_remaining_count, 3);
    });

    it("writes an HTML report, with its script and its styles", () => {
      const html = shell(repository(MESSY), "tidyline audit --format html");
      for (const name of ["report-page.js", "report-page.css"])
        assert.ok(html.includes(readFileSync(join(home, "dist", name), "utf8")), name);
    });

    it("writes a review page, with its script, its highlighter and its styles", () => {
      const project = shop();
      shell(project, "tidyline stack run main --out page.html");
      const html = project.read("page.html");
      const built = (name) => readFileSync(join(home, "dist", name), "utf8");
      assert.ok(html.includes(built("stack-page.js")) && html.includes(built("stack-page.css")));
      assert.match(html, /<script id="highlighter"[^<]*TypeScript/);
      assert.match(built("third-party-licences.txt"), /^preact$/m);
      accessSync(join(home, "references/plugin/skills/review-stack/SKILL.md"));
    });

    it("can load every lazy chunk", () => {
      const chunks = readdirSync(join(home, "dist")).filter((name) => /-[A-Z0-9]{8}\.js$/.test(name));
      assert.ok(chunks.length > 20);
      const launcher = readFileSync(join(home, "dist/tidyline.js"), "utf8");
      const loadAll = chunks.map((chunk) => `load("./${chunk}");`).join("");
      writeFileSync(join(home, "dist/load-all.js"), launcher + loadAll);
      succeeded(new Project().exec(process.execPath, [join(home, "dist/load-all.js"), "--help"]));
    });
  });
}
