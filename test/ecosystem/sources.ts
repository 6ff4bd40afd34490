import { cpSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { execaSync } from "execa";
import { runInstaller } from "../support/installer.ts";
import { emptyRepository, newFolder, Project } from "../support/project.ts";

/** No package's scripts run. */
const npm = (cwd, ...args) => runInstaller("npm", [...args, "--ignore-scripts"], cwd).stdout;

function install(project, needs) {
  const { dependencies = {}, devDependencies = {} } = JSON.parse(project.read("package.json"));
  const ranges = { ...devDependencies, ...dependencies };
  const specs = [...Object.keys(dependencies), ...needs].map((name) =>
    name in ranges ? `${name}@${ranges[name]}` : name,
  );
  const tools = new Project({ "package.json": "{}" });
  npm(tools.root, "install", "--legacy-peer-deps", "--no-audit", "--no-fund", ...specs);
  symlinkSync(tools.path("node_modules"), project.path("node_modules"));
}

/** The files of a published package. */
export function unpacked(spec, folder = newFolder()) {
  const downloads = newFolder();
  const tarball = join(downloads, npm(downloads, "pack", spec, "--silent").split("\n").at(-1));
  execaSync("tar", ["xzf", tarball, "--strip-components=1"], { cwd: folder });
  return folder;
}

/** The files of a published wheel. pip would run a source package's code to read its name. */
export function unpackedWheel(spec, folder = newFolder()) {
  const downloads = newFolder();
  const flags = ["--no-deps", "--only-binary=:all:", "--ignore-requires-python"];
  runInstaller("python3", ["-m", "pip", "download", ...flags, spec], downloads);
  runInstaller("python3", ["-m", "zipfile", "--extract", readdirSync(downloads)[0], folder], downloads);
  return folder;
}

/** A published package, with its dependencies and what its checks need. `files` fill in for what it does not ship. */
export function npmPackage(spec, needs, files = {}) {
  const project = emptyRepository({ ".git/info/exclude": "node_modules\n" });
  unpacked(spec, project.root);
  install(project, needs);
  return project.write(files).commit();
}

/** Adds mypy with these settings to a Python project, and pytest. They are kept out of git, in `.tools`. */
export function withPythonTools(project, settings) {
  const tools = newFolder();
  runInstaller(
    "python3",
    ["-m", "pip", "install", "--target", tools, "--only-binary=:all:", "mypy==2.5.0", "pytest==9.2.0"],
    tools,
  );
  symlinkSync(tools, project.path(".tools"));
  return project
    .write({ ".git/info/exclude": ".tools\n.mypy_cache\n", "mypy.ini": `[mypy]\n${settings}\n` })
    .commit();
}

/** A published wheel, as a repository with the package in `src`. */
export function wheelPackage(spec) {
  const project = emptyRepository();
  unpackedWheel(spec, project.path("src"));
  return project;
}

const standardLibrary = () =>
  execaSync("python3", ["-c", "import sysconfig; print(sysconfig.get_path('stdlib'))"]).stdout;

function copy(from, to, without = []) {
  const skipped = ["__pycache__", ...without];
  cpSync(from, to, {
    recursive: true,
    dereference: true,
    filter: (path) => !skipped.includes(basename(path)),
  });
}

/** One module of the installed Python, beside its tests, which show the private names that they reach for. */
export function standardModule(module, suite) {
  const [project, library] = [emptyRepository(), standardLibrary()];
  const fileOf = (name) => (existsSync(join(library, name)) ? name : `${name}.py`);
  const [source, tests] = [fileOf(module), fileOf(`test/${suite}`)];
  copy(join(library, source), project.path(`src/${source}`));
  copy(join(library, tests), project.path(tests));
  return project.commit();
}

/** The installed Python's library, without its tests and third-party packages. */
export function wholeStandardLibrary() {
  const project = emptyRepository();
  copy(standardLibrary(), project.path("src"), [
    "test",
    "tests",
    "idle_test",
    "site-packages",
    "lib-dynload",
  ]);
  return project.commit();
}
