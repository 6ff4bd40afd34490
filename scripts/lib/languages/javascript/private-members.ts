import { groupBy, memoize } from "../../system/collections.ts";
import { mayInheritUnseen } from "./ancestry.ts";
import {
  ancestorOf,
  dottedName,
  is,
  isAnonymousDefinition,
  isFunction,
  isTypeAssertion,
  keyName,
  type Node,
  type NodeOf,
} from "./ast.ts";
import { readsCallStack } from "./call-stack.ts";
import { classOf, thisOwnerOf } from "./receiver.ts";
import { scopesOf } from "./scopes.ts";
import type { JavaScriptSource } from "./source.ts";

type Method = NodeOf<"MethodDefinition">;

const CALLED_BY_RUNTIME =
  /^(toString|toLocaleString|valueOf|toJSON|then|next|return|throw|handleEvent|\w+edCallback)$/;

/** What the rest of the repository says about the members of a file's classes. */
export interface MemberPrivacy {
  isNamedElsewhere(name: string): boolean;
  /** Whether some file lists the methods of its class, or may pick it by a computed key. */
  isFoundByReflection(source: JavaScriptSource, method: Method): boolean;
  /** Whether the compiler would object to a private method that hides an inherited one. */
  isTypeChecked: boolean;
  /** The text of the file that an import means, if the repository has it. */
  textOfImport(specifier: string): string | undefined;
}

/** For each name, the identifiers that have it and mean no variable of the file. */
export const memberMentionsIn = memoize((source: JavaScriptSource): Map<string | undefined, Node[]> => {
  const scopes = scopesOf(source);
  const names = source
    .nodes("Identifier", "PrivateIdentifier", "JSXIdentifier")
    .filter((node) => !scopes.bindingOf(node));
  return groupBy(names, (node) => (is(node, "JSXIdentifier") ? node.name : keyName(node)));
});

/** Whether a plain method is marked private, by a `#`, a keyword or a `_`. */
export function isPrivateMethod({ key, computed, accessibility, kind, decorators }: Method): boolean {
  const isMarked = accessibility ? accessibility === "private" : /^[#_]/.test(keyName(key, computed) ?? "");
  return isMarked && kind === "method" && decorators.length === 0;
}

const isCalled = (node: Node): boolean => is(node.parent, "CallExpression") && node.parent.callee === node;

/** Whether a node is `this.name` in a call, in a member of the method's own class. */
export function isOwnCall(method: Method, use: Node | null | undefined): use is Node {
  if (!is(use, "MemberExpression") || !is(use.object, "ThisExpression") || !isCalled(use)) return false;
  const owner = thisOwnerOf(use);
  const member = isFunction(owner) ? owner.parent : owner;
  return (
    member?.parent === method.parent &&
    member != null &&
    "static" in member &&
    member.static === method.static
  );
}

export const withTypes = (node: Node): Node =>
  node.parent && isTypeAssertion(node.parent) ? withTypes(node.parent) : node;

const TAKES_ANY_KEY = /^(Object\.assign|Reflect\.(get|set|has))$/;

/** Whether an object is read, written or asked with a key that only the running program knows. */
function isKeyedByData(object: Node): boolean {
  const { parent } = object;
  if (is(parent, "MemberExpression"))
    return parent.object === object && parent.computed && !is(parent.property, "Literal");
  if (is(parent, "BinaryExpression"))
    return parent.operator === "in" && !is(parent.left, "Literal", "PrivateIdentifier");
  return (
    is(parent, "CallExpression") &&
    parent.arguments[0] === object &&
    TAKES_ANY_KEY.test(dottedName(parent.callee) ?? "")
  );
}

/** Whether a file has code such as `this[key]`, which may find or replace a method of any name without a `#`. */
export const hasComputedMembers = memoize((source: JavaScriptSource): boolean => {
  const aliasesOf = ({ parent }: Node): Node[] =>
    is(parent, "VariableDeclarator")
      ? (scopesOf(source).bindingOf(parent.id)?.references ?? []).map(({ identifier }) => identifier)
      : [];
  return (
    source.text.includes(".prototype[") ||
    source
      .nodes("ThisExpression")
      .map(withTypes)
      .flatMap((node) => [node, ...aliasesOf(node).map(withTypes)])
      .some(isKeyedByData)
  );
});

/** Whether code that does not write `this.name` in this file may reach a method that has no `#`, or be hidden by it. */
export function mayBeReachedUnseen(
  source: JavaScriptSource,
  method: Method,
  privacy: MemberPrivacy,
): boolean {
  const [owner, name] = [classOf(method), keyName(method.key, method.computed) ?? ""];
  const isChecked = method.accessibility && privacy.isTypeChecked;
  return (
    (!isChecked && mayInheritUnseen(source, owner, name, privacy.textOfImport)) ||
    CALLED_BY_RUNTIME.test(name) ||
    owner.decorators.length > 0 ||
    readsCallStack(source) ||
    ["'", '"', "`"].some((quote) => source.text.includes(quote + name + quote)) ||
    privacy.isNamedElsewhere(name) ||
    privacy.isFoundByReflection(source, method)
  );
}

const declaring = (body: Node, name: string | undefined): Node[] =>
  is(body, "ClassBody") ? body.body.filter((member) => "key" in member && keyName(member.key) === name) : [];

const privateMethodsIn = memoize((source: JavaScriptSource) => {
  const methods = source
    .nodes("MethodDefinition")
    .filter((one) => is(one.key, "Identifier") && isPrivateMethod(one));
  return new Map(methods.toReversed().map((method) => [keyName(method.key), method]));
});

/** The first member that declares a `#` name, or the file's first private method of an identifier's name. */
export function privateMemberOf(source: JavaScriptSource, name: Node): Node | undefined {
  const key = keyName(name);
  if (!is(name, "PrivateIdentifier"))
    return is(name, "Identifier") ? privateMethodsIn(source).get(key) : undefined;
  const body = ancestorOf(name, (node): node is Node => declaring(node, key).length > 0);
  return body && declaring(body, key)[0];
}

/** Whether a program can tell what one of those members is called. */
export function isMemberNameObservable(
  source: JavaScriptSource,
  member: Node,
  privacy: MemberPrivacy,
): boolean {
  if (!is(member, "MethodDefinition", "PropertyDefinition")) return true;
  const { key, value } = member;
  const mentions = memberMentionsIn(source).get(keyName(key)) ?? [];
  const uses = mentions
    .filter(
      (one) => one !== key && (!is(one, "PrivateIdentifier") || privateMemberOf(source, one) === member),
    )
    .map(({ parent }) => parent as Node);
  if (is(member, "MethodDefinition") && !is(key, "PrivateIdentifier"))
    // A library calls hooks such as `_read` by name, and the class itself never does.
    return (
      uses.length === 0 ||
      !uses.every((use) => isOwnCall(member, use)) ||
      mayBeReachedUnseen(source, member, privacy)
    );
  if (source.nodes("Decorator").length > 0) return true;
  // A function or a class takes its `name` from the member that defines it. Nothing can get hold of an accessor.
  const isNamed = is(member, "MethodDefinition")
    ? member.kind === "method"
    : value !== null && isAnonymousDefinition(value);
  return isNamed && (!isFunction(value) || !uses.every(isCalled) || readsCallStack(source));
}
