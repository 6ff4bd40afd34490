import type { Merge } from "../../../../../schemas/operations.ts";
import { reviewWithRules } from "../../../engine/review.ts";
import type { ParsedChange } from "../../../gate/grade.ts";
import type { Source } from "../../../languages/source.ts";
import type { Routine } from "../../../languages/symbols.ts";
import { Refusal } from "../../../operations/operator.ts";
import { wordsOf } from "../../../rules/comments/vocabulary.ts";
import { duplicateFunction } from "../../../rules/common/duplicate-function.ts";
import { appendTo } from "../../../system/collections.ts";
import { fileRecord } from "../../../workspace/paths.ts";
import type { BuiltInStep } from "../builtin-steps.ts";
import { isCalled, madeBy, performProven } from "../operation-steps.ts";
import { forbiddenBy } from "../scope.ts";
import { describeOperation, listNames } from "../wording.ts";
import { conventionsOf, subjectOfFile } from "./conventions.ts";
import { isVerb } from "./headings.ts";
import type { Reshaping } from "./reshaping.ts";

/** With more differences, the shared body is harder to read than the copies. */
const MOST_NEW_PARAMETERS = 3;
const KEYS = ["id", "name", "key"];

const routineNamed = (source: Source | undefined, name: string): Routine | undefined =>
  source?.symbols().routines.find((routine) => isCalled(name, routine.name));

/** The names of each function of a file that others there repeat, and of those others. */
function lookalikesIn({ project }: Reshaping, source: Source): string[][] {
  const { path, lines } = source;
  const nameAt = (line: number): string | undefined =>
    source
      .symbols()
      .routines.find(({ construct }) => lines.lineAt((construct.head ?? construct).start) === line)?.name;
  const copies = new Map<string, string[]>();
  for (const { line, related = [] } of reviewWithRules(project, fileRecord(path), [duplicateFunction])
    .findings) {
    const [copy, original] = [nameAt(line), related[0]?.file === path && nameAt(related[0].line)];
    if (!copy || !original || copy === original) continue;
    appendTo(copies, [...copies].find(([, others]) => others.includes(original))?.[0] ?? original, copy);
  }
  return [...copies].map(([original, others]) => [original, ...others]);
}

/** The words that their names share, made up to a verb and what it acts on. */
function namesFor(source: Source, names: readonly string[]): string[][] {
  const [first = [], ...others] = names.map(wordsOf);
  const shared = first.filter((word) => others.every((words) => words.includes(word)));
  const common = /^(by|to|from|for|as|with|of|in)$/.test(shared.at(-1) ?? "") ? shared.slice(0, -1) : shared;
  if (common.length === 0) return [];
  const phrase = common[0] === first[0] || isVerb(common[0] ?? "") ? common : ["build", ...common];
  const parameter = wordsOf(routineNamed(source, names[0] ?? "")?.parameters[0]?.name ?? "");
  const object = KEYS.includes(parameter.at(-1) ?? "") ? ["by", parameter.at(-1) ?? ""] : parameter;
  const completed = [object, subjectOfFile(source.path)]
    .filter((words) => words.join("").length > 2 && !words.some((word) => phrase.includes(word)))
    .map((words) => [...phrase, ...words]);
  return phrase.length > 1 ? [phrase, ...completed] : completed;
}

function whyNoBetter({ name, names }: Merge, { before, after }: ParsedChange): string | undefined {
  const parametersOf = (routine: Routine | undefined): number => routine?.construct.parameters?.length ?? 0;
  const added = parametersOf(routineNamed(after, name)) - parametersOf(routineNamed(before, names[0] ?? ""));
  if (added > MOST_NEW_PARAMETERS) return `they differ in ${added} places`;
  const fresh = routineNamed(after, name)?.parameters.slice(-added) ?? [];
  if (added > 0 && fresh.some((parameter) => /\d$/.test(parameter.name)))
    return "a difference has no good name";
  return (after?.lines.count ?? 0) < (before?.lines.count ?? 0) ? undefined : "it would save no line";
}

/** Gives each group of near-identical functions in a file one body. */
export async function mergeSteps(reshaping: Reshaping, file: string): Promise<BuiltInStep[]> {
  const { project, dropped, scopeLimits, names: inScope } = reshaping;
  const source = project.tree.parsed(file);
  if (!source) return [];
  const steps: BuiltInStep[] = [];
  for (const names of lookalikesIn(reshaping, source)) {
    const key = `merge ${file} ${names}`;
    const isWanted = inScope.length === 0 || names.some((name) => inScope.includes(name));
    const now = project.tree.parsed(file) ?? source;
    const first = routineNamed(now, names[0] ?? "");
    if (!first || !isWanted || dropped.includes(key) || names.some(forbiddenBy(scopeLimits))) continue;
    const name = namesFor(now, names)
      .map((words) => conventionsOf(file)?.helper(words) ?? "")
      .find((one) => !new RegExp(`\\b${one}\\b`).test(now.text));
    if (!name) continue;
    const operation: Merge = { kind: "merge", file, names, name };
    const place = reshaping.placeOf(file, now, first.construct);
    const made = await performProven(
      project,
      operation,
      ([change]) => change && whyNoBetter(operation, change),
    );
    if (made instanceof Refusal) continue;
    const wording = {
      diagnosis: `${listNames(names)} are nearly the same`,
      action: describeOperation(operation),
    };
    steps.push({ ...madeBy([made]), ...place, ...wording, key, dimension: "reuse", rung: "reuse-repo" });
  }
  return steps;
}
