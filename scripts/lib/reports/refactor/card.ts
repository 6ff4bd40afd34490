import {
  ANY_NAME,
  type Aside,
  type Card,
  needsImplementer,
  type Step,
  type TargetMap,
  type TargetResult,
} from "../../../../schemas/refactor.ts";
import { groupBy } from "../../system/collections.ts";
import { type Paint, printable } from "../../system/terminal.ts";
import { clip, count, figure, listSome } from "../../system/words.ts";
import { CUT, excerptOf, type Hidden, isLong, reindents } from "./excerpt.ts";
import { LABEL_WIDTH, Page, signedLines } from "./page.ts";

const ASIDES_SHOWN = 5;
const DIFFERENCES_SHOWN = 6;
const STEP_MARGIN = 5;
const CALL_WIDTH = 86;
const MOVING = ["extract", "move", "merge"];
const MOVED = "moved lines";

/** Where a step's replacement code comes from. A step that only rearranges code has none. */
const SOURCES: Record<Step["rung"], string[]> = {
  avoid: ["needs no new code"],
  "reuse-repo": ["reuses the project's code"],
  stdlib: ["uses the standard library"],
  platform: ["uses a platform feature"],
  "installed-dep": ["uses an installed dependency"],
  "new-code": ["adds new code"],
  "n/a": [],
};

export const TEST_RISKS = {
  safe: "is a known test or check tool",
  "state-mutating": "may change files or data",
  destructive: "may delete data or rewrite history",
};

export const stepRemarks = (rung: Step["rung"], ...remarks: string[]): string =>
  [...SOURCES[rung], ...remarks].join("; ");

export interface Layout {
  width?: number | undefined;
  /** Nothing is shortened. */
  isWhole?: boolean;
}

/** A card on one file need not name it on every line. */
export function placeOf({ file, line }: Pick<Aside, "file" | "line">, map: TargetMap | null): string {
  return map?.files.length === 1 && map.files[0]?.path === file ? `Line ${line}:` : `${file}:${line}`;
}

function addDiff(page: Page, lines: readonly string[], margin: number): void {
  for (const line of lines) {
    const style = ({ "+": "green", "-": "red" } as const)[line.charAt(0)] ?? "dim";
    page.raw((" ".repeat(margin) + page.paint(style, printable(line.trimEnd()))).trimEnd());
  }
}

/** Code that moves to another function is indented anew, and would look as if it had stayed. */
function hiddenOf({ diff, operations = [] }: Step): Hidden {
  if (diff === null) return undefined;
  if (operations.some(({ kind }) => MOVING.includes(kind))) return isLong(diff) ? MOVED : undefined;
  return reindents(diff) ? "re-indenting" : undefined;
}

/** For several extractions, the calls that take the passages' places say all that is new. */
function callsIn({ diff, operations = [], calls = [] }: Step): string[] | undefined {
  if (calls.length < 2 || calls.length < operations.length) return undefined;
  const passages = operations.flatMap((operation, at) =>
    operation.kind === "extract"
      ? {
          ...operation,
          place: diff?.indexOf(`${operation.name}(`) ?? 0,
          call: clip(calls[at] ?? "", CALL_WIDTH),
        }
      : [],
  );
  const width = Math.max(...passages.map(({ call }) => call.length));
  return passages
    .sort((a, b) => a.place - b.place)
    .map(({ call, start, end }) => `+${call.padEnd(width)}  for ${count(end - start + 1, "line")}`);
}

/** Says whether it left anything out. */
function addStep(page: Page, card: Card, map: TargetMap | null, step: Step, isWhole: boolean): boolean {
  const { id, action, rung, by, net_lines, files } = step;
  const diagnosis = card.diagnoses.find((one) => one.id === step.diagnosis);
  const how = !needsImplementer(step)
    ? `${by === "model" ? "chosen by the model, " : ""}${step.likely_dead ? "likely dead, and not " : ""}proven`
    : `by the model, unproven until compared or tested, in ${listSome(
        files.map(({ path }) => path),
        6,
      )}`;
  page.gap();
  if (diagnosis)
    page.hanging(diagnosis.id, STEP_MARGIN, `${placeOf(diagnosis, map)} ${diagnosis.text}`, "yellow");
  page.hanging(id, STEP_MARGIN, action, "cyan");
  const hidden = isWhole ? undefined : hiddenOf(step);
  const remark = hidden ? `; ${hidden} not shown` : "";
  page.hanging(
    "",
    STEP_MARGIN,
    `(for ${step.diagnosis}; ${stepRemarks(rung, signedLines(net_lines), how)}${remark})`,
  );
  if (step.diff === null) return false;
  const lines = isWhole
    ? step.diff.trimEnd().split("\n")
    : (hidden === MOVED && callsIn(step)) || excerptOf(step.diff, hidden);
  addDiff(page, lines, STEP_MARGIN);
  return hidden === MOVED || lines.some((line) => line.startsWith(CUT));
}

function describeFiles({ files, max_lines, decisions }: Card): string[] {
  return files.map(({ path, action, lines, mechanical }) => {
    if (action === "delete") return `delete ${path}`;
    const isExempt =
      lines > max_lines &&
      mechanical &&
      !decisions.some(({ kind, file }) => kind === "size-waiver" && file === path);
    return `${action} ${path}, to ${count(lines, "line")}${isExempt ? " (it was already over the size limit)" : ""}`;
  });
}

function describeInternals({ surfaces, files }: Card): string[] {
  const isNew = (path: string): boolean =>
    files.some((file) => file.path === path && file.action === "create");
  const internal = surfaces.filter(({ internal, file }) => internal && !isNew(file));
  return [...groupBy(internal, ({ file }) => file)].map(
    ([file, own]) =>
      `${file}: ${listSome(
        own.map(({ name }) => (name === ANY_NAME ? "any export" : `\`${name}\``)),
        6,
      )} (the public API loses nothing)`,
  );
}

function describeTest({ test }: Card): string {
  if (!test) return "none, so the result is at best PASS_WITH_WARNINGS; --test names a command";
  const runs = test.runs.join(" && ");
  return `\`${test.command}\`${test.command.endsWith(runs) ? "" : ` (\`${runs}\`)`}, run before and after the edits; it ${TEST_RISKS[test.class]}`;
}

export function addAsides(page: Page, { left_alone }: Card, map: TargetMap | null, isWhole = false): boolean {
  const shown =
    isWhole || left_alone.length <= ASIDES_SHOWN + 1 ? left_alone : left_alone.slice(0, ASIDES_SHOWN);
  for (const [index, aside] of shown.entries()) {
    const { text, differences } = aside;
    page.field(index === 0 ? "Left alone" : "", [`${placeOf(aside, map)} ${text}`]);
    const hidden = isWhole ? 0 : differences.length - DIFFERENCES_SHOWN;
    const lines =
      hidden > 0 ? [...differences.slice(0, DIFFERENCES_SHOWN), `${CUT} ${hidden} more`] : differences;
    addDiff(page, lines, LABEL_WIDTH + 2);
  }
  const rest = left_alone.length - shown.length;
  page.field("", [rest > 0 && `and ${rest} more`]);
  return rest > 0;
}

export function addHeading(page: Page, target: string, map: TargetMap | null): void {
  const commit = map && ` at ${map.commit.replace(/^([0-9a-f]{7})[0-9a-f]+$/, "$1")}`;
  page
    .gap()
    .raw(page.paint("bold", printable(`Refactor ${target}`.trim())) + page.paint("dim", commit ?? ""));
  if (map) page.hanging("", 0, map.summary);
}

/** The decisions come last, next to the prompt. */
export function addCard(page: Page, card: Card, map: TargetMap | null, isWhole = false): void {
  const { goal, steps, expected, non_goals, disclosures, decisions } = card;
  if (goal) page.hanging("", 0, `Goal: ${goal}`);
  const cuts = steps.map((step) => addStep(page, card, map, step, isWhole));
  const { duplicate_lines_removed: duplicates, longest_function: longest } = expected;
  page
    .gap()
    .field("Files", describeFiles(card))
    .field("Exports", describeInternals(card))
    .field("Expected", [
      `${signedLines(expected.net_lines)}; ${duplicates > 0 ? `${count(duplicates, "duplicate line")} removed` : "duplication unchanged"}`,
      longest &&
        `the longest function goes from ${figure(longest.before)} to ${count(longest.after, "line")}`,
    ])
    .field("Tests", [describeTest(card)])
    .field("Non-goals", non_goals);
  const isCut = [addAsides(page, card, map, isWhole), ...cuts].includes(true);
  page
    .field(
      "Note",
      [
        ...disclosures,
        isCut && 'This card is shortened. To see all of it: cat "$(tidyline runs path)/card.txt"',
      ],
      "yellow",
    )
    .field(
      "Decisions",
      decisions.length > 0
        ? ["Approving also allows this:", ...decisions.map(({ text }) => `- ${text}`)]
        : ["none"],
      decisions.length > 0 ? "red" : "bold",
    );
}

/** The cards that wait for approval, and a line for each target that has none. */
export function describePlan(
  results: readonly TargetResult[],
  paint: Paint,
  { width, isWhole }: Layout,
): string {
  const page = new Page(paint, width);
  for (const { target, map, card, status, reason } of results) {
    addHeading(page, target, map);
    if (card && card.steps.length > 0) addCard(page, card, map, isWhole);
    else page.field("Status", [`${status}: ${reason}`]);
  }
  return page.toString();
}
