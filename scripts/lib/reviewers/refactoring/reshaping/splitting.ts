import type { Move } from "../../../../../schemas/operations.ts";
import type { Source } from "../../../languages/source.ts";
import { Refusal } from "../../../operations/operator.ts";
import { count } from "../../../system/words.ts";
import { forkOf } from "../../../workspace/fork.ts";
import type { Project } from "../../../workspace/project.ts";
import { lineCount } from "../builtin-review.ts";
import type { BuiltInStep } from "../builtin-steps.ts";
import { adopt, keepingTo, madeBy, type Performed, performAll, type Veto } from "../operation-steps.ts";
import { forbiddenBy } from "../scope.ts";
import { listNames } from "../wording.ts";
import { type Cluster, clustersOf, type Declaration } from "./clusters.ts";
import { conventionsOf, pathBeside, subjectOfFile } from "./conventions.ts";
import type { Reshaping } from "./reshaping.ts";

const MOST_MODULES = 6;
const MOST_REFUSALS = 4;
const REFUSALS_SHOWN = 2;
/** A split that takes less out of a file, and leaves it too long, only scatters it. */
const LEAST_SHARE = 0.15;

const namesOf = (declarations: readonly Declaration[]): string[] =>
  declarations.flatMap(({ names }) => names);

/** A single word would say too little, and might hide a library's module, so the file's own name goes before it. */
function pathFor({ tree }: Project, file: string, words: string[], isClass = false): string | undefined {
  const qualified = [...subjectOfFile(file).filter((word) => !words.includes(word)), ...words];
  const choices = words.length > 1 ? [words, qualified] : [qualified];
  return choices.map((choice) => pathBeside(tree, file, choice, isClass)).find(Boolean);
}

function movesFor(project: Project, file: string, cluster: Cluster, helpers: string | undefined): Move[] {
  const { members, shared, words } = cluster;
  const isClass = members.some(
    ({ construct, names }) => construct.kind === "class" && names[0]?.toLowerCase() === words.join(""),
  );
  const to = pathFor(project, file, words, isClass);
  if (!to || to === helpers) return [];
  const own: Move = { kind: "move", file, names: namesOf(members), to };
  if (shared.length === 0) return [own];
  return helpers ? [{ kind: "move", file, names: namesOf(shared), to: helpers }, own] : [];
}

function bareImportsIn(source: Source | undefined): number {
  const pattern = source && conventionsOf(source.path)?.bareImport;
  return (pattern && source.text.match(pattern)?.length) || 0;
}

const whyUntidy: Veto = (changes) =>
  changes.some(({ before, after }) => bareImportsIn(after) > bareImportsIn(before))
    ? "it would need an import that only keeps the order of loading"
    : undefined;

const needsWaiver =
  (maxLines: number): Veto =>
  (changes) =>
    changes.some(
      ({ before, after }) => (before?.lines.count ?? 0) <= maxLines && (after?.lines.count ?? 0) > maxLines,
    )
      ? "the new file would need a size waiver, which --auto-approve never gives"
      : undefined;

function wordingOf({ members, lines }: Cluster, [own, helpers]: Move[]) {
  const isOne = members.length === 1;
  const names = listNames(namesOf(members.toSorted((a, b) => b.lines - a.lines)), 3);
  const rest = helpers ? `nothing else here but ${listNames(helpers.names, 3)}` : "nothing else in this file";
  return {
    diagnosis: `${names} ${isOne ? "takes" : "take"} ${count(lines, "line")}, and ${isOne ? "needs" : "need"} ${rest}`,
    action: `Move ${isOne ? "it" : "them"} to ${own?.to}${helpers ? `, and what ${isOne ? "it shares" : "they share"} with the rest to ${helpers.to}` : ""}`,
  };
}

/** Moves clusters out of a file that is over the size limit, the best first, until it is within it. */
export async function splitSteps(reshaping: Reshaping, file: string): Promise<BuiltInStep[]> {
  const { project, maxLines, dropped, scopeLimits, mayNeedDecision } = reshaping;
  const original = project.tree.parsed(file);
  if (!original || original.lines.count <= maxLines) return [];
  const fork = forkOf(project);
  const helpers = pathFor(project, file, ["helpers"]) ?? pathFor(project, file, ["shared"]);
  const pinned = new Set(
    original
      .symbols()
      .variables.map(({ name }) => name)
      .filter(forbiddenBy(scopeLimits)),
  );
  const [steps, performed, tried]: [BuiltInStep[], Performed[], Set<string>] = [[], [], new Set()];
  const keyOf = ({ members }: Cluster): string => `move ${file} ${namesOf(members)}`;
  // A dropped step counts as made, so that no other takes its place.
  const declined: Cluster[] = [];
  const linesLeft = (): number =>
    declined.reduce((rest, { lines }) => rest - lines, lineCount(fork.tree.document(file)));

  const vetoes = [keepingTo(scopeLimits), whyUntidy, ...(mayNeedDecision ? [] : [needsWaiver(maxLines)])];

  let refusals = 0;
  while (
    linesLeft() > maxLines &&
    steps.length + declined.length < MOST_MODULES &&
    refusals < MOST_REFUSALS
  ) {
    const source = fork.tree.parsed(file);
    const cluster =
      source &&
      clustersOf(source, pinned, maxLines, original.lines.count).find((one) => !tried.has(keyOf(one)));
    if (!cluster) break;
    const key = keyOf(cluster);
    tried.add(key);
    if (dropped.includes(key)) {
      declined.push(cluster);
      for (const name of namesOf(cluster.members)) pinned.add(name);
      continue;
    }
    const moves = movesFor(fork, file, cluster, helpers);
    if (moves.length === 0) continue;
    const start = fork.tree.originOfOffset(file, cluster.members[0]?.construct.start ?? 0).offset;
    const line = project.tree.originOf(file, original.lines.lineAt(start)).line;
    const made = await performAll(fork, moves, (changes) =>
      vetoes.map((veto) => veto(changes)).find(Boolean),
    );
    if (made instanceof Refusal) {
      refusals += 1;
      if (refusals <= REFUSALS_SHOWN) reshaping.leaveAlone({ file, line }, `Tidyline ${made.reason}`);
      continue;
    }
    performed.push(...made);
    steps.push({
      ...madeBy(made),
      ...wordingOf(cluster, moves.toReversed()),
      key,
      dimension: "structure",
      rung: "n/a",
      file,
      line,
    });
  }

  if (linesLeft() > Math.max(maxLines, original.lines.count * (1 - LEAST_SHARE))) return [];
  adopt(project, performed);
  return steps;
}
