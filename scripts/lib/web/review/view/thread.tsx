import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { ReviewEvent } from "../../../../../schemas/stack.ts";
import { literally } from "../../common/text.tsx";
import type { Target } from "../../review-shared/places.ts";
import type { Thread } from "../../review-shared/threads.ts";
import { type Draft, discard, isReplying, type Note, post, startReply } from "../model/drafts.ts";
import { currentThread, owners, threadId } from "../model/navigation.ts";
import { lastReviewed, markSeen, unseenAnswerIn } from "../model/progress.ts";
import { isServed, say, unsent } from "../model/review.ts";
import { Composer } from "./composer.tsx";
import { Icon } from "./icon.tsx";
import { CommitId, classes, Time, Written } from "./text.tsx";

const AUTHORS: Record<ReviewEvent["author"], string> = {
  reviewer: "You",
  agent: "Agent",
  automatic: "Automatic",
};

function describePlace({ lines, isOutdated }: Note, { anchor, path, slice }: Target): string {
  const range = lines ?? anchor;
  if (!range) {
    if (path) return isOutdated ? path : "this file";
    return isOutdated ? `the slice ${slice}` : "this slice";
  }
  const numbers = range.start === range.end ? `line ${range.start}` : `lines ${range.start}–${range.end}`;
  const place = range.side === "old" ? `old ${numbers}` : numbers;
  return path && !owners.value.has(path) ? `${place} of ${path}` : place;
}

const Quote = ({ code }: { code: string[] }) => (
  <pre class="quote">
    {code.map((line) => (
      <div>{literally(line.replace(/\r$/, "")) || " "}</div>
    ))}
  </pre>
);

const DraftBox = ({ draft }: { draft: Draft }) => (
  <div class="thread draft" data-side={draft.target.anchor?.side}>
    {draft.isOutdated && draft.target.anchor && <Quote code={draft.target.anchor.code} />}
    <Composer
      id={draft.id}
      label={`Comment on ${describePlace(draft, draft.target)}`}
      action="Comment"
      onSend={(text) => post(draft, text)}
    />
  </div>
);

const Message = ({ message }: { message: Thread["messages"][number] }) => (
  <div class={`message ${message.author}`}>
    <div class="byline">
      <span class="avatar" aria-hidden="true">
        {AUTHORS[message.author][0]}
      </span>
      <b>{AUTHORS[message.author]}</b>
      <Time at={message.at} />
      {unsent.value.some(({ id }) => id === message.id) && (
        <span class="badge">{isServed ? "Not sent yet" : "In this browser"}</span>
      )}
    </div>
    <Written text={message.text} />
  </div>
);

const Resolution = ({ author, commit, why }: NonNullable<Thread["resolution"]>) => (
  <div class="resolution">
    <Icon name="check" />
    <div>
      {author === "reviewer" ? "You resolved this" : "The agent resolved this"}
      {commit && [" in ", <CommitId id={commit} />]}
      {why ? [" with no change:", <Written text={why} />] : "."}
    </div>
  </div>
);

function Reply({ thread: { id, resolution } }: { thread: Thread }) {
  const send = (text: string): void => {
    say({ type: "reply", thread: id, text });
    discard(id);
  };
  const toggleResolved = (): void => {
    // A resolved thread folds, and its buttons go.
    document.getElementById(threadId(id))?.focus({ preventScroll: true });
    say({ type: resolution ? "reopen" : "resolve", thread: id });
  };
  if (isReplying(id)) return <Composer id={id} label="Reply" action="Send" onSend={send} />;
  return (
    <div class="actions">
      <button type="button" class="field" onClick={() => startReply(id)}>
        Reply…
      </button>
      <button type="button" onClick={toggleResolved}>
        {resolution ? "Reopen" : "Resolve"}
      </button>
    </div>
  );
}

/** Marks an answer as seen once its thread is on the screen. */
function useMarkSeen(thread: string, answer: string | undefined) {
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!answer || !card.current) return;
    const observer = new IntersectionObserver(
      (entries) => {
        if (entries.some(({ isIntersecting }) => isIntersecting)) markSeen(thread, answer);
      },
      { rootMargin: "-100px 0px" },
    );
    observer.observe(card.current);
    return () => observer.disconnect();
  }, [answer]);
  return card;
}

/** A thread that `isApart` from its code quotes it. */
export function ThreadCard({ thread, isApart }: { thread: Thread; isApart?: boolean }) {
  const { id, opening, messages, resolution, isOutdated, awaitsAnswer } = thread;
  const card = useMarkSeen(id, unseenAnswerIn(thread));
  // Folding or unfolding it by hand lasts until something happens in the thread.
  const latest = `${messages.length} ${resolution?.id}`;
  const choice = useSignal<{ latest: string; isExpanded: boolean } | undefined>(undefined);
  const chosen = choice.value?.latest === latest ? choice.value.isExpanded : undefined;
  // An answer stays in sight until the reviewer has had the chance to read it.
  const isNews = resolution?.author === "agent" && resolution.version >= lastReviewed.value;
  const isExpanded = chosen ?? (!resolution || isNews || isReplying(id));
  return (
    <article
      id={threadId(id)}
      ref={card}
      tabIndex={-1}
      data-thread={id}
      data-side={opening.anchor?.side}
      class={classes("thread", resolution && "resolved", currentThread.value === id && "current")}
    >
      <button
        type="button"
        class="summary"
        aria-expanded={isExpanded}
        onClick={() => (choice.value = { latest, isExpanded: !isExpanded })}
      >
        <Icon name="chevron" />
        <span class="place">On {describePlace(thread, opening)}</span>
        <span class="excerpt">{!isExpanded && opening.text.slice(0, 200)}</span>
        {isOutdated && (
          <span class="badge warning" title={`This has changed since version ${opening.version}`}>
            Outdated
          </span>
        )}
        {resolution ? (
          <span class="badge good">Resolved</span>
        ) : (
          <span class="badge accent">{awaitsAnswer ? "Awaits an answer" : "Answered"}</span>
        )}
      </button>
      {isExpanded && (
        <>
          {(isOutdated || isApart) && opening.anchor && <Quote code={opening.anchor.code} />}
          {messages.map((message) => (
            <Message key={message.id} message={message} />
          ))}
          {resolution && <Resolution {...resolution} />}
          <Reply thread={thread} />
        </>
      )}
    </article>
  );
}

export const Notes = ({ notes }: { notes: readonly Note[] }) =>
  notes.length === 0 ? null : (
    <div class="notes">
      {notes.map((note) =>
        "target" in note ? (
          <DraftBox key={note.id} draft={note} />
        ) : (
          <ThreadCard key={note.id} thread={note} />
        ),
      )}
    </div>
  );
