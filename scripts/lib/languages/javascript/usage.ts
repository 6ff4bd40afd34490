import { is, isTypeAssertion, type Node } from "./ast.ts";
import type { Meaning, Name } from "./bindings.ts";

export interface Usage {
  meaning: Meaning;
  isRead: boolean;
  isWrite: boolean;
  isType: boolean;
}

const READ: Usage = { meaning: "value", isRead: true, isWrite: false, isType: false };
const WRITE: Usage = { ...READ, isRead: false, isWrite: true };
const UPDATE: Usage = { ...READ, isWrite: true };
const TYPE: Usage = { ...READ, meaning: "type", isType: true };
const VALUE_IN_TYPE: Usage = { ...READ, isType: true };
const ALIAS: Usage = { ...READ, meaning: "any" };

/** A tag in lower case is an element's name, unless a dot follows it. */
function namesValueInJsx(node: Node, name: string): boolean {
  const { parent } = node;
  if (is(parent, "JSXMemberExpression")) return parent.object === node && name !== "this";
  // Solid compiles the attribute `use:name` to a call of `name`.
  if (is(parent, "JSXNamespacedName")) return parent.name === node && parent.namespace.name === "use";
  return is(parent, "JSXOpeningElement", "JSXClosingElement") && !/^[a-z]|-/.test(name);
}

function usageOfPart(node: Node): Usage | undefined {
  const { parent } = node;
  if (!parent) return READ;
  if ("key" in parent && parent.key === node)
    return "computed" in parent && parent.computed ? READ : undefined;
  if ("label" in parent && parent.label === node) return undefined;
  if (isTypeAssertion(parent)) return usageOfPart(parent);
  switch (parent.type) {
    case "MemberExpression":
      if (parent.property === node) return parent.computed ? READ : undefined;
      return is(parent.parent, "TSInterfaceHeritage", "TSClassImplements") ? TYPE : READ;
    case "AssignmentExpression":
      if (parent.left !== node) return READ;
      return parent.operator === "=" ? WRITE : UPDATE;
    case "UpdateExpression":
      return UPDATE;
    case "AssignmentPattern":
    case "ForInStatement":
    case "ForOfStatement":
      return parent.left === node ? WRITE : READ;
    case "ArrayPattern":
    case "RestElement":
      return WRITE;
    case "Property":
      return is(parent.parent, "ObjectPattern") ? WRITE : READ;
    case "ExportSpecifier":
      return parent.local === node && is(parent.parent, "ExportNamedDeclaration") && !parent.parent.source
        ? ALIAS
        : undefined;
    case "ExportDefaultDeclaration":
    case "TSExportAssignment":
    case "TSImportEqualsDeclaration":
      return ALIAS;
    case "TSQualifiedName":
      return parent.left === node ? usageOfPart(parent) : undefined;
    case "TSTypeReference":
    case "TSInterfaceHeritage":
    case "TSClassImplements":
      return TYPE;
    case "TSTypeQuery":
    case "TSTypePredicate":
      return VALUE_IN_TYPE;
    case "ImportSpecifier":
    case "ExportAllDeclaration":
    case "MetaProperty":
    case "TSImportType":
    case "TSModuleDeclaration":
    case "TSNamespaceExportDeclaration":
      return undefined;
    default:
      return READ;
  }
}

/** How an identifier that declares nothing uses its name. Undefined for a key, a label and the like. */
export function usageOf(identifier: Name): Usage | undefined {
  if (identifier.type === "Identifier") return usageOfPart(identifier);
  return namesValueInJsx(identifier, identifier.name) ? READ : undefined;
}

/** Whether a name or a member is assigned, by itself or in a pattern. */
export const isWritten = (node: Node): boolean => usageOfPart(node)?.isWrite === true;
