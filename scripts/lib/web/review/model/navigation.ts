import { batch, computed, signal } from "@preact/signals";
import type { Comparison, FileDiff, PageSlice } from "../../review-shared/data.ts";
import type { Thread } from "../../review-shared/threads.ts";
import { setUnfolded } from "./progress.ts";
import { page } from "./review.ts";

export type View =
  | { kind: "slice"; slice: PageSlice; index: number; files: FileDiff[] }
  | ({ kind: "since" } & Comparison)
  | { kind: "threads"; files: FileDiff[] };

const AIMING_FRAMES = 5;
const WATCHING_FRAMES = 60;

export const THREADS = "#threads";
export const sliceLink = (slug: string): string => `#slice/${slug}`;
export const sinceLink = (version: number): string => `#since/${version}`;

const hash = signal(location.hash);
export const currentPath = signal<string | undefined>(undefined);
export const currentThread = signal<string | undefined>(undefined);
export const isDrawerOpen = signal(false);

export const view = computed((): View => {
  const { slices, since } = page.value;
  const comparison = since.find(({ version }) => sinceLink(version) === hash.value);
  if (comparison) return { kind: "since", ...comparison };
  const index = Math.max(
    0,
    slices.findIndex(({ slug }) => sliceLink(slug) === hash.value),
  );
  const slice = slices[index];
  if (!slice || hash.value === THREADS) return { kind: "threads", files: [] };
  return { kind: "slice", slice, index, files: slice.files };
});

/** A build gives each path to one slice. */
export const owners = computed(
  () =>
    new Map(page.value.slices.flatMap((slice) => slice.files.map((file) => [file.path, { slice, file }]))),
);

export const fileId = (path: string): string => `file:${path}`;
export const threadId = (id: string): string => `thread:${id}`;

export const MAIN_ID = "main";

function focusWhenDrawn(id: string): void {
  // Preact draws in a microtask, which was queued by the change that led here.
  queueMicrotask(() => document.getElementById(id)?.focus({ preventScroll: true }));
}

let scrolling = 0;

const stopScrolling = (): void => cancelAnimationFrame(scrolling);

/** What is drawn on arrival is not as high as it was taken to be, so it aims again until the page's height rests. */
function scrollTo(id: string, block: ScrollLogicalPosition): void {
  let height: number | undefined;
  let framesAtRest = 0;
  const aim = (): void => {
    const { scrollHeight } = document.documentElement;
    framesAtRest = scrollHeight === height ? framesAtRest + 1 : 0;
    height = scrollHeight;
    if (framesAtRest < AIMING_FRAMES) document.getElementById(id)?.scrollIntoView({ block });
    if (framesAtRest < WATCHING_FRAMES) scrolling = requestAnimationFrame(aim);
  };
  stopScrolling();
  // At once: a scroll event that is still to come would otherwise make the file that is being left the current one.
  aim();
}

/** Also moves the focus there, so that Tab and the shortcuts go on from it. */
function jumpTo(id: string, block: ScrollLogicalPosition): void {
  scrollTo(id, block);
  focusWhenDrawn(id);
}

export function jumpToFile(path: string): void {
  currentPath.value = path;
  jumpTo(fileId(path), "start");
}

/** Before a file is folded: the focus may be inside it, and its top may be far above the screen. */
export function holdOnToFile(path: string): void {
  const slot = document.getElementById(fileId(path));
  currentPath.value = path;
  if (!slot?.querySelector("header:focus-within")) slot?.focus({ preventScroll: true });
  if (slot && slot.getBoundingClientRect().top < 0) scrollTo(slot.id, "start");
}

function arrive(): void {
  batch(() => {
    hash.value = location.hash;
    currentPath.value = undefined;
    isDrawerOpen.value = false;
  });
}

export function go(link: string): void {
  if (link !== location.hash) history.pushState(null, "", link);
  arrive();
  stopScrolling();
  window.scrollTo(0, 0);
  // The arrow keys in the list of versions lead here too, and must go on working.
  if (!document.activeElement?.matches("select")) focusWhenDrawn(MAIN_ID);
}

/** In this view if it has the file, and otherwise in the file's slice. */
export function showFile(path: string): void {
  const owner = owners.value.get(path);
  const here = view.value.files.find((file) => file.path === path);
  const file = here ?? owner?.file;
  if (!file) return;
  if (!here && owner) go(sliceLink(owner.slice.slug));
  batch(() => {
    setUnfolded(file, true);
    isDrawerOpen.value = false;
  });
  jumpToFile(path);
}

export function showThread({ id, slice, path }: Thread): void {
  go(sliceLink(slice));
  if (path) showFile(path);
  currentThread.value = id;
  jumpTo(threadId(id), "center");
}

const pathAround = (element: Element | null): string | undefined =>
  element?.closest<HTMLElement>("[data-path]")?.dataset.path;

function noteFocus(): void {
  const { activeElement } = document;
  currentPath.value = pathAround(activeElement) ?? currentPath.value;
  currentThread.value =
    activeElement?.closest<HTMLElement>("[data-thread]")?.dataset.thread ?? currentThread.value;
}

/** The file that has the focus, while that is on the screen, and otherwise the one at the top. */
function noteFileInSight(): void {
  const top = document.querySelector(".top")?.getBoundingClientRect().bottom ?? 0;
  const focused = document.querySelector(".file :focus");
  const focusedBox = focused?.getBoundingClientRect();
  if (focusedBox && focusedBox.bottom > top && focusedBox.top < innerHeight) {
    currentPath.value = pathAround(focused);
    return;
  }
  const boxOf = (path: string) => document.getElementById(fileId(path))?.getBoundingClientRect();
  const chosen = currentPath.value === undefined ? undefined : boxOf(currentPath.value);
  // The last files of a page cannot be scrolled to its top.
  const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  if (isAtEnd && chosen && chosen.top >= top) return;
  const files = view.value.files;
  const hasReachedFiles = files[0] && (boxOf(files[0].path)?.top ?? 0) < innerHeight / 2;
  currentPath.value = hasReachedFiles
    ? files.find(({ path }) => (boxOf(path)?.bottom ?? 0) > top + 40)?.path
    : undefined;
}

export function followTheReader(): void {
  addEventListener("popstate", arrive);
  addEventListener("focusin", noteFocus);
  for (const input of ["wheel", "pointerdown", "keydown"])
    addEventListener(input, stopScrolling, { capture: true, passive: true });
  addEventListener("scroll", noteFileInSight, { passive: true });
}
