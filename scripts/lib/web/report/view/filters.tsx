import { useSignal } from "@preact/signals";
import { figure } from "../../../system/words.ts";
import { literally } from "../../common/text.tsx";
import {
  chosen,
  countsFor,
  type Facet,
  finishSearch,
  search,
  searchFor,
  tally,
  toggle,
} from "../model/filters.ts";
import { report } from "../model/report.ts";
import { FIXES, SEVERITIES } from "./labels.ts";

type Choices = [value: string, label: string][];

const fixesInUse = tally(report.entries, "fix");

const CHOICES: Record<Facet, Choices> = {
  severity: Object.entries(SEVERITIES),
  fix: Object.entries(FIXES).filter(([state]) => fixesInUse.has(state)),
  rule: [...tally(report.entries, "rule")].sort((a, b) => b[1] - a[1]).map(([rule]) => [rule, rule]),
};

function Group({ facet, legend }: { facet: Facet; legend: string }) {
  const counts = countsFor(facet);
  return (
    <fieldset>
      <legend>{legend}</legend>
      {CHOICES[facet].map(([value, label]) => (
        <label key={value} class={counts.has(value) ? undefined : "muted"}>
          <input
            type="checkbox"
            checked={chosen(facet).includes(value)}
            onChange={() => toggle(facet, value)}
          />
          {facet === "severity" && <span class="dot" data-severity={value} />}
          <span class="choice">{literally(label)}</span>
          <span class="amount">{figure(counts.get(value) ?? 0)}</span>
        </label>
      ))}
    </fieldset>
  );
}

export function Filters() {
  // Only a narrow screen folds them away.
  const isUnfolded = useSignal(false);
  return (
    <aside aria-label="Filters">
      <div class="search">
        <input
          type="search"
          aria-label="Search"
          placeholder="Search paths and messages"
          value={search.value}
          onInput={({ currentTarget }) => searchFor(currentTarget.value)}
          onChange={finishSearch}
        />
        <button
          type="button"
          aria-expanded={isUnfolded.value}
          onClick={() => (isUnfolded.value = !isUnfolded.value)}
        >
          Filters
        </button>
      </div>
      <div class="facets" data-unfolded={isUnfolded.value}>
        <Group facet="severity" legend="Severity" />
        <Group facet="fix" legend="Fix" />
        <Group facet="rule" legend="Rule" />
      </div>
    </aside>
  );
}
