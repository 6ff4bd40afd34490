import type { createLowlight } from "lowlight";

type Highlighted = ReturnType<ReturnType<typeof createLowlight>["highlight"]>;

/** Text, and the class that colours it, if any does. */
export type Scoped = [text: string, scope: string];

/** Highlighted code, line by line. A comment or a string can span several. */
export function scopedLines({ children }: Highlighted): Scoped[][] {
  const lines: Scoped[][] = [[]];
  const visit = (node: Highlighted["children"][number], scope: string): void => {
    if (node.type === "element")
      for (const child of node.children) visit(child, [node.properties.className].flat().join(" "));
    if (node.type !== "text") return;
    for (const [index, part] of node.value.split("\n").entries()) {
      if (index > 0) lines.push([]);
      if (part) lines.at(-1)?.push([part, scope]);
    }
  };
  for (const node of children) visit(node, "");
  return lines;
}
