import { useComputed } from "@preact/signals";
import { count } from "../../../system/words.ts";
import { Path } from "../../common/text.tsx";
import type { FileDiff, FileSide } from "../../review-shared/data.ts";
import { type Note, notes, startDraft } from "../model/drafts.ts";
import { currentPath, holdOnToFile, owners, view } from "../model/navigation.ts";
import {
  isUnfolded,
  isViewed,
  needsReading,
  setUnfolded,
  toggleViewed,
  unseenThreads,
} from "../model/progress.ts";
import { page } from "../model/review.ts";
import { Diff } from "./diff.tsx";
import { Icon, IconButton } from "./icon.tsx";
import { classes, Stat } from "./text.tsx";
import { Notes } from "./thread.tsx";

const NONE: Note[] = [];
const KINDS: Record<string, string> = { 100755: "executable", 120000: "symlink", 160000: "submodule" };

const notesOn = (file: FileDiff): Note[] => notes.value.filter(({ path }) => path === file.path);

export function toggleFold(file: FileDiff): void {
  holdOnToFile(file.path);
  setUnfolded(file, !isUnfolded(file, notesOn(file).length > 0));
}

export function markViewed(file: FileDiff): void {
  holdOnToFile(file.path);
  toggleViewed(file);
}

export function commentOnFile(file: FileDiff): void {
  const slice = owners.value.get(file.path)?.slice.slug;
  if (!slice) return;
  setUnfolded(file, true);
  startDraft({ slice, path: file.path });
}

function describeMode({ before, after }: FileDiff): string | undefined {
  if (before && after && before.mode !== after.mode)
    return [before, after].map(({ mode }) => KINDS[mode] ?? "plain file").join(" → ");
  return KINDS[(after ?? before)?.mode ?? ""];
}

const Version = ({ side, label }: { side: FileSide | undefined; label: string }) =>
  side ? (
    <figure>
      {page.value.images[side.id] && <img src={page.value.images[side.id]} alt={label} />}
      <figcaption>
        {label}: {count(side.bytes, "byte")}
      </figcaption>
    </figure>
  ) : null;

const WithoutLines = ({ file: { opaque, before, after } }: { file: FileDiff }) => (
  <div class="without-lines">
    {opaque === "binary" && "A binary file."}
    {opaque === "large" && "Too large to show."}
    {!opaque && (before && after ? "The contents are the same." : "An empty file.")}
    {opaque && (
      <div class="versions">
        <Version side={before} label="Before" />
        <Version side={after} label="After" />
      </div>
    )}
  </div>
);

function Body({ file, own }: { file: FileDiff; own: Note[] }) {
  const owner = owners.value.get(file.path);
  // In a comparison of two versions, the old side is not the one that threads are placed on.
  const takesOldLines = view.value.kind === "slice";
  const hasLines = file.edits.length > 0;
  const isInline = ({ lines }: Note): boolean =>
    hasLines && lines !== undefined && (takesOldLines || lines.side === "new");
  return (
    <>
      <Notes notes={own.filter((note) => !isInline(note))} />
      {hasLines ? (
        <Diff
          file={file}
          notes={own.filter(isInline)}
          slice={owner?.slice.slug}
          takesOldLines={takesOldLines}
        />
      ) : (
        <WithoutLines file={file} />
      )}
    </>
  );
}

/** It reads the shared state through computed values, so that a change to one file draws no other again. */
export function FileCard({ file }: { file: FileDiff }) {
  const own = useComputed(() => (notesOn(file).length > 0 ? notesOn(file) : NONE));
  const isOpen = useComputed(() => isUnfolded(file, own.value.length > 0)).value;
  const viewed = useComputed(() => isViewed(file)).value;
  const isCurrent = useComputed(() => currentPath.value === file.path);
  const className = useComputed(() => classes("file", isCurrent.value && "current"));
  const hasNewReply = useComputed(() => unseenThreads.value.some(({ path }) => path === file.path)).value;
  const { path, before, after, fold, behaviour = [] } = file;
  const differs = behaviour.some(({ verdict }) => verdict === "differs");
  const mode = describeMode(file);
  const open = own.value.filter((note) => "resolution" in note && !note.resolution).length;
  return (
    <section class={className} aria-label={path}>
      <header>
        <button type="button" class="title" aria-expanded={isOpen} onClick={() => toggleFold(file)}>
          <Icon name="chevron" />
          <Path path={path} />
        </button>
        {!before && <span class="badge good">new</span>}
        {!after && <span class="badge bad">deleted</span>}
        {mode && <span class="badge">{mode}</span>}
        {differs && <span class="badge warning">behaviour differs</span>}
        {open > 0 && <span class="badge accent">{count(open, "thread")}</span>}
        {hasNewReply && <span class="badge news">New reply</span>}
        <span class="spacer" />
        <Stat files={[file]} />
        {owners.value.has(path) && (
          <IconButton name="comment" label="Comment on this file" onClick={() => commentOnFile(file)} />
        )}
        <label class="viewed">
          <input type="checkbox" checked={viewed} onChange={() => markViewed(file)} />
          <span>Viewed</span>
        </label>
      </header>
      {fold && (
        <p class={classes("fold", !needsReading(file) && "vouched")}>
          {!needsReading(file) && <Icon name="shield" />}
          <b>{fold.label}</b> <span>{fold.why}</span>
        </p>
      )}
      {isOpen && <Body file={file} own={own.value} />}
    </section>
  );
}
