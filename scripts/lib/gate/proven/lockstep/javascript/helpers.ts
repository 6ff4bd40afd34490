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
import { returnsThroughCleanUp } from "../../../../languages/javascript/awkward.ts";
import { type Binding, isConstant, type Reference } from "../../../../languages/javascript/bindings.ts";
import { readsCallStack } from "../../../../languages/javascript/call-stack.ts";
import { classOf, thisOwnerOf } from "../../../../languages/javascript/receiver.ts";
import { scopesOf } from "../../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../../languages/javascript/source.ts";
import { contains } from "../../../../languages/text.ts";
import { groupBy } from "../../../../system/collections.ts";
import type { Helper } from "../files.ts";
import { mayInheritUnseen } from "./ancestry.ts";
import { literalValue } from "./operators.ts";
import { isSet } from "./outer-names.ts";

export interface Privacy {
  /** Whether other files or tools can see a variable. */
  isVisible(binding: Binding): boolean;
  isNamedElsewhere(name: string): boolean;
  /** Whether the compiler would object to a private method that hides an inherited one. */
  isTypeChecked: boolean;
  /** The text of the file that an import means, if the repository has it. */
  textOfImport(specifier: string): string | undefined;
}

const isCallee = (node: Node): boolean => {
  const call = node.parent;
  if (!is(call, "CallExpression") || call.callee !== node) return false;
  return !call.arguments.some((argument) => is(argument, "SpreadElement"));
};

/** Whether nothing runs between the call of an asynchronous helper and the wait for its result. */
function isWaitedFor({ parent: call }: Node): boolean {
  const { parent } = call as Node;
  if (is(parent, "AwaitExpression")) return true;
  const owner = ancestorOf(call as Node, isFunction);
  const isReturned = is(parent, "ReturnStatement") ? !returnsThroughCleanUp(parent) : owner?.body === call;
  return isReturned && owner?.async === true && !owner.generator;
}

function canRunInPlace(helper: FunctionNode, uses: Node[], mayUseThis: boolean): boolean {
  const needsOwnCall = (node: Node): boolean =>
    is(node, "Super", "Decorator") ||
    (is(node, "MetaProperty") && node.meta.name === "new") ||
    (is(node, "ExpressionStatement") && node.directive != null && node.directive !== "use strict") ||
    (!mayUseThis && is(node, "ThisExpression") && thisOwnerOf(node) === helper);
  const hasRest = helper.params.some((parameter) => is(parameter, "RestElement"));
  return (
    (!helper.async || uses.every(isWaitedFor)) &&
    !helper.generator &&
    !hasRest &&
    !hasNode(helper, needsOwnCall)
  );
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
      ? statement.declarations.length > 1 || kind !== "const"
      : kind !== "function"
  )
    return undefined;
  const isReady = (use: Reference): boolean =>
    !use.isType &&
    (kind === "function" || (scope.parent ? followsInPlace(use, declaration) : isSet(source, use)));
  if (!is(statement.parent, "Program", "BlockStatement") || !references.every(isReady)) return undefined;
  const uses = references.map(({ identifier }) => identifier);
  const helper = { name, statement, definition, uses, isPrivate: () => !privacy.isVisible(binding) };
  if (!isFunction(definition)) return !scope.parent && literalValue(definition) ? helper : undefined;
  const isOnlyCalled = uses.every((use) => isCallee(use) && !contains(definition, use));
  const hasOwnName = isDeclarator && definition.id != null;
  return isOnlyCalled && !hasOwnName && canRunInPlace(definition, uses, false) ? helper : undefined;
}

/** Every mention of a method but its definition must be a call on `this` from the same class. */
function methodHelper(
  source: JavaScriptSource,
  method: NodeOf<"MethodDefinition">,
  mentions: Node[],
  privacy: Privacy,
): Helper<Node> | undefined {
  const { key, value, parent: body } = method;
  const name = keyName(key, method.computed) ?? "";
  const isHidden = is(key, "PrivateIdentifier");
  if (!isHidden && method.accessibility !== "private" && (method.accessibility || !name.startsWith("_")))
    return undefined;
  // A subclass inherits static methods, but not the hidden ones.
  if (isHidden && method.static) return undefined;
  if (method.kind !== "method" || method.decorators.length > 0 || !isFunction(value)) return undefined;
  const isOwnCall = (use: Node | null | undefined): use is Node => {
    if (!is(use, "MemberExpression") || !is(use.object, "ThisExpression") || !isCallee(use)) return false;
    const owner = thisOwnerOf(use);
    const member = isFunction(owner) ? owner.parent : owner;
    return (
      member?.parent === body &&
      member !== method &&
      member != null &&
      "static" in member &&
      member.static === method.static
    );
  };
  const uses = mentions.filter((mention) => mention !== key).map(({ parent }) => parent);
  if (!uses.every(isOwnCall) || !canRunInPlace(value, uses, true)) return undefined;
  const { decorators } = classOf(method);
  const mayOverride =
    !(method.accessibility && privacy.isTypeChecked) &&
    mayInheritUnseen(source, classOf(method), name, privacy.textOfImport);
  const mayBeFoundByName = (): boolean =>
    decorators.length > 0 ||
    /\bthis( as \w+\))?\[|\.prototype\[/.test(source.text) ||
    readsCallStack(source) ||
    ["'", '"', "`"].some((quote) => source.text.includes(quote + name + quote)) ||
    privacy.isNamedElsewhere(name);
  // A library calls hooks such as `_read` by name, so a method that the class never calls is no helper.
  const isPrivate = (): boolean => isHidden || (uses.length > 0 && !mayOverride && !mayBeFoundByName());
  return { name, statement: method, definition: value, uses, isPrivate };
}

export function helpersOf(source: JavaScriptSource, privacy: Privacy): Helper<Node>[] {
  const methods = source.nodes("MethodDefinition");
  const names = methods.length > 0 ? source.nodes("Identifier", "PrivateIdentifier") : [];
  const scopes = scopesOf(source);
  const isMemberName = (node: Node): boolean => !scopes.bindingOf(node);
  const mentions = groupBy(names.filter(isMemberName), (node) => keyName(node));
  return [
    ...scopes.bindings.map((binding) => variableHelper(source, binding, privacy)),
    ...methods.map((method) =>
      methodHelper(source, method, mentions.get(keyName(method.key)) ?? [], privacy),
    ),
  ].filter((helper) => helper !== undefined);
}
