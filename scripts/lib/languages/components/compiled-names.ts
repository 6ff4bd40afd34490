import { ancestorOf, dottedName, is, type Node, type NodeOf, withoutTypes } from "../javascript/ast.ts";
import type { Binding } from "../javascript/bindings.ts";
import type { Scopes } from "../javascript/scopes.ts";
import type { Component } from "./source.ts";

const VUE_MACRO = /^(define(Props?|Emits?|Expose|Options|Slots|Models?|Page(Meta)?|Render)|withDefaults)$/;
/** Svelte's runes, and the `$ref` and `$()` of Vue's reactivity transform. */
const RUNE = /^\$(state|derived|props|bindable|ref|shallowRef|customRef|toRef|computed)?(\.\w+)?$/;
/** Svelte accepts each of these only in certain places. */
const PLACED_RUNE = /^\$(state(\.raw)?|derived(\.by)?|props(\.id)?|bindable|effect(\.pre)?)$/;
/** Svelte's type checker looks for these. */
const DECLARES_INTERFACE = /^\$\$(Props|Events|Slots)$/;

export const calleeOf = (node: Node | null | undefined): string => {
  const call = node && withoutTypes(node);
  return (is(call, "CallExpression") && dottedName(call.callee)) || "";
};

/** The calls that Vue's compiler turns into a component's props, events and options. */
export const macroCallsIn = (source: Component): NodeOf<"CallExpression">[] =>
  source.framework === "vue"
    ? source.nodes("CallExpression").filter((call) => VUE_MACRO.test(calleeOf(call)))
    : [];

export const placedRunesIn = (source: Component): NodeOf<"CallExpression">[] =>
  source.framework === "svelte"
    ? source.nodes("CallExpression").filter((call) => PLACED_RUNE.test(calleeOf(call)))
    : [];

/** The defaults in `const { a = 1 } = defineProps()` are compiled with the call. */
const withPattern = (call: Node): Node => ancestorOf(call, (node) => is(node, "VariableDeclarator")) ?? call;

/** Svelte runs a `$:` statement again when any name that is written in it changes, even one in dead code. */
export const reactiveStatementsIn = (source: Component): Node[] =>
  source.framework === "svelte"
    ? source.nodes("LabeledStatement").filter(({ label }) => label.name === "$")
    : [];

/**
 * Stores, runes and `$$props`, wherever they stand. One `$cart` subscribes to the store, and one rune
 * changes how the whole file is compiled.
 */
export const dollarNamesIn = (source: Component): NodeOf<"Identifier">[] =>
  source.framework === "svelte" ? source.nodes("Identifier").filter(({ name }) => /^\$./.test(name)) : [];

/** Such a variable is compiled to a getter: its value changes unassigned, and reading it subscribes to it. */
function isReactive({ declarations: [declaration] }: Binding): boolean {
  const callee = is(declaration, "VariableDeclarator") ? calleeOf(declaration.init) : "";
  return RUNE.test(callee) || VUE_MACRO.test(callee);
}

/** Whether code runs only if its value is asked for, though it looks as if its statement ran it. */
export function isLazy(source: Component, node: Node): boolean {
  const { parent } = node;
  if (is(parent, "CallExpression")) return node !== parent.callee && calleeOf(parent) === "$derived";
  // The default of a prop. `export { a as b }` can make one of any variable.
  const isTopLevel = is(parent?.parent?.parent, "Program", "ExportNamedDeclaration");
  return (
    is(parent, "VariableDeclarator") &&
    node === parent.init &&
    source.framework === "svelte" &&
    isTopLevel &&
    is(parent.parent, "VariableDeclaration") &&
    parent.parent.kind !== "const" &&
    !RUNE.test(calleeOf(node))
  );
}

/** Marks the names that the template or the compiler reads, assigns or rewrites. */
export function markCompiledNames(source: Component, scopes: Scopes): void {
  const stores = new Set(dollarNamesIn(source).map(({ name }) => name.slice(1)));
  const inCompiledCode = new Set(
    [...reactiveStatementsIn(source), ...macroCallsIn(source).map(withPattern)]
      .flatMap((node) => scopes.referencesIn(node))
      .map(({ binding }) => binding),
  );
  for (const binding of scopes.bindings) {
    const { name, identifiers, references, isExported } = binding;
    const home = source.scriptAround(identifiers[0]);
    const isElsewhere = (identifier: Node): boolean => source.scriptAround(identifier) !== home;
    // The scripts do not run in the order of the text, and only one sees the other's names.
    const isShared = references.some(({ identifier }) => isElsewhere(identifier));
    const isProp = isExported && home?.isPerInstance === true;
    // Declared in both scripts, it may be two variables.
    const isTwofold = identifiers.some(isElsewhere);
    const isTopLevel = binding.scope === scopes.top;
    const readsAreOdd = isTwofold || isShared || isProp || isReactive(binding);
    const isUsedUnseen =
      isTopLevel && (source.isInMarkup(name) || DECLARES_INTERFACE.test(name) || inCompiledCode.has(binding));
    // Svelte refuses `$cart` wherever a local `cart` hides the store.
    const hidesStore = stores.has(name) && (scopes.top.bindings.has(name) || !RUNE.test(`$${name}`));
    if (!readsAreOdd && !isUsedUnseen && !hidesStore) continue;
    binding.isCompiled = !isTwofold && !binding.isDynamic;
    binding.isDynamic = true;
    // Without runes, Svelte makes a signal of a variable that the template uses.
    if (readsAreOdd || (source.framework === "svelte" && binding.kind !== "function"))
      for (const reference of references) reference.isDynamic = true;
  }
}
