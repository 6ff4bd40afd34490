import { Fragment } from "preact";
import { count } from "../../../system/words.ts";
import { literally } from "../../common/text.tsx";
import type { LineRange } from "../../review-shared/anchors.ts";
import type { Behaviour, FileDiff } from "../../review-shared/data.ts";
import type { FunctionRow } from "../diff/functions.ts";
import type { Gap, LineRow, Row, Side } from "../diff/rows.ts";
import { syntaxOf } from "../diff/syntax.ts";
import type { Note } from "../model/drafts.ts";
import { page } from "../model/review.ts";
import { Verdict } from "./behaviour.tsx";
import { Code } from "./code.tsx";
import { IconButton } from "./icon.tsx";
import { type LinePicker, stepBetweenLines } from "./line-picker.ts";
import { classes } from "./text.tsx";
import { Notes } from "./thread.tsx";

const STEP = 20;

export interface FileContext {
  file: FileDiff;
  notes: Note[];
  picker: LinePicker | undefined;
  takesOldLines: boolean;
  isSplit: boolean;
  firstRow: Row | undefined;
  reveal(range: LineRange): void;
  toggleFold(behaviour: Behaviour): void;
}

export const isLineRow = (row: Row | FunctionRow): row is LineRow => !("hidden" in row || "behaviour" in row);

export const notesUnder = (row: Row | FunctionRow, notes: readonly Note[]): Note[] =>
  notes.filter(({ lines }) => lines && isLineRow(row) && row[lines.side]?.number === lines.end);

function GapRow({ gap, reveal }: { gap: Gap; reveal: FileContext["reveal"] }) {
  const { start, end } = gap.hidden;
  const isLong = end - start >= STEP;
  return (
    <div class="gap">
      <span class="arrows">
        {isLong && !gap.isFirst && (
          <IconButton
            name="down"
            label="Show the next lines"
            onClick={() => reveal({ start, end: start + STEP - 1 })}
          />
        )}
        {isLong && !gap.isLast && (
          <IconButton
            name="up"
            label="Show the lines before"
            onClick={() => reveal({ start: end - STEP + 1, end })}
          />
        )}
      </span>
      <button type="button" class="link" onClick={() => reveal(gap.hidden)}>
        Show {count(end - start + 1, "unchanged line")}
      </button>
      <span class="heading">{literally(gap.heading.trim().slice(0, 120))}</span>
    </div>
  );
}

function lineNumber(row: LineRow, side: Side, { picker, takesOldLines, firstRow }: FileContext) {
  const line = row[side];
  if (!line || !picker || (side === "old" && !takesOldLines))
    return <span class="number" data-number={line?.number} />;
  // An unchanged line is the same line on both sides, and the agent knows it by its new number.
  const [pickedSide, { number }] = line.isChanged || !row.new ? [side, line] : (["new", row.new] as const);
  const isStop = pickedSide === side;
  return (
    <button
      type="button"
      class={classes("number", isStop && "stop")}
      data-number={line.number}
      aria-label={`Comment on ${side} line ${line.number}`}
      tabIndex={isStop && row === firstRow ? 0 : -1}
      onMouseDown={({ button, currentTarget }) =>
        button === 0 && picker.press(pickedSide, row, currentTarget)
      }
      onClick={({ shiftKey }) => picker.pick(pickedSide, number, shiftKey)}
      onKeyDown={stepBetweenLines}
    />
  );
}

export function Rows({ rows, context }: { rows: (Row | FunctionRow)[]; context: FileContext }) {
  const { file, notes, picker, isSplit } = context;
  const columns = (["old", "new"] as const).filter((side) => (side === "old" ? file.before : file.after));
  const dragged = picker?.dragged.value;
  const marked = [
    dragged,
    ...notes.map((note) =>
      note.isOutdated || ("resolution" in note && note.resolution) ? undefined : note.lines,
    ),
  ];

  const cell = (row: LineRow, side: Side, numbered: Side[]) => {
    const line = row[side];
    const blob = (side === "old" ? file.before : file.after)?.id;
    if (!line || !blob) return <div class="line absent" />;
    const isMarked = marked.some((range) => {
      const number = range && numbered.includes(range.side) && row[range.side]?.number;
      return range && number && number >= range.start && number <= range.end;
    });
    const tokens = syntaxOf(file.path, blob, page.value.texts[blob] ?? "").value[line.number - 1];
    return (
      <div
        class={classes(
          "line",
          line.isChanged && (side === "old" ? "removed" : "added"),
          isMarked && "marked",
        )}
      >
        {numbered.map((one) => lineNumber(row, one, context))}
        <Code line={line} side={side} tokens={tokens} />
      </div>
    );
  };

  return rows.map((row) => {
    if ("hidden" in row) return <GapRow key={`gap ${row.position}`} gap={row} reveal={context.reveal} />;
    if ("behaviour" in row)
      return (
        <Verdict
          key={`${row.behaviour.name} ${row.behaviour.line}`}
          row={row}
          onToggle={() => context.toggleFold(row.behaviour)}
        />
      );
    return (
      <Fragment key={row.position}>
        <div class="row" onPointerEnter={() => picker?.pass(row)}>
          {isSplit
            ? [cell(row, "old", ["old"]), cell(row, "new", ["new"])]
            : cell(row, row.new ? "new" : "old", columns)}
        </div>
        {notes.length > 0 && <Notes notes={notesUnder(row, notes)} />}
      </Fragment>
    );
  });
}
