import { is, isAnonymousDefinition, type Node } from "./ast.ts";

const POSITIONS = new Set(["start", "end", "parent"]);

/** `(f) = () => {}` leaves the function unnamed, where `f = () => {}` names it. */
export const hidesName = (node: Node): boolean =>
  is(node, "AssignmentExpression", "AssignmentPattern") &&
  node.start !== node.left.start &&
  isAnonymousDefinition(node.right);

/** All that a program can tell of a node, or of a plain object in one. */
export function significantFields(node: Node): [key: string, value: unknown][] {
  // A literal's spelling cannot be seen by the program; a template's, which has no `type`, can.
  const fields = Object.entries(node).filter(
    ([key]) => !POSITIONS.has(key) && !(key === "raw" && node.type === "Literal"),
  );
  if (hidesName(node)) fields.push(["hidesName", true]);
  // TypeScript erases `import {} from "a"` and keeps `import "a"`, but the parser gives both one tree.
  if (is(node, "ImportDeclaration") && node.specifiers.length === 0)
    fields.push(["clauseLength", node.source.start - node.start]);
  return fields;
}

export const isPrimitive = (value: unknown): boolean =>
  typeof value !== "object" || value === null || value instanceof RegExp;

export const primitiveText = (value: unknown): string =>
  typeof value === "string" ? JSON.stringify(value) : `${typeof value}:${value}`;

function write(value: unknown, parts: string[]): void {
  if (isPrimitive(value)) {
    parts.push(primitiveText(value));
    return;
  }
  parts.push("(");
  for (const [key, child] of significantFields(value as Node)) {
    parts.push(key);
    write(child, parts);
  }
  parts.push(")");
}

/** The syntax tree as text, without layout, comments, quotes or needless parentheses. */
export function fingerprintOf(node: Node | null | undefined): string {
  const parts: string[] = [];
  write(node ?? null, parts);
  return parts.join(" ");
}
