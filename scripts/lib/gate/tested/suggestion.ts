import { type Finding, hasEdits } from "../../../../schemas/records.ts";
import type { ByFamily } from "../../languages/language.ts";
import { forFamilyOf, isFullyRead } from "../../languages/registry.ts";
import { count } from "../../system/words.ts";
import { kindOf } from "../../workspace/paths.ts";
import type { Tree } from "../../workspace/tree.ts";

const PACKAGE_MANAGERS = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun run" };
const PYTEST_SETTINGS = ["pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini"];

function javaScriptCommand(tree: Tree): string | undefined {
  const manifest = tree.document("package.json")?.text ?? "";
  if (!/"scripts"\s*:\s*\{.*?"test"\s*:\s*"(?!echo \\"Error: no test)/s.test(manifest)) return undefined;
  const [, manager = "npm"] = Object.entries(PACKAGE_MANAGERS).find(([lock]) => tree.read(lock)) ?? [];
  return `${manager} test`;
}

function pythonCommand(tree: Tree): string | undefined {
  const tests = tree.paths().filter((path) => /(^|\/)(test_[^/]*|[^/]*_test)\.py$/.test(path));
  const [first] = tests;
  if (!first) return undefined;
  const mentions = (word: string) => (path: string) => tree.document(path)?.text.includes(word);
  if (!tests.every(mentions("unittest")) || [...PYTEST_SETTINGS, ...tests].some(mentions("pytest")))
    return tree.read("uv.lock") ? "uv run pytest" : "python3 -m pytest";
  const folder = /^(\w+)\//.exec(first)?.[1];
  return `python3 -m unittest${folder && !tree.read(`${folder}/__init__.py`) ? ` discover -s ${folder}` : ""}`;
}

const COMMANDS: ByFamily<(tree: Tree) => string | undefined> = {
  javascript: javaScriptCommand,
  python: pythonCommand,
};

/** The project's own test commands for these files, one for each language. */
export function testCommandsFor(paths: readonly string[], tree: Tree): string[] {
  const finders = new Set(paths.map((path) => forFamilyOf(path, COMMANDS)));
  return [...finders].flatMap((find) => find?.(tree) ?? []);
}

/** A line that names the project's own test command, when that could speak for edits that are held. */
export function suggestTests(held: readonly Finding[], tree: Tree): string | undefined {
  const candidates = held
    .filter(hasEdits)
    .filter(({ edits }) => edits.every(({ file }) => isFullyRead(file) && kindOf(file) === "app"));
  const paths = candidates.flatMap(({ edits }) => edits.map(({ file }) => file));
  const commands = testCommandsFor(paths, tree);
  if (commands.length === 0) return undefined;
  const edits = count(candidates.length, "edit is", "edits are");
  return `${edits} held for lack of evidence, which the tests may give: --test '${commands.join(" && ")}'`;
}
