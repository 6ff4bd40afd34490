import { useComputed } from "@preact/signals";
import type { Entry } from "../../../reports/html/data.ts";
import { literally, Path } from "../../common/text.tsx";
import { isOpen, toggleOpen } from "../model/list.ts";
import { FIXES, SEVERITIES } from "./labels.ts";
import { CodeListing } from "./listing.tsx";
import { Message } from "./message.tsx";

function Details({ entry }: { entry: Entry }) {
  const facts = {
    [entry.fix === "rejected" ? "Rejected rewrite" : "What to do"]: entry.suggested,
    "To fix it": entry.howToFix,
    Why: [entry.category, entry.principle].filter(Boolean).join(": "),
    Technique: entry.refactoring,
    Evidence: entry.evidence,
    Counterexample: entry.counterexample,
    "Found by": entry.source === "builtin" ? undefined : entry.source,
    Id:
      entry.id &&
      [`\`${entry.id}\``, entry.dismissCommand && `If it is wrong, run \`${entry.dismissCommand}\``]
        .filter(Boolean)
        .join(". "),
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

export function Finding({ entry }: { entry: Entry }) {
  const { key, severity, smell, path, line, rules, fix } = entry;
  const open = useComputed(() => isOpen(key)).value;
  // The event also comes when the address opened it.
  const noteToggle = (element: HTMLDetailsElement) => element.open !== isOpen(key) && toggleOpen(key);
  return (
    <details class="finding" open={open} onToggle={({ currentTarget }) => noteToggle(currentTarget)}>
      <summary>
        <span class="badge" data-severity={severity}>
          {SEVERITIES[severity]}
        </span>
        <span class="smell">
          <Message text={smell || rules.join(", ")} />
        </span>
        <span class="where">
          <span>
            <Path path={path} />:{line}
          </span>
          <span class="muted">{literally(rules.join(", "))}</span>
          {fix !== "none" && (
            <span class={fix === "held" || fix === "rejected" ? "warning" : "good"}>{FIXES[fix]}</span>
          )}
        </span>
      </summary>
      {open && <Details entry={entry} />}
    </details>
  );
}
