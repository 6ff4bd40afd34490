import { bodyOf, field, is, type Node } from "../../../../languages/python/ast.ts";
import { boundBy, importsIn } from "../../../../languages/python/imports.ts";
import { scopesOf } from "../../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../../languages/python/source.ts";
import type { Link, Linkage } from "../module.ts";
import { nameAt } from "./uses.ts";

export const IMPORTS = ["import_statement", "import_from_statement"];

export const isForChecker = (source: PythonSource, node: Node): boolean =>
  is(node, "if_statement") &&
  /^(\w+\.)?TYPE_CHECKING$/.test(source.textOf(field(node, "condition"))) &&
  !field(node, "alternative") &&
  bodyOf(node).every((inner) => is(inner, ...IMPORTS));

export function linkagesIn(source: PythonSource, statement: Node, isType: boolean): Linkage[] {
  const linkage = (specifier: string, links: Link[]): Linkage => ({
    kind: "linkage",
    start: statement.start,
    end: statement.end,
    specifier,
    links,
    runs: isType ? "never" : "always",
    attributes: "",
  });
  const links = importsIn(source, statement).map((imported): Link => {
    const { item, module: specifier, member } = imported;
    const local = source.textOf(boundBy(imported));
    const isAlias = is(item, "aliased_import");
    return {
      start: item.start,
      end: item.end,
      specifier,
      member: member === undefined ? undefined : nameAt(source, field(item, "name") ?? item),
      local,
      exported: isAlias && local === (member ?? specifier) ? local : undefined,
      isType,
      bindsPackage: member === undefined && !isAlias,
    };
  });
  const from = field(statement, "module_name");
  if (!from) return links.map((link) => linkage(link.specifier as string, [link]));
  const specifier = links[0]?.specifier ?? source.textOf(from);
  const star = {
    start: statement.start,
    end: statement.end,
    specifier,
    member: undefined,
    local: undefined,
    exported: undefined,
    isType,
    isStar: true,
  };
  return [linkage(specifier, links.length > 0 ? links : [star])];
}

/** The import statements at the top level whose names mean nothing else in the file. */
export function plainImportsOf(source: PythonSource): Map<Node, Linkage[]> {
  const plain = new Map<Node, Linkage[]>();
  for (const node of source.root.children) {
    if (is(node, ...IMPORTS)) plain.set(node, linkagesIn(source, node, false));
    else if (isForChecker(source, node))
      plain.set(
        node,
        bodyOf(node).flatMap((inner) => linkagesIn(source, inner, true)),
      );
  }
  const linksIn = (linkages: Linkage[]): Link[] => linkages.flatMap(({ links }) => links);
  const originOf = ({ specifier, member, bindsPackage }: Link): string =>
    bindsPackage ? "" : `${specifier} ${member?.name}`;
  for (let size = -1; size !== plain.size; ) {
    size = plain.size;
    const all = linksIn([...plain.values()].flat());
    const isUnambiguous = (link: Link): boolean =>
      link.local === undefined ||
      scopesOf(source).module.bindings.get(link.local)?.sites.length ===
        all.filter((other) => other.local === link.local && originOf(other) === originOf(link)).length;
    for (const [node, linkages] of plain) if (!linksIn(linkages).every(isUnambiguous)) plain.delete(node);
  }
  return plain;
}
