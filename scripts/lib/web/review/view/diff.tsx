import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { groupBy } from "../../../system/collections.ts";
import type { LineRange } from "../../review-shared/anchors.ts";
import type { Behaviour, FileDiff } from "../../review-shared/data.ts";
import { covers, type FunctionRow, splitByFunction, withVerdicts } from "../diff/functions.ts";
import { CONTEXT, type Row, rowsOf, type SideRange } from "../diff/rows.ts";
import type { Note } from "../model/drafts.ts";
import { isSplit } from "../model/preferences.ts";
import { page } from "../model/review.ts";
import { Deferred } from "./deferred.tsx";
import { LinePicker } from "./line-picker.ts";
import { type FileContext, isLineRow, notesUnder, Rows } from "./rows.tsx";
import { classes } from "./text.tsx";

const POSITIONS_A_BLOCK = 100;

const plainText = (row: Row | FunctionRow): string =>
  !isLineRow(row) ? "" : [row.old?.isChanged ? row.old.text : "", row.new?.text].join("");

/** So that selecting text in one column does not take in the other. */
function noteSelectedSide({ target, currentTarget }: PointerEvent): void {
  if (target instanceof Element && currentTarget instanceof HTMLElement)
    currentTarget.dataset.selecting = target.closest<HTMLElement>(".code")?.dataset.side ?? "";
}

interface Props {
  file: FileDiff;
  /** Those that have a line here. */
  notes: Note[];
  /** The slice that new comments go to, if the file is in one. */
  slice: string | undefined;
  takesOldLines: boolean;
}

export function Diff({ file, notes, slice, takesOldLines }: Props) {
  const revealed = useSignal<SideRange[]>([]);
  const chosenFolds = useSignal(new Map<string, boolean>());
  const { texts } = page.value;
  const isOneSided = !file.before || !file.after;
  const split = isSplit.value && !isOneSided;
  const noted = notes.flatMap(({ lines }) => lines ?? []);
  const behaviours = (file.behaviour ?? []).filter(
    ({ verdict, lines }) => verdict === "differs" || (verdict === "same" && lines),
  );
  const hasNotes = (one: Behaviour): boolean => noted.some(({ side, end }) => covers(one, side, end));
  const folded = behaviours.filter(
    (one) => one.verdict === "same" && !hasNotes(one) && (chosenFolds.value.get(one.name) ?? true),
  );
  const pinned = [
    ...revealed.value,
    ...noted.map(({ side, start, end }) => ({ side, start: start - CONTEXT, end: end + CONTEXT })),
  ];
  const blocks = useMemo(() => {
    const sides = { old: texts[file.before?.id ?? ""] ?? "", new: texts[file.after?.id ?? ""] ?? "" };
    const edits = splitByFunction(file.edits, behaviours);
    const rows = withVerdicts(rowsOf(sides, edits, pinned, split), behaviours, folded);
    return [...groupBy(rows, ({ position }) => Math.floor(position / POSITIONS_A_BLOCK))];
  }, [file, split, JSON.stringify([pinned, folded.map(({ name }) => name)])]);
  const picker = useMemo(() => (slice ? new LinePicker(slice, file) : undefined), [slice, file]);
  const context: FileContext = {
    file,
    notes,
    picker,
    takesOldLines,
    isSplit: split,
    firstRow: blocks
      .slice(0, 2)
      .flatMap(([, rows]) => rows)
      .find(isLineRow),
    toggleFold: (one) =>
      (chosenFolds.value = new Map(chosenFolds.value).set(
        one.name,
        !folded.some(({ name }) => name === one.name),
      )),
    reveal: (range: LineRange) => (revealed.value = [...revealed.value, { side: "new", ...range }]),
  };
  return (
    <div
      class={classes("diff", split && "split", isOneSided && "one-sided")}
      onPointerDown={noteSelectedSide}
    >
      {blocks.map(([key, rows]) => (
        <Deferred
          key={key}
          class="block"
          height={rows.length}
          text={() => rows.map(plainText).join("\n")}
          isWanted={notes.length > 0 && rows.some((row) => notesUnder(row, notes).length > 0)}
          draw={() => <Rows rows={rows} context={context} />}
        />
      ))}
    </div>
  );
}
