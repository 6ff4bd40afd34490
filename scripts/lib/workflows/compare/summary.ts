import type { ComparedChange, CompareResult, Verdict } from "../../../../schemas/compare.ts";
import { describeCounterexample } from "../../reports/counterexample.ts";
import { groupBy } from "../../system/collections.ts";
import { type Paint, printable, type Style } from "../../system/terminal.ts";
import { count, figure, listSome } from "../../system/words.ts";
import { WHOLE_FILE } from "./entries.ts";

/** Beyond this, the changes that are the same are only counted. */
const SAME_LISTED = 10;
const MARGIN = " ".repeat("unknown  ".length);

const STYLES: Record<Verdict, Style> = { differs: "red", unknown: "yellow", same: "green" };

const CONCLUSIONS: Record<Verdict, string> = {
  differs: "Behaviour changed",
  unknown: "No difference found, but not all is known",
  same: "Behaviour is the same",
};

const label = (verdict: Verdict, paint: Paint): string =>
  paint(STYLES[verdict], verdict) + MARGIN.slice(verdict.length);

const heading = ({ file, name, line, verdict }: ComparedChange, paint: Paint): string =>
  label(verdict, paint) +
  (name === WHOLE_FILE.name
    ? printable(file)
    : `${printable(file)}:${line}  ${paint("bold", printable(name))}`);

const indented = (line: string): string => MARGIN + printable(line);

function difference(change: ComparedChange, paint: Paint): string[] {
  const { counterexample } = change;
  return [
    heading(change, paint),
    ...(counterexample ? describeCounterexample(counterexample) : []).map(indented),
  ];
}

/** Whole files that have one reason share an entry, as there may be thousands. */
function unknowns(changes: readonly ComparedChange[], paint: Paint): string[] {
  const groups = groupBy(changes, (change) => (change.name === WHOLE_FILE.name ? change.reason : change));
  return [...groups.values()].flatMap((group) => {
    const [first] = group;
    if (!first) return [];
    const file = listSome(group.map((change) => change.file));
    const reason = group.length > 1 ? `for each, ${first.reason}` : `${first.reason}`;
    return [heading({ ...first, file }, paint), paint("dim", indented(reason))];
  });
}

function sames(changes: readonly ComparedChange[], paint: Paint): string[] {
  if (changes.length <= SAME_LISTED)
    return changes.map((change) => `${heading(change, paint)}  ${paint("dim", `(${change.evidence})`)}`);
  const files = count(new Set(changes.map(({ file }) => file)).size, "file");
  const grades = [...groupBy(changes, ({ evidence }) => evidence)].map(
    ([evidence, some]) => `${figure(some.length)} ${evidence}`,
  );
  const which = paint("dim", `(${grades.join(", ")})`);
  return [`${label("same", paint)}${count(changes.length, "change")} in ${files}  ${which}`];
}

/** The differences, each with its input, then what is unknown, what is the same, and a last line. */
export function describeComparison({ status, changes, documentation }: CompareResult, paint: Paint): string {
  const prose = documentation && `Left out as documentation: ${printable(listSome(documentation))}.`;
  if (changes.length === 0) return prose ? `No code changed. ${prose}` : "Nothing changed.";
  const having = (verdict: Verdict) => changes.filter((change) => change.verdict === verdict);
  const [differing, unknown, same] = [having("differs"), having("unknown"), having("same")];
  const tally = [
    differing.length > 0 && count(differing.length, "differs", "differ"),
    unknown.length > 0 && `${figure(unknown.length)} unknown`,
    same.length > 0 && `${figure(same.length)} same`,
  ].filter(Boolean);
  const blocks = [
    ...differing.map((change) => difference(change, paint)),
    unknowns(unknown, paint),
    sames(same, paint),
    [...(prose ? [paint("dim", prose)] : []), paint("bold", `${CONCLUSIONS[status]}: ${tally.join(", ")}.`)],
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}
