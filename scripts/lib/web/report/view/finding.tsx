import { useSignal } from "@preact/signals";
import type { Entry } from "../../../reports/html/data.ts";
import { literally, Path } from "../../common/text.tsx";
import { FIXES, SEVERITIES } from "./labels.ts";
import { CodeListing } from "./listing.tsx";

/** Backticks set code apart, and nothing else is markup. */
const Message = ({ text }: { text: string }) =>
  text.includes("\n") ? (
    <pre>{text.split(/\r?\n/).map((line) => [literally(line), "\n"])}</pre>
  ) : (
    text
      .split(/`([^`]+)`/)
      .map((part, index) => (index % 2 ? <code>{literally(part)}</code> : literally(part)))
  );

function Details({ entry }: { entry: Entry }) {
  const facts = {
    [entry.fix === "rejected" ? "Rejected rewrite" : "What to do"]: entry.suggested,
    Why: [entry.category, entry.principle].filter(Boolean).join(": "),
    Technique: entry.refactoring,
    Evidence: entry.evidence,
    Counterexample: entry.counterexample,
    "Found by": entry.source === "builtin" ? undefined : entry.source,
    Id: entry.id && `\`${entry.id}\``,
  };
  return (
    <div class="details">
      <dl>
        {Object.entries(facts).map(
          ([name, text]) =>
            text && (
              <div key={name}>
                <dt>{name}</dt>
                <dd>
                  <Message text={text} />
                </dd>
              </div>
            ),
        )}
      </dl>
      {entry.listings.map((listing, index) => (
        <CodeListing key={index} listing={listing} ownPath={entry.path} />
      ))}
    </div>
  );
}

export function Finding({ entry, startsOpen }: { entry: Entry; startsOpen: boolean }) {
  const { severity, smell, path, line, rule, fix } = entry;
  const isOpen = useSignal(startsOpen);
  return (
    <details
      class="finding"
      open={isOpen.value}
      onToggle={({ currentTarget }) => (isOpen.value = currentTarget.open)}
    >
      <summary>
        <span class="badge" data-severity={severity}>
          {SEVERITIES[severity]}
        </span>
        <span class="smell">
          <Message text={smell || rule} />
        </span>
        <span class="where">
          <span>
            <Path path={path} />:{line}
          </span>
          <span class="muted">{literally(rule)}</span>
          {fix !== "none" && (
            <span class={fix === "held" || fix === "rejected" ? "warning" : "good"}>{FIXES[fix]}</span>
          )}
        </span>
      </summary>
      {isOpen.value && <Details entry={entry} />}
    </details>
  );
}
