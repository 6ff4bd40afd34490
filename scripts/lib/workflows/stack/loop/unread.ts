// An answer ends a thread's wait, so it must not cover what the reviewer added after the agent last read.
import type { StackStore } from "../../../../../state/stack.ts";
import { Refusal } from "../../../system/errors.ts";
import { listSome } from "../../../system/words.ts";
import { type Thread, threadsOf } from "../../../web/review-shared/threads.ts";
import { publishedPage } from "../page/published.ts";

/** Whoever has a thread's id has seen its opening, so only later messages count. */
function latestFollowUp({ messages }: Thread): string[] {
  const last = messages.findLast(({ author }) => author !== "automatic");
  return last?.type === "reply" && last.author === "reviewer" ? [last.id] : [];
}

export const markShown = (store: StackStore, threads: readonly Thread[]): void =>
  store.addShownReplies(threads.flatMap(latestFollowUp));

/** Those of these threads in which the reviewer has written since they were last printed. */
export function unreadAmong(store: StackStore, ids: readonly string[]): string[] {
  const shown = store.shownReplies();
  return threadsOf(store.events.read(), publishedPage(store))
    .filter((thread) => ids.includes(thread.id) && thread.awaitsAnswer)
    .filter((thread) => latestFollowUp(thread).some((id) => !shown.has(id)))
    .map(({ id }) => id);
}

export const describeUnread = (ids: readonly string[]): string =>
  `the reviewer has written more in ${listSome(ids)}`;

export function refuseUnread(store: StackStore, ids: readonly string[]): void {
  const unread = unreadAmong(store, ids);
  if (unread.length > 0)
    throw new Refusal(`${describeUnread(unread)}. Read it with \`tidyline stack comments\`, then answer.`);
}
