// Lays out a diff by function, so that one which behaves the same can be folded.
import type { Behaviour, Edit } from "../../review-shared/data.ts";
import type { Row, Side } from "./rows.ts";

/** The line above a function that gives its verdict. A folded function has no other row. */
export interface FunctionRow {
  position: number;
  behaviour: Behaviour;
  isFolded: boolean;
}

function splitAt(edit: Edit, oldAt: number, newAt: number): Edit[] {
  const head = { ...edit, removed: oldAt - edit.oldAt, added: newAt - edit.newAt };
  const tail = { oldAt, removed: edit.removed - head.removed, newAt, added: edit.added - head.added };
  const isInside = [head, tail].every(
    ({ removed, added }) => removed >= 0 && added >= 0 && removed + added > 0,
  );
  return isInside ? [head, tail] : [edit];
}

/** Cuts each hunk at the edges of functions, so that a function's old and new lines stay together. */
export function splitByFunction(edits: readonly Edit[], behaviours: readonly Behaviour[]): Edit[] {
  let split = [...edits];
  for (const { lines } of behaviours) {
    if (!lines) continue;
    split = split
      .flatMap((edit) => splitAt(edit, lines.old.start - 1, lines.new.start - 1))
      .flatMap((edit) => splitAt(edit, lines.old.end, lines.new.end));
  }
  return split;
}

/** A change with no range of its own is announced at its line. */
export function covers({ lines, line }: Behaviour, side: Side, number: number): boolean {
  return lines ? number >= lines[side].start && number <= lines[side].end : side === "new" && number === line;
}

function numbersIn(row: Row): [Side, number][] {
  if ("hidden" in row)
    return [
      ["new", row.hidden.start],
      ["new", row.hidden.end],
    ];
  return (["old", "new"] as const).flatMap((side): [Side, number][] =>
    row[side] ? [[side, row[side].number]] : [],
  );
}

/** Puts each verdict above its function's first row, and leaves out the rows of those that are folded. */
export function withVerdicts(
  rows: readonly Row[],
  behaviours: readonly Behaviour[],
  folded: readonly Behaviour[],
): (Row | FunctionRow)[] {
  const unannounced = new Set(behaviours);
  const announce = (position: number, isDue: (behaviour: Behaviour) => boolean): FunctionRow[] =>
    [...unannounced]
      .filter((behaviour) => isDue(behaviour) && unannounced.delete(behaviour))
      .map((behaviour) => ({ position, behaviour, isFolded: folded.includes(behaviour) }));
  const laidOut = rows.flatMap((row): (Row | FunctionRow)[] => {
    const numbers = numbersIn(row);
    const isIn = (behaviour: Behaviour): boolean =>
      numbers.every(([side, number]) => covers(behaviour, side, number));
    if ("hidden" in row) return folded.some(isIn) ? [] : [row];
    const verdicts = announce(row.position, (one) =>
      numbers.some(([side, number]) => covers(one, side, number)),
    );
    const isFolded = numbers.every(([side, number]) => folded.some((one) => covers(one, side, number)));
    return isFolded ? verdicts : [...verdicts, row];
  });
  // A function may differ through a helper or a constant, and have no changed line of its own.
  return [...announce(0, ({ verdict }) => verdict === "differs"), ...laidOut];
}
