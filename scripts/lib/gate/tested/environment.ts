import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { compareText } from "../../system/collections.ts";
import { removeAll } from "../../system/temporary.ts";

/** A git hook sets these, and they lead to the user's own index and repository. */
const LEADS_TO_REPOSITORY =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|PREFIX)$/;
/** With the last, a `node --test` that runs under another one runs no tests. */
const NOT_FOR_THE_TESTS = /^(_|PWD|OLDPWD|SHLVL|TIDYLINE_RUN|NODE_TEST_CONTEXT)$/;

/** An editable install puts the project itself on Python's path. Python runs this file after that. */
const siteCustomisation = (original: string, copy: string): string => `import os, sys


def _redirect(original, copy):
    def moved(path):
        real = os.path.realpath(path) if os.path.isabs(path) else path
        return copy + real[len(original):] if (real + os.sep).startswith(original + os.sep) else path

    here = os.path.dirname(__file__)
    sys.path[:] = [moved(path) for path in sys.path if path != here]
    for name, finder in list(sys.modules.items()):
        if name.startswith("__editable__"):
            for package, path in getattr(finder, "MAPPING", {}).items():
                finder.MAPPING[package] = moved(path)
            for paths in getattr(finder, "NAMESPACES", {}).values():
                paths[:] = map(moved, paths)

    # The environment may have a file of this name too.
    ours = sys.modules.pop("sitecustomize")
    try:
        import sitecustomize
    except ImportError:
        sys.modules["sitecustomize"] = ours


_redirect(${JSON.stringify(original)}, ${JSON.stringify(copy)})
`;

export const withoutGitVariables = (variables: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(variables).filter(([name]) => !LEADS_TO_REPOSITORY.test(name)));

/** The variables that the tests inherit, in order. */
export const settingsOfEnvironment = (): [name: string, value: string][] =>
  Object.entries(withoutGitVariables(process.env))
    .filter(([name]) => !NOT_FOR_THE_TESTS.test(name))
    .map(([name, value = ""]): [string, string] => [name, value])
    .sort(([a], [b]) => compareText(a, b));

interface Copy {
  original: string;
  root: string;
  home: string;
  bytecodeFolder: string;
  temporaryFolder: string;
  relocate(text: string): string;
}

/** The user's environment, with every way into the project turned into one into the copy. */
export function environmentIn(copy: Copy): NodeJS.ProcessEnv {
  const inherited = Object.fromEntries(
    settingsOfEnvironment().map(([name, value]) => [name, copy.relocate(value)]),
  );
  const site = join(copy.home, "python");
  // An earlier run may have left a link here.
  removeAll(site);
  mkdirSync(site);
  writeFileSync(join(site, "sitecustomize.py"), siteCustomisation(copy.original, copy.root));
  return {
    // Keeps runners from watching for changes and from writing new snapshots.
    CI: "true",
    ...inherited,
    PWD: copy.root,
    PYTHONPYCACHEPREFIX: copy.bytecodeFolder,
    PYTHONPATH: [site, inherited.PYTHONPATH].filter(Boolean).join(delimiter),
  };
}

/** In a sandbox the usual temporary folder and the home folder are read-only. These tools must write somewhere. */
export const writablePlacesIn = ({ temporaryFolder }: Copy): NodeJS.ProcessEnv => ({
  TMPDIR: temporaryFolder,
  TMP: temporaryFolder,
  TEMP: temporaryFolder,
  npm_config_logs_dir: join(temporaryFolder, "npm-logs"),
  UV_CACHE_DIR: join(temporaryFolder, "uv-cache"),
  GOCACHE: join(temporaryFolder, "go-cache"),
});
