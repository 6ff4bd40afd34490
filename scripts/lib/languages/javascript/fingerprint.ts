import { is, isFunction, type Node } from "./ast.ts";

const POSITIONS = new Set(["start", "end", "parent"]);

/** `(f) = () => {}` leaves the function unnamed, where `f = () => {}` names it. */
function hidesName(node: Node): boolean {
  if (!is(node, "AssignmentExpression", "AssignmentPattern")) return false;
  return node.start !== node.left.start && (isFunction(node.right) || is(node.right, "ClassExpression"));
}

function write(value: unknown, parts: string[]): void {
  if (typeof value !== "object" || value === null || value instanceof RegExp) {
    parts.push(typeof value === "string" ? JSON.stringify(value) : `${typeof value}:${value}`);
    return;
  }
  const node = value as Node;
  parts.push(hidesName(node) ? "((" : "(");
  for (const [key, child] of Object.entries(value)) {
    // A literal's spelling cannot be seen by the program; a template's, which has no `type`, can.
    if (POSITIONS.has(key) || (key === "raw" && node.type === "Literal")) continue;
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
