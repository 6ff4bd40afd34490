import { count } from "../../../system/words.ts";
import { literally, Path } from "../../common/text.tsx";
import { isFiltered, topChange } from "../model/filters.ts";
import { report } from "../model/report.ts";
import { Filters } from "./filters.tsx";
import { Findings } from "./findings.tsx";
import { focusFindings } from "./focus.ts";
import { FindingsMap } from "./map.tsx";
import { Message } from "./message.tsx";
import { TopChanges, WorstFiles } from "./rankings.tsx";

const { project, origin, whyEmpty, top, entries, filesReviewed, gaps, otherLanguages } = report;

function describeTotals(): string {
  const files = new Set(entries.map(({ path }) => path)).size;
  const found =
    entries.length > 0 ? `${count(entries.length, "finding")} in ${count(files, "file")}` : "No findings";
  return filesReviewed === undefined ? found : `${found}; ${count(filesReviewed, "file")} reviewed`;
}

const Gaps = () => (
  <details class="gaps">
    <summary>
      {count(gaps.length, "file")} not reviewed{otherLanguages && ` (${otherLanguages})`}
    </summary>
    <ul>
      {gaps.map(({ path, reason }) => (
        <li key={path}>
          <Path path={path} />: {literally(reason)}
        </li>
      ))}
    </ul>
  </details>
);

const Origin = () => (
  <dl class="origin">
    {Object.entries({ Scope: origin.scope, Commit: origin.commit, Date: origin.date }).map(([name, text]) => (
      <div key={name}>
        <dt>{name}</dt>
        <dd>{literally(text)}</dd>
      </div>
    ))}
  </dl>
);

const Rankings = () => (
  <div class="rankings">
    {top.length > 0 && !isFiltered.value && <TopChanges />}
    {!topChange.value && <WorstFiles />}
  </div>
);

export const App = () => (
  <>
    {entries.length > 0 && (
      <button type="button" class="skip" onClick={focusFindings}>
        Skip to the findings
      </button>
    )}
    <header>
      <h1>
        <span class="muted">Tidyline /</span> {literally(project)}
      </h1>
      <p class="muted">{describeTotals()}</p>
      {gaps.length > 0 && <Gaps />}
      <Origin />
    </header>
    {entries.length > 0 ? (
      <div class="columns">
        <Filters />
        <main>
          <Rankings />
          <FindingsMap />
          <Findings />
        </main>
      </div>
    ) : (
      <main class="empty">
        <p>
          <Message text={whyEmpty} />
        </p>
      </main>
    )}
  </>
);
