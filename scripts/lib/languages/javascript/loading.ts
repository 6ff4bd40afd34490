import { frameworkOf } from "../components/framework.ts";
import { ancestorOf, dottedName, is, isFunction, type Node, stringValue } from "./ast.ts";
import { constantValueOf } from "./initialisation.ts";
import { isPure } from "./purity.ts";
import { scopesOf } from "./scopes.ts";
import type { JavaScriptSource } from "./source.ts";
import { globalNameOf } from "./values.ts";

export interface Loading {
  /** Its own top level only defines things. */
  isInert: boolean;
  /** Its own top level has a statement that is there only for its effect. */
  acts: boolean;
  /** The modules that it loads. */
  loads: string[];
  /** Reading one of its exports may run code. */
  mayHaveGetters: boolean;
  /** It adds to the global types or to those of another module. */
  augmentsTypes: boolean;
}

const EXPORT = /^(module\.)?exports\.[\w$]+$/;
const SNAPSHOT = /^(Date|Object|Array|String|Number|Boolean)$/;
const DEFINES_GETTERS = /\b(defineProperty|defineProperties|__defineGetter__|Proxy)\b/;

/** The module that `require("name")` loads. */
export function requiredBy(source: JavaScriptSource, node: Node | null | undefined): string | undefined {
  if (!is(node, "CallExpression") || globalNameOf(source, node.callee) !== "require") return undefined;
  return node.arguments.length === 1 ? stringValue(node.arguments[0]) : undefined;
}

/** Whether the top level keeps the time or a built-in, so that it matters when the module is first loaded. */
const takesSnapshot = (source: JavaScriptSource): boolean =>
  scopesOf(source).references.some(({ binding, identifier, isType }) => {
    if (binding || isType || !SNAPSHOT.test(identifier.name) || ancestorOf(identifier, isFunction))
      return false;
    return (
      identifier.name === "Date" ||
      !is(identifier.parent, "CallExpression", "NewExpression", "MemberExpression")
    );
  });

/** What happens when a module is loaded. */
export function loadingOf(source: JavaScriptSource): Loading {
  const loads: string[] = [];
  const exported = source
    .nodes("AssignmentExpression")
    .flatMap(({ left, right }) => (dottedName(left) === "module.exports" ? right : []));
  // Then setting an export changes the other module.
  const passesOnModule = exported.some(
    (value) =>
      is(value, "Identifier") &&
      scopesOf(source).bindingOf(value)?.kind !== "function" &&
      !is(constantValueOf(source, value), "ObjectExpression"),
  );

  const onlyDefines = (node: Node | null): boolean => {
    switch (node?.type) {
      case undefined:
      case "EmptyStatement":
      case "TSDeclareFunction":
      case "TSInterfaceDeclaration":
      case "TSTypeAliasDeclaration":
        return true;
      case "ImportDeclaration":
        if (node.importKind !== "type") loads.push(node.source.value);
        return true;
      case "ExportAllDeclaration":
      case "ExportNamedDeclaration":
        if (node.source && node.exportKind !== "type") loads.push(node.source.value);
        return !("declaration" in node) || onlyDefines(node.declaration);
      case "ExportDefaultDeclaration":
        return onlyDefines(node.declaration);
      case "TSEnumDeclaration":
        return node.body.members.every(({ initializer }) => onlyDefines(initializer));
      case "VariableDeclaration":
        return node.declarations.every(({ id, init }) => {
          const required = requiredBy(source, init);
          if (required === undefined) return is(id, "Identifier") && onlyDefines(init);
          loads.push(required);
          return (
            is(id, "Identifier") ||
            (is(id, "ObjectPattern") && !required.startsWith(".") && id.properties.every(isPlainProperty))
          );
        });
      case "ExpressionStatement": {
        const { expression } = node;
        if (!is(expression, "AssignmentExpression") || expression.operator !== "=")
          return isPure(source, expression);
        const target = globalNameOf(source, expression.left) ?? "";
        const isOwn = target === "module.exports" || (EXPORT.test(target) && !passesOnModule);
        return isOwn && isPure(source, expression.right);
      }
      default:
        return isPure(source, node as Node);
    }
  };

  const exportsOtherValue = exported.some((value) => !is(value, "ObjectExpression"));
  const hasGetter = source.nodes("Property").some(({ kind }) => kind === "get");
  return {
    // Loading a component adds its styles to the page.
    isInert: !frameworkOf(source.path) && source.program.body.every(onlyDefines) && !takesSnapshot(source),
    acts: source.program.body.some((node) => /Statement$/.test(node.type) && !onlyDefines(node)),
    loads,
    mayHaveGetters: exportsOtherValue || hasGetter || DEFINES_GETTERS.test(source.text),
    augmentsTypes: source
      .nodes("TSModuleDeclaration")
      .some(({ kind, id }) => kind === "global" || is(id, "Literal")),
  };
}

/** `a` or `a: b` in a pattern: it reads one property and does nothing else. */
export const isPlainProperty = (node: Node | null | undefined): boolean =>
  is(node, "Property") && !node.computed && is(node.value, "Identifier");
