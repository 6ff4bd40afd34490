import {
  ancestorOf,
  is,
  isFunction,
  keyName,
  type Node,
  type NodeOf,
  withoutTypes,
} from "../../../languages/javascript/ast.ts";
import type { Binding } from "../../../languages/javascript/bindings.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";

export type ClassNode = NodeOf<"ClassDeclaration" | "ClassExpression">;

/** A named function, constant or class member, which can be run apart from its file. */
export interface Definition {
  /** The same in both versions: a variable's name, or `Class.member`. */
  key: string;
  name: string;
  value: Node;
  /** Nothing outside the file can reach it. */
  isPrivate: boolean;
  member?: { owner: ClassNode; isStatic: boolean; isGetter: boolean };
}

export const isClass = (node: Node | null | undefined): node is ClassNode =>
  is(node, "ClassDeclaration", "ClassExpression");

export function definitionOf(source: JavaScriptSource, binding: Binding | undefined): Definition | undefined {
  if (!binding || binding.isDynamic || binding.references.some(({ isWrite }) => isWrite)) return undefined;
  const [declaration, other] = binding.declarations.filter((node) => !is(node, "TSDeclareFunction"));
  const isConstant =
    is(declaration, "VariableDeclarator") && binding.kind === "const" && is(declaration.id, "Identifier");
  const value = isConstant
    ? declaration.init
    : is(declaration, "FunctionDeclaration") && binding.kind === "function" && declaration;
  if (!value || other) return undefined;
  const isGlobal = !binding.scope.parent && scopesOf(source).topLevel === "script";
  const { name, isExported } = binding;
  return { key: name, name, value: withoutTypes(value), isPrivate: !isExported && !isGlobal };
}

export function memberDefinition(node: Node | null | undefined): Definition | undefined {
  if (!is(node, "MethodDefinition", "PropertyDefinition") || !node.value || node.decorators.length > 0)
    return undefined;
  const owner = node.parent?.parent;
  const name = keyName(node.key, node.computed);
  const value = withoutTypes(node.value);
  const kind = is(node, "MethodDefinition") ? node.kind : "field";
  if (
    !isClass(owner) ||
    !name ||
    kind === "set" ||
    kind === "constructor" ||
    is(value, "TSEmptyBodyFunctionExpression")
  )
    return undefined;
  if (is(node, "PropertyDefinition") && !isFunction(value) && !node.readonly) return undefined;
  return {
    key: `${owner.id?.name ?? "class"}.${name}`,
    name,
    value,
    isPrivate: name.startsWith("#") || node.accessibility === "private",
    member: { owner, isStatic: node.static, isGetter: kind === "get" },
  };
}

/** What a statement or a class member defines. */
export function definitionIn(source: JavaScriptSource, node: Node): Definition | undefined {
  const [only, other] = is(node, "VariableDeclaration") ? node.declarations : [node];
  if (!is(only, "VariableDeclarator", "FunctionDeclaration")) return memberDefinition(node);
  return only.id && !other ? definitionOf(source, scopesOf(source).bindingOf(only.id)) : undefined;
}

/** The class whose instance, or which itself, `this` is at a node. */
export function classOfThis(node: Node): ClassNode | undefined {
  const holder = ancestorOf(node, (outer): outer is Node =>
    is(outer, "FunctionDeclaration", "FunctionExpression", "PropertyDefinition"),
  );
  const member = is(holder, "PropertyDefinition") ? holder : holder?.parent;
  const owner = member?.parent?.parent;
  return is(member, "MethodDefinition", "PropertyDefinition") && isClass(owner) ? owner : undefined;
}

/** The member of a class in this file that `this.name` or `Class.name` means. */
export function memberMeantBy(
  source: JavaScriptSource,
  node: NodeOf<"MemberExpression">,
): Definition | undefined {
  const { object } = node;
  const owner = is(object, "ThisExpression")
    ? classOfThis(object)
    : scopesOf(source).bindingOf(object)?.declarations[0];
  const name = keyName(node.property, node.computed);
  if (!isClass(owner) || !name) return undefined;
  const members = owner.body.body.filter(
    (member) => "key" in member && keyName(member.key, member.computed) === name,
  );
  const hasSetter = members.some((member) => is(member, "MethodDefinition") && member.kind === "set");
  return hasSetter ? undefined : members.map(memberDefinition).find(Boolean);
}

/** Every place in a file that may mean a top-level definition or a member of this name. */
export function mentionsOf(source: JavaScriptSource, { name, member }: Definition): Node[] {
  if (!member) {
    const references = scopesOf(source).referencesIn(source.program, name);
    return references
      .filter(({ binding, isType }) => !isType && !binding?.scope.parent)
      .map(({ identifier }) => identifier);
  }
  const accesses = source
    .nodes("MemberExpression")
    .filter(({ property, computed }) => keyName(property, computed) === name);
  const patterns = source
    .nodes("Property")
    .filter(({ key, parent }) => is(parent, "ObjectPattern") && keyName(key) === name);
  return [...accesses, ...patterns];
}
