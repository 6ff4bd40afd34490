import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { groupBy } from "../../../system/collections.ts";
import type { LineRange } from "../../review-shared/anchors.ts";
import type { FileDiff } from "../../review-shared/data.ts";
import { CONTEXT, type Row, rowsOf, type SideRange } from "../diff/rows.ts";
import type { Note } from "../model/drafts.ts";
import { isSplit } from "../model/preferences.ts";
import { page } from "../model/review.ts";
import { Deferred } from "./deferred.tsx";
import { LinePicker } from "./line-picker.ts";
import { type FileContext, notesUnder, Rows } from "./rows.tsx";
import { classes } from "./text.tsx";

const POSITIONS_A_BLOCK = 100;

const plainText = (row: Row): string =>
  "hidden" in row ? "" : [row.old?.isChanged ? row.old.text : "", row.new?.text].join("");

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
  const { texts } = page.value;
  const isOneSided = !file.before || !file.after;
  const split = isSplit.value && !isOneSided;
  const noted = notes.flatMap(({ lines, near }) => lines ?? near ?? []);
  const pinned = [
    ...revealed.value,
    ...noted.map(({ side, start, end }) => ({ side, start: start - CONTEXT, end: end + CONTEXT })),
  ];
  const blocks = useMemo(() => {
    const sides = { old: texts[file.before?.id ?? ""] ?? "", new: texts[file.after?.id ?? ""] ?? "" };
    const rows = rowsOf(sides, file.edits, pinned, split);
    return [...groupBy(rows, ({ position }) => Math.floor(position / POSITIONS_A_BLOCK))];
  }, [file, split, JSON.stringify(pinned)]);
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
      .find((row) => !("hidden" in row)),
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
