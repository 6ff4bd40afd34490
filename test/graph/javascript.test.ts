import assert from "node:assert/strict";
import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { describe, it } from "node:test";
import { ResolverFactory } from "oxc-resolver";
import { Project, repository } from "../support/project.ts";
import { branch, change, stack } from "../support/stack.ts";
import { layouts } from "./layouts.ts";

const json = (value) => JSON.stringify(value);
const QUIET = "export const used = 1;\n";
const LOUD = `${QUIET}console.log("loaded");\n`;
const ALIASED = json({ compilerOptions: { paths: { "@/*": ["./src/*"] } } });

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

const filesOf = ({ files, from, target, decoy }, importer, own, other) => ({
  ...files,
  [from]: importer,
  [target]: own,
  [decoy]: other,
});

const findingsOf = (project, rule) => project.findings(".").filter((one) => one.rule === rule);

describe("knows that a module acts when it is loaded through", () => {
  const unused = ({ specifier }) => `import { used } from "${specifier}";\n`;
  const withKeptImports = (layout) => ({ ...layout, from: layout.from.replace(/\.ts$/, ".js") });
  const projects = layouts.map((layout) =>
    under(layout.folder, filesOf(withKeptImports(layout), unused(layout), LOUD, QUIET)),
  );
  const found = findingsOf(repository(Object.assign({}, ...projects)), "unused-import");
  for (const { name, folder, specifier } of layouts)
    it(name, () => {
      const { suggested, edits } = found.find(({ file }) => file.startsWith(`${folder}/`));
      assert.ok(suggested.includes(`${specifier} does something when it is loaded`), suggested);
      assert.equal(edits, undefined);
    });
});

describe("finds the importers of a file through", () => {
  const projects = layouts.map((layout) => {
    const { folder, specifier } = layout;
    const importer = `import { used } from "${specifier}";\nprint(used);\n`;
    const module = (name) => `${QUIET}export const ${name}_${folder} = 2;\n`;
    return under(folder, filesOf(layout, importer, module("spare"), module("decoy")));
  });
  const found = findingsOf(repository(Object.assign({}, ...projects)), "unused-export");
  for (const { name, folder, target, isEntry } of layouts)
    it(name, () => {
      const files = found.map(({ file }) => file).filter((file) => file.startsWith(`${folder}/`));
      assert.deepEqual(files, isEntry ? [] : [`${folder}/${target}`]);
    });
});

describe("expects the file that oxc-resolver finds on the disk for", () => {
  for (const layout of layouts.filter(({ isBuilt }) => !isBuilt))
    it(layout.name, () => {
      const project = new Project(filesOf(layout, "", "", ""));
      for (const [link, folder] of Object.entries(layout.links)) {
        mkdirSync(dirname(project.path(link)), { recursive: true });
        symlinkSync(project.path(folder), project.path(link));
      }
      const resolver = new ResolverFactory({
        tsconfig: "auto",
        conditionNames: ["import"],
        extensions: [".ts", ".tsx", ".js"],
        extensionAlias: { ".js": [".ts", ".js"] },
      });
      const { path, error } = resolver.resolveFileSync(project.path(layout.from), layout.specifier);
      assert.equal(path, project.path(layout.target), error);
    });
});

it("deletes an import of a quiet module only where every tool loads that module", () => {
  const importing = (specifier) => `import { used } from "${specifier}";\nprint(1);\n`;
  const kept = {
    "by-paths.js": importing("@/quiet.js"),
    "by-condition.js": importing("#either"),
    "by-package.js": importing("#polyfill"),
    "by-workspace.js": importing("kit"),
    "overridden/main.js": importing("#quiet"),
  };
  const project = repository({
    "package.json": json({
      type: "module",
      workspaces: ["kit"],
      imports: {
        "#quiet": "./src/quiet.js",
        "#either": { node: "./src/quiet.js", default: "./src/loud.js" },
        "#polyfill": { node: "./src/quiet.js", default: "polyfill" },
      },
    }),
    "jsconfig.json": ALIASED,
    "overridden/jsconfig.json": json({ compilerOptions: { paths: { "#quiet": ["../kit/index.js"] } } }),
    "kit/package.json": json({ name: "kit" }),
    "kit/index.js": QUIET,
    "src/quiet.js": QUIET,
    "src/loud.js": LOUD,
    "by-imports.js": importing("#quiet"),
    ...kept,
  });
  project.ok("clean", "--all");
  assert.equal(project.read("by-imports.js"), "print(1);\n");
  for (const [path, text] of Object.entries(kept)) assert.equal(project.read(path), text, path);
});

it("takes no file outside the repository, and no malformed setting, for a module", () => {
  const outside = new Project({ "loud.js": LOUD, "base.json": ALIASED });
  const away = `../${outside.root.split("/").at(-1)}`;
  const specifiers = ["up/loud.js", "root/loud.js", "linked/loud.js", "a/b/c", "#up", "#odd", "file/loud.js"];
  const project = repository({
    "tsconfig.json": json({
      extends: [`${away}/base.json`, "./tsconfig.json", 5],
      compilerOptions: {
        baseUrl: 7,
        paths: {
          "up/*": [`${away}/*`],
          "root/*": [outside.path("*")],
          "linked/*": ["link/*"],
          "a/*/*": null,
        },
      },
    }),
    "package.json": json({
      imports: { "#up": `${away}/loud.js`, "#odd": 3 },
      workspaces: [null, "", "!"],
      dependencies: { file: `file:${away}` },
    }),
    "main.js": specifiers.map((specifier, at) => `import { a${at} } from "${specifier}";\n`).join(""),
  });
  symlinkSync(outside.root, project.path("link"));
  const found = findingsOf(project, "unused-import");
  assert.equal(found.length, specifiers.length);
  assert.deepEqual(
    found.filter(({ suggested }) => suggested.includes("does something")),
    [],
  );
});

it("leaves the exports of a command, of a subpath, and of a module that an alias takes whole", () => {
  const module = (name) => `${QUIET}export const ${name} = 2;\n`;
  const project = repository({
    "package.json": json({
      private: true,
      bin: { shop: "dist/cli.js" },
      exports: { "./debug": "./dist/dev/debug.js" },
    }),
    "tsconfig.json": json({ compilerOptions: { paths: { everything: ["./src/whole.ts"] } } }),
    "src/cli.ts": module("first"),
    "src/debug.ts": module("fourth"),
    "src/whole.ts": module("second"),
    "src/named.ts": module("third"),
    "src/a.ts": ["cli", "debug", "whole", "named"]
      .map((name) => `import { used as ${name} } from "./${name}";\nprint(${name});\n`)
      .join(""),
    "src/b.ts": 'print(await import(/* chunk */ "everything"));\n',
  });
  assert.deepEqual(
    findingsOf(project, "unused-export").map(({ file }) => file),
    ["src/named.ts"],
  );
});

it("does not parse a file in another language that is imported as text", () => {
  const project = repository({
    "tsconfig.json": ALIASED,
    "src/sample.py": "print(1)\n",
    "main.js": 'import sample from "@/sample.py";\n',
  });
  assert.deepEqual(
    project.findings("main.js").map(({ rule }) => rule),
    ["unused-import"],
  );
});

it("does not recall a result once a setting sends an import elsewhere", () => {
  const project = repository({
    "tsconfig.json": json({ extends: "./local.json" }),
    ".gitignore": "local.json\n*.md\n",
    "src/thing.js": LOUD,
    "main.js": 'import { used } from "@/thing.js";\n',
  });
  const plan = () => {
    project.ok("audit", "--fresh", "--out", "plan.md");
    return project.read("plan.md");
  };
  assert.doesNotMatch(plan(), /does something when it is loaded/);
  project.write({ "local.json": ALIASED });
  assert.match(plan(), /does something when it is loaded/);
});

it("resolves by a commit's own files and settings, whatever the disk holds", () => {
  const long = (name) =>
    Array.from({ length: 45 }, (_, at) => `export const ${name}${at} = ${at};\n`).join("");
  const project = branch(
    { "tsconfig.json": json({ compilerOptions: { paths: { rows: ["./src/store/table.ts"] } } }) },
    { "src/api/page.ts": `import "rows";\n${long("page")}` },
    "Draw the page",
  );
  change(project, { "src/store/table.ts": long("row") }, "Store the rows");
  project.write({ "tsconfig.json": "{}" });
  rmSync(project.path("src/store"), { recursive: true });
  assert.deepEqual(
    stack(project, "cut", "main").slices.map(({ globs }) => globs.join()),
    ["src/store/table.ts", "src/api/page.ts"],
  );
});
