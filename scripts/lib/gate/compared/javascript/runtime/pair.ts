import type { Side } from "../../../sharpness/goals.ts";
import type { Version } from "../job.ts";
import type { Input } from "./input.ts";
import type { Setting } from "./setting.ts";
import { type Program, World } from "./world.ts";

export type Runs = Record<Side, World>;

const compile = (version: Version): Program => ({
  ...version,
  instantiate: new Function(`return ${version.code}`)(),
});

export function agree(a: World, b: World): boolean {
  const [first, second] = [a.trace.events, b.trace.events];
  return (
    a.isExhausted === b.isExhausted &&
    first.length === second.length &&
    first.every((event, index) => event === second[index])
  );
}

/** An input on which the old code trips or never ends is not one that it was written for. */
export const isUsable = (before: World): boolean => !before.hitTypeError && !before.isExhausted;

/** Whether some value of the input breaks its type. */
export const isBroken = ({ before, after }: Runs): boolean =>
  (before.values.broken ?? after.values.broken) !== undefined;

/** The two versions, to be run on the same inputs. */
export class Pair {
  readonly setting: Setting;
  readonly #programs: Record<Side, Program>;

  constructor(setting: Setting) {
    this.setting = setting;
    this.#programs = { before: compile(setting.job.before), after: compile(setting.job.after) };
  }

  runOld(input: Input): World {
    return new World(this.setting, this.#programs.before, input).run();
  }

  /** Runs a version, or a mutant of it, in the world of an earlier run. */
  runAgain(side: Side, earlier: World, mutant?: number): World {
    return new World(this.setting, this.#programs[side], earlier.input, earlier, mutant).run();
  }

  /** Both runs, if they differ on a usable input. */
  differenceOn(input: Input): Runs | undefined {
    const before = this.runOld(input);
    const after = isUsable(before) && this.runAgain("after", before);
    return after && !agree(before, after) ? { before, after } : undefined;
  }
}
