import { posix } from "node:path";
import { languageOf, withoutScriptExtension } from "../languages/registry.ts";
import type { Tree } from "../project/tree.ts";
import { appendTo, once } from "../system/collections.ts";
import { aliasExpander } from "./javascript/aliases.ts";

// These read text, not trees: a file that does not parse, or has no grammar here, imports all the same.
// A wrong guess costs a little time, since only a diagnostic that is new gets reported.

interface Import {
  /** The module's last name: `cart` for `../shop/cart.js`. */
  name: string;
  /** The module from the root and without its extension, where the import says that much. */
  module?: string;
  /** Whoever imports this file may get the module through it. */
  isPassedOn: boolean;
}

const FOLDER_MODULE = /(^|\/)(index|__init__|mod)$/;
const JAVASCRIPT_IMPORT = /\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']/g;
const JAVASCRIPT_REEXPORT = /\bexport\s+(type\s+)?[*{]|\bmodule\.exports\s*=\s*(require|\{)/;
const OTHER_IMPORT =
  /^[ \t]*(?:pub(?:\(\w+\))? +|# *)?(?:import|from|use|mod|include|require\w*|using)\b(?:[^\n({]*[({][^)}]*|.*)|\w+(?=::)/gm;
const PACKAGE_NAME = /"name"\s*:\s*"(?:.*?\/)?(.+?)"/;

const withoutExtension = (path: string): string => path.replace(/(\.d)?\.\w+$/, "");

const moduleOf = (stem: string): string => stem.replace(/\/$/, "").replace(FOLDER_MODULE, "") || ".";

type Expand = (specifier: string) => string[];

function javascriptImports(path: string, text: string, expand: Expand): Import[] {
  const isPassedOn = JAVASCRIPT_REEXPORT.test(text);
  return [...text.matchAll(JAVASCRIPT_IMPORT)].flatMap(([, specifier = ""]): Import | Import[] => {
    const stem = withoutScriptExtension(specifier);
    if (!stem.startsWith("."))
      return [
        stem,
        ...expand(specifier).map((target) => withoutScriptExtension(target).replace(/\.d$/, "")),
      ].map((one) => ({
        name: posix.basename(moduleOf(one)).replace(/^[#~@]/, ""),
        isPassedOn,
      }));
    const module = moduleOf(posix.join(posix.dirname(path), stem));
    return { name: posix.basename(module), module, isPassedOn };
  });
}

function importsIn(path: string, text: string, expand: Expand): Import[] {
  if (languageOf(path)?.family === "javascript") return javascriptImports(path, text, expand);
  const lines = text.match(OTHER_IMPORT)?.join("\n") ?? "";
  const isPassedOn = path.endsWith("__init__.py") || /\bpub use\b|import \*/.test(lines);
  const names = new Set(lines.match(/[\w-]+/g));
  // A Go file sees its whole folder, and `from . import x` names its folder with a dot.
  if (path.endsWith(".go") || /\bfrom \.+ /.test(lines)) names.add(posix.basename(posix.dirname(path)));
  return [...names].map((name) => ({ name, isPassedOn }));
}

/** The names by which others may import a file. */
function namesOf(tree: Tree, path: string, module: string): string[] {
  const folder = posix.dirname(path);
  if (path.endsWith(".go")) {
    const ownModule = /^module\s+(?:\S*\/)?(\S+)/m.exec(
      tree.document(posix.join(folder, "go.mod"))?.text ?? "",
    );
    return [posix.basename(folder), ...(ownModule?.slice(1) ?? [])];
  }
  if (/(^|\/)(lib|main)\.rs$/.test(path)) return ["crate"];
  const isEntry = FOLDER_MODULE.test(withoutExtension(path));
  const manifests = isEntry
    ? [folder, posix.dirname(folder)].map((home) => posix.join(home, "package.json"))
    : [];
  const packages = manifests.flatMap(
    (manifest) => PACKAGE_NAME.exec(tree.document(manifest)?.text ?? "")?.[1] ?? [],
  );
  return [posix.basename(module), ...packages];
}

/** The candidates that import one of the changed files, directly or through re-exports. The nearest come first. */
export function importersOf(tree: Tree, changed: readonly string[], candidates: readonly string[]): string[] {
  const byName = new Map<string, (Import & { path: string })[]>();
  const expander = once(() => aliasExpander(tree));
  for (const path of changed.length > 0 ? candidates : [])
    for (const found of importsIn(path, tree.document(path)?.text ?? "", (name) => expander()(name)))
      appendTo(byName, found.name, { ...found, path });

  const importers = new Set<string>();
  const affected = new Set(changed);
  for (const target of affected) {
    const module = moduleOf(withoutExtension(target));
    for (const found of namesOf(tree, target, module).flatMap((name) => byName.get(name) ?? [])) {
      if ((found.module ?? module) !== module) continue;
      importers.add(found.path);
      if (found.isPassedOn) affected.add(found.path);
    }
  }
  for (const path of changed) importers.delete(path);
  return [...importers];
}
