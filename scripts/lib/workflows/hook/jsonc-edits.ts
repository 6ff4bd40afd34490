import { applyEdits, createScanner, type Edit, type JSONPath, type Node, parseTree } from "jsonc-parser";

// jsonc-parser's own `modify` reformats the neighbours of an edit, drops their comments, and can cut a
// bracket from a one-line array. These touch only the item and one comma. The text must be valid.

/** Of two equal keys the last counts, as it does for whoever reads the file. */
function childAt(parent: Node | undefined, step: string | number): Node | undefined {
  if (typeof step === "number") return parent?.children?.[step];
  return parent?.children?.findLast(({ children }) => children?.[0]?.value === step)?.children?.[1];
}

const nodeAt = (text: string, path: JSONPath): Node | undefined =>
  path.reduce(childAt, parseTree(text, [], { allowTrailingComma: true }));

const endOf = ({ offset, length }: Node): number => offset + length;

const insideOf = (text: string, node: Node): string => text.slice(node.offset + 1, endOf(node) - 1);

const spaceBefore = (text: string, offset: number): string =>
  text.slice(text.slice(0, offset).trimEnd().length, offset);

const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";

function commaAfter(text: string, item: Node | undefined): number | undefined {
  if (!item) return undefined;
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(item));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

/** Adds a last item to an object, or to an array if the path ends in -1. Missing parents are made. */
export function withItem(text: string, path: JSONPath, value: unknown): string {
  const [parentPath, key = -1] = [path.slice(0, -1), path.at(-1)];
  const parent = nodeAt(text, parentPath);
  if (!parent) return withItem(text, parentPath, key === -1 ? [value] : { [key]: value });

  const [last, closer] = [parent.children?.at(-1), endOf(parent) - 1];
  const space = spaceBefore(text, closer);
  const label = key === -1 ? "" : `${JSON.stringify(key)}: `;
  const [newline, step] = [text.includes("\r\n") ? "\r\n" : "\n", /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  "];
  const margin = newline + indentAt(text, closer);
  const isOnItsOwnLine = space.includes("\n");
  const item =
    last && !isOnItsOwnLine
      ? ` ${label}${JSON.stringify(value)}`
      : `\n${label}${JSON.stringify(value, null, step)}`.replaceAll("\n", margin + step);
  const hasTrailingComma = commaAfter(text, last) !== undefined;
  const beforeCloser = last || isOnItsOwnLine ? "" : margin;
  const after = hasTrailingComma ? "," : beforeCloser;
  const added = applyEdits(text, [{ offset: closer - space.length, length: 0, content: item + after }]);
  return last && !hasTrailingComma
    ? applyEdits(added, [{ offset: endOf(last), length: 0, content: "," }])
    : added;
}

export function withoutItem(text: string, path: JSONPath): string {
  const value = nodeAt(text, path);
  const item = value?.parent?.type === "property" ? value.parent : value;
  const parent = item?.parent;
  if (!item || !parent) return text;
  const cut = (start: number, end: number): Edit => ({ offset: start, length: end - start, content: "" });
  if (insideOf(text, parent).trim() === text.slice(item.offset, endOf(item)))
    return applyEdits(text, [cut(parent.offset + 1, endOf(parent) - 1)]);

  const siblings = parent.children ?? [];
  const comma = commaAfter(text, item) ?? commaAfter(text, siblings[siblings.indexOf(item) - 1]);
  const space = spaceBefore(text, item.offset);
  // The line above may end in a comment, which must not swallow what follows the item.
  const keepsLine = space.includes("\n") && !/^,?[ \t]*\r?\n/.test(text.slice(endOf(item)));
  return applyEdits(text, [
    cut(item.offset - (keepsLine ? 0 : space.length), endOf(item)),
    ...(comma === undefined ? [] : [cut(comma, comma + 1)]),
  ]);
}

/** Takes out an array or object that holds nothing, not even a comment. */
export function withoutEmpty(text: string, path: JSONPath): string {
  const node = nodeAt(text, path);
  return node && insideOf(text, node).trim() === "" ? withoutItem(text, path) : text;
}
