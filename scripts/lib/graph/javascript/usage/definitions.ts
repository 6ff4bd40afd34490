import { dottedName, is, isFunction, type Node } from "../../../languages/javascript/ast.ts";
import type { Binding } from "../../../languages/javascript/bindings.ts";
import { spanOf } from "../../../languages/text.ts";
import { type Base, type Definition, type Member, USED } from "../../usage/facts.ts";
import type { ExportSite } from "../export-sites.ts";
import { isProtocolMethod } from "../protocols.ts";
import { definedBy, kindOf, type TopLevel } from "./top-level.ts";

const SAYS_IT_IS_API = /@(public|api|public-?[aA]pi|beta|alpha|lintignore|knipignore)\b(?! private)/;
const HARMLESS_BASE = /^(Error|TypeError|RangeError|(events\.)?EventEmitter|EventTarget)$/;

function definitionOf(top: TopLevel, binding: Binding, at: number): Definition {
  const { name, identifiers, declarations } = binding;
  const [declaration] = declarations;
  const { uses, exportedAs } = top.usesOf(binding);
  const statement = (is(declaration, "VariableDeclarator") ? declaration.parent : declaration) as Node;
  if (is(statement.parent, "ExportNamedDeclaration")) exportedAs.push(name);
  if (is(statement.parent, "ExportDefaultDeclaration")) exportedAs.push("default");
  const value = definedBy(declaration);
  const isKept = binding.isDynamic || isThereForOthers(top, statement, value);
  return {
    ...spanOf(identifiers[0]),
    name,
    kind: kindOf(value),
    exportedAs,
    users: isKept ? USED : top.owners.usersOf(uses, at),
    ...(isKept && { isForOthers: true }),
    ...classFacts(top, value),
  };
}

function unnamedDefinitionOf(top: TopLevel, { exportedAs, head, value }: ExportSite): Definition {
  const end = Math.min(head.end, Math.max(value.start, head.start + exportedAs.length));
  return {
    start: head.start,
    end,
    name: exportedAs,
    kind: kindOf(value),
    exportedAs: [exportedAs],
    users: [],
    ...classFacts(top, value),
  };
}

/** A decorator may register it, `declare` describes what exists elsewhere, and a tag can call it API. */
function isThereForOthers(top: TopLevel, statement: Node, value: Node | null): boolean {
  const { text } = top.source;
  if (is(value, "AwaitExpression") || ("declare" in statement && statement.declare)) return true;
  if (value && "decorators" in value && value.decorators?.length) return true;
  const { start } = is(statement.parent, "Program") ? statement : (statement.parent as Node);
  const hasDoc = text
    .slice(Math.max(start - 8, 0), start)
    .trimEnd()
    .endsWith("*/");
  return hasDoc && SAYS_IT_IS_API.test(text.slice(text.lastIndexOf("/*", start), start));
}

function classFacts(top: TopLevel, node: Node | null): Pick<Definition, "bases" | "members"> {
  if (is(node, "TSInterfaceDeclaration"))
    return node.extends.length > 0
      ? {
          bases: basesOf(
            top,
            node.extends.map((one) => one.expression),
          ),
        }
      : {};
  if (!is(node, "ClassDeclaration", "ClassExpression")) return {};
  const contracts = (node.implements ?? []).map(({ expression }) => expression);
  return {
    bases: basesOf(top, [...(node.superClass ? [node.superClass] : []), ...contracts]),
    members: node.decorators.length > 0 ? [] : node.body.body.flatMap((one) => unreadMember(top, one)),
  };
}

function basesOf(top: TopLevel, expressions: Node[]): Base[] {
  return expressions.flatMap((base) => {
    if (HARMLESS_BASE.test(dottedName(base) ?? "")) return [];
    const binding = top.scopes.bindingOf(base);
    return (binding && top.originOf(binding)) ?? { name: binding?.name ?? "" };
  });
}

/** What is declared private is left to the rules that can remove it. */
function unreadMember(top: TopLevel, member: Node): Member | [] {
  if (!is(member, "MethodDefinition", "PropertyDefinition") || !isFunction(member.value)) return [];
  const { key, computed, accessibility, decorators, override } = member;
  if (computed || !is(key, "Identifier") || accessibility === "private" || override) return [];
  if (decorators.length > 0 || top.words.has(key.name) || isProtocolMethod(key.name)) return [];
  if (isThereForOthers(top, { ...member, parent: top.source.program }, null)) return [];
  const isAccessor = "kind" in member && member.kind !== "method";
  return { ...spanOf(key), name: key.name, kind: isAccessor ? "property" : "method" };
}

export const definitionsOf = (top: TopLevel): Definition[] => [
  ...top.bindings.map((binding, at) => definitionOf(top, binding, at)),
  ...top.unnamed.map((site) => unnamedDefinitionOf(top, site)),
];
