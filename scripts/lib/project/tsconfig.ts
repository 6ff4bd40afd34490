import { posix } from "node:path";
import { parse } from "jsonc-parser";
import { frameworkOf } from "../languages/components/framework.ts";
import { defineQuery } from "./cross-file.ts";
import type { Tree } from "./tree.ts";

/** What the fixes need to know about how a file is compiled. */
export interface CompilerSettings {
  /** What becomes of an import that no value uses. */
  unusedImports: "erased" | "kept" | "unknown";
  checksJavaScript: boolean;
  /** JSX needs no name in scope. */
  hasAutomaticJsx: boolean;
  /** The names that JSX is compiled to calls of. */
  jsxNames: string[];
}

type Json = Record<string, unknown>;

interface Effective {
  options: Json;
  /** False when a file that it extends could not be read. */
  isComplete: boolean;
}

const asObject = (value: unknown): Json =>
  typeof value === "object" && value !== null ? (value as Json) : {};
const asStrings = (value: unknown): string[] => [value].flat().filter((item) => typeof item === "string");

export const readJson = (tree: Tree, path: string): Json => asObject(parse(tree.document(path)?.text ?? ""));

/** The file with this name in the folder of `path`, or in the nearest folder above that has one. */
export function nearest(tree: Tree, path: string, name: string): string | undefined {
  const folder = posix.dirname(path);
  const candidate = posix.join(folder, name);
  if (tree.document(candidate)) return candidate;
  return folder === "." ? undefined : nearest(tree, folder, name);
}

function locate(tree: Tree, from: string, target: string): string | undefined {
  const names = [target, `${target}.json`, `${target}/tsconfig.json`];
  if (!target.startsWith("."))
    return names.map((name) => nearest(tree, from, `node_modules/${name}`)).find(Boolean);
  return names
    .map((name) => posix.join(posix.dirname(from), name))
    .find((path) => !path.startsWith("../") && tree.document(path));
}

function effective(tree: Tree, path: string | undefined, children: string[] = []): Effective {
  if (path === undefined || children.includes(path)) return { options: {}, isComplete: false };
  const config = readJson(tree, path);
  const bases = asStrings(config.extends).map((base) =>
    effective(tree, locate(tree, path, base), [...children, path]),
  );
  return {
    options: Object.assign({}, ...bases.map(({ options }) => options), asObject(config.compilerOptions)),
    isComplete: bases.every(({ isComplete }) => isComplete),
  };
}

function unusedImportsUnder({ options, isComplete }: Effective): CompilerSettings["unusedImports"] {
  if (options.verbatimModuleSyntax || options.preserveValueImports) return "kept";
  // These go with tools that only strip types, or keep the import in some cases.
  const mayKeep = options.erasableSyntaxOnly || (options.importsNotUsedAsValues ?? "remove") !== "remove";
  return isComplete && !mayKeep ? "erased" : "unknown";
}

/** The nearest configuration and those that it refers to may each be the one in force, so all must agree. */
export const compilerSettings = defineQuery(
  "compiler-settings",
  ({ tree }, path: string): CompilerSettings => {
    const own = nearest(tree, path, "tsconfig.json") ?? nearest(tree, path, "jsconfig.json");
    const referred = own
      ? [readJson(tree, own).references]
          .flat()
          .flatMap((entry) => asStrings(asObject(entry).path))
          .map((target) => locate(tree, own, `./${target}`))
      : [];
    const configs = [own, ...referred].map((config) => effective(tree, config));
    const [verdict = "unknown", ...dissent] = new Set(configs.map(unusedImportsUnder));
    const valuesOf = (...keys: string[]): string[] =>
      configs.flatMap(({ options }) => keys.flatMap((key) => asStrings(options[key])));
    const jsx = valuesOf("jsx");
    return {
      // Which of a component's imports stay is up to its own compiler.
      unusedImports: dissent.length > 0 || frameworkOf(path) ? "unknown" : verdict,
      checksJavaScript: configs.some(({ options }) => options.checkJs === true),
      hasAutomaticJsx: jsx.length > 0 && jsx.every((mode) => /^react-jsx/i.test(mode)),
      jsxNames: valuesOf("jsxFactory", "jsxFragmentFactory", "reactNamespace").map((name) =>
        name.replace(/\..*/, ""),
      ),
    };
  },
);
