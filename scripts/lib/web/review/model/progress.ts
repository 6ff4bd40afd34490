import { computed, signal } from "@preact/signals";
import type { FileDiff } from "../../review-shared/data.ts";
import type { Thread } from "../../review-shared/threads.ts";
import { log, page, threads } from "./review.ts";
import { Stored } from "./storage.ts";

/** A mark is on the very contents, so it lapses when the file changes. */
export const keyOf = ({ path, before, after }: FileDiff): string =>
  [before?.id.slice(0, 12), before?.mode, after?.id.slice(0, 12), after?.mode, path].join();

const viewed = new Stored<Record<string, boolean>>("viewed", {});
const unfolded = signal<Record<string, boolean | undefined>>({});

export const isViewed = (file: FileDiff): boolean => viewed.value[keyOf(file)] === true;

export const isUnfolded = (file: FileDiff, hasNotes: boolean): boolean =>
  unfolded.value[keyOf(file)] ?? (!isViewed(file) && (!file.fold || hasNotes));

export function setUnfolded(file: FileDiff, is: boolean | undefined): void {
  unfolded.value = { ...unfolded.value, [keyOf(file)]: is };
}

export function toggleViewed(file: FileDiff): void {
  viewed.value = { ...viewed.value, [keyOf(file)]: !isViewed(file) };
  setUnfolded(file, undefined);
}

/** A file that is inert or proven needs no reading. A move may still matter, so it does. */
export const needsReading = ({ fold }: FileDiff): boolean =>
  fold?.label !== "inert" && fold?.label !== "proven";

/** It starts at the version of the first visit, and moves on when the reviewer says so. */
export const lastReviewed = new Stored("reviewed", 0);
lastReviewed.value ||=
  log.value.findLast(({ author }) => author === "reviewer")?.version ?? page.value.version;

/** The version whose notice was closed. */
export const dismissedVersion = new Stored("dismissed", 0);

/** By thread, the id of the last answer that has been on the screen. */
const seenAnswers = new Stored<Record<string, string | undefined>>("seen", {});

/** The agent's last word in a thread, if the reviewer has not seen it. */
export function unseenAnswerIn({ id, messages, resolution }: Thread): string | undefined {
  const last = resolution ?? messages.findLast(({ author }) => author !== "automatic");
  const isRecentAnswer = last?.author === "agent" && (!resolution || last.version >= lastReviewed.value);
  return isRecentAnswer && seenAnswers.value[id] !== last.id ? last.id : undefined;
}

export const unseenThreads = computed(() => threads.value.filter(unseenAnswerIn));

export function markSeen(thread: string, answer: string): void {
  seenAnswers.value = { ...seenAnswers.value, [thread]: answer };
}
