import {
  dottedName,
  type FunctionNode,
  is,
  type Node,
  statementsIn,
} from "../../../languages/javascript/ast.ts";
import { fingerprintOf } from "../../../languages/javascript/fingerprint.ts";
import { canComplete } from "../../../languages/javascript/flow.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { globalNameOf } from "../../../languages/javascript/values.ts";
import { contains, overlaps, type Span } from "../../../languages/text.ts";
import type { Project } from "../../../workspace/project.ts";
import { changedTokens } from "../../sharpness/changed-tokens.ts";
import { describeMutant, describeWay } from "../../sharpness/describe.ts";
import type { Decision, Goals, Mutant } from "../../sharpness/goals.ts";
import { javaScriptGoals } from "../../sharpness/javascript.ts";
import { literalsOf } from "../../sharpness/javascript-changes.ts";
import { cached } from "../cached.ts";
import { type Comparison, unknown } from "../comparer.ts";
import { type Both, onBoth, SIDES } from "./both.ts";
import { jobFor } from "./build-job.ts";
import { instrument } from "./instrument.ts";
import type { Unmet } from "./job.ts";
import { lengthOf } from "./pairing.ts";
import { BUILT_INS, isMutatedAt } from "./purity.ts";
import { runInSandbox, Stopped } from "./sandbox.ts";
import { type Slice, type Slices, slicesOf } from "./slice.ts";

const LONGEST_CODE = 60_000;
const MOST_MUTANTS = 400;

/** What keeps a slice from running, or from showing all that it does. */
function obstacleIn(slice: Slice): string | undefined {
  const { source, inputs, parts } = slice;
  if (slice.obstacle) return slice.obstacle;
  if (parts.reduce((sum, { start, end }) => sum + end - start, 0) > LONGEST_CODE) return "it is too long";
  if (inputs.has("eval") || inputs.has("Function") || slice.nodes("WithStatement").length > 0)
    return "it builds code and runs it";
  if (slice.nodes("Identifier").some(({ name }) => name.startsWith("__tidyline")))
    return "it uses a name that the sandbox reserves";
  const members = slice.nodes("MemberExpression");
  if (
    members.some(({ property }) =>
      /^(captureStackTrace|prepareStackTrace|callee|caller)$/.test(dottedName(property) ?? ""),
    )
  )
    return "it reads the call stack";
  const patches = members.some(
    (node) => BUILT_INS.has(globalNameOf(source, node.object) ?? "") && isMutatedAt(node),
  );
  return patches ? "it changes a built-in" : undefined;
}

function changedSpans({ oneSided, ...slices }: Slices): Both<Span[]> {
  const spans = onBoth((): Span[] => []);
  const literals = onBoth((side) => literalsOf(slices[side].source));
  const add = (nodes: Both<Node>): void => {
    const excerpts = onBoth((side) => ({
      start: nodes[side].start,
      end: nodes[side].end,
      source: slices[side].source,
      literals: literals[side],
    }));
    const changed = changedTokens(excerpts.before, excerpts.after);
    for (const side of SIDES) spans[side].push(...changed[side]);
  };
  add(onBoth((side) => slices[side].unit));
  for (const key of new Set(SIDES.flatMap((side) => [...slices[side].helpers.keys()]))) {
    const { before, after } = onBoth((side) => slices[side].helpers.get(key)?.value);
    if (before && after && !oneSided.has(key)) add({ before, after });
    else {
      const side = oneSided.get(key) ?? (before ? "before" : "after");
      spans[side].push({ before, after }[side] as Node);
    }
  }
  return spans;
}

/** The goals in the code that runs, and a probe at each other branch, which shows the search when it gets further. */
function goalsIn(slice: Slice, { decisions, mutants, blindSpot }: Goals): Goals {
  const runs = (span: Span): boolean => slice.parts.some((part) => contains(part, span));
  // One turn of a loop shows nothing of what the turns do to each other.
  const turns = slice.loops.flatMap(({ body }) =>
    canComplete(body) ? (statementsIn(body)[0]?.start ?? []) : [],
  );
  const repeated = (decision: Decision): Decision =>
    decision.kind === "reach" && turns.includes(decision.start) ? { ...decision, ways: [0, 1] } : decision;
  const guide = ({ start, end }: Span, kind: Decision["kind"]): Decision => ({ start, end, kind, ways: [] });
  const guides = [
    ...slice.nodes("IfStatement", "ConditionalExpression").map(({ test }) => guide(test, "truth")),
    ...slice.nodes("LogicalExpression").map(({ left }) => guide(left, "truth")),
    ...slice.nodes("SwitchCase", "CatchClause").flatMap((node) => {
      const [first] = is(node, "SwitchCase") ? node.consequent : node.body.body;
      return first?.type.endsWith("Statement") ? guide(first, "reach") : [];
    }),
  ];
  return {
    decisions: [...decisions.filter(runs).map(repeated), ...guides],
    mutants: mutants.filter(runs),
    blindSpot,
  };
}

function describeUnmet(slices: Both<Slice>, goals: Both<Goals>, unmet: Unmet): string {
  const { source } = slices[unmet.side];
  const { decisions, mutants } = goals[unmet.side];
  const missed =
    "mutant" in unmet
      ? `notices ${describeMutant(source, mutants[unmet.mutant] as Mutant)}`
      : describeWay(source, decisions[unmet.decision] as Decision, unmet.way);
  return `no input ${missed} in the ${unmet.side === "before" ? "old" : "new"} code`;
}

/** What tools and frameworks can tell of a function without calling it. */
function doubtAboutHead(slices: Both<Slice>): string | undefined {
  const differIn = (aspect: (slice: Slice) => unknown): boolean =>
    JSON.stringify(aspect(slices.before)) !== JSON.stringify(aspect(slices.after));
  if (differIn(({ unit }) => lengthOf(unit))) return "its number of parameters changed";
  if (differIn(({ unit }) => [is(unit, "ArrowFunctionExpression"), unit.id?.name]))
    return "it is another kind of function, or has another name";
  if (differIn((slice) => slice.nodes("ExpressionStatement").flatMap(({ directive }) => directive ?? [])))
    return "it changes a directive";
  if (differIn(({ source, unit }) => scopesOf(source).scopeAt(unit).isStrict))
    return "it changes whether the code is strict";
  const isRead = ({ unit, source }: Slice): boolean =>
    unit.params.some((one) => is(one, "TSParameterProperty")) ||
    (source.nodes("Decorator").length > 0 && is(unit.parent, "MethodDefinition"));
  if (
    differIn(
      (slice) =>
        isRead(slice) && [...slice.unit.params, slice.unit.returnType].map((one) => fingerprintOf(one)),
    )
  )
    return "it changes parameters from which the compiler generates code";
  const readsOuterArguments = (slice: Slice): boolean =>
    is(slice.unit, "ArrowFunctionExpression") &&
    scopesOf(slice.source).referencesIn(slice.unit, "arguments").length > 0;
  return SIDES.some((side) => readsOuterArguments(slices[side]))
    ? "it reads the `arguments` of the function around it"
    : undefined;
}

/** Every input exists in the sandbox, so reading one never throws as it does for a missing global. */
function touchesOptionalGlobal(slice: Slice, spans: readonly Span[]): boolean {
  const asked = slice
    .nodes("UnaryExpression")
    .flatMap(({ operator, argument }) =>
      operator === "typeof" && is(argument, "Identifier") ? (globalNameOf(slice.source, argument) ?? []) : [],
    );
  const uses = slice.nodes("Identifier").filter(({ name }) => asked.includes(name));
  return uses.some(({ parent }) => parent && spans.some((span) => overlaps(parent, span)));
}

/** Runs two versions of a function, with the `changed` helpers that they use. */
export async function compareFunctions(
  project: Project,
  sources: Both<JavaScriptSource>,
  functions: Both<FunctionNode>,
  changed: ReadonlySet<string>,
): Promise<Comparison> {
  const slices = slicesOf(sources, functions, changed);
  const obstacle = obstacleIn(slices.before) ?? obstacleIn(slices.after);
  if (obstacle) return unknown(obstacle);
  const spans = changedSpans(slices);
  const found = javaScriptGoals(onBoth((side) => ({ source: sources[side], spans: spans[side] })));
  const isTooMuch = SIDES.some((side) => found[side].mutants.length > MOST_MUTANTS);
  const blindSpot = found.before.blindSpot ?? found.after.blindSpot;
  const doubt =
    doubtAboutHead(slices) ??
    (SIDES.some((side) => touchesOptionalGlobal(slices[side], spans[side]))
      ? "it changes the use of a global that may not exist"
      : undefined) ??
    (blindSpot && `it changes ${blindSpot}, which sample inputs cannot check`) ??
    (isTooMuch ? "too much of it has changed" : undefined);
  // A difference is still worth finding, and that takes no mutants.
  const goals = onBoth((side) =>
    goalsIn(slices[side], doubt ? { ...found[side], mutants: [] } : found[side]),
  );
  const { before, after } = onBoth((side) => instrument(slices[side], goals[side]));
  if (!before || !after) return unknown("it does not compile without the rest of its file");
  const hasNoGoals = SIDES.every((side) => found[side].decisions.length + found[side].mutants.length === 0);
  // Only types or layout have changed, and there is nothing for inputs to reach.
  if (hasNoGoals && before === after) return doubt ? unknown(doubt) : { verdict: "same" };
  const job = jobFor(project, slices, goals, { before, after });
  try {
    const comparison = await cached(project, job, async () => {
      const result = await runInSandbox(job);
      return result.verdict === "blunt" ? unknown(describeUnmet(slices, goals, result.unmet)) : result;
    });
    return doubt && comparison.verdict !== "differs" ? unknown(doubt) : comparison;
  } catch (error) {
    if (error instanceof Stopped) return unknown(error.message);
    throw error;
  }
}
