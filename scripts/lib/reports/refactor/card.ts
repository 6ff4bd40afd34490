import {
  ANY_NAME,
  type Card,
  type Step,
  type TargetMap,
  type TargetResult,
} from "../../../../schemas/refactor.ts";
import { groupBy } from "../../system/collections.ts";
import { type Paint, printable } from "../../system/terminal.ts";
import { count, listSome } from "../../system/words.ts";
import { Page, signed } from "./page.ts";

const ASIDES_SHOWN = 5;
const DIFF_LINES_SHOWN = 30;
/** Of a longer run of lines that only go, the middle says nothing new. */
const DELETED_LINES_SHOWN = 10;
const STEP_MARGIN = 5;

export interface Layout {
  width?: number | undefined;
  /** Nothing is shortened. */
  isWhole?: boolean;
}

const isChange = (line: string | undefined): boolean => /^[-+]/.test(line ?? "");

/** One line of context, and the long deletions folded. */
function shortened(lines: readonly string[]): string[] {
  const near = lines.filter(
    (line, at) => line.startsWith("@") || [at - 1, at, at + 1].some((other) => isChange(lines[other])),
  );
  const runs = near.join("\n").split(/((?:^-.*\n?)+)(?![-+])/m);
  const folded = runs.flatMap((run) => {
    const own = run.split("\n").filter(Boolean);
    if (own.length <= DELETED_LINES_SHOWN || !own.every((line) => line.startsWith("-"))) return own;
    return [...own.slice(0, 5), `~ ${count(own.length - 7, "more deleted line")}`, ...own.slice(-2)];
  });
  if (folded.length <= DIFF_LINES_SHOWN + 5) return folded;
  return [...folded.slice(0, DIFF_LINES_SHOWN), `~ ${count(folded.length - DIFF_LINES_SHOWN, "more line")}`];
}

function addDiff(page: Page, diff: string, isWhole: boolean): boolean {
  const all = diff
    .slice(diff.search(/^@@/m))
    .split(/\r?\n/)
    .filter((line) => /^[-+@ ]/.test(line));
  const lines = isWhole ? all : shortened(all);
  for (const [index, line] of lines.entries()) {
    if (line.startsWith("@") && index === 0 && !isWhole) continue;
    const style = ({ "+": "green", "-": "red" } as const)[line.charAt(0)] ?? "dim";
    const text = isWhole ? line : line.replace(/^@.*/, "⋮").replace(/^~/, "…");
    page.raw(" ".repeat(STEP_MARGIN) + page.paint(style, printable(text).trimEnd()));
  }
  return lines.some((line) => line.startsWith("~"));
}

function addStep(page: Page, card: Card, step: Step): void {
  const { id, action, rung, by, net_lines, files } = step;
  const diagnosis = card.diagnoses.find((one) => one.id === step.diagnosis);
  const how =
    by === "builtin"
      ? "proven"
      : `by the model, unproven until tested, in ${listSome(
          files.map(({ path }) => path),
          6,
        )}`;
  page.gap();
  if (diagnosis)
    page.hanging(
      diagnosis.id,
      STEP_MARGIN,
      `${diagnosis.file}:${diagnosis.line} ${diagnosis.text}`,
      "yellow",
    );
  page.hanging(id, STEP_MARGIN, action, "cyan");
  page.hanging("", STEP_MARGIN, `(for ${step.diagnosis}; rung: ${rung}; ${signed(net_lines)} lines; ${how})`);
}

function describeFiles({ files, max_lines, decisions }: Card): string[] {
  return files.map(({ path, action, lines, mechanical }) => {
    if (action === "delete") return `delete ${path}`;
    const isExempt =
      lines > max_lines &&
      mechanical &&
      !decisions.some(({ kind, file }) => kind === "size-waiver" && file === path);
    return `${action} ${path}, to ${count(lines, "line")}${isExempt ? " (over the limit already, so exempt)" : ""}`;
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
      )} may move or change, inside the package`,
  );
}

function describeTest({ test }: Card): string {
  if (!test) return "none, so the result is at best PASS_WITH_WARNINGS; --test names a command";
  const runs = test.runs.join(" && ");
  return `\`${test.command}\`${runs === test.command ? "" : `, which runs \`${runs}\``}: ${test.class}; before and after, in a scratch copy`;
}

export function addAsides(page: Page, { left_alone }: Card, isWhole = false): boolean {
  const shown =
    isWhole || left_alone.length <= ASIDES_SHOWN + 1 ? left_alone : left_alone.slice(0, ASIDES_SHOWN);
  const rest = left_alone.length - shown.length;
  page.field("Left alone", [
    ...shown.map(({ file, line, text }) => `${file}:${line} ${text}`),
    rest > 0 && `and ${rest} more`,
  ]);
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
export function addCard(page: Page, card: Card, isWhole = false): void {
  const { goal, steps, expected, non_goals, disclosures, decisions } = card;
  if (goal) page.hanging("", 0, `Goal: ${goal}`);
  const cuts = steps.map((step) => {
    addStep(page, card, step);
    return step.diff !== null && addDiff(page, step.diff, isWhole);
  });
  const duplicates = expected.duplicate_lines_removed;
  page
    .gap()
    .field("Files", describeFiles(card))
    .field("Exports", describeInternals(card))
    .field("Expected", [
      `${signed(expected.net_lines)} lines; ${duplicates > 0 ? `${count(duplicates, "duplicate line")} removed` : "duplication unchanged"}`,
    ])
    .field("Tests", [describeTest(card)])
    .field("Non-goals", non_goals);
  const isCut = [addAsides(page, card, isWhole), ...cuts].includes(true);
  page
    .field(
      "Note",
      [...disclosures, isCut && 'Shortened. All of it: cat "$(tidyline runs path)/card.txt"'],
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
    if (card && card.steps.length > 0) addCard(page, card, isWhole);
    else page.field("Status", [`${status}: ${reason}`]);
  }
  return page.toString();
}
