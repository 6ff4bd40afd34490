import {
  ancestorOf,
  type FunctionNode,
  hasNode,
  is,
  isFunction,
  keyName,
  type Node,
  type NodeOf,
} from "../../../../languages/javascript/ast.ts";
import { type Binding, isConstant, type Reference } from "../../../../languages/javascript/bindings.ts";
import {
  isOwnCall,
  isPrivateMethod,
  type MemberPrivacy,
  mayBeReachedUnseen,
  memberMentionsIn,
} from "../../../../languages/javascript/private-members.ts";
import { type ClassMember, memberAround, thisOwnerOf } from "../../../../languages/javascript/receiver.ts";
import { scopesOf } from "../../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../../languages/javascript/source.ts";
import { contains } from "../../../../languages/text.ts";
import type { Helper } from "../files.ts";
import { literalValue } from "./operators.ts";
import { isSet } from "./outer-names.ts";

/** What the repository says about the code that calls a helper. */
export interface CallSites {
  /** Whether a member may run on an object of another class, which lacks the helper. */
  isBorrowed(source: JavaScriptSource, member: ClassMember): boolean;
  /** The nearest function or class around a node that runs from its text, without the names outside it. */
  serialisedAround(source: JavaScriptSource, node: Node): Node | undefined;
}

export interface Privacy extends MemberPrivacy, CallSites {
  /** Whether other files or tools can see a variable. */
  isVisible(binding: Binding): boolean;
}

const isCalledWithoutSpread = (node: Node): boolean => {
  const call = node.parent;
  if (!is(call, "CallExpression") || call.callee !== node) return false;
  return !call.arguments.some((argument) => is(argument, "SpreadElement"));
};

/** The caller of an `async` helper goes on a microtask later than its code would in place, so other code can overtake it. */
function canRunInPlace(helper: FunctionNode, mayUseThis: boolean): boolean {
  const needsOwnCall = (node: Node): boolean =>
    is(node, "Super", "Decorator") ||
    (is(node, "MetaProperty") && node.meta.name === "new") ||
    (is(node, "ExpressionStatement") && node.directive != null && node.directive !== "use strict") ||
    (!mayUseThis && is(node, "ThisExpression") && thisOwnerOf(node) === helper);
  const hasRest = helper.params.some((parameter) => is(parameter, "RestElement"));
  return !helper.async && !helper.generator && !hasRest && !hasNode(helper, needsOwnCall);
}

/** A closure that calls a local helper captures the helper's variables, so it must be made after them. */
function followsInPlace({ identifier, binding }: Reference, declaration: Node): boolean {
  const hoisted = ancestorOf(identifier, (node): node is Node => is(node, "FunctionDeclaration"));
  const home = binding?.scope.node;
  return (
    identifier.start >= declaration.end && is(home, "BlockStatement") && !(hoisted && contains(home, hoisted))
  );
}

function variableHelper(
  source: JavaScriptSource,
  binding: Binding,
  privacy: Privacy,
): Helper<Node> | undefined {
  const { name, kind, references, declarations, scope } = binding;
  const [declaration] = declarations;
  const isDeclarator = is(declaration, "VariableDeclarator") && is(declaration.id, "Identifier");
  const [statement, definition] = isDeclarator
    ? [declaration.parent, declaration.init]
    : [declaration, declaration];
  if (!statement || !definition || binding.isExported || !isConstant(binding)) return undefined;
  if (
    is(statement, "VariableDeclaration")
      ? statement.declarations.length > 1 || kind === "using" || (kind === "var" && scope.parent)
      : kind !== "function"
  )
    return undefined;
  const isReady = (use: Reference): boolean =>
    !use.isType &&
    (kind === "function" || (scope.parent ? followsInPlace(use, declaration) : isSet(source, use)));
  if (!is(statement.parent, "Program", "BlockStatement") || !references.every(isReady)) return undefined;
  const uses = references.map(({ identifier }) => identifier);
  const isInReach = (use: Node): boolean =>
    contains(privacy.serialisedAround(source, use) ?? statement, statement);
  const isPrivate = (): boolean => !privacy.isVisible(binding) && uses.every(isInReach);
  const helper = { name, statement, definition, uses, isPrivate };
  if (!isFunction(definition)) return !scope.parent && literalValue(definition) ? helper : undefined;
  const isOnlyCalled = uses.every((use) => isCalledWithoutSpread(use) && !contains(definition, use));
  const ownName = isDeclarator && definition.id && scopesOf(source).bindingOf(definition.id);
  const usesOwnName = ownName && (ownName.kind !== "self" || ownName.references.length > 0);
  return isOnlyCalled && !usesOwnName && canRunInPlace(definition, false) ? helper : undefined;
}

/** Every mention of a method but its definition must be a call on `this` from the same class. */
function methodHelper(
  source: JavaScriptSource,
  method: NodeOf<"MethodDefinition">,
  privacy: Privacy,
): Helper<Node> | undefined {
  const { key, value } = method;
  const name = keyName(key, method.computed) ?? "";
  const isHidden = is(key, "PrivateIdentifier");
  // A subclass inherits static methods, but not the hidden ones.
  if (!isPrivateMethod(method) || (isHidden && method.static) || !isFunction(value)) return undefined;
  const mentions = memberMentionsIn(source).get(name) ?? [];
  const uses = mentions.filter((mention) => mention !== key).map(({ parent }) => parent);
  const isCallFromSibling = (use: Node | null | undefined): use is Node =>
    isOwnCall(method, use) && isCalledWithoutSpread(use) && !contains(method, use);
  if (!uses.every(isCallFromSibling) || !canRunInPlace(value, true)) return undefined;
  // A library calls hooks such as `_read` by name, so a method that the class never calls is no helper.
  const isUnseen = (): boolean =>
    isHidden || (uses.length > 0 && !mayBeReachedUnseen(source, method, privacy));
  const callers = new Set(uses.flatMap((use) => memberAround(use) ?? []));
  const isPrivate = (): boolean => isUnseen() && ![...callers].some((one) => privacy.isBorrowed(source, one));
  return { name, statement: method, definition: value, uses, isPrivate };
}

export function helpersOf(source: JavaScriptSource, privacy: Privacy): Helper<Node>[] {
  return [
    ...scopesOf(source).bindings.map((binding) => variableHelper(source, binding, privacy)),
    ...source.nodes("MethodDefinition").map((method) => methodHelper(source, method, privacy)),
  ].filter((helper) => helper !== undefined);
}
