import { useComputed } from "@preact/signals";
import { type FileDiff, linesOf } from "../../review-shared/data.ts";
import { CONTEXT } from "../diff/rows.ts";
import { notes } from "../model/drafts.ts";
import { currentPath } from "../model/navigation.ts";
import { isUnfolded, keyOf } from "../model/progress.ts";
import { page } from "../model/review.ts";
import { Deferred } from "./deferred.tsx";
import { FileCard } from "./file.tsx";

const DRAWN_AT_ONCE = 20;
const HEADER_LINES = 2;

function changedText({ path, before, after, edits }: FileDiff): string {
  const [old = [], current = []] = [before, after].map((side) =>
    linesOf(page.value.texts[side?.id ?? ""] ?? ""),
  );
  const lines = edits.flatMap(({ oldAt, removed, newAt, added }) => [
    ...old.slice(oldAt, oldAt + removed),
    ...current.slice(newAt, newAt + added),
  ]);
  return [path, ...lines].join("\n");
}

function Slot({ file, isEarly }: { file: FileDiff; isEarly: boolean }) {
  const { path, added, removed, edits } = file;
  const isSought = useComputed(
    () => currentPath.value === path || notes.value.some((note) => note.path === path),
  );
  const isOpen = useComputed(() => isUnfolded(file, false)).value;
  return (
    <Deferred
      path={path}
      class="slot"
      height={HEADER_LINES + (isOpen ? added + removed + 2 * CONTEXT * edits.length : 0)}
      isWanted={isEarly || isSought.value}
      text={() => (isOpen ? changedText(file) : path)}
      draw={() => <FileCard file={file} />}
    />
  );
}

export const Files = ({ files }: { files: readonly FileDiff[] }) =>
  files.map((file, index) => <Slot key={keyOf(file)} file={file} isEarly={index < DRAWN_AT_ONCE} />);
