import {
  fileLookingInside,
  isMemberNamed,
  isToldApart,
  mayBeComputed,
} from "../../../graph/javascript/private-members.ts";
import { isProtocolMethod } from "../../../graph/javascript/protocols.ts";
import { WORD } from "../../../graph/mentions.ts";
import {
  dottedName,
  hasNode,
  is,
  isTypeAssertion,
  keyName,
  type Node,
  type NodeOf,
} from "../../../languages/javascript/ast.ts";
import { markedCode } from "../../../languages/javascript/markers.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { contains } from "../../../languages/text.ts";
import { appendTo, memoize } from "../../../system/collections.ts";
import type { Match } from "../../rule.ts";
import type { Context } from "./matching.ts";

type Class = NodeOf<"ClassDeclaration" | "ClassExpression">;

/** A `#name`, or a member that TypeScript calls `private`. */
export interface PrivateMember {
  node: NodeOf<"MethodDefinition" | "PropertyDefinition" | "TSParameterProperty">;
  key: Node;
  /** With its `#`. */
  name: string;
  owner: Class;
  /** Each place in the file that has its name as a member, a key or a word of a string. */
  uses: Node[];
}

const PLAIN_BASE = /^(Error|(events\.)?EventEmitter)$/;

const nameOf = (key: Node): string | undefined =>
  is(key, "PrivateIdentifier") ? `#${key.name}` : keyName(key);

function keyOf(node: PrivateMember["node"]): Node | undefined {
  if (!is(node, "TSParameterProperty")) return node.computed ? undefined : node.key;
  return is(node.parameter, "AssignmentPattern") ? node.parameter.left : node.parameter;
}

function usesByName(source: JavaScriptSource, names: ReadonlySet<string>): Map<string, Node[]> {
  const uses = new Map<string, Node[]>();
  const add = (name: string | undefined, node: Node): void => {
    if (name !== undefined && names.has(name)) appendTo(uses, name, node);
  };
  for (const node of source.nodes("PrivateIdentifier")) add(`#${node.name}`, node);
  if (!source.isTypeScript) return uses;
  for (const { property, computed } of source.nodes("MemberExpression"))
    if (!computed && is(property, "Identifier")) add(property.name, property);
  for (const { key } of source.nodes("Property")) if (is(key, "Identifier")) add(key.name, key);
  for (const { property } of source.nodes("JSXMemberExpression")) add(property.name, property);
  for (const { right } of source.nodes("TSQualifiedName")) add(right.name, right);
  for (const node of source.nodes("Literal", "TemplateElement")) {
    const text = is(node, "TemplateElement") ? node.value.raw : node.value;
    if (typeof text === "string") for (const word of text.match(WORD) ?? []) add(word, node);
  }
  // An interface or a subclass may declare it too.
  for (const { key } of source.nodes(
    "MethodDefinition",
    "PropertyDefinition",
    "TSMethodSignature",
    "TSPropertySignature",
  ))
    if (is(key, "Identifier")) add(key.name, key);
  return uses;
}

/** Those with a decorator are left out, since it may use them. */
export const privateMembersOf = memoize((source: JavaScriptSource): PrivateMember[] => {
  const members = source
    .nodes("MethodDefinition", "PropertyDefinition", "TSParameterProperty")
    .flatMap((node) => {
      const key = keyOf(node);
      const name = key && nameOf(key);
      if (!key || !name || (node.accessibility !== "private" && !is(key, "PrivateIdentifier"))) return [];
      if (node.decorators?.length || ("kind" in node && node.kind === "constructor")) return [];
      if (scopesOf(source).scopeAt(node).isDynamic || markedCode(source)) return [];
      const member = is(node, "TSParameterProperty") ? node.parent?.parent : node;
      const owner = member?.parent?.parent as Class;
      return owner.declare ? [] : { node, key, name, owner };
    });
  const uses = members.length > 0 ? usesByName(source, new Set(members.map(({ name }) => name))) : undefined;
  return members.map((member) => ({
    uses: uses?.get(member.name)?.filter((use) => use !== member.key) ?? [],
    ...member,
  }));
});

export const isErased = ({ name }: PrivateMember): boolean => !name.startsWith("#");

/** Every object inherits these, which give back the object itself or tell what it holds. */
const SHOWS_OBJECT = /^(valueOf|hasOwnProperty|propertyIsEnumerable|__proto__)$/;

/** Whether the class gives `this` to other code, which could then use any member. Binding its own method does not. */
export function handsOutThis(owner: Class): boolean {
  const isHandedOut = (node: Node): boolean => {
    const { parent } = node;
    if (isTypeAssertion(parent)) return isHandedOut(parent);
    if (is(parent, "MemberExpression"))
      return parent.object !== node || SHOWS_OBJECT.test(keyName(parent.property, parent.computed) ?? "");
    if (!is(parent, "CallExpression")) return true;
    const bindsOwnMethod =
      parent.arguments[0] === node && /^this\.[^.]+\.bind$/.test(dottedName(parent.callee) ?? "");
    return !bindsOwnMethod && !is(node, "Super");
  };
  return hasNode(owner, (node) => is(node, "ThisExpression", "Super") && isHandedOut(node));
}

/** Whether other code seems to use a member that its own file does not. */
export function mayBeUsedElsewhere(
  { source, ask }: Context,
  member: PrivateMember,
  words: string[] = [],
): boolean {
  const { name } = member;
  if (!isErased(member)) return false;
  return isProtocolMethod(name) || ask(isMemberNamed, source.path, name, words) || ask(mayBeComputed, name);
}

const hasBase = ({ superClass }: Class): boolean =>
  !!superClass && !PLAIN_BASE.test(dottedName(superClass) ?? "");

function whyReachable({ source, ask }: Context, { node, owner }: PrivateMember): string | undefined {
  if (is(node, "MethodDefinition") && node.kind === "set")
    return "copying data into an instance calls a setter";
  if (owner.decorators.length > 0) return "the class has a decorator";
  if (hasBase(owner)) return "the class has a base";
  if (!owner.id) return "the class has no name to search for";
  if (handsOutThis(owner)) return "the class hands `this` to other code";
  const file = ask(fileLookingInside, source.path, owner.id.name);
  return file ? `${file} looks up members by computed names` : undefined;
}

/** TypeScript compares classes by their shape, unless they have a private member. */
function mayBeBrand({ source, ask }: Context, { node, owner }: PrivateMember): boolean {
  const isFieldInUse = (other: PrivateMember): boolean =>
    other.owner === owner &&
    !is(other.node, "MethodDefinition") &&
    !other.node.static &&
    other.uses.some((use) => !contains(other.node, use));
  if (!source.isTypeScript || node.static || privateMembersOf(source).some(isFieldInUse)) return false;
  return !owner.id || ask(isToldApart, source.path, owner.id.name);
}

/** A base's constructor may return one object twice. Giving that its `#names` again throws, if there is still one. */
function mayRefuseSecondUse({ source }: Context, member: PrivateMember): boolean {
  const isOnInstance = (one: PrivateMember): boolean =>
    one.owner === member.owner && !isErased(one) && !one.node.static;
  const isInUse = ({ node, uses }: PrivateMember): boolean => uses.some((use) => !contains(node, use));
  return (
    hasBase(member.owner) &&
    isOnInstance(member) &&
    !privateMembersOf(source).some((other) => isOnInstance(other) && isInUse(other))
  );
}

/** A match on an unused member. It is only a note when code may reach that without naming it, or types rely on it. */
export function unlessNeeded(context: Context, member: PrivateMember, match: Match): Match {
  if (!match.fix) return match;
  const asNote = (advice: string): Match => ({ ...match, advice, fix: undefined });
  if (mayBeBrand(context, member))
    return asNote("Remove it, unless it is there to set the class's type apart.");
  if (mayRefuseSecondUse(context, member))
    return asNote("Remove it, unless it is there to keep one object from being constructed twice.");
  const why = isErased(member) && whyReachable(context, member);
  return why ? asNote(`Remove it if nothing reaches it past \`private\`: ${why}.`) : match;
}
