import { missingFrom } from "../../../../system/collections.ts";
import type { Result } from "../job.ts";
import { counterexampleOf } from "./counterexample.ts";
import { agree, type Pair, type Runs } from "./pair.ts";

const unknown = (reason: string): Result => ({ verdict: "unknown", reason });

/** Why a difference may not be one that a real caller could see. */
function doubtAbout(pair: Pair, { before, after }: Runs): string | undefined {
  if (!agree(before, pair.runAgain("before", before))) return "the old code does not do the same twice";
  if (after.isExhausted) return "the new code takes far more steps on some input";
  const called = [...before.calls.called, ...after.calls.called];
  const unrun = pair.setting.job.oneSidedCalls.find((name) =>
    called.some((path) => path === name || (name.startsWith(".") && path.endsWith(name))),
  );
  if (unrun?.startsWith("."))
    return `only one version chains \`${unrun}()\` onto another call, whose code is not run to see what it returns`;
  if (unrun) return `only one version calls \`${unrun}\`, whose code is not run`;
  // `join(join(a, b), c)` may be the same as `join(a, b, c)`, which only running it would show.
  const [pure] = [
    ...missingFrom(before.calls.pure, after.calls.pure),
    ...missingFrom(after.calls.pure, before.calls.pure),
  ];
  const endsAlike = before.trace.events.length === after.trace.events.length;
  return pure && endsAlike ? `it changes a call of \`${pure}\`, which is not run` : undefined;
}

export function verdictOn(pair: Pair, difference: Runs): Result {
  const doubt = doubtAbout(pair, difference);
  if (doubt) return unknown(doubt);
  const counterexample = counterexampleOf(pair, difference);
  const { before, after } = difference;
  const { mode } = before.input;
  const outcomes = `the old code ${counterexample.before}, and the new code ${counterexample.after}`;
  const { values } = before.values.broken ? before : after;
  if (values.broken)
    return unknown(
      `if ${values.broken} is ${values.describeMade(values.broken) ?? "an object"}, ${outcomes}`,
    );
  if (mode === "mutating") return unknown(`if an outside call changes what it can reach, ${outcomes}`);
  return mode === "exact"
    ? unknown(`a caller might notice that ${outcomes}`)
    : { verdict: "differs", counterexample };
}
