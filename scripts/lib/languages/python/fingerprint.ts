import { is, type Node } from "./ast.ts";

/** A comma before the closing bracket of these changes nothing. In a tuple or a subscript it can. */
const LISTS = ["argument_list", "parameters", "list", "set", "dictionary", "import_from_statement"];
const SIMPLE_STRING = /^([a-z]*)("""|'''|"|')([^"'\\]*)\2$/i;

/** The text of a string, in one spelling for those that differ only in their quotes. */
export function stringText(node: Node, text: string): string {
  const written = text.slice(node.start, node.end).replaceAll("\r\n", "\n");
  return written.replace(
    SIMPLE_STRING,
    (_, prefix: string, __, content: string) => `${prefix.toLowerCase()}"${content}"`,
  );
}

function isLayout(part: Node, parent: Node, next: Node | undefined): boolean {
  if (part.type === ";") return true;
  if (part.type === ",") return LISTS.includes(parent.type) && is(next, ")", "]", "}");
  return parent.type === "import_from_statement" && is(part, "(", ")");
}

/** A node's tokens and children, without those that are only layout. */
export const significantParts = (node: Node): Node[] =>
  node.parts.filter((part, index) => !isLayout(part, node, node.parts[index + 1]));

/**
 * The grammar's precedence is not Python's everywhere, so parentheses are dropped only where they
 * hold a whole value and so cannot have grouped anything.
 */
export function isNeedlessGroup(node: Node): boolean {
  const { type, parent, field, children } = node;
  if (type !== "parenthesized_expression" || is(children[0], "named_expression", "yield", "list_splat"))
    return false;
  if (is(parent, "if_statement", "elif_clause", "while_statement", "return_statement", "argument_list"))
    return true;
  return field === "right" && is(parent, "assignment", "augmented_assignment");
}

function write(node: Node, text: string, parts: string[]): void {
  if (node.type === "string") {
    parts.push(JSON.stringify(stringText(node, text)));
  } else if (node.parts.length === 0) {
    parts.push(node.type === "module" ? "" : JSON.stringify(text.slice(node.start, node.end)));
  } else if (isNeedlessGroup(node) && node.children[0]) {
    write(node.children[0], text, parts);
  } else {
    parts.push(`(${node.type}`);
    for (const part of significantParts(node)) write(part, text, parts);
    parts.push(")");
  }
}

/** The syntax tree as text, with every token and without layout or comments. */
export function fingerprintOf(node: Node | undefined, text: string): string {
  const parts: string[] = [];
  if (node) write(node, text, parts);
  return parts.join(" ");
}

/** Whether two nodes have one fingerprint. Most definitions are untouched by an edit, and their text is quicker to compare. */
export function haveSameFingerprint(a: Node, textOfA: string, b: Node, textOfB: string): boolean {
  if (
    a.type === b.type &&
    is(a, "module", "block", "class_definition", "decorated_definition", "function_definition")
  ) {
    if (textOfA.slice(a.start, a.end) === textOfB.slice(b.start, b.end)) return true;
    const [ours, theirs] = [significantParts(a), significantParts(b)];
    return (
      ours.length === theirs.length &&
      ours.every((part, index) => haveSameFingerprint(part, textOfA, theirs[index] as Node, textOfB))
    );
  }
  return fingerprintOf(a, textOfA) === fingerprintOf(b, textOfB);
}
