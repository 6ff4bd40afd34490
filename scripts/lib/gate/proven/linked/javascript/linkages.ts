import type { CompilerSettings } from "../../../../graph/javascript/tsconfig.ts";
import {
  dottedName,
  hasNode,
  is,
  isFunction,
  keyName,
  type Node,
  type NodeOf,
  namesIn,
} from "../../../../languages/javascript/ast.ts";
import { isConstant } from "../../../../languages/javascript/bindings.ts";
import { isPlainProperty, requiredBy } from "../../../../languages/javascript/loading.ts";
import { scopesOf } from "../../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../../languages/javascript/source.ts";
import { globalNameOf } from "../../../../languages/javascript/values.ts";
import { contains, type Span } from "../../../../languages/text.ts";
import type { Link, Linkage, Name } from "../module.ts";

const nameAt = (node: Node): Name => ({ name: keyName(node) ?? "", start: node.start, end: node.end });

const link = ({ start, end }: Span, fields: Partial<Link>): Link => ({
  start,
  end,
  specifier: undefined,
  member: undefined,
  local: undefined,
  exported: undefined,
  isType: false,
  ...fields,
});

const linkage = ({ start, end }: Span, specifier: string | undefined, links: Link[]): Linkage => ({
  kind: "linkage",
  start,
  end,
  specifier,
  links: links.map((one) => ({ ...one, specifier })),
  runs: "always",
  attributes: "",
});

type Declared = NodeOf<"ImportDeclaration" | "ExportNamedDeclaration" | "ExportAllDeclaration">;

function linksIn(node: Declared): Link[] {
  const isType = (is(node, "ImportDeclaration") ? node.importKind : node.exportKind) === "type";
  if (is(node, "ExportAllDeclaration")) {
    const exported = node.exported ? keyName(node.exported) : undefined;
    return [link(node, { exported, isStar: !exported, isType })];
  }
  return node.specifiers.map((item) => {
    if (is(item, "ExportSpecifier")) {
      const [member, exported] = [nameAt(item.local), keyName(item.exported)];
      return link(item, { member, exported, isType: isType || item.exportKind === "type" });
    }
    const local = item.local.name;
    if (is(item, "ImportSpecifier"))
      return link(item, {
        member: nameAt(item.imported),
        local,
        isType: isType || item.importKind === "type",
      });
    const member = is(item, "ImportDefaultSpecifier")
      ? { ...nameAt(item.local), name: "default" }
      : undefined;
    return link(item, { member, local, isType });
  });
}

/** TypeScript may erase an import of which no name is used as a value. */
function whetherRuns(
  source: JavaScriptSource,
  node: Declared,
  links: Link[],
  erasure: Erasure,
): Linkage["runs"] {
  if ((is(node, "ImportDeclaration") ? node.importKind : node.exportKind) === "type") return "never";
  const isValue = ({ local, isType }: Link): boolean =>
    !isType &&
    (local === undefined ||
      source.nodes("Decorator").length > 0 ||
      (scopesOf(source)
        .top.bindings.get(local)
        ?.references.some((use) => !use.isType) ??
        true));
  if (!source.isTypeScript || links.length === 0 || links.some(isValue)) return "always";
  return ({ erased: "never", kept: "always", unknown: "perhaps" } as const)[erasure];
}

type Erasure = CompilerSettings["unusedImports"];

/** An ES module's import, or its export of names that are defined by other statements. */
export function moduleLinkage(source: JavaScriptSource, node: Node, erasure: Erasure): Linkage | undefined {
  if (is(node, "ExportDefaultDeclaration") && is(node.declaration, "Identifier"))
    return linkage(node, undefined, [link(node, { member: nameAt(node.declaration), exported: "default" })]);
  if (!is(node, "ImportDeclaration", "ExportNamedDeclaration", "ExportAllDeclaration")) return undefined;
  if (is(node, "ExportNamedDeclaration") && node.declaration) return undefined;
  const links = linksIn(node);
  if (!node.source) return linkage(node, undefined, links);
  const phase = is(node, "ImportDeclaration") && node.phase;
  if (phase) return undefined;
  return {
    ...linkage(node, node.source.value, links),
    runs: whetherRuns(source, node, links, erasure),
    attributes: source.text.slice(node.source.end, node.end).replace(/\s*;?$/, ""),
  };
}

function requiredIn(source: JavaScriptSource, statement: Node, declarator: NodeOf<"VariableDeclarator">) {
  const { id, init } = declarator;
  const taken = is(init, "MemberExpression") && !init.computed ? init : undefined;
  const specifier = requiredBy(source, taken?.object ?? init);
  const keepsValue = (name: Node): boolean => {
    const binding = scopesOf(source).bindingOf(name);
    return binding !== undefined && isConstant(binding);
  };
  if (specifier === undefined || !namesIn(id).every(keepsValue)) return undefined;
  if (is(id, "Identifier"))
    return linkage(statement, specifier, [
      link(declarator, { local: id.name, member: taken && nameAt(taken.property) }),
    ]);
  if (taken || !is(id, "ObjectPattern") || !id.properties.every(isPlainProperty)) return undefined;
  const links = (id.properties as NodeOf<"Property">[]).map((property) =>
    link(property, { member: nameAt(property.key), local: keyName(property.value) }),
  );
  return linkage(statement, specifier, links);
}

/** A statement that does nothing but `require` modules. Empty for any other. */
export function requireLinkages(source: JavaScriptSource, node: Node): Linkage[] {
  if (is(node, "ExpressionStatement")) {
    const specifier = requiredBy(source, node.expression);
    return specifier === undefined ? [] : [linkage(node, specifier, [])];
  }
  const all = is(node, "VariableDeclaration")
    ? node.declarations.map((one) => requiredIn(source, node, one))
    : [];
  return all.every((one) => one !== undefined) ? all : [];
}

function exportsIn(source: JavaScriptSource, statement: Node): Linkage | undefined {
  const assignment = is(statement, "ExpressionStatement") ? statement.expression : undefined;
  if (!is(assignment, "AssignmentExpression") || assignment.operator !== "=") return undefined;
  const { left, right } = assignment;
  const target = globalNameOf(source, left) ?? "";
  const [, exported] = /^(?:module\.)?exports\.([\w$]+)$/.exec(target) ?? [];
  if (exported && is(right, "Identifier"))
    return linkage(statement, undefined, [link(statement, { member: nameAt(right), exported })]);
  if (
    target !== "module.exports" ||
    !is(right, "ObjectExpression") ||
    !right.properties.every(isPlainProperty)
  )
    return undefined;
  const links = (right.properties as NodeOf<"Property">[]).map((property) =>
    link(property, { member: nameAt(property.value), exported: keyName(property.key) }),
  );
  return linkage(statement, undefined, links);
}

/** The statements that give a CommonJS file its exports. Undefined unless they are plain lists, and all that does. */
export function commonJsExports(source: JavaScriptSource): Map<Node, Linkage> | undefined {
  const { program } = source;
  const lists = new Map(
    program.body.flatMap((node): [Node, Linkage][] => {
      const list = exportsIn(source, node);
      return list ? [[node, list]] : [];
    }),
  );
  const scopes = scopesOf(source);
  const isAsked = ({ parent }: Node): boolean =>
    is(parent, "BinaryExpression") || dottedName(parent) === "module.parent";
  const hasOtherUse = ["module", "exports"]
    .flatMap((name) => scopes.referencesIn(program, name))
    .some(
      ({ binding, identifier }) =>
        !binding && !isAsked(identifier) && ![...lists.keys()].some((list) => contains(list, identifier)),
    );
  // `this` is the exports at the top level, and in a function that is called as one of them.
  const usesThis = hasNode(
    program,
    (node) => is(node, "ThisExpression"),
    (node) =>
      !is(node, "ClassBody") &&
      !(isFunction(node) && is(node.parent, "Property", "AssignmentExpression", "CallExpression")),
  );
  const replacesObject = [...lists.keys()].some((node) =>
    hasNode(node, (part) => is(part, "ObjectExpression")),
  );
  return hasOtherUse || usesThis || (replacesObject && lists.size > 1) ? undefined : lists;
}
