import { ancestor, is, type Node, statementOf } from "./ast.ts";

/** How an identifier binds its name. `annotation` has no value, and `declaration` is `global` or `nonlocal`. */
export type BindingKind =
  | "parameter"
  | "assignment"
  | "annotation"
  | "augmented"
  | "unpacking"
  | "walrus"
  | "loop"
  | "with"
  | "except"
  | "import"
  | "function"
  | "class"
  | "capture"
  | "delete"
  | "declaration"
  | "type-alias"
  | "type-parameter";

/** A `label` is no variable: an attribute, a keyword argument or part of a module's path. */
export type Role = BindingKind | "read" | "label";

const TARGET_GROUPS = new Set(
  `pattern_list tuple_pattern list_pattern list_splat_pattern dictionary_splat_pattern tuple list list_splat
  parenthesized_expression expression_list`.split(/\s+/),
);

function roleInDottedName(identifier: Node, path: Node): Role {
  if (path.children[0] !== identifier) return "label";
  if (is(path.parent, "import_statement", "import_from_statement"))
    return path.field === "name" ? "import" : "label";
  if (is(path.parent, "aliased_import", "relative_import", "future_import_statement")) return "label";
  return path.children.length === 1 && !is(path.parent, "class_pattern") ? "capture" : "read";
}

/** The grammar uses the same nodes for `class A[T]` and `type A[T] = ...` as for the annotation `A[T]`. */
function roleInType(identifier: Node): Role {
  let head = identifier;
  while (head.parent?.children[0] === head && is(head.parent, "type", "constrained_type", "splat_type"))
    head = head.parent;
  const isAliasHead = (type: Node | undefined): boolean =>
    type?.field === "left" && is(type.parent, "type_alias_statement");
  if (isAliasHead(is(head.parent, "generic_type") ? head.parent?.parent : head)) return "type-alias";
  const list = is(head.parent, "type_parameter") ? head.parent : undefined;
  return list?.field === "type_parameters" || isAliasHead(list?.parent?.parent) ? "type-parameter" : "read";
}

function roleAsTarget(identifier: Node): Role {
  let target = identifier;
  while (target.parent && TARGET_GROUPS.has(target.parent.type)) target = target.parent;
  const owner = target.parent;
  switch (owner?.type) {
    case "assignment":
      if (target.field !== "left") return "read";
      if (target !== identifier) return "unpacking";
      return owner.children.at(-1)?.field === "right" ? "assignment" : "annotation";
    case "augmented_assignment":
      return target.field === "left" ? "augmented" : "read";
    case "for_statement":
    case "for_in_clause":
      return target.field === "left" ? "loop" : "read";
    case "as_pattern_target":
      return is(ancestor(owner, "with_item", "except_clause"), "with_item") ? "with" : "except";
    case "delete_statement":
      return "delete";
    case "parameters":
    case "lambda_parameters":
    case "typed_parameter":
      return "parameter";
    case "default_parameter":
    case "typed_default_parameter":
      return target.field === "name" ? "parameter" : "read";
    default:
      return "read";
  }
}

export function roleOf(identifier: Node): Role {
  const { parent, field } = identifier;
  switch (parent?.type) {
    case "attribute":
      return field === "attribute" ? "label" : "read";
    case "keyword_argument":
      return field === "name" ? "label" : "read";
    case "keyword_pattern":
    case "member_type":
      return "label";
    case "dotted_name":
      return roleInDottedName(identifier, parent);
    case "aliased_import":
      return is(statementOf(parent), "future_import_statement") ? "label" : "import";
    case "function_definition":
      return "function";
    case "class_definition":
      return "class";
    case "global_statement":
    case "nonlocal_statement":
      return "declaration";
    case "splat_pattern":
      return "capture";
    case "as_pattern":
      return is(parent.children[0], "case_pattern") ? "capture" : "read";
    case "named_expression":
      // In `f"{x:=5}"` the grammar sees a walrus where Python sees a format.
      return field === "name" && !is(parent.parent, "interpolation", "format_expression") ? "walrus" : "read";
    case "type":
    case "generic_type":
    case "splat_type":
      return roleInType(identifier);
    default:
      return roleAsTarget(identifier);
  }
}
