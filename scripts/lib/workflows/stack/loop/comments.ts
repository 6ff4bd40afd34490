import { setTimeout as sleep } from "node:timers/promises";
import { describeProblem } from "../../../../../schemas/primitives.ts";
import { ReviewEvent } from "../../../../../schemas/stack.ts";
import type { StateDirectory } from "../../../../../state/directory.ts";
import { listStacks, StackStore } from "../../../../../state/stack.ts";
import { Problem, Refusal } from "../../../system/errors.ts";
import { linesOf, type PageData } from "../../../web/review-shared/data.ts";
import { newEvent, type Said, type Thread, threadsOf } from "../../../web/review-shared/threads.ts";
import { branchTip, commitNamed, isAncestor, short } from "../git/refs.ts";
import { publishedPage, refreshPageFile } from "../page/published.ts";
import { type Stack, selectStack } from "../select.ts";
import { markShown, refuseUnread } from "./unread.ts";

export const POLL_MS = 200;
const CONTEXT_LINES = 5;

/** A thread as an agent reads it. The lines and context are the present ones, even where `code` is outdated. */
function recordOf(thread: Thread, page: PageData) {
  const { id, opening, messages, resolution, lines, isOutdated } = thread;
  const text = lines && linesOf(page.texts[lines.blob] ?? "");
  const code = lines && !isOutdated ? text?.slice(lines.start - 1, lines.end) : opening.anchor?.code;
  const from = Math.max(0, (lines?.start ?? 0) - 1 - CONTEXT_LINES);
  return {
    id,
    status: resolution ? "resolved" : "open",
    awaits_answer: thread.awaitsAnswer,
    outdated: isOutdated,
    slice: thread.slice,
    file: thread.path ?? null,
    side: opening.anchor?.side ?? null,
    line: lines?.start ?? null,
    end_line: lines?.end ?? null,
    code: code?.join("\n") ?? null,
    context:
      text
        ?.slice(from, (lines?.end ?? 0) + CONTEXT_LINES)
        .map((line, index) => `${from + index + 1}| ${line}`)
        .join("\n") ?? null,
    version: opening.version,
    messages: messages.map(({ author, text, at }) => ({ author, text, at })),
    resolution: resolution
      ? { by: resolution.author, commit: resolution.commit ?? null, why: resolution.why ?? null }
      : null,
  };
}

export type ThreadRecord = ReturnType<typeof recordOf>;

export function threadRecords(store: StackStore): ThreadRecord[] {
  const page = publishedPage(store);
  return threadsOf(store.events.read(), page).map((thread) => recordOf(thread, page));
}

/** The threads to print, which the agent may answer from now on. */
export function showThreads(store: StackStore, isWanted: (thread: Thread) => boolean): ThreadRecord[] {
  const page = publishedPage(store);
  const threads = threadsOf(store.events.read(), page).filter(isWanted);
  markShown(store, threads);
  return threads.map((thread) => recordOf(thread, page));
}

/** The threads that await an answer, as soon as there are any. None once the time is up. */
export function waitForComments(store: StackStore, seconds = Infinity): Promise<ThreadRecord[]> {
  const deadline = Date.now() + seconds * 1000;
  return store.whileListening(async () => {
    for (let seen = ""; ; await sleep(POLL_MS)) {
      const stamp = store.stamp();
      const waiting = stamp === seen ? [] : showThreads(store, (thread) => thread.awaitsAnswer);
      if (waiting.length > 0 || Date.now() >= deadline) return waiting;
      seen = stamp;
    }
  });
}

/** Stores what the reviewer said, and gives what was new: a page may send an event twice. */
export function receive(store: StackStore, events: readonly ReviewEvent[]): ReviewEvent[] {
  const stored = store.events.read();
  const ids = new Set(stored.map(({ id }) => id));
  const threads = new Set(
    [...stored, ...events].filter(({ type }) => type === "comment").map(({ id }) => id),
  );
  const orphan = events.find((event) => "thread" in event && !threads.has(event.thread));
  if (orphan && "thread" in orphan)
    throw new Refusal(`${store.prefix} has no thread ${orphan.thread}. Name the right stack with --prefix.`);
  const fresh = events.filter(({ id }) => !ids.has(id) && ids.add(id));
  store.events.append(fresh);
  return fresh;
}

/** The stack that has all of these threads, once it is certain that the agent has read them to the end. */
export function stackToAnswer(
  state: StateDirectory,
  prefix: string | undefined,
  ids: readonly string[],
): Stack {
  const has = (store: StackStore, id: string): boolean =>
    store.events.read().some((event) => event.id === id && event.type === "comment");
  const holder = (): string | undefined =>
    listStacks(state).find((record) => has(new StackStore(state, record.prefix), ids[0] ?? ""))?.prefix;
  const stack = selectStack(state, prefix ?? holder());
  const unknown = ids.find((id) => !has(stack.store, id));
  if (unknown !== undefined)
    throw new Problem(
      `${stack.store.prefix} has no thread ${unknown}. \`tidyline stack comments\` lists them.`,
    );
  refuseUnread(stack.store, ids);
  return stack;
}

export function say({ store }: Stack, said: readonly Said[], author: "agent" | "automatic" = "agent"): void {
  const version = store.read()?.versions.at(-1)?.number ?? 1;
  if (said.length === 0) return;
  const events = said.map((one) => newEvent(one, author, version));
  const error = events.map((event) => ReviewEvent.safeParse(event).error).find(Boolean);
  if (error) throw new Problem(`${describeProblem(error)}. Change the text and try again.`);
  store.events.append(events);
  refreshPageFile(store);
}

/** A thread may be closed with a commit only if the reviewer can see that commit's work. */
export function publishedCommit({ store, record }: Stack, name: string): string {
  const { root } = store.state;
  const commit = commitNamed(root, name);
  const source = (record.source && branchTip(root, record.source)) ?? record.tip;
  if (!isAncestor(root, commit, source))
    throw new Refusal(
      `${short(commit)} is not on the source branch, ${record.source ?? short(record.tip)}. Commit the fix there.`,
    );
  const version = record.versions.at(-1);
  if (!version || !isAncestor(root, commit, version.tip))
    throw new Refusal(
      `${short(commit)} is not in the published version. Build the stack and its page again first.`,
    );
  if (isAncestor(root, commit, version.base))
    throw new Refusal(
      `${short(commit)} is part of the base, so the page does not show it. Name the fix, or use --no-change.`,
    );
  return commit;
}
