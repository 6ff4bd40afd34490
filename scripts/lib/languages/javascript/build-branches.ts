import { memoize, missingFrom } from "../../system/collections.ts";
import { dottedName, hasNode, is, type Node, siblingsOf, stringValue, withoutTypes } from "./ast.ts";
import { isConstant } from "./bindings.ts";
import { isNot } from "./expressions.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { canComplete } from "./flow.ts";
import { scopesOf } from "./scopes.ts";
import type { JavaScriptSource } from "./source.ts";

/** What decides whether a bundler follows a load. */
interface Guard {
  /** Equal for the same test with the same outcome. */
  key: string;
  /** The `if`, `try` or other construct. */
  owner: Node;
  /** The load only follows an early exit, which not every bundler sees. */
  isEarlyExit: boolean;
}

/** A place where code names a file for a bundler to follow. */
export interface Load {
  node: Node;
  /** Undefined when it is worked out at run time. */
  specifier: string | undefined;
  guards: Guard[];
}

const LOADER = /^(require(\.(resolve|resolveWeak|context|ensure))?|import\.meta\.(glob|resolve))$/;
const NO_SETTING = /^(undefined|NaN|Infinity|arguments)$/;
const ENVIRONMENT = /^(process|import\.meta)\.env$/;

const compactText = (source: JavaScriptSource, node: Node): string =>
  source.textOf(node).replace(/\s+|\?(?=\.)/g, "");

/** Whether a build could work a value out: it reads a global, an import, a top-level literal or `import.meta`. */
function readsSetting(source: JavaScriptSource, value: Node, seen = new Set<Node>()): boolean {
  const isSetting = (node: Node): boolean => {
    if (is(node, "MetaProperty")) return true;
    const reference = scopesOf(source).referenceOf(node);
    if (!reference || reference.isType) return false;
    const { binding, identifier } = reference;
    if (!binding) return !NO_SETTING.test(identifier.name);
    if (binding.kind === "import") return true;
    const [declaration] = binding.declarations;
    if (!is(declaration, "VariableDeclarator") || !isConstant(binding) || seen.has(declaration)) return false;
    seen.add(declaration);
    const { init, parent } = declaration;
    if (!init) return is(parent, "VariableDeclaration") && parent.declare === true;
    if (is(init, "Literal")) return !binding.scope.parent;
    return (
      (is(init, "CallExpression") && dottedName(init.callee) === "require") ||
      readsSetting(source, init, seen)
    );
  };
  const isFolded = (node: Node): boolean =>
    !is(node, "CallExpression", "NewExpression") ||
    node.arguments.every((argument) => is(argument, "Literal")) ||
    /\b(process\.env|import\.meta)\b/.test(source.textOf(node));
  return hasNode(value, isSetting, isFolded);
}

function keyOfTest(test: Node, outcome: boolean): string {
  if (isNot(test)) return keyOfTest(test.argument, !outcome);
  if (!is(test, "BinaryExpression") || !/^[=!]=/.test(test.operator))
    return `${outcome} ${fingerprintOf(withoutTypes(test))}`;
  const sides = [test.left, test.right].map((side) => fingerprintOf(withoutTypes(side))).sort();
  return `${outcome === test.operator.startsWith("=")} ${sides.join("=")}`;
}

/** The guards that a node's parent, and the statements before it, put on it. */
function guardsOn(source: JavaScriptSource, node: Node): Guard[] {
  const tested = (owner: Node, test: Node, outcome: boolean, isEarlyExit = false): Guard[] =>
    readsSetting(source, test) ? [{ key: keyOfTest(test, outcome), owner, isEarlyExit }] : [];
  const { parent } = node;
  if (is(parent, "IfStatement", "ConditionalExpression") && parent.test !== node)
    return tested(parent, parent.test, parent.consequent === node);
  if (is(parent, "LogicalExpression") && parent.right === node)
    return tested(parent, parent.left, parent.operator === "&&");
  if (is(parent, "SwitchStatement") && is(node, "SwitchCase"))
    return tested(parent, parent.discriminant, true).map((guard) => ({
      ...guard,
      key: guard.key + fingerprintOf(node.test),
    }));
  // A bundler lets a module be missing when it is loaded in a `try`.
  if (is(parent, "TryStatement") && parent.block === node)
    return [{ key: "try", owner: parent, isEarlyExit: false }];
  return (siblingsOf(node) ?? []).flatMap((other) =>
    other.end <= node.start && is(other, "IfStatement") && !canComplete(other.consequent)
      ? tested(other, other.test, false, true)
      : [],
  );
}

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
    const guards: Guard[] = [];
    for (let inner: Node | null | undefined = node; inner; inner = inner.parent)
      guards.push(...guardsOn(source, inner));
    return { node, specifier: stringValue(loaded), guards };
  }),
);

/** Whether a bundler leaves `load` out whenever it left out `earlier`. */
const isAsGuarded = (load: Load, earlier: Load): boolean =>
  earlier.guards.every(({ key, isEarlyExit }) =>
    load.guards.some((guard) => guard.key === key && (isEarlyExit || !guard.isEarlyExit)),
  );

function changedLoad(before: JavaScriptSource, after: JavaScriptSource): string | undefined {
  const old = loadsIn(before);
  if (old.length === 0) return undefined;
  const current = loadsIn(after);
  const exposed = current.find((load) => {
    const same = old.filter(({ specifier }) => specifier === load.specifier);
    return same.length > 0 && !same.some((earlier) => isAsGuarded(load, earlier));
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

/** What a bundler would read differently after an edit, in words that follow "the edit changes". */
export const changedForBundler = (before: JavaScriptSource, after: JavaScriptSource): string | undefined =>
  changedLoad(before, after) ?? hiddenVariable(before, after);
