import { isBuiltin } from "node:module";
import { isOwnRuntime } from "../../languages/components/framework.ts";
import { type Loading, loadingOf } from "../../languages/javascript/loading.ts";
import { JavaScriptSource } from "../../languages/javascript/source.ts";
import { languageOf } from "../../languages/registry.ts";
import { memoize } from "../../system/collections.ts";
import { nearest, readJson } from "../../workspace/config/manifests.ts";
import type { Document } from "../../workspace/document.ts";
import { type CrossFileIndex, defineQuery, type FactKind } from "../../workspace/index/cross-file.ts";
import { isTypeScriptFile } from "../../workspace/paths.ts";
import type { Tree } from "../../workspace/tree.ts";
import { certainFileOfImport, resolve } from "../resolution.ts";
import { dependenciesOf } from "./packages.ts";
import { configOf } from "./tsconfig.ts";
import { variantsOf } from "./variants.ts";

/** Loading one of these prints a warning or changes the process. */
const NOISY_BUILT_IN = /^(node:)?(_\w+|cluster|domain|punycode|repl|sqlite|sys|wasi)$/;
const LONGEST_CHAIN = 200;
const DATA: Loading = { isInert: true, acts: false, loads: [], mayHaveGetters: false, augmentsTypes: false };

const loading: FactKind<Loading | null> = {
  name: "javascript-loading",
  extract: (source) => (source instanceof JavaScriptSource ? loadingOf(source) : null),
};

export const isQuietBuiltIn = (specifier: string): boolean =>
  isBuiltin(specifier) && !NOISY_BUILT_IN.test(specifier);

/** Loading a file that does not parse throws. */
const isJson = memoize(({ text }: Document): boolean => {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
});

function loadingAt(index: CrossFileIndex, path: string | undefined): Loading | null {
  if (path === undefined) return null;
  if (languageOf(path)?.family === "javascript") return index.facts(loading, path);
  if (!path.endsWith(".json")) return null;
  const document = index.tree.document(path);
  return document && isJson(document) ? DATA : null;
}

/**
 * Whether loading a module, and all that it loads, certainly does nothing but define its exports. In a
 * cycle it does more: the module that is entered first is the one that the others see half made.
 */
export const loadsQuietly = defineQuery(
  "loads-quietly",
  (index, from: string, specifier: string): boolean => {
    const verdicts = new Map([[from, false]]);
    const isQuiet = (importer: string, wanted: string, depth: number): boolean => {
      if (isQuietBuiltIn(wanted) || isOwnRuntime(importer, wanted)) return true;
      const path = certainFileOfImport.answer(index, importer, wanted);
      if (path === undefined || depth > LONGEST_CHAIN) return false;
      return [path, ...variantsOf(index.tree, path)].every((file) => isQuietFile(file, depth));
    };
    const isQuietFile = (path: string, depth: number): boolean => {
      if (!verdicts.has(path)) {
        verdicts.set(path, false);
        const facts = loadingAt(index, path);
        if (facts?.isInert && facts.loads.every((next) => isQuiet(path, next, depth + 1)))
          verdicts.set(path, true);
      }
      return verdicts.get(path) === true;
    };
    return isQuiet(from, specifier, 0);
  },
);

/** Whether a file of this project, or one that it loads, has a top-level statement that is there for its effect. */
export const actsWhenLoaded = defineQuery(
  "acts-when-loaded",
  (index, from: string, specifier: string): boolean => {
    const reached = new Set([resolve(index, from, specifier).file]);
    for (const path of reached) {
      const facts = path === from ? null : loadingAt(index, path);
      if (facts?.acts) return true;
      if (path && reached.size < LONGEST_CHAIN)
        for (const next of facts?.loads ?? []) reached.add(resolve(index, path, next).file);
    }
    return false;
  },
);

/** Whether reading an export of a required module certainly runs no code. */
export const hasPlainExports = defineQuery(
  "plain-exports",
  (index, from: string, specifier: string): boolean =>
    isQuietBuiltIn(specifier) ||
    loadingAt(index, certainFileOfImport.answer(index, from, specifier))?.mayHaveGetters === false,
);

/** Whether importing a file of this project, even for a type, brings in declarations that other code may rest on. */
export const augmentsTypes = defineQuery(
  "augments-types",
  (index, from: string, specifier: string): boolean =>
    resolve(index, from, specifier).candidates.some((path) => loadingAt(index, path)?.augmentsTypes),
);

/** Whether a file is TypeScript in a project that checks types: by a tsconfig, with Deno, or with a compiler's flags. */
export const isCheckedTypeScript = (tree: Tree, path: string): boolean =>
  isTypeScriptFile(path) &&
  (configOf(tree, path) !== undefined ||
    ["deno.json", "deno.jsonc"].some((name) => nearest(tree, path, name)) ||
    dependenciesOf(tree, path).includes("typescript"));

/** What the nearest `package.json` says about how a file runs. */
export const packageSettings = defineQuery("package-settings", ({ tree }, path: string) => {
  const manifest = nearest(tree, path, "package.json");
  const { type, engines } = manifest ? readJson(tree, manifest) : {};
  const range = String((engines as { node?: unknown } | null | undefined)?.node ?? "");
  const majors = [...range.matchAll(/(?<![.\d])\d+/g)].map(Number);
  return { isModule: type === "module", oldestNode: majors.length > 0 ? Math.min(...majors) : null };
});
