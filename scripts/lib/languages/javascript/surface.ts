import type { Program } from "oxc-parser";
import { once } from "../../system/collections.ts";
import type { Surface } from "../source.ts";
import {
  dottedName,
  type FunctionNode,
  is,
  isFunction,
  keyName,
  type Node,
  type NodeOf,
  type NodeType,
  namesIn,
} from "./ast.ts";
import { fingerprintOf } from "./fingerprint.ts";

interface Parsed {
  program: Program;
  nodes<Type extends NodeType>(...types: Type[]): NodeOf<Type>[];
}

type Named = [name: string, signature: string];

const ASSERTION = /^(expect|assert|should|expectTypeOf|expectType)\w*(\.|$)|^t\.(?!test|before|after|mock)\w/;

/** Callers cannot see the names of parameters, or the body. */
function functionSignature(node: FunctionNode): string {
  const parameters = node.params.map((parameter) => {
    const pattern = is(parameter, "AssignmentPattern") ? parameter.left : parameter;
    if (!is(pattern, "Identifier", "RestElement")) return fingerprintOf(parameter);
    const initial = is(parameter, "AssignmentPattern") ? parameter.right : null;
    return [
      pattern.type,
      Boolean(pattern.optional),
      fingerprintOf(pattern.typeAnnotation),
      fingerprintOf(initial),
    ];
  });
  const types = [node.typeParameters, node.returnType].map(fingerprintOf);
  return JSON.stringify([node.async, node.generator, parameters, types]);
}

function classSignature(node: NodeOf<"ClassDeclaration">): string {
  const members = node.body.body.flatMap((member) => {
    if (!("key" in member) || is(member.key, "PrivateIdentifier") || member.accessibility === "private")
      return [];
    const shape =
      "kind" in member ? [member.kind, signatureOf(member.value)] : fingerprintOf(member.typeAnnotation);
    return JSON.stringify([fingerprintOf(member.key), member.static, member.accessibility, shape]);
  });
  return JSON.stringify([fingerprintOf(node.superClass), fingerprintOf(node.typeParameters), members.sort()]);
}

function signatureOf(node: Node | null | undefined): string {
  if (isFunction(node) || is(node, "TSDeclareFunction", "TSEmptyBodyFunctionExpression"))
    return functionSignature(node);
  if (is(node, "ClassDeclaration", "ClassExpression")) return classSignature(node);
  return is(node, "TSInterfaceDeclaration", "TSTypeAliasDeclaration", "TSEnumDeclaration")
    ? fingerprintOf(node)
    : "";
}

function declaredBy(node: Node | null): Named[] {
  if (is(node, "ExportNamedDeclaration")) return declaredBy(node.declaration);
  if (is(node, "VariableDeclaration")) {
    return node.declarations.flatMap(({ id, init }) =>
      namesIn(id).map(({ name }): Named => [name, fingerprintOf(id.typeAnnotation) + signatureOf(init)]),
    );
  }
  return node && "id" in node && is(node.id, "Identifier") ? [[node.id.name, signatureOf(node)]] : [];
}

function merged(entries: Named[]): Map<string, string> {
  const signatures = new Map<string, string>();
  for (const [name, signature] of entries) signatures.set(name, (signatures.get(name) ?? "") + signature);
  return signatures;
}

function exportsOf(program: Program, assignments: NodeOf<"AssignmentExpression">[]): Named[] {
  const locals = merged(program.body.flatMap(declaredBy));
  const resolve = (node: Node): string =>
    is(node, "Identifier") ? (locals.get(node.name) ?? "") : signatureOf(node);
  const fromModule = program.body.flatMap((node): Named[] => {
    if (is(node, "ExportDefaultDeclaration")) return [["default", resolve(node.declaration)]];
    if (is(node, "TSExportAssignment")) return [["export =", resolve(node.expression)]];
    if (is(node, "ExportAllDeclaration"))
      return [[`* from ${node.source.value}`, fingerprintOf(node.exported)]];
    if (!is(node, "ExportNamedDeclaration")) return [];
    const listed = node.specifiers.map(
      ({ exported, local }): Named => [keyName(exported) ?? "", node.source ? "" : resolve(local)],
    );
    return [...declaredBy(node), ...listed];
  });
  const fromCommonJs = assignments.flatMap(({ left, right }): Named[] => {
    const target = dottedName(left)?.replace(/^module\./, "");
    if (target?.startsWith("exports.")) return [[target.slice("exports.".length), resolve(right)]];
    if (target !== "exports") return [];
    if (!is(right, "ObjectExpression")) return [["module.exports", resolve(right)]];
    return right.properties.map((property) =>
      is(property, "Property")
        ? [keyName(property.key) ?? "", resolve(property.value)]
        : ["...", fingerprintOf(property)],
    );
  });
  return [...fromModule, ...fromCommonJs];
}

/** The whole chain of `expect(x).toBe(y)`, from its first call. */
function assertionAround(node: Node): Node {
  const { parent } = node;
  const continues =
    (is(parent, "MemberExpression") && parent.object === node) ||
    (is(parent, "CallExpression") && parent.callee === node);
  return continues ? assertionAround(parent) : node;
}

export function surfaceOf(parsed: Parsed): Surface {
  return {
    exports: once(() => merged(exportsOf(parsed.program, parsed.nodes("AssignmentExpression")))),
    strings: () =>
      parsed.nodes("Literal", "TemplateElement").flatMap(({ value }) => {
        if (typeof value === "string") return value;
        return typeof value === "object" && value && "raw" in value ? (value.cooked ?? value.raw) : [];
      }),
    assertions: () =>
      parsed
        .nodes("CallExpression")
        .filter(({ callee }) => ASSERTION.test(dottedName(callee) ?? ""))
        .map((call) => fingerprintOf(assertionAround(call))),
  };
}
