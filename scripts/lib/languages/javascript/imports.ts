import { type ImportSite, type Member, namedMember, WHOLE_MODULE } from "../imports.ts";
import { is, keyName, type Node, stringValue } from "./ast.ts";
import { requiredBy } from "./loading.ts";
import type { JavaScriptSource } from "./source.ts";

function memberOf(specifier: Node): Member {
  if (is(specifier, "ImportSpecifier"))
    return namedMember(keyName(specifier.imported) ?? "", specifier.importKind === "type");
  if (is(specifier, "ExportSpecifier"))
    return namedMember(keyName(specifier.local) ?? "", specifier.exportKind === "type");
  return is(specifier, "ImportDefaultSpecifier") ? { ...WHOLE_MODULE, name: "default" } : WHOLE_MODULE;
}

function namesTakenFrom({ parent }: Node): string[] {
  if (is(parent, "MemberExpression")) return [keyName(parent.property, parent.computed) ?? []].flat();
  if (!is(parent, "VariableDeclarator") || !is(parent.id, "ObjectPattern")) return [];
  return parent.id.properties.flatMap((one) => (is(one, "Property") && keyName(one.key, one.computed)) || []);
}

function placeOf({ parent }: Node): string {
  if (!parent) return "";
  const name = is(parent, "FunctionDeclaration") ? parent.id?.name : "";
  return `${placeOf(parent)} ${parent.type} ${name}`;
}

export function importSitesOf(source: JavaScriptSource): ImportSite[] {
  const declared = source
    .nodes("ImportDeclaration", "ExportNamedDeclaration", "ExportAllDeclaration")
    .flatMap((node): ImportSite[] => {
      if (!node.source) return [];
      const { value: specifier, start, end } = node.source;
      const members = "specifiers" in node ? node.specifiers.map(memberOf) : [WHOLE_MODULE];
      const isType = (is(node, "ImportDeclaration") ? node.importKind : node.exportKind) === "type";
      return [{ specifier, start, end, members, isType, place: () => "" }];
    });
  const called = source.nodes("CallExpression", "ImportExpression").flatMap((node): ImportSite[] => {
    const specifier = is(node, "ImportExpression") ? stringValue(node.source) : requiredBy(source, node);
    if (specifier === undefined) return [];
    const { start, end } = is(node, "ImportExpression") ? node.source : (node.arguments[0] ?? node);
    const members = namesTakenFrom(node).map((name) => namedMember(name));
    return [{ specifier, start, end, members, isType: false, place: () => placeOf(node) }];
  });
  return [...declared, ...called];
}
