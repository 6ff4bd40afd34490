import { posix } from "node:path";
import type { FileRecord, Finding } from "../../../../schemas/records.ts";
import type { Target } from "../../../../schemas/refactor.ts";
import type { Focus } from "../../../../schemas/refactor-plan.ts";
import { type Construct, constructAround, isUnit } from "../../languages/outline.ts";
import { Skipped, type Source } from "../../languages/source.ts";
import { byStart, type Span } from "../../languages/text.ts";
import { fileRecord } from "../../workspace/paths.ts";
import type { Tree } from "../../workspace/tree.ts";

const FORBIDS =
  /\b(?:do not|don['’]t|never) (?:touch|change|edit|modify|delete|remove) (.+?)(?:[.;!](?:\s|$)|$)|\bleave (.+?) (?:alone|untouched|as it is)/gim;

export function originalSource(tree: Tree, path: string): Source | undefined {
  const document = tree.original(path);
  const source = document && !(document instanceof Skipped) ? tree.parse(path, document) : undefined;
  return source instanceof Skipped ? undefined : source;
}

export const unitsNamed = (source: Source, name: string): Construct[] =>
  source.outline().constructs.filter((construct) => construct.name === name && isUnit(construct));

export const offsetOf = (source: Source, { line, column }: Pick<Finding, "line" | "column">): number =>
  source.lines.startOf(line) + (column === undefined ? source.lines.indentOf(line).length : column - 1);

export const lengthOf = ({ lines }: Source, span: Span): number =>
  lines.lastLineOf(span) - lines.lineAt(span.start) + 1;

/** The functions and classes around an offset, innermost first. */
export function unitsAround(source: Source, offset: number): Construct[] {
  const units: Construct[] = [];
  let construct: Construct | undefined = constructAround(source.outline(), {
    start: offset,
    end: offset + 1,
  });
  for (; construct; construct = construct.parent) if (isUnit(construct)) units.push(construct);
  return units;
}

export const namesInScope = ({ symbol }: Target, focus: Focus | undefined): string[] =>
  symbol ? [symbol] : (focus?.names ?? []);

/** A target's files that have a grammar. Where it or a goal names functions or classes, only their lines count. */
export function scopeOf(tree: Tree, target: Target, focus?: Focus): FileRecord[] {
  const { files } = target;
  const names = namesInScope(target, focus);
  return files.flatMap((path): FileRecord[] => {
    const source = originalSource(tree, path);
    if (!source || names.length === 0) return source ? [fileRecord(path)] : [];
    const { lines } = source;
    const changed = names
      .flatMap((name) => unitsNamed(source, name))
      .sort(byStart)
      .map((unit): [number, number] => [lines.lineAt(unit.start), lines.lastLineOf(unit)]);
    return [{ ...fileRecord(path), changed }];
  });
}

/** Whether limits in plain words, such as "do not touch `total` or tax.ts", forbid a file or a function. */
export function forbiddenBy(limits: string | undefined): (name: string) => boolean {
  const names = [...(limits ?? "").matchAll(FORBIDS)]
    .flatMap(([, after, between]) => (after ?? between ?? "").split(/,|\b(?:and|or)\b/))
    .map((item) =>
      item
        .replace(/[`"'()]|\b(the|function|class|method|file)\s|\s(function|class|method|file)\b/g, "")
        .trim(),
    );
  return (name) => names.includes(name) || names.includes(posix.basename(name));
}
