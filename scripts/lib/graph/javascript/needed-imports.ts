import { isBuiltin } from "node:module";
import { posix } from "node:path";
import type { NodeOf } from "../../languages/javascript/ast.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { groupBy, memoize } from "../../system/collections.ts";
import { nearest, readJson } from "../../workspace/config/manifests.ts";
import { type Ask, defineQuery } from "../../workspace/index/cross-file.ts";
import { foldersFromRoot, isTypeScriptFile, kindOf } from "../../workspace/paths.ts";
import type { Tree } from "../../workspace/tree.ts";
import { actsWhenLoaded, augmentsTypes } from "./loading.ts";
import { dependenciesOf, packageNameOf } from "./packages.ts";
import { compilerSettings } from "./tsconfig.ts";

const AUGMENTS = /^\s*declare\s+(global\b|module\s+["'])/m;

/** The text of an installed package's main declaration file. */
function typesOfPackage(tree: Tree, from: string, specifier: string): string | undefined {
  const folders = [specifier, `@types/${specifier.replace(/^@(.+?)\//, "$1__")}`];
  return folders.flatMap((folder) => {
    const manifest = nearest(tree, from, `node_modules/${folder}/package.json`);
    const { types, typings = types } = manifest ? readJson(tree, manifest) : {};
    const names = [
      `${folder}.d.ts`,
      posix.join(folder, typeof typings === "string" ? typings : "index.d.ts"),
    ];
    return names.flatMap(
      (name) => tree.document(nearest(tree, from, `node_modules/${name}`) ?? name)?.text ?? [],
    );
  })[0];
}

/** An installed package may be a link, which the tree does not follow. */
const isInstalled = (tree: Tree, from: string, name: string): boolean =>
  foldersFromRoot(from).some((folder) => tree.read(posix.join(folder, "node_modules", name, "package.json")));

/**
 * Whether a file's import may be all that brings a package's additions to other types into the program. The type
 * checker settles that for an installed package. Of one that is not installed, nothing is known.
 */
const mayBringTypes = defineQuery("may-bring-types", (index, from: string, specifier: string): boolean => {
  const { tree } = index;
  const name = packageNameOf(specifier);
  if (name === undefined || isBuiltin(specifier)) return false;
  const types = typesOfPackage(tree, from, specifier);
  const isUnknown = dependenciesOf(tree, from).includes(name) && !isInstalled(tree, from, name);
  if (types === undefined ? !isUnknown : !AUGMENTS.test(types)) return false;
  const home = posix.dirname(nearest(tree, from, "tsconfig.json") ?? ".");
  // A build often leaves the tests out.
  const isInProgram = (path: string): boolean =>
    isTypeScriptFile(path) &&
    (home === "." || path.startsWith(`${home}/`)) &&
    (kindOf(path) === "app" || kindOf(from) === "test");
  const importsIt = (text = ""): boolean =>
    [`"${specifier}"`, `'${specifier}'`].some((one) => text.includes(one));
  return !tree
    .paths()
    .some((path) => path !== from && isInProgram(path) && importsIt(tree.document(path)?.text));
});

const bareImportsOf = memoize((source: JavaScriptSource) =>
  groupBy(
    source
      .nodes("ImportDeclaration")
      .filter((one) => one.importKind !== "type" && one.specifiers.length === 0),
    (one) => one.source.value,
  ),
);

/** What an import does for the program even when none of its names is used. */
export function whyImportIsNeeded(
  ask: Ask,
  source: JavaScriptSource,
  declaration: NodeOf<"ImportDeclaration">,
): string | undefined {
  const { path, isTypeScript } = source;
  const wanted = declaration.source.value;
  if (
    bareImportsOf(source)
      .get(wanted)
      ?.some((other) => other !== declaration)
  )
    return undefined;
  if (ask(augmentsTypes, path, wanted)) return `${wanted} declares types for other code`;
  if (isTypeScript && ask(mayBringTypes, path, wanted)) return `${wanted} may declare types for other code`;
  if (declaration.importKind === "type" || !ask(actsWhenLoaded, path, wanted)) return undefined;
  const isErased =
    isTypeScript &&
    declaration.specifiers.length > 0 &&
    ask(compilerSettings, path).unusedImports === "erased";
  return isErased ? undefined : `${wanted} does something when it is loaded`;
}
