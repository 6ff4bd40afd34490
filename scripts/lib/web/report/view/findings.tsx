import { count, figure } from "../../../system/words.ts";
import { clearFilters, isByFile, isFiltered, orderBy, shown, topChange } from "../model/filters.ts";
import { AT_A_TIME, areAllOpen, limit, showMore, toggleAll } from "../model/list.ts";
import { report } from "../model/report.ts";
import { Finding } from "./finding.tsx";
import { FINDINGS_ID } from "./focus.ts";
import { Message } from "./message.tsx";

export function Findings() {
  const entries = shown.value;
  const left = entries.length - limit.value;
  const total = count(report.entries.length, "finding");
  return (
    <section class="list" aria-label="Findings">
      <div class="bar">
        <h2 id={FINDINGS_ID} tabIndex={-1} aria-live="polite">
          {isFiltered.value ? `${figure(entries.length)} of ${total}` : total}
        </h2>
        {topChange.value && (
          <span>
            <Message text={topChange.value.title} />
          </span>
        )}
        {isFiltered.value && (
          <button type="button" class="link" onClick={clearFilters}>
            Clear filters
          </button>
        )}
        <div class="controls">
          <select
            aria-label="Order"
            value={isByFile.value ? "file" : ""}
            onChange={({ currentTarget }) => orderBy(currentTarget.value)}
          >
            <option value="">Worst first</option>
            <option value="file">By file</option>
          </select>
          <button type="button" onClick={toggleAll}>
            {areAllOpen.value ? "Collapse all" : "Expand all"}
          </button>
        </div>
      </div>
      <div class="findings">
        {entries.slice(0, limit.value).map((entry) => (
          <Finding key={entry.key} entry={entry} />
        ))}
        {entries.length === 0 && <p class="empty">No finding passes these filters.</p>}
      </div>
      {left > 0 && (
        <button type="button" class="more" onClick={showMore}>
          Show {Math.min(left, AT_A_TIME)} more{left > AT_A_TIME && ` of ${figure(left)}`}
        </button>
      )}
    </section>
  );
}
