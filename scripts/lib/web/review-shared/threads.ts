// Shared with the page's own code, so it uses nothing of Node's.
import type { Anchor, ReviewEvent } from "../../../../schemas/stack.ts";
import { follow, type LineRange, vicinityOf } from "./anchors.ts";
import { type FileDiff, linesOf, type PageData } from "./data.ts";

type EventOf<Type> = Extract<ReviewEvent, { type: Type }>;
type WithoutStamp<Event> = Event extends unknown
  ? Omit<Event, "format" | "id" | "at" | "author" | "version">
  : never;
/** An event, before it is given its id, time and author. */
export type Said = WithoutStamp<ReviewEvent>;

/** What a comment was written on. */
export type Target = Pick<EventOf<"comment">, "slice" | "path" | "anchor">;

type Lines = LineRange & Pick<Anchor, "side" | "blob">;

/** Where that is in one version. */
export interface Place {
  /** The first slice takes what has lost its own. */
  slice: string;
  path: string | undefined;
  lines: Lines | undefined;
  /** For lines that are gone, what stands in their place. */
  near?: Lines | undefined;
  isOutdated: boolean;
}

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

export function placeOf({ slice, path, anchor }: Target, page: PageData): Place {
  const sideOf = (file: FileDiff) => (anchor?.side === "old" ? file.before : file.after);
  const files = page.slices.flatMap(({ slug, files }) => files.map((file) => ({ slug, file })));
  const named = files.find(({ file }) => file.path === path);
  const moved =
    anchor && !(named && sideOf(named.file)) && files.find(({ file }) => sideOf(file)?.id === anchor.blob);
  const home = moved || named;
  if (!home) {
    const isKept = page.slices.some(({ slug }) => slug === slice);
    return {
      slice: isKept ? slice : (page.slices[0]?.slug ?? slice),
      path,
      lines: undefined,
      isOutdated: !isKept || path !== undefined,
    };
  }
  const place = { slice: home.slug, path: home.file.path };
  const blob = sideOf(home.file)?.id;
  if (!anchor || !blob) return { ...place, lines: undefined, isOutdated: anchor !== undefined };
  const linesAt = (range: LineRange | undefined): Lines | undefined =>
    range && { side: anchor.side, blob, start: range.start, end: range.end };
  if (blob === anchor.blob) return { ...place, lines: linesAt(anchor), isOutdated: false };
  const text = linesOf(page.texts[blob] ?? "");
  const lines = linesAt(follow(anchor, text));
  return { ...place, lines, near: lines ? undefined : linesAt(vicinityOf(anchor, text)), isOutdated: !lines };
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
