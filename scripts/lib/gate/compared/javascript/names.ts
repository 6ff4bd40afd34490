import {
  ancestorOf,
  dottedName,
  is,
  isFunction,
  keyName,
  type Node,
  stringValue,
} from "../../../languages/javascript/ast.ts";
import { clip } from "../../../system/words.ts";
import { isClass } from "./definitions.ts";

function ownName(node: Node): string | undefined {
  const { parent } = node;
  if ("id" in node && node.id) return dottedName(node.id);
  if (is(parent, "VariableDeclarator")) return dottedName(parent.id);
  if (is(parent, "MethodDefinition", "PropertyDefinition", "Property"))
    return keyName(parent.key, parent.computed);
  if (is(parent, "AssignmentExpression")) return dottedName(parent.left);
  if (is(parent, "ExportDefaultDeclaration")) return "default";
  if (
    is(parent, "JSXExpressionContainer") &&
    is(parent.parent, "JSXAttribute") &&
    is(parent.parent.name, "JSXIdentifier")
  )
    return parent.parent.name.name;
  if (!is(parent, "CallExpression")) return undefined;
  const { callee } = parent;
  const label = stringValue(parent.arguments[0]);
  const called =
    dottedName(callee) ?? (is(callee, "MemberExpression") ? dottedName(callee.property) : undefined);
  return called && `${called}(${label === undefined ? "…" : JSON.stringify(clip(label, 30))})`;
}

/** What a person would call a function, as in `Cart.total` or `app.get("/cart")`. */
export function displayName(node: Node): string {
  const outer = ancestorOf(node, (one): one is Node => isFunction(one) || isClass(one));
  const own = ownName(node) ?? "(anonymous)";
  return outer ? `${displayName(outer)}.${own}` : own;
}
