import type { Counterexample } from "../../../../../../schemas/records.ts";
import { sampleOf } from "./corpus.ts";
import { Dice, SIMPLEST } from "./dice.ts";
import { Flag, type Input, reseed } from "./input.ts";
import { isBroken, type Pair, type Runs } from "./pair.ts";
import { describeFlag } from "./wording.ts";

const STEPS_FOR_SHRINKING = 80;
const MOST_FACTS = 8;
/** While there are no more than this, the parameters that make no difference are shown too. */
const FEW_FACTS = 3;
const ITEM = /\[\d+\]$/;
const WIDTH = 150;
const ENDS_CALL = /^(returns|throws|resolves to|rejects with) /;

const pathsIn = ({ before, after }: Runs): string[] => sampleOf(before, after).paths;

/** How much a person would have to read. */
function sizeOf({ before, after }: Runs): number {
  const made = new Map([...before.values.made, ...after.values.made]);
  let size = before.trace.events.length + after.trace.events.length;
  for (const value of made.values()) {
    if (value instanceof Flag) size += value.isSet ? 9 : 0;
    else size += 3 + (typeof value === "string" || typeof value === "number" ? `${value}`.length : 0);
  }
  return size;
}

function shrunk(pair: Pair, difference: Runs, hasTime: () => boolean): Runs {
  const dice = new Dice(1);
  let best = difference;
  const adopts = (input: Input, slack: number): boolean => {
    const tried = hasTime() ? pair.differenceOn(input) : undefined;
    if (!tried || tried.after.isExhausted || isBroken(tried) !== isBroken(best)) return false;
    if (sizeOf(tried) >= sizeOf(best) + slack) return false;
    best = tried;
    return true;
  };
  const drop = (path: string): Input => ({
    ...best.before.input,
    dropped: [...(best.before.input.dropped ?? []), path],
  });
  const isOpen = (path: string): boolean =>
    best.before.input.reseeded.get(path) !== SIMPLEST && pathsIn(best).includes(path);
  for (const path of best.before.values.made.keys()) if (ITEM.test(path)) adopts(drop(path), 0);
  for (const tries of [0, 4]) {
    for (const path of pathsIn(best)) {
      if (!isOpen(path) || adopts(reseed(best.before.input, path, SIMPLEST), 3)) continue;
      for (let left = tries; left > 0; left -= 1) adopts(reseed(best.before.input, path, dice.seed()), 0);
    }
  }
  return best;
}

/** Whether some other value in this place would hide the difference. */
function matters(pair: Pair, { before: { input } }: Runs, path: string): boolean {
  return (
    input.reseeded.get(path) !== SIMPLEST ||
    [1, 2, 3, 4, 5, 6].some((seed) => !pair.differenceOn(reseed(input, path, seed)))
  );
}

function describeInput(pair: Pair, runs: Runs, outcomes: string, hasTime: () => boolean): string {
  const { before, after } = runs;
  const parameters = pair.setting.job.parameters.map(({ name }) => name);
  const facts = pathsIn(runs).flatMap((path) => {
    const { values } = before.values.made.has(path) ? before : after;
    const value = values.made.get(path);
    if (value instanceof Flag) return value.isSet ? { text: describeFlag(path), isNeeded: true } : [];
    const text = values.describeMade(path);
    // An item is shown in its array, and a lone object by its fields.
    if (text === undefined || text === "[{…}]" || ITEM.test(path) || path.startsWith("JSON.parse("))
      return [];
    const isNeeded = (outcomes.includes(path) && path.length > 2) || !hasTime() || matters(pair, runs, path);
    return isNeeded || parameters.includes(path)
      ? { text: `${path.replace(/^\(([^.]+.*[^…]|.*\(…\))\)$/, "$1")} = ${clip(text, 0)}`, isNeeded }
      : [];
  });
  const shown = facts.filter(({ isNeeded }) => isNeeded || facts.length <= FEW_FACTS).map(({ text }) => text);
  return (
    [...shown.slice(0, MOST_FACTS), ...(shown.length > MOST_FACTS ? ["…"] : [])].join(", ") || "any input"
  );
}

/** Keeps the start of a text, and the part from `focus` on. */
function clip(text: string, focus: number): string {
  if (text.length <= WIDTH) return text;
  const shown =
    focus < WIDTH * 0.7 ? text : `${text.slice(0, WIDTH * 0.3)}…${text.slice(focus - WIDTH * 0.2)}`;
  return shown.length > WIDTH ? `${shown.slice(0, WIDTH)}…` : shown;
}

function firstDifference(a: ArrayLike<string>, b: ArrayLike<string>): number {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index += 1;
  return index;
}

/** The first thing that one version does and the other does not, and how it ends if that differs too. */
function describeOutcome(own: readonly string[], other: readonly string[]): string {
  const index = firstDifference(own, other);
  const first = own[index];
  const write = /^leaves .*? as /.exec(other[index] ?? "")?.[0];
  if (write && !own.slice(index).some((event) => event.startsWith(write))) return `${write}it was`;
  if (first === undefined) return "does nothing more";
  const [end, otherEnd] = [own, other].map((events) => events.find((event) => ENDS_CALL.test(event)));
  const shown = clip(first, firstDifference(first, other[index] ?? ""));
  return end && end !== first && end !== otherEnd
    ? `${shown}, and ${clip(end, firstDifference(end, otherEnd ?? ""))}`
    : shown;
}

export function counterexampleOf(pair: Pair, difference: Runs): Counterexample {
  const { host } = pair.setting;
  const until = (last: number) => (): boolean => host.steps() < last;
  const runs = shrunk(pair, difference, until(host.steps() + STEPS_FOR_SHRINKING));
  const [old, current] = [runs.before.trace.events, runs.after.trace.events];
  const [before, after] = [describeOutcome(old, current), describeOutcome(current, old)];
  const input = describeInput(pair, runs, `${before} ${after}`, until(host.steps() + STEPS_FOR_SHRINKING));
  const renamed = [...new Map([...runs.before.values.renamed, ...runs.after.values.renamed])];
  const depthOf = (path: string): number => path.split("[").length;
  renamed.sort(([a], [b]) => depthOf(b) - depthOf(a));
  const renumbered = (text: string): string =>
    renamed.reduce((result, [path, shown]) => result.split(path).join(shown), text);
  return { input: renumbered(input), before: renumbered(before), after: renumbered(after) };
}
