import { posix } from "node:path";
import picomatch from "picomatch";
import { isStandardName } from "../../languages/python/standard-library.ts";
import { asObject, nearest, stringsIn } from "../../workspace/config/manifests.ts";
import { tomlOf } from "../../workspace/config/toml.ts";
import { type CrossFileIndex, defineQuery } from "../../workspace/index/cross-file.ts";
import { foldersAbove, foldersFromRoot } from "../../workspace/paths.ts";

const MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg"];
const BUILDS_LIBRARY = /^\[(build-system|metadata)\]|\bsetup\(/m;
const BUILDS_PACKAGE = /^\[(project|build-system|tool\.(poetry|flit)\b.*|metadata)\]|\bsetup\(/m;
const BUILDS_NOTHING = /^package(-mode)?\s*=\s*false/m;
const INSTALLS_COMMANDS = /^\[(project|tool\.poetry)\.(gui-)?scripts\]|\bconsole_scripts\b/m;
const SAYS_IT_IS_LIBRARY = /Software Development :: Libraries/;

/** The settings of a `pyproject.toml` that put a folder on Python's path. `*` is any key or item. */
const ROOT_SETTINGS = [
  "tool.setuptools.package-dir.",
  "tool.setuptools.packages.find.where",
  "tool.poetry.packages.*.from",
  "tool.pdm.build.package-dir",
  "tool.maturin.python-source",
  "tool.uv.build-backend.module-root",
  "tool.pytest.pythonpath",
  "tool.pytest.ini_options.pythonpath",
];
const LINK_SETTINGS = ["tool.uv.sources.*.path", "tool.poetry.dependencies.*.path"];
const ENTRY_SETTINGS = [
  "project.scripts",
  "project.gui-scripts",
  "project.entry-points",
  "tool.poetry.scripts",
  "tool.poetry.plugins",
];

function settingsIn({ tree }: CrossFileIndex, folder: string, ...settings: string[]): string[] {
  const document = tree.document(posix.join(folder, "pyproject.toml"));
  const step = (values: unknown[], key: string): unknown[] =>
    values.flatMap((value) => (key === "*" ? Object.values(asObject(value)) : [asObject(value)[key]]));
  return document
    ? stringsIn(settings.map((setting) => setting.split(".").reduce(step, [tomlOf(document)])))
    : [];
}

const folderAt = (...parts: string[]): string => posix.join(...parts).replace(/\/$/, "");

/** The folders whose modules a project installs. */
const sourceRootsOf = (index: CrossFileIndex, project: string): string[] =>
  [
    ".",
    "src",
    ...settingsIn(index, project, ...ROOT_SETTINGS),
    ...settingsIn(index, project, "tool.hatch.build.targets.wheel.packages").map(posix.dirname),
  ].map((root) => folderAt(project, root));

function workspaceMembersOf(index: CrossFileIndex, project: string): string[] {
  const patternsOf = (key: string): string[] =>
    settingsIn(index, project, `tool.uv.workspace.${key}`).map((pattern) => folderAt(project, pattern));
  const members = patternsOf("members");
  if (members.length === 0) return [];
  const isMember = picomatch(members, { ignore: patternsOf("exclude") });
  return index.tree
    .paths()
    .filter((path) => posix.basename(path) === "pyproject.toml")
    .map(posix.dirname)
    .filter((folder) => isMember(folder));
}

function rootsDeclaredIn(index: CrossFileIndex, project: string): string[] {
  if (!index.tree.document(posix.join(project, "pyproject.toml"))) return [];
  const linked = settingsIn(index, project, ...LINK_SETTINGS).map((path) => folderAt(project, path));
  return [project, ...linked, ...workspaceMembersOf(index, project)].flatMap((one) =>
    sourceRootsOf(index, one),
  );
}

/** The folders that the projects around a file put on its path: their own, and those of the projects that they link. */
export const declaredRootsOf = (index: CrossFileIndex, path: string): string[] =>
  foldersFromRoot(path).flatMap((folder) => index.remember(rootsDeclaredIn, folder));

/** The modules that the projects around a file offer as commands or plugins. One that is not whole is there for one name. */
export const entriesAround = (index: CrossFileIndex, path: string): { module: string; isWhole: boolean }[] =>
  foldersFromRoot(path)
    .flatMap((folder) => settingsIn(index, folder, ...ENTRY_SETTINGS))
    .map((entry) => ({ module: entry.replace(/\s*[:[].*/, ""), isWhole: !entry.includes(":") }));

export const isPackage = ({ tree }: CrossFileIndex, folder: string): boolean =>
  tree.read(posix.join(folder, "__init__.py")) !== undefined;

/** The path of a module without its extension, or the folder of a package. */
export const moduleOf = (path: string): string => path.replace(/(\/__init__)?\.pyi?$/, "");

/** The `__init__.py` of each package above a file, outermost first. */
export const initsAbove = (index: CrossFileIndex, path: string): string[] =>
  foldersAbove(path)
    .map((folder) => `${folder}/__init__.py`)
    .filter((init) => index.tree.document(init));

/** The outermost package that holds a file. */
export const topPackageOf = defineQuery("python-top-package", (index, path: string) => {
  const folders = foldersAbove(path);
  return folders[folders.findLastIndex((folder) => !isPackage(index, folder)) + 1];
});

/** Whether a file is in a package, or under `src/`, where one needs no `__init__.py`. */
export const isPackaged = defineQuery(
  "python-packaged",
  (index, path: string) => /(^|\/)src\//.test(path) || isPackage(index, posix.dirname(path)),
);

/** Whether a file is part of a copy of a standard module, whose private names the interpreter and its library use. */
export function standsInForStandard(index: CrossFileIndex, path: string): boolean {
  const top = topPackageOf.answer(index, path) ?? moduleOf(path);
  const folder = posix.dirname(top);
  return (
    isStandardName(posix.basename(top)) &&
    (folder === "." || /^(src|lib|python[\d.]*)$/i.test(posix.basename(folder)))
  );
}

const textAt = ({ tree }: CrossFileIndex, path: string | undefined): string =>
  (path && tree.document(path)?.text) || "";

/** Whether the nearest manifest shows a package that is made for others to import. */
export const isInLibrary = (index: CrossFileIndex, path: string): boolean =>
  standsInForStandard(index, path) ||
  MANIFESTS.some((name) => BUILDS_LIBRARY.test(textAt(index, nearest(index.tree, path, name))));

/** Who a package is built for: code that imports it, people who run its commands, both, or nobody. */
export type Audience = "importers" | "users" | "both" | "nobody";

export function audienceOf(index: CrossFileIndex, path: string): Audience {
  const text = MANIFESTS.map((name) => textAt(index, nearest(index.tree, path, name))).join("\n");
  if (!BUILDS_LIBRARY.test(text) || BUILDS_NOTHING.test(text) || text.includes("Private ::")) return "nobody";
  if (!INSTALLS_COMMANDS.test(text)) return "importers";
  return SAYS_IT_IS_LIBRARY.test(text) ? "both" : "users";
}

/** Whether any manifest above a file can build a package, so that code in other repositories may import it. */
export const isDistributed = defineQuery("python-distributed", (index, path: string) =>
  foldersFromRoot(path).some((folder) =>
    MANIFESTS.some((name) => {
      const text = index.searchable(posix.join(folder, name))?.text ?? "";
      return BUILDS_PACKAGE.test(text) && !BUILDS_NOTHING.test(text);
    }),
  ),
);
