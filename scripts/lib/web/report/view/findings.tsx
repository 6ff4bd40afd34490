import { useSignal, useSignalEffect } from "@preact/signals";
import { count, figure } from "../../../system/words.ts";
import { clearFilters, isByFile, isFiltered, orderBy, shown } from "../model/filters.ts";
import { report } from "../model/report.ts";
import { Finding } from "./finding.tsx";

const AT_A_TIME = 100;

const keys = new Map(report.entries.map((entry, index) => [entry, index]));

export function Findings() {
  const limit = useSignal(AT_A_TIME);
  const areOpen = useSignal(false);
  useSignalEffect(() => {
    if (shown.value) limit.value = AT_A_TIME;
  });
  const entries = shown.value;
  const left = entries.length - limit.value;
  const total = count(report.entries.length, "finding");
  return (
    <section aria-label="Findings">
      <div class="bar">
        <h2 aria-live="polite">{isFiltered.value ? `${figure(entries.length)} of ${total}` : total}</h2>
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
          <button type="button" onClick={() => (areOpen.value = !areOpen.value)}>
            {areOpen.value ? "Collapse all" : "Expand all"}
          </button>
        </div>
      </div>
      <div class="findings">
        {entries.slice(0, limit.value).map((entry) => (
          <Finding key={`${keys.get(entry)} ${areOpen.value}`} entry={entry} startsOpen={areOpen.value} />
        ))}
        {entries.length === 0 && <p class="empty">No finding passes these filters.</p>}
      </div>
      {left > 0 && (
        <button type="button" class="more" onClick={() => (limit.value += AT_A_TIME)}>
          Show {Math.min(left, AT_A_TIME)} more{left > AT_A_TIME && ` of ${figure(left)}`}
        </button>
      )}
    </section>
  );
}
