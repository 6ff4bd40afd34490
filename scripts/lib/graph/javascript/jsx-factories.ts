import type { Binding } from "../../languages/javascript/bindings.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { memoize } from "../../system/collections.ts";
import { toolSettingsFor } from "../../workspace/config/build-tools.ts";
import { type Ask, defineQuery } from "../../workspace/index/cross-file.ts";
import { dependenciesOf } from "./packages.ts";
import { compilerSettings } from "./tsconfig.ts";

const USUAL_FACTORY = /^(React|Preact|preact|Inferno|Vue|h|m|jsx|createElement|Fragment)$/;
/** Libraries whose JSX needs no name in scope, or a usual one. */
const JSX_LIBRARY = /^(p?react(-dom|-native)?|next|solid-js|vue|hono|astro|@builder\.io\/qwik)(\/|$)/;
const PRAGMA = /(?<=@jsx(?:Frag)?\s+)[\w$]+/g;

const jsxOutsideTsconfig = defineQuery("jsx-outside-tsconfig", ({ tree }, path: string) => ({
  names: toolSettingsFor(tree, path).jsxNames,
  hasLibrary: dependenciesOf(tree, path).some((name) => JSX_LIBRARY.test(name)),
}));

export const hasJsx = memoize(
  (source: JavaScriptSource): boolean => source.nodes("JSXElement", "JSXFragment").length > 0,
);

/** The names that a comment, the tsconfig or a build file gives for what this file's JSX calls. */
export const namedFactories = (ask: Ask, { path, text }: JavaScriptSource): string[] => [
  ...(text.match(PRAGMA) ?? []),
  ...ask(compilerSettings, path).jsxNames,
  ...ask(jsxOutsideTsconfig, path).names,
];

/** Whether the file's JSX may be compiled to code that uses a name. With no sign of a factory, any import may be it. */
export function mayServeJsx(ask: Ask, source: JavaScriptSource, { name, kind }: Binding): boolean {
  if (!hasJsx(source)) return false;
  const named = namedFactories(ask, source);
  if (named.includes(name)) return true;
  const { hasAutomaticJsx } = ask(compilerSettings, source.path);
  if (hasAutomaticJsx && source.isTypeScript && !source.text.includes("@jsxRuntime")) return false;
  if (USUAL_FACTORY.test(name) || (/frag/i.test(name) && source.nodes("JSXFragment").length > 0)) return true;
  const isKnown =
    hasAutomaticJsx ||
    ask(jsxOutsideTsconfig, source.path).hasLibrary ||
    source.nodes("ImportDeclaration").some((node) => JSX_LIBRARY.test(node.source.value)) ||
    [...scopesOf(source).top.bindings.keys()].some(
      (other) => USUAL_FACTORY.test(other) || named.includes(other),
    );
  return !isKnown && kind !== "type" && scopesOf(source).top.bindings.get(name)?.kind === kind;
}
