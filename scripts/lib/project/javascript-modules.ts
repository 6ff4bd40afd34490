import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { type Loading, loadingOf } from "../languages/javascript/loading.ts";
import { JavaScriptSource } from "../languages/javascript/source.ts";
import { type CrossFileIndex, defineQuery, type FactKind } from "./cross-file.ts";
import { nearest, readJson } from "./tsconfig.ts";

/** Loading one of these prints a warning or changes the process. */
const NOISY_BUILT_IN = /^(node:)?(_\w+|cluster|domain|punycode|repl|sqlite|sys|wasi)$/;
const SUFFIXES = [
  "",
  ".js",
  ".jsx",
  ".ts",
  ".tsx",
  ".json",
  "/index.js",
  "/index.jsx",
  "/index.ts",
  "/index.tsx",
];
const DATA: Loading = { isInert: true, loads: [], mayHaveGetters: false };

const loading: FactKind<Loading | null> = {
  name: "javascript-loading",
  extract: (source) => (source instanceof JavaScriptSource ? loadingOf(source) : null),
};

const isQuietBuiltIn = (specifier: string): boolean =>
  isBuiltin(specifier) && !NOISY_BUILT_IN.test(specifier);

/** The one file that a relative specifier can mean. */
export function resolve({ tree }: CrossFileIndex, from: string, specifier: string): string | undefined {
  const base = posix.join(posix.dirname(from), specifier);
  if (!/^\.\.?(\/|$)/.test(specifier) || base.startsWith("..")) return undefined;
  const candidates = [
    ...SUFFIXES.map((suffix) => base + suffix),
    base.replace(/\.([cm]?)js(x?)$/, ".$1ts$2"),
  ];
  const [only, ...others] = new Set(
    candidates.map((path) => posix.normalize(path)).filter((path) => tree.document(path)),
  );
  return others.length === 0 ? only : undefined;
}

function loadingAt(index: CrossFileIndex, path: string | undefined): Loading | null {
  if (path === undefined) return null;
  return path.endsWith(".json") ? DATA : index.facts(loading, path);
}

/** Whether loading a module, and all that it loads, certainly does nothing but define its exports. */
export const loadsQuietly = defineQuery(
  "loads-quietly",
  (index, from: string, specifier: string): boolean => {
    const seen = new Set<string>();
    const waiting = [{ importer: from, wanted: specifier }];
    for (const { importer, wanted } of waiting) {
      if (isQuietBuiltIn(wanted)) continue;
      const path = resolve(index, importer, wanted);
      const facts = loadingAt(index, path);
      if (path === undefined || path === from || !facts?.isInert) return false;
      if (!seen.has(path)) waiting.push(...facts.loads.map((next) => ({ importer: path, wanted: next })));
      seen.add(path);
    }
    return true;
  },
);

/** Whether reading an export of a required module certainly runs no code. */
export const hasPlainExports = defineQuery(
  "plain-exports",
  (index, from: string, specifier: string): boolean =>
    isQuietBuiltIn(specifier) || loadingAt(index, resolve(index, from, specifier))?.mayHaveGetters === false,
);

/** What the nearest `package.json` says about how a file runs. */
export const packageSettings = defineQuery("package-settings", ({ tree }, path: string) => {
  const manifest = nearest(tree, path, "package.json");
  const { type, engines } = manifest ? readJson(tree, manifest) : {};
  const range = String((engines as { node?: unknown } | null | undefined)?.node ?? "");
  const majors = [...range.matchAll(/(?<![.\d])\d+/g)].map(Number);
  return { isModule: type === "module", oldestNode: majors.length > 0 ? Math.min(...majors) : null };
});
