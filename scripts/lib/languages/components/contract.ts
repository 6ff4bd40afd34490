import { memoize } from "../../system/collections.ts";
import { is, type Node } from "../javascript/ast.ts";
import type { Binding } from "../javascript/bindings.ts";
import { fingerprintOf } from "../javascript/fingerprint.ts";
import { scopesOf } from "../javascript/scopes.ts";
import type { Source } from "../source.ts";
import {
  calleeOf,
  dollarNamesIn,
  macroCallsIn,
  placedRunesIn,
  reactiveStatementsIn,
} from "./compiled-names.ts";
import { Component } from "./source.ts";

/** The kinds of node around one. The compilers act on some code only where no block or operator holds it. */
function placeOf(node: Node): string {
  const types: string[] = [];
  for (let outer = node.parent; outer; outer = outer.parent) types.push(outer.type);
  return types.join(" ");
}

/** A statement or a declaration may have a rune at any depth, unless it is `$props`. */
function describeRune(call: Node): string {
  const name = calleeOf(call);
  const isFree = is(call.parent, "ExpressionStatement", "VariableDeclarator") && !name.startsWith("$props");
  return `${name} ${isFree ? call.parent?.type : placeOf(call)}`;
}

function describeBinding(source: Component, { name, kind, declarations }: Binding): string {
  const places = declarations.map((declaration) => {
    const { parent } = declaration;
    const origin = is(parent, "ImportDeclaration") && [
      parent.source.value,
      parent.importKind,
      fingerprintOf(declaration),
    ];
    return [source.scriptAround(declaration)?.isPerInstance, origin, placeOf(declaration)];
  });
  return JSON.stringify([name, kind, places]);
}

/** A macro's own text, but for the bodies of the functions in it, which are ordinary code. */
function macrosOf(source: Component): string[] {
  const calls = macroCallsIn(source);
  const bodies = source.nodes("BlockStatement");
  return calls.map((call) => {
    const outer = bodies.filter((body) => call.start < body.start && body.end < call.end);
    const own = outer.reduce((print, body) => print.replace(fingerprintOf(body), ""), fingerprintOf(call));
    return own + placeOf(call);
  });
}

/** What the markup and the compiler take from the scripts, under the words for each part. */
const contractOf = memoize((source: Component): Record<string, string[]> => {
  const shown = [...scopesOf(source).top.bindings.values()].filter(({ name }) => source.isInMarkup(name));
  return {
    "the template, a style or a tag": source.markup.map((span) => source.textOf(span)),
    "a name that the template may use": shown.map((binding) => describeBinding(source, binding)).sort(),
    "a `$:` statement": reactiveStatementsIn(source).map((node) => fingerprintOf(node) + placeOf(node)),
    "which stores and runes are used": [...new Set(dollarNamesIn(source).map(({ name }) => name))].sort(),
    "where a rune stands": [...new Set(placedRunesIn(source).map(describeRune))].sort(),
    "a compiler macro": macrosOf(source),
  };
});

/** The part of a component that an edit changes, and that no reading of the scripts can vouch for. */
export function changedContract(before: Source | undefined, after: Source | undefined): string | undefined {
  if (!(before instanceof Component && after instanceof Component)) return undefined;
  const [old, current] = [contractOf(before), contractOf(after)];
  return Object.keys(old).find((part) => JSON.stringify(old[part]) !== JSON.stringify(current[part]));
}

/** Vue makes run-time checks and conversions of the types of props, which may rest on any other type. */
export function changesTypesOfProps(before: Source | undefined, after: Source | undefined): boolean {
  const typesOf = (source: Source | undefined): string =>
    source instanceof Component && macroCallsIn(source).some(({ typeArguments }) => typeArguments)
      ? source.nodes("TSInterfaceDeclaration", "TSTypeAliasDeclaration").map(fingerprintOf).join()
      : "";
  return typesOf(before) !== typesOf(after);
}

/** The scripts make one program, in which code that moved from one to the other would seem to have stayed. */
export function changesBothScripts(before: Source, after: Source): boolean {
  if (!(before instanceof Component && after instanceof Component)) return false;
  const isChanged = before.scripts.map(
    ({ parsed }, index) => parsed.fingerprint() !== after.scripts[index]?.parsed.fingerprint(),
  );
  return isChanged.filter(Boolean).length > 1;
}
