import { computed, signal } from "@preact/signals";
import type { ReviewEvent } from "../../../../../schemas/stack.ts";
import { newEvent, type Said, threadsOf } from "../../review-shared/threads.ts";
import { embedded } from "./embedded.ts";
import { Stored } from "./storage.ts";

export const { isServed } = embedded;
export const page = signal(embedded.page);
/** What Tidyline has on disk. */
export const log = signal(embedded.events);

/** The reviewer's words stay here until the log has them, so a dead server loses nothing. */
const outbox = new Stored<ReviewEvent[]>("outbox", []);

export const unsent = computed(() => {
  const logged = new Set(log.value.map(({ id }) => id));
  return outbox.value.filter(({ id }) => !logged.has(id));
});
export const events = computed(() => [...log.value, ...unsent.value]);
export const threads = computed(() => threadsOf(events.value, page.value));
export const openThreads = computed(() => threads.value.filter(({ resolution }) => !resolution));

export function say(said: Said): void {
  outbox.value = [...unsent.value, newEvent(said, "reviewer", page.value.version)];
}

export function downloadUnsent(): void {
  const lines = unsent.value.map((event) => `${JSON.stringify({ ...event, stack: page.value.prefix })}\n`);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
  link.download = "review-comments.jsonl";
  link.click();
}
