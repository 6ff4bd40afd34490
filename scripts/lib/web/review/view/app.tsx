import { useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { count } from "../../../system/words.ts";
import { connection, failure, refusal } from "../model/connection.ts";
import { isDrawerOpen, MAIN_ID, showThread, sinceLink, THREADS, view } from "../model/navigation.ts";
import { isDark, isSplit, prefersSplit, toggleTheme } from "../model/preferences.ts";
import { dismissedVersion, lastReviewed, unseenThreads } from "../model/progress.ts";
import { downloadUnsent, isServed, openThreads, page, unsent } from "../model/review.ts";
import { isForgetful } from "../model/storage.ts";
import { Icon, IconButton } from "./icon.tsx";
import { KeyHelp, showKeys } from "./keys.tsx";
import { Link } from "./link.tsx";
import { SinceView, ThreadsView } from "./overviews.tsx";
import { Sidebar } from "./sidebar.tsx";
import { SliceView } from "./slice.tsx";

const STATES = {
  connecting: ["Connecting", "Waiting for the server."],
  lost: ["Offline", "No server answers. Comments stay in this browser, and are sent once it is back."],
  failing: ["Server error", "Comments stay in this browser, and are sent once the error is mended."],
  unattended: ["No agent waiting", "Comments are stored, but no agent is waiting for them just now."],
  attended: ["Agent listening", "An agent is waiting for your comments."],
  local: ["Local file", "Comments stay in this browser until you download them."],
};

function Status() {
  const state = isServed ? connection.value : "local";
  const [label, meaning] = STATES[state];
  const isStuck = ["local", "lost", "failing"].includes(state) || refusal.value !== undefined;
  return (
    <>
      <span class={`status ${state}`} role="status" title={meaning}>
        <span>{label}</span>
      </span>
      {isStuck && unsent.value.length > 0 && (
        <button
          type="button"
          class="primary download"
          aria-label="Download comments"
          title="For `tidyline stack comments --import FILE`"
          onClick={downloadUnsent}
        >
          <Icon name="download" /> <span>Download comments</span>
        </button>
      )}
    </>
  );
}

function NewReplies() {
  const [first, ...others] = unseenThreads.value;
  if (!first) return null;
  const label = count(others.length + 1, "new reply", "new replies");
  return (
    <button type="button" class="primary" aria-label={label} onClick={() => showThread(first)}>
      <span class="wide">{label}</span>
      <span class="narrow">{others.length + 1} new</span>
    </button>
  );
}

function Bar() {
  const { title, source, baseName, version } = page.value;
  return (
    <header class="bar">
      <IconButton
        name="menu"
        class="drawer"
        label="Slices and files"
        onClick={() => (isDrawerOpen.value = !isDrawerOpen.value)}
      />
      <h1>{title}</h1>
      <span class="range muted">
        {source !== title && source} onto {baseName}
      </span>
      <span class="badge version">Version {version}</span>
      <span class="spacer" />
      <Status />
      <NewReplies />
      <Link to={THREADS} class="button" isCurrent={view.value.kind === "threads"}>
        <Icon name="comment" /> {openThreads.value.length} <span class="wide">open</span>
      </Link>
      <span class="toggle wide">
        <button type="button" aria-pressed={!isSplit.value} onClick={() => (prefersSplit.value = false)}>
          Unified
        </button>
        <button type="button" aria-pressed={isSplit.value} onClick={() => (prefersSplit.value = true)}>
          Side by side
        </button>
      </span>
      <IconButton name={isDark.value ? "sun" : "moon"} label="Light or dark" onClick={toggleTheme} />
      <IconButton name="keys" class="wide" label="Keyboard shortcuts" onClick={showKeys} />
    </header>
  );
}

function Notices() {
  const { version, since } = page.value;
  const reviewed = lastReviewed.value;
  const comparison = since.find((one) => one.version === reviewed);
  return (
    <div class="notices" role="alert">
      {failure.value && <p class="bad">The server cannot show the threads: {failure.value}</p>}
      {refusal.value && !failure.value && (
        <p class="bad">The server did not store a comment: {refusal.value}</p>
      )}
      {isForgetful.value && unsent.value.length > 0 && (
        <p class="bad">This browser will not keep your unsent comments once the tab is closed.</p>
      )}
      {version > Math.max(reviewed, dismissedVersion.value) && view.value.kind !== "since" && (
        <p>
          <span>
            <b>Version {version}</b> is new since you reviewed version {reviewed}.
          </span>
          {comparison && (
            <Link to={sinceLink(reviewed)} class="button primary">
              Show {count(comparison.files.length, "changed file")}
            </Link>
          )}
          <button type="button" onClick={() => (lastReviewed.value = version)}>
            Mark as reviewed
          </button>
          <IconButton
            name="cross"
            label="Close this notice"
            onClick={() => (dismissedVersion.value = version)}
          />
        </p>
      )}
    </div>
  );
}

/** Notices take room of their own below the bar, so that they cover nothing. What sticks below them needs the height. */
function Top() {
  const top = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() =>
      document.documentElement.style.setProperty("--top", `${top.current?.offsetHeight}px`),
    );
    if (top.current) observer.observe(top.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="top" ref={top}>
      <Bar />
      <Notices />
    </div>
  );
}

function Main() {
  const shown = view.value;
  return (
    <main id={MAIN_ID} tabIndex={-1}>
      {shown.kind === "slice" && <SliceView key={shown.slice.slug} slice={shown.slice} index={shown.index} />}
      {shown.kind === "since" && <SinceView {...shown} />}
      {shown.kind === "threads" && <ThreadsView />}
    </main>
  );
}

export function App() {
  useSignalEffect(() => {
    document.title = page.value.title;
  });
  return (
    <>
      <Top />
      <Sidebar />
      <Main />
      <KeyHelp />
    </>
  );
}
