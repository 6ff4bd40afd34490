import { count } from "../../../system/words.ts";
import { Path } from "../../common/text.tsx";
import type { Comparison } from "../../review-shared/data.ts";
import { go, showThread, sinceLink } from "../model/navigation.ts";
import { openThreads, page, threads } from "../model/review.ts";
import { Files } from "./files.tsx";
import { Stat } from "./text.tsx";
import { ThreadCard } from "./thread.tsx";

export const SinceView = ({ version, files }: Comparison) => (
  <>
    <header class="intro">
      <p class="eyebrow">Version {page.value.version}</p>
      <h2>Changes since version {version}</h2>
      <div class="totals">
        <b>{count(files.length, "file")}</b>
        <Stat files={files} />
        {files.length === 0 && <span class="muted">Only the cut, the prose or the test results differ.</span>}
        <span class="spacer" />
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
