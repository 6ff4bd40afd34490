import {
  type Construct,
  type ConstructDetails,
  type ConstructKind,
  type Outline,
  OutlineBuilder,
} from "../outline.ts";
import { field, is, type Node } from "./node.ts";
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
  return { ...details, parameters };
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
