import { ancestorOf, is, keyName, type Node } from "../../../../languages/javascript/ast.ts";
import {
  type Binding,
  isConstant,
  type Reference,
  scopeChain,
} from "../../../../languages/javascript/bindings.ts";
import { isInitialised } from "../../../../languages/javascript/initialisation.ts";
import { patchedMembers, replacesGlobal } from "../../../../languages/javascript/patches.ts";
import { scopesOf } from "../../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../../languages/javascript/source.ts";
import { isWritten } from "../../../../languages/javascript/usage.ts";
import { groupBy, memoize } from "../../../../system/collections.ts";

const BUILT_INS = new Set(
  `Array BigInt Boolean Date Error Function JSON Map Math Number Object Promise Proxy RangeError Reflect RegExp
  Set String Symbol SyntaxError TypeError WeakMap WeakSet console isFinite isNaN parseFloat parseInt`.split(
    /\s+/,
  ),
);

const isFunctionDeclaration = (node: Node): node is Node => is(node, "FunctionDeclaration");

/** The offset of the first top-level code that may call one of the file's hoisted functions. */
const firstHoistedCall = memoize((source: JavaScriptSource): number => {
  const { top, references } = scopesOf(source);
  const first = references.find(
    ({ binding, identifier }) =>
      binding?.scope === top &&
      binding.kind === "function" &&
      !is(identifier.parent, "ExportSpecifier") &&
      !ancestorOf(identifier, isFunctionDeclaration),
  );
  return first?.identifier.start ?? Infinity;
});

/** Whether a name has been set when it is read, if other files call this one only once it has loaded. */
export function isSet(source: JavaScriptSource, reference: Reference): boolean {
  const { binding, identifier } = reference;
  if (!binding) return false;
  if (binding.kind !== "var" && isInitialised(reference)) return true;
  const [declaration] = binding.declarations;
  const statement = is(declaration, "VariableDeclarator") ? declaration.parent : declaration;
  const isHoisted = ancestorOf(identifier, isFunctionDeclaration) !== undefined;
  const isAmbient = statement != null && "declare" in statement && statement.declare === true;
  return (
    !binding.scope.parent &&
    !isAmbient &&
    is(statement?.parent, "Program", "ExportNamedDeclaration") &&
    declaration.end <= Math.min(identifier.start, isHoisted ? firstHoistedCall(source) : Infinity)
  );
}

/** Whether no code can give a variable another value. */
function isNeverAssigned(source: JavaScriptSource, binding: Binding): boolean {
  const scopes = scopesOf(source);
  if (binding.kind === "const") return true;
  // Another script can assign a global, and any code the exported member of a namespace.
  const isShared = binding.scope.parent ? binding.isExported : scopes.topLevel === "script";
  const isAliased =
    binding.kind === "parameter" && scopes.referencesIn(binding.scope.node, "arguments").length > 0;
  return isConstant(binding) && !isShared && !isAliased;
}

/** Whether reading a name from outside a function is no effect, and always gives the same value. */
export function isOuterConstant(source: JavaScriptSource, reference: Reference): boolean {
  const { binding, identifier } = reference;
  if (!binding) return BUILT_INS.has(identifier.name) && !replacesGlobal(source, identifier.name);
  // An import follows its module's variable. One in capitals is taken for a constant or a class.
  if (binding.kind === "import") return /^[A-Z]/.test(binding.name);
  return isNeverAssigned(source, binding) && isSet(source, reference);
}

/** Whether nothing in the file makes a called name mean another function. */
export function isSteadyCallee(source: JavaScriptSource, { binding, identifier }: Reference): boolean {
  if (!binding) return !replacesGlobal(source, identifier.name);
  return binding.kind !== "var" && isConstant(binding);
}

/** Tells an outer name from others that are spelled alike. Both versions have the same scopes out there. */
export const outerKeyOf = ({ binding, identifier }: Reference): string =>
  `${identifier.name} ${binding ? [...scopeChain(binding.scope)].length : 0}`;

const gettersIn = memoize((source: JavaScriptSource): Set<string | undefined> => {
  const getters = source.nodes("MethodDefinition", "Property").filter(({ kind }) => kind === "get");
  return new Set(getters.map(({ key, computed }) => keyName(key, computed)));
});

const writesByKey = memoize((source: JavaScriptSource) =>
  groupBy(source.nodes("MemberExpression").filter(isWritten), ({ property, computed }) =>
    keyName(property, computed),
  ),
);

const isMember = (node: Node): node is Node =>
  node.type.includes("Function") || is(node, "PropertyDefinition");

function isSetByConstructor(write: Node): boolean {
  const [assignment, owner] = [write.parent, ancestorOf(write, isMember)?.parent];
  const isConstructor = is(owner, "MethodDefinition") && owner.kind === "constructor";
  return isConstructor && is(assignment, "AssignmentExpression") && !is(assignment.right, "Literal");
}

const fieldsIn = memoize((source: JavaScriptSource): Set<string | undefined> => {
  const declared = source
    .nodes("PropertyDefinition")
    .filter(({ value, readonly }) => readonly || (value && !is(value, "Literal")));
  const parameters = source.nodes("TSParameterProperty").map(({ parameter }) => keyName(parameter));
  return new Set([...declared.map(({ key, computed }) => keyName(key, computed)), ...parameters]);
});

/** Whether nothing in the file, but a constructor, sets a member of this name, and it has no getter. */
export function isSteadyMember(source: JavaScriptSource, key: string): boolean {
  const writes = writesByKey(source).get(key);
  if (gettersIn(source).has(key) || source.text.includes("new Proxy")) return false;
  return writes ? writes.every(isSetByConstructor) : !patchedMembers(source).keys.has(key);
}

/** Whether a class of the file gives itself this field once and for all. */
export const isSteadyField = (source: JavaScriptSource, key: string): boolean =>
  isSteadyMember(source, key) && (writesByKey(source).has(key) || fieldsIn(source).has(key));
