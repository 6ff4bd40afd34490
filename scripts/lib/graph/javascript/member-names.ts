import {
  ancestorOf,
  is,
  keyName,
  type Node,
  stringValue,
  withoutTypes,
} from "../../languages/javascript/ast.ts";
import { constantValueOf } from "../../languages/javascript/initialisation.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";

const NAME = /^[\w$]{2,80}$/;
/** Markup in a string, as in `onclick="panel.close()"`. */
const CALLED_IN_TEXT = /(?<=[\w$]\.)[\w$]+(?=\()/g;

/** A method that calls itself does not use itself. */
function isRecursion(object: Node, name: string): boolean {
  if (!is(object, "ThisExpression")) return false;
  const method = ancestorOf(object, (node) => is(node, "MethodDefinition"));
  return method !== undefined && keyName(method.key) === name;
}

/** The names by which a file may read a member of anything. */
export function memberNamesIn(source: JavaScriptSource): Set<string> {
  const names = new Set<string>();
  for (const { object, property, computed } of source.nodes("MemberExpression"))
    if (
      !computed &&
      is(property, "Identifier") &&
      !names.has(property.name) &&
      !isRecursion(object, property.name)
    )
      names.add(property.name);
  for (const { property } of source.nodes("JSXMemberExpression")) names.add(property.name);
  for (const { properties } of source.nodes("ObjectPattern"))
    for (const one of properties) if (is(one, "Property")) names.add(keyName(one.key, one.computed) ?? "");
  const addText = (text: string): void => {
    if (NAME.test(text)) names.add(text);
    else for (const name of text.match(CALLED_IN_TEXT) ?? []) names.add(name);
  };
  for (const { value } of source.nodes("Literal")) if (typeof value === "string") addText(value);
  for (const { value } of source.nodes("TemplateElement")) addText(value.raw);
  return names;
}

function prefixOf(source: JavaScriptSource, key: Node): string {
  const node = withoutTypes(key);
  if (is(node, "TemplateLiteral")) return node.quasis[0]?.value.raw ?? "";
  if (is(node, "BinaryExpression")) return prefixOf(source, node.left);
  const value = is(node, "Identifier") ? constantValueOf(source, node) : undefined;
  return (
    (is(value, "TemplateLiteral", "BinaryExpression") ? prefixOf(source, value) : stringValue(node)) ?? ""
  );
}

/** How the computed keys start that may pick a method: those with a fixed start, those on `this`, and those called. */
export function computedNamesIn(source: JavaScriptSource): string[] {
  const prefixes = new Set<string>();
  for (const node of source.nodes("MemberExpression")) {
    const { object, property, computed, parent } = node;
    if (!computed || is(property, "Literal") || source.text.startsWith("Symbol.", property.start)) continue;
    const prefix = prefixOf(source, property);
    const isCalled = is(parent, "CallExpression") && parent.callee === node;
    if (prefix || isCalled || is(withoutTypes(object), "ThisExpression")) prefixes.add(prefix);
  }
  return [...prefixes];
}
