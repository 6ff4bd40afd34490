import type { FileDiff } from "../../review-shared/data.ts";
import { startDraft } from "../model/drafts.ts";
import {
  currentPath,
  currentThread,
  go,
  isDrawerOpen,
  jumpToFile,
  showThread,
  sliceLink,
  view,
} from "../model/navigation.ts";
import { prefersSplit, toggleTheme } from "../model/preferences.ts";
import { openThreads, page } from "../model/review.ts";
import { commentOnFile, markViewed, toggleFold } from "./file.tsx";
import { IconButton } from "./icon.tsx";
import { FILTER_ID } from "./sidebar.tsx";

const HELP_ID = "keys";

function stepFile(step: number): void {
  const { files } = view.value;
  const file = files[files.findIndex(({ path }) => path === currentPath.value) + step];
  if (file) jumpToFile(file.path);
}

function stepSlice(step: number): void {
  const slice = page.value.slices[view.value.kind === "slice" ? view.value.index + step : 0];
  if (slice) go(sliceLink(slice.slug));
}

function stepThread(step: number): void {
  const all = openThreads.value;
  const index = all.findIndex(({ id }) => id === currentThread.value);
  const thread = all.at(index < 0 ? Math.min(step, 0) : (index + step) % all.length);
  if (thread) showThread(thread);
}

const onCurrentFile = (act: (file: FileDiff) => void) => (): void => {
  const { files } = view.value;
  const isOnOtherThread =
    document.activeElement?.closest(".thread") && !document.activeElement.closest(".file");
  const file =
    currentPath.value === undefined ? files[0] : files.find(({ path }) => path === currentPath.value);
  if (file && !isOnOtherThread) act(file);
};

function commentOnSlice(): void {
  if (view.value.kind === "slice") startDraft({ slice: view.value.slice.slug });
}

function findFile(): void {
  isDrawerOpen.value = true;
  requestAnimationFrame(() => document.getElementById(FILTER_ID)?.focus());
}

function closeDrawer(): void {
  if (!isDrawerOpen.value) return;
  isDrawerOpen.value = false;
  document.querySelector<HTMLElement>(".drawer")?.focus();
}

const helpDialog = () => document.querySelector<HTMLDialogElement>(`dialog#${HELP_ID}`);

export const showKeys = (): void => helpDialog()?.showModal();

const SHORTCUTS: [meaning: string, actions: Record<string, () => void>][] = [
  ["Next or previous file", { j: () => stepFile(1), k: () => stepFile(-1) }],
  ["Next or previous slice", { "]": () => stepSlice(1), "[": () => stepSlice(-1) }],
  ["Next or previous open thread", { n: () => stepThread(1), p: () => stepThread(-1) }],
  ["Mark the file as viewed", { v: onCurrentFile(markViewed) }],
  ["Fold or unfold the file", { x: onCurrentFile(toggleFold) }],
  ["Comment on the file, or the slice", { c: onCurrentFile(commentOnFile), C: commentOnSlice }],
  ["Find a file", { "/": findFile }],
  ["Unified or side by side", { s: () => (prefersSplit.value = !prefersSplit.value) }],
  ["Light or dark", { t: toggleTheme }],
  ["This list", { "?": showKeys }],
];

export function listenForKeys(): void {
  addEventListener("keydown", (event) => {
    const { key, target, ctrlKey, metaKey } = event;
    if (key === "Escape") closeDrawer();
    // Like a double click, a held Enter would press a button again after it has become its opposite.
    if (key === "Enter" && event.repeat && target instanceof HTMLButtonElement) event.preventDefault();
    const isTyping = target instanceof Element && target.matches("textarea, select, [type=search]");
    // AltGr, which many layouts need for a bracket, is reported as Ctrl too.
    const isChord = metaKey || (ctrlKey && !event.getModifierState("AltGraph"));
    const action = SHORTCUTS.find(([, actions]) => Object.hasOwn(actions, key))?.[1][key];
    if (!action || isTyping || isChord || helpDialog()?.open) return;
    event.preventDefault();
    action();
  });
}

export const KeyHelp = () => (
  <dialog id={HELP_ID} aria-label="Keyboard shortcuts">
    <h2>
      Keyboard shortcuts <IconButton name="cross" label="Close" onClick={() => helpDialog()?.close()} />
    </h2>
    <dl>
      {SHORTCUTS.map(([meaning, actions]) => (
        <div key={meaning}>
          <dt>{meaning}</dt>
          <dd>
            {Object.keys(actions).map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </dd>
        </div>
      ))}
    </dl>
    <p class="muted">
      Click a line's number to comment on it. Drag, or click another with Shift, for a range. Tab reaches a
      file's first line, the arrow keys move from there, and Enter starts a comment.
    </p>
  </dialog>
);
