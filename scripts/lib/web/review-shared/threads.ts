// Shared with the page's own code, so it uses nothing of Node's.
import type { ReviewEvent } from "../../../../schemas/stack.ts";
import type { PageData } from "./data.ts";
import { type Place, placeOf } from "./places.ts";

type EventOf<Type> = Extract<ReviewEvent, { type: Type }>;
type WithoutStamp<Event> = Event extends unknown
  ? Omit<Event, "format" | "id" | "at" | "author" | "version">
  : never;
/** An event, before it is given its id, time and author. */
export type Said = WithoutStamp<ReviewEvent>;

export interface Thread extends Place {
  id: string;
  opening: EventOf<"comment">;
  messages: EventOf<"comment" | "reply">[];
  resolution: EventOf<"resolve"> | undefined;
  /** It is open, and the agent has said nothing since the reviewer did. */
  awaitsAnswer: boolean;
}

export const newId = (): string =>
  [...crypto.getRandomValues(new Uint8Array(5))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export function newEvent(said: Said, author: ReviewEvent["author"], version: number): ReviewEvent {
  return { format: 1, id: newId(), at: new Date().toISOString(), author, version, ...said };
}

/** What a log adds up to, placed in one version of the page. */
export function threadsOf(events: readonly ReviewEvent[], page: PageData): Thread[] {
  const threads = new Map<string, Thread>();
  for (const event of events) {
    if (event.type === "comment") {
      const opened = {
        id: event.id,
        opening: event,
        messages: [event],
        resolution: undefined,
        awaitsAnswer: true,
      };
      threads.set(event.id, { ...opened, ...placeOf(event, page) });
    }
    const thread = "thread" in event && threads.get(event.thread);
    if (!thread) continue;
    if (event.type === "reply") thread.messages.push(event);
    if (event.author === "automatic") continue;
    // A reviewer who writes in a resolved thread has more to ask.
    if (event.type === "resolve") thread.resolution = event;
    else if (event.author === "reviewer") thread.resolution = undefined;
    thread.awaitsAnswer = event.author === "reviewer" && !thread.resolution;
  }
  return [...threads.values()];
}

/** A confirmation is of the very words, so it lapses when they change. */
export const isConfirmed = (events: readonly ReviewEvent[], slug: string, safety: string): boolean =>
  safety !== "" &&
  events.findLast((event): event is EventOf<"confirm"> => event.type === "confirm" && event.slice === slug)
    ?.safety === safety;
