import {
  ancestorOf,
  is,
  isFunction,
  keyName,
  type Node,
  type NodeOf,
} from "../../../languages/javascript/ast.ts";
import { spanOf } from "../../../languages/text.ts";
import { groupBy } from "../../../system/collections.ts";
import { EVERY_NAME, type Import, type Taken, USED } from "../../usage/facts.ts";
import type { TopLevel } from "./top-level.ts";

const TYPE_IN_COMMENT =
  /\bimport\(["']([^"'\n]+)["']\)(?:\.([\w$]+))?|@import\b[^@]*?\bfrom ["']([^"'\n]+)["']/g;

/** The member that follows a module's name, in code, JSX or a type. */
function memberAfter(node: Node): string | undefined {
  const { parent } = node;
  if (is(parent, "MemberExpression") && parent.object === node)
    return keyName(parent.property, parent.computed);
  if (is(parent, "JSXMemberExpression")) return parent.property.name;
  return is(parent, "TSQualifiedName") ? parent.right.name : undefined;
}

function timingOf(call: Node): Import["kind"] {
  if (ancestorOf(call, (node) => is(node, "TryStatement"))) return "optional";
  return is(call, "ImportExpression") || ancestorOf(call, isFunction) ? "lazy" : "eager";
}

/** An import that nothing uses still needs its name to exist. */
function take(top: TopLevel, name: string, identifier: Node): Taken[] {
  const binding = top.scopes.bindingOf(identifier);
  if (!binding || binding.isDynamic) return [{ name, users: USED }];
  const { uses, exportedAs } = top.usesOf(binding);
  const passed = exportedAs.map((one): Taken => ({ name, users: [], exportedAs: one }));
  if (uses.length === 0) return passed.length > 0 ? passed : [{ name, users: USED }];
  if (name !== EVERY_NAME) return [...passed, { name, users: top.owners.usersOf(uses) }];
  const byMember = [...groupBy(uses, (use) => memberAfter(use) ?? EVERY_NAME)];
  return [...passed, ...byMember.map(([member, own]) => ({ name: member, users: top.owners.usersOf(own) }))];
}

function takenBy(top: TopLevel, specifier: Node): Taken[] {
  if (is(specifier, "ExportSpecifier"))
    return [
      { name: keyName(specifier.local) ?? "", users: [], exportedAs: keyName(specifier.exported) ?? "" },
    ];
  if (is(specifier, "ImportSpecifier")) return take(top, keyName(specifier.imported) ?? "", specifier.local);
  if (!is(specifier, "ImportDefaultSpecifier", "ImportNamespaceSpecifier")) return [];
  return take(top, is(specifier, "ImportDefaultSpecifier") ? "default" : EVERY_NAME, specifier.local);
}

/** TypeScript drops an import whose names are only used as types. */
function isErased(
  top: TopLevel,
  node: NodeOf<"ImportDeclaration" | "ExportNamedDeclaration" | "ExportAllDeclaration">,
): boolean {
  if ((is(node, "ImportDeclaration") ? node.importKind : node.exportKind) === "type") return true;
  const specifiers: Node[] = "specifiers" in node ? node.specifiers : [];
  const isForTypes = (one: Node): boolean =>
    is(one, "ExportSpecifier")
      ? one.exportKind === "type"
      : "local" in one && top.scopes.bindingOf(one.local)?.references.every(({ isType }) => isType) === true;
  return top.source.isTypeScript && specifiers.length > 0 && specifiers.every(isForTypes);
}

function declaredImports(top: TopLevel): Import[] {
  return top.source
    .nodes("ImportDeclaration", "ExportNamedDeclaration", "ExportAllDeclaration")
    .flatMap((node) => {
      if (!node.source) return [];
      const takes = is(node, "ExportAllDeclaration")
        ? [
            {
              name: EVERY_NAME,
              users: [],
              exportedAs: (node.exported && keyName(node.exported)) ?? EVERY_NAME,
            },
          ]
        : node.specifiers.flatMap((one) => takenBy(top, one));
      const kind = isErased(top, node) ? "type" : "eager";
      return { ...spanOf(node.source), specifier: node.source.value, kind, takes };
    });
}

function takenFromCall(top: TopLevel, call: Node): Taken[] {
  const isRequired = is(call, "CallExpression");
  const module = is(call.parent, "AwaitExpression") ? call.parent : call;
  const { parent } = module;
  if (is(parent, "ExpressionStatement")) return [];
  const [site] = top.sites.get(module) ?? [];
  if (site) {
    const exportedAs = site.exportedAs === "default" ? EVERY_NAME : site.exportedAs;
    return [{ name: EVERY_NAME, users: [], exportedAs }];
  }
  const whole = [{ name: EVERY_NAME, users: USED }];
  if (!isRequired && module === call) return whole;
  // What `require` gives is also the default export, whose members may be read in the same way.
  const itself = isRequired ? [{ name: "default", users: USED }] : [];
  const member = memberAfter(module);
  if (member) return [...itself, { name: member, users: top.owners.usersOf([module]) }];
  const target = is(parent, "VariableDeclarator") ? parent.id : undefined;
  if (is(target, "Identifier")) return [...itself, ...take(top, EVERY_NAME, target)];
  if (!is(target, "ObjectPattern")) return whole;
  const named = target.properties.flatMap((one) => {
    const name = is(one, "Property") && keyName(one.key, one.computed);
    return name ? take(top, name, one.value) : whole;
  });
  return [...itself, ...named];
}

function calledImports(top: TopLevel): Import[] {
  return [...top.loads].map(([call, specifier]) => ({
    ...spanOf(call),
    specifier,
    kind: timingOf(call),
    takes: takenFromCall(top, call),
  }));
}

function typeImports(top: TopLevel): Import[] {
  const { source } = top;
  const places = [...source.nodes("TSImportType"), ...source.comments.filter(({ style }) => style === "doc")];
  const inTypes = places.flatMap((place) =>
    [...source.textOf(place).matchAll(TYPE_IN_COMMENT)].map(
      ([, called, name = EVERY_NAME, declared = ""]): Import => ({
        ...spanOf(place),
        specifier: called ?? declared,
        kind: "type",
        takes: [{ name, users: USED }],
      }),
    ),
  );
  const assigned = source.nodes("TSExternalModuleReference").map(
    ({ expression }): Import => ({
      ...spanOf(expression),
      specifier: expression.value,
      kind: "eager",
      takes: [{ name: EVERY_NAME, users: USED }],
    }),
  );
  return [...inTypes, ...assigned];
}

export const importsOf = (top: TopLevel): Import[] => [
  ...declaredImports(top),
  ...calledImports(top),
  ...typeImports(top),
];
