import { is, isAnonymousDefinition, type Node, type NodeOf } from "./ast.ts";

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

/** Visits all that a program can tell of a node, or of a plain object in one. */
export function forEachSignificant(node: Node, visit: (key: string, value: unknown) => void): void {
  const { type } = node;
  // A literal's spelling cannot be seen by the program; a template's, which has no `type`, can.
  const hasFreeSpelling = type === "Literal" && !isLegacyOctal(node);
  for (const key in node) {
    const isIgnored =
      key === "start" || key === "end" || key === "parent" || (hasFreeSpelling && key === "raw");
    if (key === "children" && "children" in node)
      visit(
        key,
        node.children.filter((child) => !isIdleJsx(child)),
      );
    else if (!isIgnored) visit(key, node[key as keyof Node]);
  }
  if (hidesName(node)) visit("hidesName", true);
  if ("source" in node && moduleSyntax.has(node)) visit("moduleSyntax", moduleSyntaxOf(node));
}

export function significantFields(node: Node): [key: string, value: unknown][] {
  const fields: [string, unknown][] = [];
  forEachSignificant(node, (key, value) => fields.push([key, value]));
  return fields;
}

export const isPrimitive = (value: unknown): boolean =>
  typeof value !== "object" || value === null || value instanceof RegExp;

export const primitiveText = (value: unknown): string =>
  typeof value === "string" ? JSON.stringify(value) : `${typeof value}:${value}`;

/** Most of a tree's fields are unset. Only a literal's value can be unset in two ways. */
const isUnset = (key: string, value: unknown): boolean =>
  Array.isArray(value) ? value.length === 0 : (value === null || value === false) && key !== "value";

/** The syntax tree as text, without layout, comments, quotes or needless parentheses. */
export function fingerprintOf(root: Node | null | undefined): string {
  const parts: string[] = [];
  const write = (key: string, value: unknown): void => {
    if (isUnset(key, value)) return;
    if (key === "type") parts.push(value as string);
    else if (isPrimitive(value)) parts.push(key, primitiveText(value));
    else if (!Array.isArray(value)) writeGroup(key, value as Node);
    else {
      parts.push(key, "[");
      for (const item of value) writeGroup("", item);
      parts.push("]");
    }
  };
  const writeGroup = (key: string, node: Node | null | undefined): void => {
    parts.push(key, "(");
    if (node) forEachSignificant(node, write);
    parts.push(")");
  };
  writeGroup("", root);
  return parts.join(" ");
}

const STANDS_ALONE = /(Statement|Declaration|Definition)$/;

/**
 * Whether two nodes have one fingerprint. Most statements are untouched by an edit, and their text is quicker to
 * compare. That is not enough in a file with decorators, since one before `export` lies outside its statement's text.
 */
export function haveSameFingerprint(a: Node, textOfA: string, b: Node, textOfB: string): boolean {
  const fieldsOf = (node: Node) => significantFields(node).filter(([key, value]) => !isUnset(key, value));
  const areAlike = (one: unknown, other: unknown): boolean => {
    if (isPrimitive(one) || isPrimitive(other))
      return isPrimitive(one) && isPrimitive(other) && primitiveText(one) === primitiveText(other);
    if (!Array.isArray(one)) return !Array.isArray(other) && nodesAreAlike(one as Node, other as Node);
    return (
      Array.isArray(other) &&
      one.length === other.length &&
      one.every((item, index) => areAlike(item, other[index]))
    );
  };
  const nodesAreAlike = (one: Node, other: Node): boolean => {
    if (one.type !== other.type) return false;
    const isUntouched =
      STANDS_ALONE.test(one.type) &&
      textOfA.slice(one.start, one.end) === textOfB.slice(other.start, other.end);
    return isUntouched || areAlike(fieldsOf(one), fieldsOf(other));
  };
  return nodesAreAlike(a, b);
}
