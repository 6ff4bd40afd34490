import { is, isAnonymousDefinition, type Node, type NodeOf } from "./ast.ts";

const POSITIONS = new Set(["start", "end", "parent"]);
const COMMENT = /\/\*.*?\*\/|\/\/[^\n]*/gs;

type ModuleRequest = NodeOf<"ImportDeclaration" | "ExportNamedDeclaration" | "ExportAllDeclaration">;

const moduleSyntax = new WeakMap<Node, string>();

/**
 * Keeps what the parser drops from a statement that names a module. TypeScript erases `import {} from "a"`
 * and keeps `import "a"`, and an engine may know only one of `with` and `assert`.
 */
export function recordModuleSyntax(node: ModuleRequest, text: string): void {
  if (!node.source) return;
  const code = (start: number, end: number): string => text.slice(start, end).replace(COMMENT, " ").trim();
  const isBare = code(node.start, node.source.start) === "import";
  const keyword = /^\w*/.exec(code(node.source.end, node.end))?.[0];
  moduleSyntax.set(node, `${isBare} ${keyword}`);
}

export const moduleSyntaxOf = (node: Node): string | undefined => moduleSyntax.get(node);

/** Strict code rejects these, and a file that parses as a script may be loaded as a module. */
export const isLegacyOctal = ({ raw }: NodeOf<"Literal">): boolean =>
  /^0\d|\\(0\d|[1-9])/.test(raw?.replaceAll("\\\\", "") ?? "");

/** `(f) = () => {}` leaves the function unnamed, where `f = () => {}` names it. */
export const hidesName = (node: Node): boolean =>
  is(node, "AssignmentExpression", "AssignmentPattern") &&
  node.start !== node.left.start &&
  isAnonymousDefinition(node.right);

/** JSX makes no child of a comment in braces, or of white space that has a line break in it. */
export const isIdleJsx = (child: Node): boolean =>
  is(child, "JSXText")
    ? /^[ \t\r]*\n[ \t\r\n]*$/.test(child.raw ?? "")
    : is(child, "JSXExpressionContainer") && is(child.expression, "JSXEmptyExpression");

/** All that a program can tell of a node, or of a plain object in one. */
export function significantFields(node: Node): [key: string, value: unknown][] {
  // A literal's spelling cannot be seen by the program; a template's, which has no `type`, can.
  const hasFreeSpelling = is(node, "Literal") && !isLegacyOctal(node);
  const hasChildren = is(node, "JSXElement", "JSXFragment");
  const fields = Object.entries(
    hasChildren ? { ...node, children: node.children.filter((child) => !isIdleJsx(child)) } : node,
  ).filter(([key]) => !POSITIONS.has(key) && !(key === "raw" && hasFreeSpelling));
  if (hidesName(node)) fields.push(["hidesName", true]);
  if (moduleSyntax.has(node)) fields.push(["moduleSyntax", moduleSyntaxOf(node)]);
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
