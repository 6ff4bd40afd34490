import { memoize, missingFrom } from "../../system/collections.ts";
import { is, type Node, stringValue } from "./ast.ts";
import { buildGuardsOf, buildTestsIn, type Guard, isAsGuarded, settingGuardsOf } from "./build-guards.ts";
import { scopesOf } from "./scopes.ts";
import type { JavaScriptSource } from "./source.ts";

/** A place where code names a file for a bundler to follow. */
export interface Load {
  node: Node;
  /** Undefined when it is worked out at run time. */
  specifier: string | undefined;
  guards: readonly Guard[];
}

const LOADER = /^(require(\.(resolve|resolveWeak|context|ensure))?|import\.meta\.(glob|resolve))$/;
const PLACEHOLDER = /__\w|[$%@#][\w{(@]|\{\{|<[%?\w]|\[\[|^[A-Z][A-Z\d_]{2,}$/;
const ENVIRONMENT = /^(process|import\.meta)\.env$/;

const compactText = (source: JavaScriptSource, node: Node): string =>
  source.textOf(node).replace(/\s+|\?(?=\.)/g, "");

function loadedBy(source: JavaScriptSource, node: Node): Node | undefined {
  if (is(node, "ImportExpression")) return node.source;
  if (is(node, "NewExpression")) {
    const [file, base] = node.arguments;
    return base && compactText(source, base) === "import.meta.url" ? file : undefined;
  }
  if (
    !is(node, "CallExpression") ||
    !/^(require|import)\b/.test(source.text.slice(node.start, node.start + 8))
  )
    return undefined;
  return LOADER.test(compactText(source, node.callee)) ? node.arguments[0] : undefined;
}

export const loadsIn = memoize((source: JavaScriptSource): Load[] =>
  source.nodes("ImportExpression", "CallExpression", "NewExpression").flatMap((node) => {
    const loaded = loadedBy(source, node);
    if (!loaded) return [];
    return { node, specifier: stringValue(loaded), guards: settingGuardsOf(source).around(node) };
  }),
);

function changedLoad(before: JavaScriptSource, after: JavaScriptSource): string | undefined {
  const old = loadsIn(before);
  if (old.length === 0) return undefined;
  const current = loadsIn(after);
  const exposed = current.find((load) => {
    const same = old.filter(({ specifier }) => specifier === load.specifier);
    return same.length > 0 && !same.some((earlier) => isAsGuarded(load.guards, earlier.guards));
  });
  const staticImports = (source: JavaScriptSource): string[] =>
    source
      .nodes("ImportDeclaration")
      .flatMap((node) => (node.importKind === "type" ? [] : node.source.value));
  const hoisted = missingFrom(staticImports(before), staticImports(after)).find((wanted) => {
    const same = old.filter(({ specifier }) => specifier === wanted);
    return same.length > 0 && same.every(({ guards }) => guards.length > 0);
  });
  if (exposed || hoisted)
    return `the test or \`try\` by which a bundler decides to load ${exposed?.specifier ?? hoisted ?? "a module"}`;
  const [oldNames, names] = [old, current].map((loads) => loads.map(({ specifier }) => specifier));
  const isComputed = missingFrom(oldNames ?? [], names ?? []).includes(undefined);
  const hidden = isComputed && oldNames?.find((name) => name !== undefined && !names?.includes(name));
  return hidden ? `the load of ${hidden} into one that a bundler cannot follow` : undefined;
}

/** For each read of a top-level name, the build-time tests that it stands under. */
const guardsOnReads = (source: JavaScriptSource, name: string): Guard[][] =>
  (scopesOf(source).top.bindings.get(name)?.references ?? [])
    .filter(({ isType }) => !isType)
    .map(({ identifier }) =>
      buildGuardsOf(source)
        .around(identifier)
        .filter(({ key }) => key !== "try"),
    );

/** A bundler drops what only a dead branch names, but may keep what is named after an early exit. */
function exposedName(before: JavaScriptSource, after: JavaScriptSource): string | undefined {
  const branches = buildTestsIn(before);
  if (branches.length === 0) return undefined;
  const scopes = scopesOf(before);
  const named = branches.flatMap((branch) => scopes.referencesIn(branch));
  const names = new Set(named.flatMap(({ binding }) => (binding?.scope === scopes.top ? binding.name : [])));
  const exposed = [...names].find((name) => {
    const old = guardsOnReads(before, name);
    const enclosing = new Set(old.flat().flatMap(({ key, isEarlyExit }) => (isEarlyExit ? [] : key)));
    return (
      enclosing.size > 0 &&
      guardsOnReads(after, name).some(
        (guards) =>
          guards.some(({ key, isEarlyExit }) => isEarlyExit && enclosing.has(key)) &&
          !old.some((earlier) => isAsGuarded(guards, earlier)),
      )
    );
  });
  return exposed && `the test by which a bundler decides to leave out \`${exposed}\``;
}

/** Each use of the environment: the variable that it spells out, or undefined if it takes the object whole. */
function environmentUses(source: JavaScriptSource): (string | undefined)[] {
  if (!source.text.includes(".env")) return [];
  return source.nodes("MemberExpression").flatMap((node) => {
    if (!is(node.property, "Identifier") || node.property.name !== "env") return [];
    if (!ENVIRONMENT.test(compactText(source, node))) return [];
    const { parent } = node;
    return [is(parent, "MemberExpression") && !parent.computed ? compactText(source, parent) : undefined];
  });
}

/** A bundler replaces the text `process.env.NAME`, and leaves any other way to read it empty. */
function hiddenVariable(before: JavaScriptSource, after: JavaScriptSource): string | undefined {
  const [old, current] = [environmentUses(before), environmentUses(after)];
  if (!missingFrom(old, current).includes(undefined)) return undefined;
  const lost = missingFrom(current, old).find(Boolean);
  return lost && `\`${lost}\`, which a bundler replaces only where it is spelled out`;
}

/** A string such as `"__MODE__"` or `"%API%"`, which a build or a deployment replaces in the text. */
export const isPlaceholder = (node: Node): boolean =>
  is(node, "Literal") && PLACEHOLDER.test(stringValue(node) ?? "");

/** The placeholders that make a test look constant. */
function testedPlaceholders(source: JavaScriptSource): string[] {
  const isTested = (node: Node): boolean => {
    const { parent } = node;
    if (is(parent, "BinaryExpression"))
      return is(parent.left, "Literal") && is(parent.right, "Literal") && parent.operator !== "+";
    return is(parent, "IfStatement", "ConditionalExpression") && parent.test === node;
  };
  return source
    .nodes("Literal")
    .flatMap((node) => (isTested(node) && isPlaceholder(node) ? String(node.value) : []));
}

function foldedPlaceholder(before: JavaScriptSource, after: JavaScriptSource): string | undefined {
  const [lost] = missingFrom(testedPlaceholders(after), testedPlaceholders(before));
  return lost && `a test of "${lost}", which a build may replace`;
}

/** What a bundler would read differently after an edit, in words that follow "the edit changes". */
export const changedForBundler = (before: JavaScriptSource, after: JavaScriptSource): string | undefined =>
  changedLoad(before, after) ??
  exposedName(before, after) ??
  hiddenVariable(before, after) ??
  foldedPlaceholder(before, after);
