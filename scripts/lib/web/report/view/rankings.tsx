import { useSignal } from "@preact/signals";
import type { TopChange } from "../../../reports/html/data.ts";
import { compareText, groupBy } from "../../../system/collections.ts";
import { count, figure } from "../../../system/words.ts";
import { literally, Path } from "../../common/text.tsx";
import { goTo, shown, showTopChange } from "../model/filters.ts";
import { entriesByKey, report } from "../model/report.ts";
import { showFindings } from "./focus.ts";
import { Message } from "./message.tsx";
import { arrowKeyGroup, tabIndexAt } from "./roving.ts";

const FILES_AT_FIRST = 10;

function ChangeButton({ change: { title, keys, command }, index }: { change: TopChange; index: number }) {
  const lead = entriesByKey.get(keys[0] ?? "");
  return (
    <button
      type="button"
      tabIndex={tabIndexAt(index)}
      onClick={() => showFindings(() => showTopChange(index + 1))}
    >
      <span class="amount">{index + 1}</span>
      <span class="subject">
        <span>
          <Message text={title} />
        </span>
        {command ? (
          <code class="muted">{literally(command)}</code>
        ) : (
          lead && (
            <span class="place">
              <Path path={lead.path} />:{lead.line}
            </span>
          )
        )}
      </span>
      {keys.length > 1 && !command && <span class="amount">{count(keys.length, "finding")}</span>}
    </button>
  );
}

export const TopChanges = () => (
  <section aria-label="Changes most worth making">
    <h2 class="bar">Changes most worth making</h2>
    <div class="ranking" {...arrowKeyGroup("Changes")}>
      {report.top.map((change, index) => (
        <ChangeButton key={change.keys[0]} change={change} index={index} />
      ))}
    </div>
  </section>
);

/** The files of the findings that pass the filters. A severe finding counts for several mild ones. */
export function WorstFiles() {
  const areAllListed = useSignal(false);
  const files = [...groupBy(shown.value, ({ path }) => path)]
    .map(([path, entries]) => ({
      path,
      entries,
      weight: entries.reduce((sum, { weight }) => sum + weight, 0),
    }))
    .sort((a, b) => b.weight - a.weight || compareText(a.path, b.path));
  if (files.length < 2) return null;
  return (
    <section aria-label="Worst files">
      <div class="bar">
        <h2>Worst files</h2>
        {files.length > FILES_AT_FIRST && (
          <button type="button" class="link" onClick={() => (areAllListed.value = !areAllListed.value)}>
            {areAllListed.value ? "Show fewer" : `Show all ${figure(files.length)}`}
          </button>
        )}
      </div>
      <div class="ranking" {...arrowKeyGroup("Files")}>
        {files.slice(0, areAllListed.value ? undefined : FILES_AT_FIRST).map(({ path, entries }, index) => {
          const high = entries.filter(({ severity }) => severity === "high").length;
          return (
            <button
              key={path}
              type="button"
              tabIndex={tabIndexAt(index)}
              onClick={() => showFindings(() => goTo(path))}
            >
              <span class="amount">{index + 1}</span>
              <span class="subject">
                <Path path={path} />
              </span>
              {high > 0 && <span data-severity="high">{figure(high)} high</span>}
              <span class="amount">{count(entries.length, "finding")}</span>
            </button>
          );
        })}
      </div>
    </section>
  );
}
