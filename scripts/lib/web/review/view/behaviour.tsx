import type { Counterexample } from "../../../../../schemas/records.ts";
import { count } from "../../../system/words.ts";
import { literally } from "../../common/text.tsx";
import type { Behaviour, FileDiff } from "../../review-shared/data.ts";
import type { FunctionRow } from "../diff/functions.ts";
import { showFile } from "../model/navigation.ts";
import { Icon } from "./icon.tsx";
import { Written } from "./text.tsx";

const WHY_SAME = {
  inert: "only comments, types or layout changed",
  proven: "proven",
  compared: "both versions agree on generated inputs",
};
const TONES = { differs: "warning", unknown: "muted", same: "good" };

const Example = ({ input, before, after }: Counterexample) => (
  <dl class="example">
    {Object.entries({ Input: input, Before: before, After: after }).map(([label, text]) => (
      <div key={label}>
        <dt>{label}</dt>
        <dd>
          {text.split("\n").map((line) => (
            <div>{literally(line)}</div>
          ))}
        </dd>
      </div>
    ))}
  </dl>
);

export function Verdict({ row, onToggle }: { row: FunctionRow; onToggle(): void }) {
  const { name, evidence, counterexample } = row.behaviour;
  return evidence ? (
    <button type="button" class="verdict same" aria-expanded={!row.isFolded} onClick={onToggle}>
      <Icon name="chevron" />
      <span>
        <code>{literally(name)}</code> <b class="good">behaves the same</b>: {WHY_SAME[evidence]}
      </span>
    </button>
  ) : (
    <div class="verdict differs">
      <p>
        <code>{literally(name)}</code> <b class="warning">behaves differently</b>
      </p>
      {counterexample && <Example {...counterexample} />}
    </div>
  );
}

/** Every verdict of a slice, with the reasons for those that are unknown. */
export function BehaviourSummary({ files }: { files: readonly FileDiff[] }) {
  const all = files.flatMap(({ path, behaviour = [] }) => behaviour.map((one) => ({ path, ...one })));
  if (all.length === 0) return null;
  const having = (wanted: Behaviour["verdict"]) => all.filter(({ verdict }) => verdict === wanted);
  const [differing, unknown, same] = [having("differs"), having("unknown"), having("same")];
  const tally = [
    differing.length > 0 && count(differing.length, "differs", "differ"),
    unknown.length > 0 && `${unknown.length} unknown`,
    same.length > 0 && `${same.length} the same`,
  ];
  return (
    <details class="behaviour">
      <summary>
        <Icon name="chevron" />
        <b>Behaviour</b>
        <span class="muted">{tally.filter(Boolean).join(", ")}</span>
      </summary>
      <ul>
        {[...differing, ...unknown, ...same].map(({ path, line, name, verdict, reason }) => (
          <li>
            <span class={TONES[verdict]}>{verdict}</span>
            <div>
              <button type="button" class="link" onClick={() => showFile(path)}>
                {literally(`${path}:${line}`)}
              </button>{" "}
              <code>{literally(name)}</code> {verdict === "unknown" && <Written text={reason ?? ""} />}
            </div>
          </li>
        ))}
      </ul>
    </details>
  );
}
