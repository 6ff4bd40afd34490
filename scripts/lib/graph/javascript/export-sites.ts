import { dottedName, is, keyName, type Node } from "../../languages/javascript/ast.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";

/** A place that gives a value a name for other files, other than an exported declaration. */
export interface ExportSite {
  exportedAs: string;
  /** Where the name is written. */
  head: Node;
  value: Node;
  /** The specifier, property or statement that does nothing else. */
  whole: Node;
}

const COMMONJS_EXPORT = /^(?:module\.)?exports\.([^.]+)$/;

function commonJsSites(statement: Node, { left, right }: { left: Node; right: Node }): ExportSite[] {
  const target = dottedName(left) ?? "";
  const [, exportedAs] = COMMONJS_EXPORT.exec(target) ?? [];
  if (exportedAs) return [{ exportedAs, head: left, value: right, whole: statement }];
  if (target !== "module.exports") return [];
  if (!is(right, "ObjectExpression"))
    return [{ exportedAs: "default", head: left, value: right, whole: statement }];
  return right.properties.flatMap((one) => {
    const name = is(one, "Property") && keyName(one.key, one.computed);
    return name ? { exportedAs: name, head: one.key, value: one.value, whole: one } : [];
  });
}

export const exportSitesOf = ({ program }: JavaScriptSource): ExportSite[] =>
  program.body.flatMap((statement): ExportSite[] => {
    if (is(statement, "ExportDefaultDeclaration", "TSExportAssignment")) {
      const value = "declaration" in statement ? statement.declaration : statement.expression;
      const isDeclared = /Declaration$|^TSDeclareFunction$/.test(value.type) && "id" in value && value.id;
      return isDeclared ? [] : [{ exportedAs: "default", head: statement, value, whole: statement }];
    }
    if (is(statement, "ExportNamedDeclaration") && !statement.source)
      return statement.specifiers.map((one) => ({
        exportedAs: keyName(one.exported) ?? "",
        head: one.exported,
        value: one.local,
        whole: one,
      }));
    const assignment = is(statement, "ExpressionStatement") ? statement.expression : undefined;
    return is(assignment, "AssignmentExpression") && assignment.operator === "="
      ? commonJsSites(statement, assignment)
      : [];
  });
