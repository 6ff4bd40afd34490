import { ancestorOf, is, isFunction, type Node, type NodeOf } from "./ast.ts";

/** The function, field or static block that gives `this` its meaning at a node. */
export const thisOwnerOf = (node: Node): Node | undefined =>
  ancestorOf(node, (outer): outer is Node =>
    is(
      outer,
      "FunctionDeclaration",
      "FunctionExpression",
      "PropertyDefinition",
      "AccessorProperty",
      "StaticBlock",
    ),
  );

export type ClassMember = NodeOf<"MethodDefinition" | "PropertyDefinition">;

/** The method or field whose class `this` belongs to at a node. */
export function memberAround(node: Node): ClassMember | undefined {
  const owner = thisOwnerOf(node);
  const member = isFunction(owner) ? owner.parent : owner;
  const isMember = is(member, "MethodDefinition") || (is(member, "PropertyDefinition") && member === owner);
  return isMember ? member : undefined;
}

export const classOf = (member: Node): NodeOf<"ClassDeclaration"> =>
  (member.parent as Node).parent as NodeOf<"ClassDeclaration">;
