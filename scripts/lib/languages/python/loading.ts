import { memoize } from "../../system/collections.ts";
import { bodyOf, field, is, type Node } from "./ast.ts";
import { importsIn } from "./imports.ts";
import { hasPureSignature, isPure, isPureAnnotation } from "./purity.ts";
import { scopesOf } from "./scopes.ts";
import type { PythonSource } from "./source.ts";
import { isQuietStandard } from "./standard-library.ts";

function isQuietExpression(source: PythonSource, node: Node): boolean {
  if (!is(node, "assignment")) return isPure(source, node);
  const value = field(node, "right");
  const isPlain = is(field(node, "left"), "identifier") && isPureAnnotation(source, field(node, "type"));
  return isPlain && (!value || isQuietExpression(source, value));
}

function isQuiet(source: PythonSource, statement: Node): boolean {
  switch (statement.type) {
    case "pass_statement":
    case "future_import_statement":
      return true;
    case "import_statement":
    case "import_from_statement":
      return (
        importsIn(source, statement).length > 0 &&
        importsIn(source, statement).every(({ module }) => isQuietStandard(module))
      );
    case "function_definition":
      return hasPureSignature(source, statement);
    case "class_definition":
      return !field(statement, "superclasses") && bodyOf(statement).every((inner) => isQuiet(source, inner));
    case "if_statement":
      return (
        /^__name__ == ["']__main__["']$/.test(source.textOf(field(statement, "condition"))) &&
        !field(statement, "alternative")
      );
    case "expression_statement":
      return statement.children.every((node) => isQuietExpression(source, node));
    default:
      return false;
  }
}

/** Whether loading a module only defines its own names, given that the standard modules are the real ones. */
export const loadsQuietly = memoize((source: PythonSource): boolean =>
  source.root.children.every((statement) => isQuiet(source, statement)),
);

/** Whether a module certainly has a name once it has loaded. */
export function certainlyDefines(source: PythonSource, name: string): boolean {
  const sites = scopesOf(source).module.bindings.get(name)?.sites ?? [];
  const isAtTop = (node: Node): boolean =>
    !node.parent || (!is(node.parent, "block") && isAtTop(node.parent));
  return (
    sites.some(({ identifier, kind }) => kind !== "annotation" && kind !== "loop" && isAtTop(identifier)) &&
    sites.every(({ kind }) => kind !== "delete")
  );
}
