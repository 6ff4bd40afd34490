import { posix } from "node:path";
import { hasWord } from "../../../../graph/mentions.ts";
import { fileDocumenting } from "../../../../graph/python/reach.ts";
import { fileListing } from "../../../../graph/python/reflection.ts";
import { scannersOf } from "../../../../graph/python/scanners.ts";
import { filesWith, runningWith, withText } from "../../../../graph/python/words.ts";
import { field } from "../../../../languages/python/ast.ts";
import { moduleNameOf } from "../../../../languages/python/named-in-text.ts";
import { scopesOf } from "../../../../languages/python/scopes.ts";
import { PythonSource } from "../../../../languages/python/source.ts";
import { isStandardName } from "../../../../languages/python/standard-library.ts";
import { memoizeBy } from "../../../../system/collections.ts";
import { literalPattern } from "../../../../system/words.ts";
import type { CrossFileIndex } from "../../../../workspace/index/cross-file.ts";
import { kindOf } from "../../../../workspace/paths.ts";
import { namesUsedBy, type Statement } from "../module.ts";

const PICKLERS = ["pickle", "cPickle", "cloudpickle", "dill", "shelve", "joblib", "jsonpickle"];
const FOUND_BY_TEST_RUNNER = /^(test|pytest|set_?up|tear_?down|load_tests)/i;

const isFoundByTestRunner = (path: string, name: string): boolean =>
  kindOf(path) === "test" && FOUND_BY_TEST_RUNNER.test(name);

/** A file that replaces one of a module's names, which reaches only the code that is in that module. */
function filePatching(index: CrossFileIndex, path: string, name: string): string | undefined {
  const module = literalPattern(moduleNameOf(path));
  // Without a bound, the search would take minutes on the one line of a minified script.
  const alias = new RegExp(`\\b${module}\\s+as\\s+(\\w+)|\\b(\\w+)\\s*=.{0,200}\\b${module}\\b`, "g");
  return filesWith(index, path, moduleNameOf(path), name).find((other) => {
    const text = withText(index, other);
    const aliases = [...text.matchAll(alias)];
    const holder = `(?:${[module, ...aliases.map(([, a, b]) => a ?? b)].join("|")})`;
    const patterns = [
      `(\\b${module}|\\}|%s|["'])\\.${name}["']`,
      `\\b(setattr|delattr|object|setitem)\\(\\s*(?!self\\b)[^,]+,\\s*["']${name}["']`,
      `\\bmultiple\\([^)]*\\b${name}\\s*=`,
      `\\b${holder}\\.${name}\\s*[-+|]?=(?!=)`,
    ];
    return new RegExp(patterns.join("|")).test(text);
  });
}

const patchersOf = (index: CrossFileIndex, path: string) =>
  memoizeBy((name: string) => filePatching(index, path, name));

/** A call of `reload` is harmless if it is given a name that an import binds to another module. */
function mayReload(index: CrossFileIndex, caller: string, path: string): boolean {
  const source = index.sourceOf(caller);
  if (!(source instanceof PythonSource)) return /\breload\(/.test(withText(index, caller));
  const isAnotherModule = (given: string): boolean => {
    const { origin } = source.symbols().variables.find(({ name }) => name === given) ?? {};
    const isBoundOnce =
      scopesOf(source)
        .bindings()
        .filter(({ name }) => name === given)
        .flatMap(({ sites }) => sites).length === 1;
    const last = origin?.member ?? origin?.module.split(".").at(-1);
    return isBoundOnce && last !== undefined && last !== moduleNameOf(path);
  };
  return source
    .nodes("call")
    .filter((call) => /\breload$/.test(source.textOf(field(call, "function"))))
    .some((call) => !isAnotherModule(source.textOf(field(call, "arguments")).slice(1, -1)));
}

export function whyNamed(index: CrossFileIndex, path: string, name: string): string | undefined {
  if (isFoundByTestRunner(path, name)) return `a test runner finds \`${name}\` by its name`;
  const patcher = index.remember(patchersOf, path)(name);
  return patcher && `${patcher} may patch \`${name}\` in ${path} by that name`;
}

export function whyLocated(index: CrossFileIndex, path: string, statement: Statement): string | undefined {
  const { defines, sort } = statement;
  for (const name of new Set([...defines, ...namesUsedBy([statement])])) {
    const patcher = index.remember(patchersOf, path)(name);
    if (patcher) return `${patcher} may patch \`${name}\` in ${path}, which would not reach the moved code`;
  }
  const reloader = filesWith(index, path, "reload", moduleNameOf(path)).find((other) =>
    mayReload(index, other, path),
  );
  if (reloader) return `${reloader} may reload ${path}, which would not reload the moved code`;
  const [name] = defines;
  const source = index.sourceOf(path);
  const lister = name && source instanceof PythonSource && fileListing(index, source, undefined, name);
  if (lister) return `${lister} may list the names of ${path}, which would change`;
  if (!name || sort === "other") return undefined;
  const pickling = sort === "class" ? PICKLERS.flatMap((pickler) => filesWith(index, "", name, pickler)) : [];
  if (pickling[0]) return `${pickling[0]} may pickle \`${name}\`, and a pickle holds the name of its module`;
  const ofAnotherClass = new RegExp(`\\b(?!${literalPattern(name)}\\.)[A-Z]\\w*[a-z]\\w*\\.__module__`, "g");
  const asking = filesWith(index, "", "__module__").filter((other) =>
    withText(index, other).replace(ofAnotherClass, "").includes("__module__"),
  );
  // A test may get at a module through others, or through a loader, and then spells its name.
  const namesIt = (other: string): boolean =>
    other === path || [name, moduleNameOf(path)].some((word) => hasWord(withText(index, other), word));
  const [asker] = [...asking.filter(namesIt), ...runningWith(index, path, asking)];
  return asker && `${asker} reads \`__module__\`, which would change for \`${name}\``;
}

/** Code that lists a folder to load it has to pick out the modules, or take the endings off their names. */
const listsModules = (text: string): boolean =>
  /\b(iter_modules|walk_packages)\(/.test(text) ||
  (/\b(r?glob|listdir|iterdir|scandir|walk)\(/.test(text) &&
    /["'*]\.?py["']|\.stem\b|splitext|getmodulename|:\s*-3\]|\bspec_from|\brun_path|__file__|__path__/.test(
      text,
    ));

export function whyUnwelcome(index: CrossFileIndex, path: string): string | undefined {
  const name = moduleNameOf(path);
  if (path.endsWith("__init__.py"))
    return "a new `__init__.py` runs whenever anything in its folder is imported";
  const home = index.sourceOf(posix.join(posix.dirname(path), "__init__.py"));
  if (!home && isStandardName(name)) return `${path} would hide the standard module \`${name}\``;
  if (home instanceof PythonSource && scopesOf(home).module.bindings.has(name))
    return `loading ${path} would replace the \`${name}\` that its package has`;
  const scanner = scannersOf(index, path).find((other) => listsModules(withText(index, other)));
  return scanner && `${scanner} may load every module in the folder of ${path}`;
}

export function mayBeFetched(
  index: CrossFileIndex,
  path: string,
  name: string,
  sort?: Statement["sort"],
): boolean {
  if (isFoundByTestRunner(path, name)) return true;
  // A pickle that was stored earlier names the class's old module.
  if (sort === "class" && PICKLERS.some((pickler) => filesWith(index, "", pickler).length > 0)) return true;
  if (sort && name.startsWith("_") && fileDocumenting(index, "private")) return true;
  return (
    sort !== undefined && scannersOf(index, path).some((other) => filesWith(index, "", name).includes(other))
  );
}
