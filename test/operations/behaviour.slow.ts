// Small programs where an operation is tempting but subtly wrong. Each is run before and after.
// In fixtures/, a program starts with `=== writes: NAME` or `=== refuses: NAME`, and then the operation.
// ` @@` marks the lines to extract.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { perform } from "../../scripts/lib/operations/perform.ts";
import { inOneSession } from "../../scripts/lib/operations/session.ts";
import { provingGate } from "../../scripts/lib/reviewers/refactoring/builtin-steps.ts";
import { removalSteps } from "../../scripts/lib/reviewers/refactoring/likely-dead.ts";
import { performProven } from "../../scripts/lib/reviewers/refactoring/operation-steps.ts";
import { findingFor } from "../../scripts/lib/reviewers/refactoring/wording.ts";
import { fileRecord } from "../../scripts/lib/workspace/paths.ts";
import { open } from "../support/in-process.ts";
import { CHECKOUT, Project, repository } from "../support/project.ts";
import { files as filesIn, projectOf } from "./across-files/support.ts";

const MARK = " @@";
const TSCONFIG = '{"compilerOptions":{"strict":true,"target":"es2022","module":"preserve","noEmit":true}}';
const TSX = join(CHECKOUT, "node_modules/tsx/dist/loader.mjs");

const isMain = (path) => path.startsWith("main");

function operationOf(line, files) {
  const [kind, file, first, second] = line.split(" ");
  const marked = files[file].split("\n").flatMap((text, at) => (text.endsWith(MARK) ? at + 1 : []));
  const fields = {
    extract: { start: marked[0], end: marked.at(-1), name: first },
    rename: { name: first, to: second },
    inline: { name: first },
    merge: { names: first?.split(","), name: second },
    move: { names: first?.split(","), to: second },
  };
  return { kind, file, ...fields[kind] };
}

/** Dead code is looked for only where a manifest says how the project starts. */
function settingsFor({ kind, file }, files) {
  if (file.endsWith(".py")) return kind === "remove" ? { "pyproject.toml": "" } : {};
  const starts = Object.keys(files).filter(isMain);
  const manifest = {
    private: true,
    type: file.endsWith(".cjs") ? "commonjs" : "module",
    scripts: Object.fromEntries(starts.map((path) => [path, `node ${path}`])),
  };
  return {
    ...(kind === "remove" && { "package.json": JSON.stringify(manifest) }),
    ...(file.endsWith(".ts") && { "tsconfig.json": TSCONFIG }),
  };
}

function programsIn(name) {
  const text = readFileSync(join(import.meta.dirname, "fixtures", `${name}.txt`), "utf8");
  return text
    .split(/^=== /m)
    .slice(1)
    .map((program) => {
      const [title, line] = program.split("\n");
      const operation = operationOf(line, filesIn([program]));
      const files = filesIn([program.replaceAll(MARK, "")]);
      return { title, operation, files: { ...files, ...settingsFor(operation, files) } };
    });
}

function outputOf(files) {
  const folder = new Project(files);
  return Object.keys(files)
    .filter(isMain)
    .map((main) => {
      const flags = main.endsWith(".ts") ? ["--import", TSX] : [];
      const { code, stdout } = folder.exec(main.endsWith(".py") ? "python3" : process.execPath, [
        ...flags,
        main,
      ]);
      return { code, stdout };
    });
}

const filesOf = ({ tree }, paths) =>
  Object.fromEntries(
    [...paths, ...tree.log].flatMap((path) =>
      tree.document(path) ? [[path, tree.document(path).wholeText]] : [],
    ),
  );

async function isWritten(project, operation) {
  if (operation.kind === "remove")
    return (await removalSteps(project, [fileRecord(operation.file)], { dropped: [] })).length > 0;
  return !(await inOneSession(project, () => performProven(project, operation))).reason;
}

/** The gate must not rely on the operation's care, so it also gets the edit that suits the file on its own. */
async function withCarelessEdit(files, operation) {
  const { kind, file } = operation;
  if (["remove", "move"].includes(kind) || file.endsWith(".ts")) return undefined;
  const edits = await perform(await projectOf({ [file]: files[file] }), operation);
  if (edits.reason) return undefined;
  const project = await projectOf(files);
  const [{ held }] = await provingGate(project).judge([
    { ...findingFor(kind, file, edits), source: "builtin" },
  ]);
  return held ? undefined : filesOf(project, Object.keys(files));
}

for (const group of ["javascript", "python", "remove"])
  describe(`an operation keeps what a program prints (${group})`, () => {
    for (const { title, operation, files } of programsIn(group))
      it(title, async () => {
        const project = await (files["tsconfig.json"] ? open(repository(files)) : projectOf(files));
        const written = await isWritten(project, operation);
        assert.equal(written, title.startsWith("writes"));
        const results = [
          written && filesOf(project, Object.keys(files)),
          await withCarelessEdit(files, operation),
        ];
        const distinct = new Map(results.filter(Boolean).map((after) => [JSON.stringify(after), after]));
        for (const after of distinct.values()) assert.deepEqual(outputOf(after), outputOf(files));
      });
  });
