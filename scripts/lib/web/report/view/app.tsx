import { count } from "../../../system/words.ts";
import { literally, Path } from "../../common/text.tsx";
import { report } from "../model/report.ts";
import { Filters } from "./filters.tsx";
import { Findings } from "./findings.tsx";
import { FindingsMap } from "./map.tsx";

const { project, entries, filesReviewed, gaps, otherLanguages } = report;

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

export const App = () => (
  <>
    <header>
      <h1>
        <span class="muted">Tidyline /</span> {literally(project)}
      </h1>
      <p class="muted">{describeTotals()}</p>
      {gaps.length > 0 && <Gaps />}
    </header>
    {entries.length > 0 ? (
      <div class="columns">
        <Filters />
        <main>
          <FindingsMap />
          <Findings />
        </main>
      </div>
    ) : (
      <main class="empty">
        There is nothing to tidy{gaps.length > 0 && " in the files that were reviewed"}.
      </main>
    )}
  </>
);
