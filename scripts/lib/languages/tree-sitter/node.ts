import type { Span } from "../text.ts";

/** A node of a tree-sitter grammar, copied out of WebAssembly once. Comments are left out. */
export interface Node extends Span {
  type: string;
  /** Its role in the parent, such as `condition` or `body`. */
  field: string | null;
  isNamed: boolean;
  parent: Node | undefined;
  /** Without keywords and punctuation. */
  children: Node[];
  /** With them. */
  parts: Node[];
}

export function is(node: Node | undefined, ...types: string[]): boolean {
  // With an indexed loop V8 never builds the array.
  for (let index = 0; index < types.length; index += 1) if (types[index] === node?.type) return true;
  return false;
}

export const field = (node: Node | undefined, name: string): Node | undefined =>
  node?.parts.find((part) => part.field === name);

export const fields = (node: Node, name: string): Node[] =>
  node.children.filter((child) => child.field === name);

export const childOfType = (node: Node | undefined, ...types: string[]): Node | undefined =>
  node?.parts.find((part) => types.includes(part.type));

/** The innermost node of one of these types that holds another, or is it. */
export function closest(node: Node | undefined, ...types: string[]): Node | undefined {
  let outer = node;
  while (outer && !types.includes(outer.type)) outer = outer.parent;
  return outer;
}
