import type { ComponentChildren } from "preact";
import type { TestResult } from "../../../../../schemas/stack.ts";
import { count } from "../../../system/words.ts";
import { literally } from "../../common/text.tsx";
import type { PageCommit, PageSlice } from "../../review-shared/data.ts";
import { isConfirmed } from "../../review-shared/threads.ts";
import { notes, startDraft } from "../model/drafts.ts";
import { owners, showFile, sliceLink } from "../model/navigation.ts";
import { needsReading } from "../model/progress.ts";
import { events, page, say } from "../model/review.ts";
import { BehaviourSummary } from "./behaviour.tsx";
import { Files } from "./files.tsx";
import { Icon, type IconName } from "./icon.tsx";
import { Link } from "./link.tsx";
import { CommitId, Stat, Time, Written } from "./text.tsx";
import { Notes } from "./thread.tsx";

export const TEST_MARKS: Record<TestResult["status"], { icon: IconName; tone: string; label: string }> = {
  passed: { icon: "check", tone: "good", label: "Tests passed" },
  failed: { icon: "cross", tone: "bad", label: "Tests failed" },
  none: { icon: "dash", tone: "muted", label: "No tests ran" },
};

const Stated = ({ text }: { text: string }) =>
  text.trim() ? <Written text={text} /> : <span class="unstated">not stated</span>;

const Field = ({ name, children }: { name: string; children: ComponentChildren }) => (
  <div>
    <dt>{name}</dt>
    <dd>{children}</dd>
  </div>
);

function Safety({ slice: { slug, prose } }: { slice: PageSlice }) {
  const confirmed = isConfirmed(events.value, slug, prose.safety);
  return (
    <>
      <Stated text={prose.safety} />
      {prose.safety.trim() && (
        <span class="confirmation">
          <span class={confirmed ? "badge good" : "badge warning"}>
            {confirmed ? "confirmed" : "proposed"}
          </span>
          <button
            type="button"
            class="link"
            onClick={() => say({ type: "confirm", slice: slug, safety: confirmed ? "" : prose.safety })}
          >
            {confirmed ? "Withdraw" : "Confirm"}
          </button>
        </span>
      )}
    </>
  );
}

function Prose({ slice }: { slice: PageSlice }) {
  const { claim, rationale, alternatives, effect, non_goals, technique } = slice.prose;
  const optional = Object.entries({ Effect: effect, "Non-goals": non_goals, Technique: technique });
  return (
    <dl class="prose">
      {slice.deferred && (
        <Field name="Deferred">
          <Stated text={slice.deferred} />
        </Field>
      )}
      <Field name="Claim">
        <Stated text={claim} />
      </Field>
      <Field name="Safety">
        <Safety slice={slice} />
      </Field>
      {[
        ["Rationale", rationale] as const,
        ["Alternatives", alternatives] as const,
        ...optional.filter(([, text]) => text),
      ].map(([name, text]) => (
        <Field key={name} name={name}>
          <Stated text={text} />
        </Field>
      ))}
    </dl>
  );
}

function Tests({ test: { status, summary, command, files, lastLines } }: { test: TestResult }) {
  const { icon, tone, label } = TEST_MARKS[status];
  return (
    <details class="tests" open={status === "failed"}>
      <summary>
        <Icon name="chevron" />
        <b class={tone}>
          <Icon name={icon} /> {label}
        </b>
        <span class="muted">{summary.replace(/^no tests ran: /, "")}</span>
      </summary>
      {command ? (
        <pre>{[`$ ${command}`, ...files.map((file) => `  ${file}`), ...lastLines].join("\n")}</pre>
      ) : (
        <p class="muted">No command was run on this slice.</p>
      )}
    </details>
  );
}

const CommitList = ({ commits }: { commits: PageCommit[] }) => (
  <ul>
    {commits.map(({ id, subject, body, author, date }) => (
      <li key={id}>
        <CommitId id={id} />
        <div>
          {subject} <span class="muted">· {author} · </span>
          <Time at={date} />
          {body && <Written text={body} />}
        </div>
      </li>
    ))}
  </ul>
);

const Commits = ({ slice: { commits, origins, branch } }: { slice: PageSlice }) => (
  <details class="commits">
    <summary>
      <Icon name="chevron" />
      <b>{count(commits.length, "commit")}</b>
      <span class="muted">
        on {branch}, drawn from {count(origins.length, "commit")}
      </span>
    </summary>
    <CommitList commits={commits} />
    <p class="muted">The branch's own commits to these files</p>
    <CommitList commits={origins} />
  </details>
);

function Remarks({ slug }: { slug: string }) {
  const { line, remarks } = page.value.selfReview;
  const own = remarks.filter(({ slice }) => slice === slug);
  return (
    <details class="remarks">
      <summary>
        <Icon name="chevron" />
        <b class={own.length > 0 ? "warning" : ""}>Self-review</b>
        <span class="muted">{own.length || "nothing"} found in this slice</span>
      </summary>
      <ul>
        {own.map(({ path, line, message }) => (
          <li>
            <div>
              <button type="button" class="link" onClick={() => showFile(path)}>
                {literally(line ? `${path}:${line}` : path)}
              </button>{" "}
              <Written text={message} />
            </div>
          </li>
        ))}
      </ul>
      <p class="muted">In the whole stack, {line}</p>
    </details>
  );
}

/** Those on the slice itself, and those whose file has left the stack. */
function SliceNotes({ slug }: { slug: string }) {
  const own = notes.value.filter(({ slice, path }) => slice === slug && !(path && owners.value.has(path)));
  return <Notes notes={own} />;
}

export function SliceView({ slice, index }: { slice: PageSlice; index: number }) {
  const { slices } = page.value;
  const { slug, label, prose, files } = slice;
  const [previous, next] = [slices[index - 1], slices[index + 1]];
  const vouched = files.filter((file) => !needsReading(file)).length;
  return (
    <>
      <header class="intro">
        <p class="eyebrow">
          Slice {index + 1} of {slices.length}
          {prose.lane && <span class="badge accent">{prose.lane}</span>}
          {slice.deferred && <span class="badge warning">deferred</span>}
        </p>
        <h2>{label}</h2>
        <Prose slice={slice} />
        <div class="facts">
          <Tests test={slice.test} />
          <Commits slice={slice} />
          <BehaviourSummary files={files} />
          <Remarks slug={slug} />
        </div>
        <div class="totals">
          <b>{count(files.length, "file")}</b>
          <Stat files={files} />
          {vouched > 0 && <span class="muted">{vouched} proven to keep behaviour</span>}
          <span class="spacer" />
          <button type="button" onClick={() => startDraft({ slice: slug })}>
            <Icon name="comment" /> Comment on this slice
          </button>
        </div>
        <SliceNotes slug={slug} />
      </header>
      <Files files={files} />
      <nav class="pager" aria-label="Neighbouring slices">
        {previous && (
          <Link to={sliceLink(previous.slug)}>
            <small>Previous</small> {previous.label}
          </Link>
        )}
        {next && (
          <Link to={sliceLink(next.slug)} class="next">
            <small>Next</small> {next.label}
          </Link>
        )}
      </nav>
    </>
  );
}
