import {
  type Construct,
  type ConstructDetails,
  type ConstructKind,
  type Outline,
  OutlineBuilder,
} from "../outline.ts";
import { closest, field, is, type Node } from "./node.ts";
import type { AdaptedSource } from "./source.ts";

/** As a statement, each of these gets an `expression` around it. */
const VALUES: ConstructKind[] = ["call", "logical", "ternary"];
const CALLEE = /^[\w.:]+$/;

const isIf = (node: Node | undefined): boolean => is(node, "if_statement", "if_expression");

/** The branch after an `else`, whether or not the grammar has a node for the keyword. */
const isAlternative = ({ field: role, parent, type }: Node): boolean =>
  is(parent, "else_clause") || (role === "alternative" && isIf(parent) && type !== "else_clause");

/** The name of what is called, when it is only a name. */
export const callTo = (callee: string): ConstructDetails => ({
  kind: "call",
  name: CALLEE.exec(callee)?.[0],
});

function typesOf(definition: Node, source: AdaptedSource): string {
  const parameters = ["receiver", "parameters"].flatMap((list) => field(definition, list)?.children ?? []);
  const types = [
    // Rust writes the receiver's type once, above its methods.
    /\bself\b/i.test(source.textOf(definition)) ? field(closest(definition, "impl_item"), "type") : undefined,
    ...parameters.map((parameter) => field(parameter, "type") ?? parameter),
    ...["result", "return_type", "type"].map((name) => field(definition, name)),
  ];
  return String(types.map((type) => source.textOf(type)));
}

/** The three grammars agree on the fields under which a name is bound. */
function bindsName(node: Node | undefined): boolean {
  if (!node?.parent || node.field === "type") return false;
  const { field: role, parent } = node;
  if (role === "pattern" || role === "alias" || role === "parameters") return true;
  if (role === "left") return is(parent, "short_var_declaration", "range_clause", "receive_statement");
  if (role === "name" && is(parent, "variable_declarator", "var_spec"))
    return closest(parent, "block", "constructor_body") !== undefined;
  if (role === "name") return /parameter|^(resource|enhanced_for|instanceof)/.test(parent.type);
  return /pattern$|parameters$|^expression_list$/.test(parent.type) && bindsName(parent);
}

export const localNamesOf = (source: AdaptedSource): Set<string> =>
  new Set(
    source
      .nodes("identifier", "shorthand_field_identifier")
      .filter((name) => bindsName(name) || is(name, "shorthand_field_identifier"))
      .map((name) => source.textOf(name)),
  );

function detailsOf(node: Node, source: AdaptedSource): ConstructDetails | undefined {
  const { adapter } = source;
  if (node.type === "binary_expression") {
    const name = field(node, "operator")?.type;
    return name === "&&" || name === "||" ? { kind: "logical", name } : undefined;
  }
  const described = adapter.describe(node, source);
  const kind = described?.kind ?? adapter.kinds[node.type];
  if (!kind || VALUES.includes(kind)) return described ?? (kind && { kind });
  if (kind === "if") return { kind: isAlternative(node) ? "else-if" : kind };
  const head = field(node, "name") ?? (kind === "assignment" ? field(node, "left") : undefined);
  const details = { kind, name: head && source.textOf(head), head, body: field(node, "body"), ...described };
  if (kind !== "function") return details;
  const parameters = (field(node, "parameters")?.children ?? [])
    .flatMap(adapter.parametersIn)
    .map((parameter) => ({ name: source.textOf(parameter), isRequired: true }));
  return { ...details, parameters, types: typesOf(node, source) };
}

export function outlineOf(source: AdaptedSource): Outline {
  const { adapter } = source;
  const outline = new OutlineBuilder(source.text.length, new Set(adapter.keywords.split(/\s+/)));
  const visit = (node: Node, outer: Construct): void => {
    const isStatement = adapter.isStatement(node);
    const subject = (node.type === "expression_statement" && node.children[0]) || node;
    const details = detailsOf(subject, source);
    const span = { start: adapter.startOf?.(node) ?? node.start, end: node.end };
    let parent = isAlternative(node) && !isIf(node) ? outline.add(outer, node, { kind: "else" }) : outer;
    const isBare = isStatement && (!details || VALUES.includes(details.kind));
    if (isBare)
      parent = outline.add(
        parent,
        span,
        { kind: details || subject !== node ? "expression" : "other" },
        true,
      );
    if (details) parent = outline.add(parent, isBare ? subject : span, details, isStatement && !isBare);
    if (adapter.literals.includes(subject.type))
      outline.literals.push({ start: subject.start, end: subject.end });
    else for (const child of subject.children) visit(child, parent);
  };
  for (const child of source.root.children) visit(child, outline.root);
  return outline.finish();
}
