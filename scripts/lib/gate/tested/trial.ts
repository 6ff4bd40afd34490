import { warn } from "../../system/terminal.ts";
import { count, listSome } from "../../system/words.ts";
import type { Project } from "../../workspace/project.ts";
import { Hold } from "../hold.ts";
import type { Step } from "../step.ts";
import { type Demand, demandAt, demandsOf, type Spot } from "./demands.ts";
import { Ledger } from "./ledger.ts";
import { Mutation } from "./mutation.ts";
import { Reach } from "./reach.ts";
import type { Overlay } from "./scratch.ts";
import { Mistrial, type Outcome, Suite, type TestCommand, warnWithOutput } from "./suite.ts";

/** What the tests did with and without the latest fold. */
export interface Testimony {
  before: Outcome;
  after: Outcome;
  /** Why they are evidence for nothing. */
  mistrial: string | undefined;
  /** By the name of a group of spots, the first that no test runs. */
  unreached: Map<string, string>;
}

function overlayAfter(steps: readonly Step[]): Overlay {
  return new Map(steps.flatMap(({ drafts }) => drafts.map(({ path, after }) => [path, after] as const)));
}

/** Puts each fold to the tests, and enters what is wrong with it in the ledger. */
export class Trial {
  readonly #project: Project;
  readonly #suite: Suite;
  readonly #ledger: Ledger;
  readonly #reach: Reach;
  readonly #mutation: Mutation;
  /** How many steps passed in the last bisection. The next fold most likely starts with the same ones. */
  #cleared = 0;
  /** Why the tests are evidence for nothing, and are run no more. */
  #mistrial: string | undefined;

  constructor(project: Project, command: TestCommand) {
    this.#project = project;
    this.#suite = new Suite(project, command);
    this.#ledger = new Ledger();
    this.#reach = new Reach(project.tree, this.#suite);
    this.#mutation = new Mutation(project.tree, this.#suite);
  }

  /**
   * Folds until the tests have nothing against the result. The gate grades an edit `tested` as long as
   * the ledger has no objection to it, so only the last fold's grades are true.
   */
  async foldUntilUpheld<Result>(fold: (ledger: Ledger) => Promise<Result>): Promise<Result> {
    const ledger = this.#ledger;
    if (this.#mistrial) return fold(ledger);
    try {
      let result = await fold(ledger);
      while (!(await this.#upholds(ledger.steps))) result = await fold(ledger);
      const changed = this.#suite.conclude();
      if (changed.length === 0) return result;
      this.#mistrial = `${listSome(changed)} changed while the tests ran`;
      ledger.mistrial = new Hold("stale", this.#mistrial);
      warn(
        `${count(changed.length, "file")} changed while the tests ran, so they are no evidence. Try again.`,
      );
    } catch (error) {
      if (!(error instanceof Mistrial)) throw error;
      this.#declareMistrial(error);
    }
    return fold(ledger);
  }

  /** How the tests fail before any edit, if they do. */
  async baselineFailure(): Promise<string | undefined> {
    try {
      await this.#suite.confine();
    } catch (error) {
      if (error instanceof Mistrial) return error.message;
      throw error;
    }
    const { failure, passed, lastLines } = await this.#suite.outcomeOn(new Map());
    if (failure) warnWithOutput(`${failure} before any edit. They ran at the root of a copy:`, lastLines);
    else if (passed !== 0) await this.#suite.establishBaseline();
    this.#suite.conclude();
    return failure;
  }

  /** A proven edit needs no test to reach it, so whoever wants to know that names the spots. */
  async testify(spots: ReadonlyMap<string, readonly Spot[]>): Promise<Testimony> {
    const ledger = this.#ledger;
    const before = await this.#suite.outcomeOn(new Map());
    const after = before.timedOut ? before : await this.#suite.outcomeOn(overlayAfter(ledger.steps));
    let unreached = new Map<string, string>();
    try {
      const demands = [...spots].map(([name, group]) => demandAt(this.#project.tree, name, group));
      if (!this.#mistrial) unreached = await this.#reach.unmet(demands, "before", new Map());
    } catch (error) {
      if (!(error instanceof Mistrial)) throw error;
      this.#declareMistrial(error);
    }
    return { before, after, unreached, mistrial: this.#mistrial };
  }

  close(): Promise<void> {
    return this.#suite.close();
  }

  /** The cheapest objections come first, since each means another fold. */
  async #upholds(steps: readonly Step[]): Promise<boolean> {
    const { demands, untestable } = demandsOf(this.#project.tree, steps);
    if (this.#object(untestable)) return false;
    if (steps.length === 0) return true;
    if (await this.#holdsUnvouched()) return false;
    await this.#suite.establishBaseline();
    if (await this.#findsUnreached(demands, "before", new Map())) return false;
    const edited = overlayAfter(steps);
    if (await this.#suite.failureOn(edited)) {
      await this.#blame(steps);
      return false;
    }
    // Only now, because with a bad edit in the tree the tests take other paths.
    if (await this.#findsUnreached(demands, "after", edited)) return false;
    return !this.#object(await this.#mutation.unmet(demands, edited));
  }

  /** With no sandbox, the gate is to keep out every edit that only the tests could speak for, at every level. */
  async #holdsUnvouched(): Promise<boolean> {
    const whyUnconfined = await this.#suite.confine();
    if (!whyUnconfined || this.#ledger.mistrial) return false;
    this.#ledger.mistrial = new Hold("evidence", whyUnconfined);
    // These would outrank the hold, and let their edits in as `unproven`.
    this.#ledger.unreached.clear();
    return true;
  }

  #declareMistrial({ message, advice, output }: Mistrial): void {
    this.#mistrial = message;
    // A hold for want of a sandbox stands.
    this.#ledger.mistrial ??= message;
    this.#ledger.failures.clear();
    warnWithOutput(`${message}, so they are no evidence. ${advice}`, output);
  }

  async #findsUnreached(demands: Demand[], side: "before" | "after", overlay: Overlay): Promise<boolean> {
    return this.#object(await this.#reach.unmet(demands, side, overlay));
  }

  #object(objections: ReadonlyMap<string, string>): boolean {
    for (const [key, why] of objections) this.#ledger.unreached.set(key, why);
    return objections.size > 0;
  }

  /** Bisects for a step before which the tests pass and after which they fail. */
  async #blame(steps: readonly Step[]): Promise<void> {
    const after = (length: number): Overlay => overlayAfter(steps.slice(0, length));
    const start = (await this.#suite.failureOn(after(this.#cleared))) ? 0 : this.#cleared;
    let [good, bad] = [start, steps.length];
    while (bad - good > 1) {
      const middle = (good + bad) >>> 1;
      if (await this.#suite.failureOn(after(middle))) bad = middle;
      else good = middle;
    }
    this.#cleared = good;
    const { keys } = steps[good] as Step;
    if (keys.length > 1) {
      for (const key of keys) this.#ledger.suspects.add(key);
      return;
    }
    const failure = await this.#suite.confirm(after(bad));
    // If nothing has passed since the failures began, the cause may lie outside the tree.
    if (good === start) await this.#suite.confirm(after(good));
    for (const key of keys) this.#ledger.failures.set(key, new Hold("tests", `with this edit ${failure}`));
  }
}
