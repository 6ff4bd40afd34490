import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { literally } from "../../common/text.tsx";
import type { FileDiff, PageSlice } from "../../review-shared/data.ts";
import {
  currentPath,
  isDrawerOpen,
  owners,
  showFile,
  sinceLink,
  sliceLink,
  view,
} from "../model/navigation.ts";
import { isViewed, keyOf, lastReviewed, needsReading, unseenThreads } from "../model/progress.ts";
import { openThreads, page } from "../model/review.ts";
import { type Folder, treeOf } from "../model/tree.ts";
import { Icon } from "./icon.tsx";
import { Link } from "./link.tsx";
import { TEST_MARKS } from "./slice.tsx";
import { classes, Stat } from "./text.tsx";

export const FILTER_ID = "filter";

const ThreadCount = ({ open }: { open: number }) =>
  open > 0 ? (
    <span class="thread-count" title="Open threads">
      <Icon name="comment" />
      {open}
    </span>
  ) : null;

const NewReply = () => <span class="new-reply" role="img" title="New reply" aria-label="New reply" />;

function Step({ slice, index }: { slice: PageSlice; index: number }) {
  const { slug, label, files, test } = slice;
  const item = useRef<HTMLLIElement>(null);
  const isCurrent = view.value.kind === "slice" && view.value.index === index;
  const isDone = files.some(isViewed) && files.filter(needsReading).every(isViewed);
  const mark = TEST_MARKS[test.status];
  useEffect(() => {
    if (isCurrent) item.current?.scrollIntoView({ block: "nearest" });
  }, [isCurrent]);
  return (
    <li ref={item}>
      <Link to={sliceLink(slug)} isCurrent={isCurrent}>
        <span class={classes("step", isDone && "done")} title={isDone ? "Viewed" : undefined}>
          {index + 1}
        </span>
        <span class="label" title={label}>
          {label}
        </span>
        {slice.deferred && <span class="badge warning">deferred</span>}
        {unseenThreads.value.some((thread) => thread.slice === slug) && <NewReply />}
        <ThreadCount open={openThreads.value.filter((thread) => thread.slice === slug).length} />
        <span class={mark.tone} role="img" title={mark.label} aria-label={mark.label}>
          <Icon name={mark.icon} />
        </span>
      </Link>
    </li>
  );
}

function Leaf({ file }: { file: FileDiff }) {
  const { path, before, after, fold } = file;
  const item = useRef<HTMLLIElement>(null);
  const isCurrent = useComputed(() => currentPath.value === path);
  const viewed = useComputed(() => isViewed(file)).value;
  const open = useComputed(() => openThreads.value.filter((thread) => thread.path === path).length).value;
  const hasNewReply = useComputed(() => unseenThreads.value.some((thread) => thread.path === path)).value;
  useSignalEffect(() => {
    if (isCurrent.value) item.current?.scrollIntoView({ block: "nearest" });
  });
  return (
    <li ref={item}>
      <button
        type="button"
        class={classes("leaf", !before && "new", !after && "deleted", (viewed || fold) && "quiet")}
        title={path}
        data-path={path}
        aria-current={isCurrent.value}
        onClick={() => showFile(path)}
      >
        <span class="mark">
          {viewed ? <Icon name="check" /> : !needsReading(file) && <Icon name="shield" />}
        </span>
        <span class="label">{literally(path.slice(path.lastIndexOf("/") + 1))}</span>
        {hasNewReply && <NewReply />}
        <ThreadCount open={open} />
        <Stat files={[file]} />
      </button>
    </li>
  );
}

const Branches = ({ folder }: { folder: Folder }) => (
  <ul>
    {folder.folders.map((child) => (
      <li key={child.name}>
        <details open>
          <summary title={child.name}>
            <Icon name="chevron" />
            <span class="label">{literally(child.name)}</span>
          </summary>
          <Branches folder={child} />
        </details>
      </li>
    ))}
    {folder.files.map((file) => (
      <Leaf key={keyOf(file)} file={file} />
    ))}
  </ul>
);

function Viewed() {
  const wanted = view.value.files.filter(needsReading);
  return <span>{wanted.length > 0 && `${wanted.filter(isViewed).length} of ${wanted.length} viewed`}</span>;
}

function FileTree() {
  const filter = useSignal("");
  const sought = filter.value.trim().toLowerCase();
  const everyFile = [...owners.value.values()].map(({ file }) => file);
  const files =
    sought || view.value.kind === "threads"
      ? everyFile.filter(({ path }) => path.toLowerCase().includes(sought))
      : view.value.files;
  return (
    <>
      <h3>
        Files <Viewed />
      </h3>
      <input
        id={FILTER_ID}
        type="search"
        placeholder="Find a file in any slice"
        aria-label="Find a file in any slice"
        value={filter.value}
        onInput={({ currentTarget }) => (filter.value = currentTarget.value)}
        onKeyDown={({ key, currentTarget }) => {
          if (key !== "Enter" && key !== "Escape") return;
          filter.value = "";
          currentTarget.blur();
          if (key === "Enter" && files[0]) showFile(files[0].path);
        }}
      />
      <nav class="tree" aria-label="Files">
        <Branches folder={treeOf(files)} />
        {files.length === 0 && <p class="muted">No files.</p>}
      </nav>
    </>
  );
}

export function Sidebar() {
  const { slices, since } = page.value;
  const comparison = since.find(({ version }) => version === lastReviewed.value) ?? since[0];
  return (
    <aside class={classes("sidebar", isDrawerOpen.value && "open")}>
      <h3>
        Slices <Stat files={slices.flatMap(({ files }) => files)} />
      </h3>
      <nav class="steps" aria-label="Slices">
        <ol>
          {slices.map((slice, index) => (
            <Step key={slice.slug} slice={slice} index={index} />
          ))}
        </ol>
      </nav>
      {comparison && (
        <Link to={sinceLink(comparison.version)} class="since" isCurrent={view.value.kind === "since"}>
          <Icon name="history" /> Changes between versions
        </Link>
      )}
      <FileTree />
    </aside>
  );
}
