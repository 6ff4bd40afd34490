import { count, listSome } from "../../../system/words.ts";
import { Path } from "../../common/text.tsx";
import type { Comparison } from "../../review-shared/data.ts";
import { go, showThread, sinceLink } from "../model/navigation.ts";
import { lastReviewed } from "../model/progress.ts";
import { openThreads, page, threads } from "../model/review.ts";
import { Files } from "./files.tsx";
import { Stat } from "./text.tsx";
import { ThreadCard } from "./thread.tsx";

export const SinceView = ({ version, files, rebase }: Comparison) => (
  <>
    <header class="intro">
      <p class="eyebrow">Version {page.value.version}</p>
      <h2>Changes since version {version}</h2>
      {rebase && (
        <p class="muted">
          The branch has been rebased since then. What {page.value.baseName} gained is left out.
          {rebase.conflicts.length > 0 &&
            ` The rebase had conflicts in ${listSome(rebase.conflicts, 10)}, where the old side shows ${page.value.baseName}'s lines.`}
        </p>
      )}
      <div class="totals">
        <b>{count(files.length, "file")}</b>
        <Stat files={files} />
        {files.length === 0 && <span class="muted">The branch makes the same changes as it did then.</span>}
        <span class="spacer" />
        {lastReviewed.value < page.value.version && (
          <button type="button" onClick={() => (lastReviewed.value = page.value.version)}>
            Mark as reviewed
          </button>
        )}
        <select
          aria-label="Compare with"
          onChange={({ currentTarget }) => go(sinceLink(Number(currentTarget.value)))}
        >
          {page.value.since.map((one) => (
            <option key={one.version} value={one.version} selected={one.version === version}>
              Since version {one.version}
            </option>
          ))}
        </select>
      </div>
    </header>
    <Files files={files} />
  </>
);

export function ThreadsView() {
  const resolved = threads.value.filter(({ resolution }) => resolution);
  return (
    <div class="all-threads">
      <header class="intro">
        <p class="eyebrow">
          {openThreads.value.length} open, {resolved.length} resolved
        </p>
        <h2>Threads</h2>
        {threads.value.length === 0 && (
          <p class="muted">Click a line's number to start one, or drag over several.</p>
        )}
      </header>
      {[...openThreads.value, ...resolved].map((thread) => (
        <section key={thread.id}>
          <button type="button" class="link" onClick={() => showThread(thread)}>
            {thread.path ? (
              <Path path={thread.path} />
            ) : (
              page.value.slices.find(({ slug }) => slug === thread.slice)?.label
            )}
          </button>
          <ThreadCard thread={thread} isApart />
        </section>
      ))}
    </div>
  );
}
