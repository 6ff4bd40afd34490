import type { Extract } from "../../../../../schemas/operations.ts";
import { type Construct, enclosing, functionAround } from "../../../languages/outline.ts";
import type { Source } from "../../../languages/source.ts";
import { contains, DisjointSpans } from "../../../languages/text.ts";
import { Refusal } from "../../../operations/operator.ts";
import { longestParts } from "../../../rules/common/long-function.ts";
import { functionsOf, nameOf } from "../../../rules/measures.ts";
import { clip, count } from "../../../system/words.ts";
import { forkOf } from "../../../workspace/fork.ts";
import type { Project } from "../../../workspace/project.ts";
import { type BuiltInStep, keyOfExtraction } from "../builtin-steps.ts";
import { adopt, isCalled, madeBy, type Performed, performProven } from "../operation-steps.ts";
import { forbiddenBy, lengthOf, unitsAround } from "../scope.ts";
import { whyAwkward, whyUnpromising } from "./awkwardness.ts";
import { conventionsOf } from "./conventions.ts";
import { type Passage, passagesOf } from "./passages.ts";
import type { Reshaping } from "./reshaping.ts";

/** In lines. A function that the user names needs only half as many. */
const LONG = 50;
/** More are shortened only while one of them is longer than the aim. */
const USUAL_FUNCTIONS = 3;
const MOST_FUNCTIONS_TRIED = 10;
/** The aim is that no function has more than this share of the lines of the longest. */
const AIM = 2 / 3;
const MOST_PASSAGES = 32;
/** To take less out of a function is not worth a reviewer's time, unless that meets the aim. */
const LEAST_SHARE = 0.2;
const QUOTE_WIDTH = 50;
const TRIAL_NAME = "extractedOnTrial";

interface Candidate {
  file: string;
  source: Source;
  unit: Construct;
  length: number;
  key: string;
}

const helperName = (file: string, { words }: Passage): string => conventionsOf(file)?.helper(words) ?? "";

const mentions = ({ text }: Source, name: string): boolean => new RegExp(`\\b_?${name}\\b`).test(text);

/** The most lines that could go, were every passage taken that is tried first. */
function mostSaved(source: Source, passages: readonly Passage[]): number {
  const taken = new DisjointSpans();
  return passages.reduce((sum, passage) => sum + (taken.take(passage) ? lengthOf(source, passage) : 0), 0);
}

/** The length of a function from before the fork's edits. */
function lengthNow({ tree }: Project, file: string, { start, end }: Construct): number {
  const source = tree.parsed(file) as Source;
  const opening = tree.follow(file, { start, end: start + 1 }) ?? { start, end };
  return lengthOf(source, functionAround(source.outline(), opening) ?? opening);
}

const worthSaving = (length: number, aim: number): number =>
  Math.min(length * LEAST_SHARE, length > aim ? length - aim : length);

/** A refusal numbers the lines as earlier steps left them. A line that they wrote or moved has no number for the user. */
function withOriginalLines(project: Project, fork: Project, file: string, reason: string): string {
  return reason.replace(/\bline (\d+)/g, (_, number: string) => {
    const inProject = fork.tree.originOf(file, Number(number));
    const { line, isNew } = inProject.isNew ? inProject : project.tree.originOf(file, inProject.line);
    if (!isNew) return `line ${line}`;
    return `the line \`${clip(fork.tree.document(file)?.lines().textOf(Number(number)) ?? "", QUOTE_WIDTH)}\``;
  });
}

interface Extracted {
  performed: Performed[];
  /** Why the longest passage that stays could not go. */
  obstacle: string | undefined;
  saved: number;
}

/** Takes a function's passages out, from the last up, so that the helpers follow it in the order of their calls. */
async function extractFrom(
  { project, dropped }: Reshaping,
  { file, source, unit, length }: Candidate,
  aim: number,
): Promise<Extracted> {
  const fewestSaved = worthSaving(length, aim);
  const all = passagesOf(source, unit).filter(
    (passage) => !dropped.includes(keyOfExtraction(file, helperName(file, passage))),
  );
  const refusals = new Map<Passage, string>();
  for (const passage of all) {
    const why = whyUnpromising(source, unit, passage);
    if (why) refusals.set(passage, why);
  }
  const passages = all.filter((passage) => !refusals.has(passage));
  const startOfOutermost = (passage: Passage): number =>
    (passages.find((other) => contains(other, passage)) ?? passage).start;
  const bottomUp = passages.toSorted((a, b) => startOfOutermost(b) - startOfOutermost(a));

  const [fork, taken, performed]: [Project, DisjointSpans, Performed[]] = [
    forkOf(project),
    new DisjointSpans(),
    [],
  ];
  let saved = 0;
  for (const [at, passage] of bottomUp.entries()) {
    const isHopeless =
      saved +
        mostSaved(
          source,
          bottomUp.slice(at).filter((one) => taken.isFree(one)),
        ) <
      fewestSaved;
    if (isHopeless || performed.length === MOST_PASSAGES) break;
    const made = taken.isFree(passage) && (await extract(fork, file, passage, length > aim));
    if (made instanceof Refusal) refusals.set(passage, withOriginalLines(project, fork, file, made.reason));
    if (!made || made instanceof Refusal) continue;
    taken.take(passage);
    performed.push(made);
    saved = length - lengthNow(fork, file, unit);
  }
  const [[passage, reason] = []] = [...refusals].sort(
    ([a], [b]) => lengthOf(source, b) - lengthOf(source, a),
  );
  return {
    performed,
    saved,
    obstacle: passage && `"${passage.words.join(" ")}" cannot be extracted: ${reason}`,
  };
}

/** The passage's offsets are those of the file before the fork's edits. */
async function extract(
  fork: Project,
  file: string,
  passage: Passage,
  mayLeaveClass: boolean,
): Promise<Performed | Refusal> {
  const [source, span] = [fork.tree.parsed(file), fork.tree.follow(file, passage)];
  const name = helperName(file, passage);
  if (!source || !span) return new Refusal("another extraction has changed it");
  if (mentions(source, name)) return new Refusal(`the name \`${name}\` is taken`);
  const { lines } = source;
  const operation: Extract = {
    kind: "extract",
    file,
    start: lines.lineAt(span.start),
    end: lines.lastLineOf(span),
    name,
  };
  return performProven(
    fork,
    operation,
    ([change]) => change && whyAwkward(name, { ...passage, ...span }, change, mayLeaveClass),
  );
}

function whyNotShortened({ obstacle, saved }: Extracted): string {
  if (obstacle) return obstacle;
  return saved > 0
    ? `the passages that Tidyline can name would shorten it by only ${count(saved, "line")}`
    : "none of its long passages has a heading, or other code that suggests a name";
}

/** Of the parts that `audit` and `clean` point to, those that can be extracted once the user names them. */
async function offerToExtract(project: Project, { file, source, unit }: Candidate): Promise<string> {
  const flags: string[] = [];
  for (const part of longestParts(source, unit)) {
    const [start, end] = [source.lines.lineAt(part.start), source.lines.lastLineOf(part)];
    const trial: Extract = { kind: "extract", file, start, end, name: TRIAL_NAME };
    if ((await performProven(forkOf(project), trial)) instanceof Refusal) continue;
    flags.push(`--extract ${[start, end].map((line) => project.tree.originOf(file, line).line).join("-")}`);
  }
  return flags.length > 0 ? `. With --name NAME, you get a card for ${flags.join(" or ")}` : "";
}

function longFunctionsIn({ project, names, scopeLimits }: Reshaping, file: string): Candidate[] {
  const source = project.tree.parsed(file);
  if (!source) return [];
  const isForbidden = forbiddenBy(scopeLimits);
  return functionsOf(source).flatMap((unit) => {
    const length = lengthOf(source, unit);
    if (length < (names.length > 0 ? LONG / 2 : LONG)) return [];
    // The helpers of an inner function would only lengthen the one around it.
    if (enclosing(unit, "function")?.name && !names.includes(unit.name ?? "")) return [];
    const around = unitsAround(source, unit.end - 1).flatMap(({ name }) => name ?? []);
    if (around.some(isForbidden) || (names.length > 0 && !around.some((name) => names.includes(name))))
      return [];
    const opening = source.lines.textOf(source.lines.lineAt(unit.start)).trim();
    return { file, source, unit, length, key: `extract ${around.join(" in ")} ${unit.name ? "" : opening}` };
  });
}

/** Shortens the longest functions of some files, the longest first. */
export async function extractionSteps(
  reshaping: Reshaping,
  files: readonly string[],
): Promise<BuiltInStep[]> {
  const { project, dropped } = reshaping;
  const steps: BuiltInStep[] = [];
  const tried = new Set<string>();
  const isNew = ({ unit }: Candidate): boolean =>
    steps
      .flatMap(({ operations = [] }) => operations)
      .some((operation) => operation.kind === "extract" && isCalled(operation.name, unit.name ?? ""));
  let declined = 0;
  const longestFirst = (): Candidate[] =>
    files.flatMap((file) => longFunctionsIn(reshaping, file)).sort((a, b) => b.length - a.length);
  const aim = Math.floor((longestFirst()[0]?.length ?? 0) * AIM);
  while (tried.size < MOST_FUNCTIONS_TRIED) {
    const candidate = longestFirst().find(
      (one) =>
        !tried.has(one.key) &&
        (one.length > aim || (steps.length + declined < USUAL_FUNCTIONS && !isNew(one))),
    );
    if (!candidate) break;
    const { file, source, unit, length, key } = candidate;
    tried.add(key);
    if (dropped.includes(key)) {
      declined += 1;
      continue;
    }
    const place = reshaping.placeOf(file, source, unit);
    const diagnosis = `${nameOf(unit)} has ${count(length, "line")}`;
    const extracted = await extractFrom(reshaping, candidate, aim);
    const { performed, obstacle, saved } = extracted;
    if (saved < worthSaving(length, aim)) {
      if ((obstacle && length > aim) || reshaping.isReported(place)) {
        const offer = place.file === file ? await offerToExtract(project, candidate) : "";
        reshaping.leaveAlone(place, `${diagnosis}, but ${whyNotShortened(extracted)}${offer}`);
      }
      continue;
    }
    adopt(project, performed);
    steps.push({
      ...madeBy(performed),
      ...place,
      key,
      dimension: "complexity",
      rung: "n/a",
      diagnosis,
      action: `Extract ${count(performed.length, "passage")}, which leaves it ${count(length - saved, "line")}`,
    });
  }
  return steps;
}
