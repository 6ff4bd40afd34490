import { batch, computed, signal } from "@preact/signals";
import type { Anchor } from "../../../../../schemas/stack.ts";
import { anchorAt, type LineRange } from "../../review-shared/anchors.ts";
import { type FileDiff, linesOf } from "../../review-shared/data.ts";
import { type Place, placeOf, type Target } from "../../review-shared/places.ts";
import { newId, type Thread } from "../../review-shared/threads.ts";
import { page, say, threads } from "./review.ts";
import { Stored } from "./storage.ts";

export interface Draft extends Place {
  id: string;
  target: Target;
}

/** Whatever is shown beside the code. */
export type Note = Thread | Draft;

const targets = new Stored<Record<string, Target>>("drafts", {});
/** Unfinished text, by the id of its draft or of the thread that it replies to. */
export const typed = new Stored<Record<string, string>>("typed", {});

export interface FocusRequest {
  id: string;
  /** Present when a box that had the focus is drawn again, as in a new version. */
  selection?: [start: number, end: number];
}

/** The box that is to take the focus. It clears this, so it takes the focus only once. */
export const focusRequest = signal<FocusRequest | undefined>(undefined);

/** A draft follows its lines into a new version, as a thread does. */
const drafts = computed(() =>
  Object.entries(targets.value).map(
    ([id, target]): Draft => ({ id, target, ...placeOf(target, page.value) }),
  ),
);
export const notes = computed((): Note[] => [...threads.value, ...drafts.value]);

const without = <Value>(record: Record<string, Value>, id: string): Record<string, Value> =>
  Object.fromEntries(Object.entries(record).filter(([key]) => key !== id));

export function startDraft(target: Target, id = newId()): void {
  const written = Object.entries(targets.value).filter(([key]) => typed.value[key]?.trim());
  batch(() => {
    targets.value = { ...Object.fromEntries(written), [id]: { ...target, version: page.value.version } };
    focusRequest.value = { id };
  });
}

/** The box stays open, even while it is empty, until it is sent or discarded. */
export const isReplying = (thread: string): boolean => Object.hasOwn(typed.value, thread);

export function startReply(id: string): void {
  batch(() => {
    typed.value = { ...typed.value, [id]: "" };
    focusRequest.value = { id };
  });
}

export function discard(id: string): void {
  batch(() => {
    targets.value = without(targets.value, id);
    typed.value = without(typed.value, id);
  });
}

export function post({ id, target, slice }: Draft, text: string): void {
  batch(() => {
    say({ type: "comment", ...target, slice, text });
    discard(id);
  });
}

export const rangeOf = (...numbers: number[]): LineRange => ({
  start: Math.min(...numbers),
  end: Math.max(...numbers),
});

/** With `extend`, the draft that was last opened on this side of the file grows to take in the lines. */
export function draftOnLines(
  slice: string,
  file: FileDiff,
  side: Anchor["side"],
  { start, end }: LineRange,
  extend: boolean,
): void {
  const blob = (side === "old" ? file.before : file.after)?.id;
  if (!blob) return;
  const earlier = drafts.value.findLast(
    ({ path, lines }) => extend && path === file.path && lines?.side === side,
  );
  const range = rangeOf(start, end, earlier?.lines?.start ?? start, earlier?.lines?.end ?? end);
  const anchor = anchorAt(linesOf(page.value.texts[blob] ?? ""), side, blob, range);
  startDraft({ slice, path: file.path, anchor }, earlier?.id);
}
