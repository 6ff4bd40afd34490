import assert from "node:assert/strict";
import { readdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, it } from "node:test";
import { once } from "../../scripts/lib/system/collections.ts";
import { pathWith } from "../models/isolated.ts";
import { AgentProject, findProgram, placesIn, stopDaemons } from "../support/hook.ts";
import { newFolder, Project, succeeded } from "../support/project.ts";
import {
  installGopls,
  installPyright,
  installRuff,
  installTypeScript5,
  installTypeScript7,
} from "./install.ts";

// In each language: `lib` has an old error and a function that `app` calls, and
// `importers` are the calls that break when it gains a parameter.

const TYPESCRIPT = {
  lib: "src/lib.ts",
  app: "src/app.ts",
  files: {
    ".gitignore": "node_modules\ngenerated\n",
    "tsconfig.json": '{ "compilerOptions": { "strict": true, "target": "es2022", "module": "preserve" } }',
    "src/lib.ts": 'export const old: number = "old";\nexport const twice = (n: number) => n * 2;\n',
    "src/app.ts":
      'import { twice } from "./lib";\nexport const four = twice(2);\nexport const stale: string = 1;\n',
    "src/index.ts": 'export * from "./lib";\n',
    "far/far.ts": 'import { twice } from "../src";\nexport const six = twice(3);\n',
  },
  importers: ["far/far.ts:2", "src/app.ts:2"],
  line: (name, isWrong) => `export const ${name}: number = ${isWrong ? '"é"' : "1"};\n`,
  shifted: (text) => `\n\n${text}`,
  breaking: (text) => text.replace("n: number", "n: number, m: number").replace("n * 2", "n * m"),
  fresh: ["src/fresh.ts", ""],
  syntaxError: "export const = ;\n",
  moved: ["src/app.ts", "src/main.ts"],
};

const PYTHON = {
  lib: "shop/lib.py",
  app: "app.py",
  files: {
    "shop/__init__.py": "from .lib import twice as twice\n",
    "shop/lib.py": "OLD = missing\n\n\ndef twice(n: int) -> int:\n    return n * 2\n",
    "app.py": "from shop.lib import twice\n\nFOUR = twice(2)\nSTALE = absent\n",
    "far.py": "from shop import twice\n\nSIX = twice(3)\n",
  },
  importers: ["app.py:3", "far.py:3"],
  line: (name, isWrong) => `${name.toUpperCase()} = ${isWrong ? "unknown" : "1"}\n`,
  shifted: (text) => `"""A module."""\n\n${text}`,
  breaking: (text) => text.replace("n: int", "n: int, m: int").replace("n * 2", "n * m"),
  fresh: ["fresh.py", ""],
  syntaxError: "x = = 1\n",
  moved: ["app.py", "main.py"],
};

const GO = {
  lib: "lib/lib.go",
  app: "app/app.go",
  files: {
    "go.mod": "module example.test/shop\n\ngo 1.21\n",
    "lib/lib.go": 'package lib\n\nvar Old int = "old"\n\nfunc Twice(n int) int { return n * 2 }\n',
    "lib/sibling.go": "package lib\n\nvar Six = Twice(3)\n",
    "app/app.go":
      'package app\n\nimport "example.test/shop/lib"\n\nvar Four = lib.Twice(2)\nvar Stale string = 1\n',
  },
  importers: ["app/app.go:5", "lib/sibling.go:3"],
  line: (name, isWrong) => `var X${name} int = ${isWrong ? '"é"' : "1"}\n`,
  shifted: (text) => `// A package.\n\n${text}`,
  breaking: (text) => text.replace("n int", "n, m int").replace("n * 2", "n * m"),
  fresh: ["lib/fresh.go", "package lib\n\n"],
  syntaxError: "var = 1\n",
  moved: ["app/app.go", "app/main.go"],
};

function withPackages(install) {
  const packages = once(install);
  return (files) => {
    const project = new AgentProject(files);
    symlinkSync(packages(), project.path("node_modules"));
    return project;
  };
}

function withPrograms(install, env = {}) {
  const PATH = once(() => pathWith(install()));
  return (files) => new AgentProject(files, { PATH: PATH(), ...env });
}

const SERVERS = [
  { title: "TypeScript 7", source: "typescript", open: withPackages(installTypeScript7), ...TYPESCRIPT },
  {
    title: "typescript-language-server",
    source: "typescript",
    open: withPackages(installTypeScript5),
    ...TYPESCRIPT,
  },
  {
    title: "pyright",
    source: "pyright",
    open: withPrograms(() => ({ "pyright-langserver": join(installPyright(), ".bin/pyright-langserver") })),
    ...PYTHON,
  },
  {
    title: "ruff",
    source: "ruff",
    open: withPrograms(() => ({ ruff: installRuff() })),
    ...PYTHON,
    importers: undefined,
  },
  {
    title: "gopls",
    source: "gopls",
    open: withPrograms(() => ({ gopls: installGopls(), go: findProgram("go") }), {
      GOCACHE: newFolder(),
      GOPROXY: "off",
    }),
    ...GO,
  },
];

/** A cold start on a busy machine is not what these tests are about. */
const stop = (project) => project.hook("Stop", {}, "--timeout", "200");
const lastLineOf = (text) => text.trimEnd().split("\n").length;

afterEach(stopDaemons);

for (const server of SERVERS) {
  const { files, lib, app, line, importers } = server;
  // Ruff finds no type errors, so with Ruff alone the hook says once that Python lacks a server.
  const assertSilent = ({ systemMessage, ...answer }) => {
    if (systemMessage) assert.match(`${server.source}: ${systemMessage}`, /^ruff: .*install pyright/);
    assert.deepEqual(answer, {});
  };

  describe(server.title, () => {
    it("reports a new error and never the old one, and is silent once it is fixed", () => {
      const project = server.open(files);
      assertSilent(project.hook("SessionStart"));
      const shifted = server.shifted(files[lib]);
      project.write({ [lib]: shifted + line("fresh", true) });
      const answer = stop(project);
      assert.deepEqual(placesIn(answer), [`${lib}:${lastLineOf(shifted) + 1}`]);
      assert.match(answer.reason, new RegExp(`\\(${server.source} \\w+\\)`));

      project.write({ [lib]: shifted + line("fresh", false) });
      assertSilent(stop(project));
      assert.equal(project.state.last_check.issues_fixed, 1);
      assert.equal(project.run(["hook", "check", "--all", lib]).code, 1, "the old error is still there");
      assert.match(project.ok("hook", "status").stdout, new RegExp(`${server.source} +works`));
    });

    it("follows new files, moved files and syntax errors", () => {
      const project = server.open(files);
      const [fresh, header] = server.fresh;
      project.write({ [fresh]: header + line("fresh", true) });
      assert.deepEqual(placesIn(stop(project)), [`${fresh}:${header.split("\n").length}`]);

      rmSync(project.path(fresh));
      renameSync(...server.moved.map((path) => project.path(path)));
      assertSilent(stop(project));

      project.write({ [lib]: files[lib] + server.syntaxError });
      assert.ok(placesIn(stop(project)).includes(`${lib}:${lastLineOf(files[lib]) + 1}`));
    });

    if (importers) {
      it("reports what a change or a deletion breaks in untouched files, but not their old errors", () => {
        const project = server.open(files);
        project.write({ [lib]: server.breaking(files[lib]) });
        assert.deepEqual(placesIn(stop(project)), importers);

        // Another file changes, so that the server is asked and has to forget the text that it was shown.
        project.write({ [lib]: files[lib], [app]: files[app] + line("fine", false) });
        assertSilent(stop(project));

        project.write({ [app]: files[app] });
        rmSync(project.path(lib));
        assert.ok(placesIn(stop(project)).some((place) => place.startsWith(`${app}:`)));
        assert.ok(placesIn(stop(project)).some((place) => place.startsWith(`${app}:`)));

        project.write({ [lib]: files[lib], [app]: files[app] + line("fine", false) });
        assertSilent(stop(project));
      });
    }

    it("gives no stale result in fifty rapid cycles, survives a kill, and leaves no process", () => {
      const project = server.open(files);
      for (let cycle = 0; cycle < 50; cycle += 1) {
        // Each is the same size, and the error is never where the last one was.
        const wrongAt = cycle % 3;
        const added = [0, 1].map((index) =>
          line(`n${index}`, index === wrongAt)
            .trimEnd()
            .padEnd(40),
        );
        project.write({ [lib]: `${files[lib]}${added.join("\n")}\n` });
        if (cycle === 25) {
          const others = project.processes().filter((pid) => Number(pid) !== project.daemon.pid);
          assert.ok(others.length > 0);
          process.kill(Number(others[0]), "SIGKILL");
        }
        if (wrongAt === 2) assertSilent(stop(project));
        else assert.deepEqual(placesIn(stop(project)), [`${lib}:${lastLineOf(files[lib]) + 1 + wrongAt}`]);
      }
      project.ok("hook", "stop");
      assert.deepEqual(project.processes(), []);
    });

    it("answers hooks that run at once, each from its own baseline", async () => {
      const project = server.open(files);
      const first = files[lib] + line("first", true);
      project.hook("SessionStart", { session_id: "early" });
      project.write({ [lib]: first }).hook("SessionStart", { session_id: "late" });
      project.write({ [lib]: first + line("second", true) });
      const sessions = ["early", "late", "early", "late"];
      const answers = await Promise.all(
        sessions.map((session_id) => project.hookAsync("Stop", { session_id }, "--timeout", "200")),
      );
      const both = [0, 1].map((offset) => `${lib}:${lastLineOf(first) + offset}`);
      assert.deepEqual(answers.map(placesIn), [both, both.slice(1), both, both.slice(1)]);
      assert.deepEqual(Object.values(project.state.totals.claude), [{ raised: 3, fixed: 0 }]);
    });

    if (server.source === "pyright") {
      it("does not blame old errors in the use of a module that has moved", () => {
        const project = server.open({
          ...files,
          "app.py": 'from shop.lib import twice\n\ntwice("old")\n',
          "far.py": 'from shop import twice\n\ntwice("old")\n',
          "left.py": "import shop.lib\n\nprint(shop)\n",
        });
        renameSync(project.path(lib), project.path("shop/core.py"));
        project.write({
          "shop/__init__.py": "from .core import twice as twice\n",
          "app.py": 'from shop.core import twice\n\ntwice("old")\ntwice("new")\n',
        });
        const { reason } = stop(project);
        assert.deepEqual(reason.match(/^\S+:\d+(?=:\d)/gm), ["app.py:4", "left.py:1"]);
        assert.match(reason, /app\.py and far\.py were not checked by pyright: a module has moved/);
      });

      it("takes its settings from tidyline.json", () => {
        const settings = { python: { analysis: { typeCheckingMode: "strict" } } };
        const project = server.open({
          "tidyline.json": JSON.stringify({ servers: { pyright: { settings } } }),
        });
        project.write({ "a.py": "def same(a):\n    return a\n" }).ok("trust");
        assert.match(stop(project).reason, /reportMissingParameterType/);
      });

      it("sees a package that is installed, meanwhile, in an environment outside the project", () => {
        const environment = new Project();
        succeeded(environment.exec("python3", ["-m", "venv", "--without-pip", "."]));
        const project = server.open(files).write({ "user.py": "import late\n\nprint(late.X)\n" });
        project.env.PATH = `${environment.path("bin")}:${project.env.PATH}`;
        assert.deepEqual(placesIn(stop(project)), ["user.py:1"]);
        const [python] = readdirSync(environment.path("lib"));
        environment.write({ [`lib/${python}/site-packages/late/__init__.py`]: "X = 1\n" });
        assertSilent(stop(project));
      });
    }

    if (server.source === "typescript") {
      it("does not block for the types of a file that tsconfig.json leaves out, but does for its syntax", () => {
        const project = server.open({ ...files, "tsconfig.json": '{ "include": ["src"] }' });
        project.write({ "test/a.ts": line("a", true), "src/b.ts": line("b", true) });
        assert.deepEqual(placesIn(stop(project)), ["src/b.ts:1"]);
        project.write({ "test/a.ts": server.syntaxError, "src/b.ts": "" });
        assert.match(stop(project).reason, /^test\/a\.ts:1:\d+ error: .*\(typescript 1\d+\)/m);
        project.write({ "test/a.ts": line("a", true) });
        rmSync(project.path("tsconfig.json"));
        assert.deepEqual(placesIn(stop(project)), ["test/a.ts:1"]);
      });

      it("sees generated files that git ignores, and a new tsconfig.json", () => {
        const project = server.open(files);
        project.write({
          "src/user.ts": 'import { id } from "../generated/api";\nexport const n: number = id;\n',
        });
        assert.deepEqual(placesIn(stop(project)), ["src/user.ts:1"]);
        project.write({ "generated/api.ts": "export const id = 1;\n" });
        assertSilent(stop(project));
        project.write({ "generated/api.ts": "export const id = null;\n" });
        assert.deepEqual(placesIn(stop(project)), ["src/user.ts:2"]);
        project.write({ "tsconfig.json": files["tsconfig.json"].replace("true", "false") });
        assertSilent(stop(project));
      });
    }
  });
}
