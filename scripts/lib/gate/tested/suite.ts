import { resultKey } from "../../../../state/store.ts";
import { languageOf } from "../../languages/registry.ts";
import { Skipped } from "../../languages/source.ts";
import { compareText, once } from "../../system/collections.ts";
import { findSandbox, SANDBOX_REMEDY } from "../../system/sandbox/find.ts";
import type { Sandbox } from "../../system/sandbox/sandbox.ts";
import { runShell } from "../../system/shell.ts";
import { showStatus, tell, warn } from "../../system/terminal.ts";
import { clip, count } from "../../system/words.ts";
import type { Project } from "../../workspace/project.ts";
import { environmentIn, settingsOfEnvironment, writablePlacesIn } from "./environment.ts";
import { Inventory } from "./inventory.ts";
import { RunnerOutput } from "./runner-output.ts";
import { type Overlay, Scratch } from "./scratch.ts";

/** How long a run may take: so many times as long as the baseline, and so many seconds more. */
interface Patience {
  times: number;
  seconds: number;
}

/** An edit can make a loop endless, and bisection meets it several times: those runs end early. */
const FOR_AN_EDIT: Patience = { times: 10, seconds: 20 };
/** Mutants do so far more often. */
const FOR_A_MUTANT: Patience = { times: 3, seconds: 5 };

export interface TestCommand {
  command: string;
  /** The deadline for one run. */
  seconds: number;
  /** False lets edits that nothing has vouched for run with all the user's rights. */
  sandbox?: boolean;
}

/** The tests can be evidence for no edit. */
export class Mistrial extends Error {
  readonly advice: string;
  readonly output: readonly string[];

  constructor(message: string, advice: string, output: readonly string[] = []) {
    super(message);
    this.advice = advice;
    this.output = output;
  }
}

export function warnWithOutput(message: string, output: readonly string[]): void {
  warn(message);
  for (const line of output) tell(`  | ${line}`);
}

/** Files with probes in them. `id` tells them apart, since their text names the scratch folder. */
export interface Probing {
  id: unknown;
  plant(hitsFile: string): Overlay;
}

export interface Outcome {
  /** What went wrong, as in "the tests fail". */
  failure: string | undefined;
  exitCode: number | undefined;
  timedOut: boolean;
  /** Undefined when the runner prints no count that we know. */
  passed: number | undefined;
  seconds: number;
  lastLines: string[];
  /** What the probes recorded. */
  hits: string[];
}

/** The user's test command. It runs once for each tree, unless asked to confirm a result. */
export class Suite {
  readonly #project: Project;
  readonly #test: TestCommand;
  readonly #inventory = once(() => new Inventory(this.#project.root));
  readonly #outcomes = new Map<string, Outcome>();
  readonly #fromCache = new Set<string>();
  #scratch: Scratch | undefined;
  #sandbox: Sandbox | undefined;
  #baseline: Outcome | undefined;
  #runs = 0;

  constructor(project: Project, test: TestCommand) {
    this.#project = project;
    this.#test = test;
  }

  /**
   * Settles whether the runs are confined. It holds for all of them, so that their results can be compared.
   * Gives the reason if they should be and cannot: then only edits that are vouched for may be run.
   */
  readonly confine = once(async (): Promise<string | undefined> => {
    if (this.#test.sandbox === false) return undefined;
    const sandbox = await findSandbox();
    if (!sandbox) return `there is no sandbox to test it in: ${SANDBOX_REMEDY}, or pass --no-sandbox`;
    this.#sandbox = sandbox;
    const confined = await this.#outcomeOf(new Map());
    if (!confined.failure || confined.timedOut) return undefined;
    this.#sandbox = undefined;
    const free = await this.#outcomeOf(new Map());
    this.#sandbox = sandbox;
    if (free.failure) return undefined;
    await this.confirm(new Map());
    this.#sandbox = undefined;
    warnWithOutput(
      `the tests pass, but not under ${sandbox.name}, where they can write only to the scratch copy and $TMPDIR. Edits that need them are held.`,
      confined.lastLines,
    );
    return "the tests fail in the sandbox before any edit: have them write only to the project and $TMPDIR, or pass --no-sandbox";
  });

  async establishBaseline(): Promise<void> {
    if (this.#baseline) return;
    const outcome = await this.#outcomeOf(new Map());
    const { failure, timedOut, passed, lastLines } = outcome;
    if (timedOut) throw new Mistrial(`${failure} before any edit`, "Raise --test-timeout.", lastLines);
    if (passed === 0) throw new Mistrial("none of the tests ran or passed", "Check the command.", lastLines);
    if (failure)
      throw new Mistrial("the tests fail before any edit", "They ran at the root of a copy:", lastLines);
    this.#baseline = outcome;
  }

  outcomeOn(overlay: Overlay): Promise<Outcome> {
    return this.#outcomeOf(overlay);
  }

  outcomeOnMutant(overlay: Overlay, probing: Probing): Promise<Outcome> {
    return this.#outcomeOf(overlay, probing, FOR_A_MUTANT);
  }

  async failureOn(overlay: Overlay): Promise<string | undefined> {
    return (await this.#outcomeOf(overlay)).failure;
  }

  /** Runs the tests on a tree again, and gives the failure, if any, that both runs had. */
  async confirm(overlay: Overlay, probing?: Probing): Promise<string | undefined> {
    const first = await this.#outcomeOf(overlay, probing);
    if (this.#fromCache.has(this.#keyOf(overlay, probing))) return first.failure;
    const second = await this.#run(overlay, probing);
    if (Boolean(first.failure) === Boolean(second.failure)) return first.failure;
    const { lastLines } = first.failure ? first : second;
    throw new Mistrial("the tests are flaky", "They both passed and failed on the same code:", lastLines);
  }

  /** For a tree on which the tests pass. If the probes make them fail, those that ran still count. */
  async probe(overlay: Overlay, probing: Probing): Promise<Outcome> {
    const outcome = await this.#outcomeOf(overlay, probing);
    if (outcome.failure) {
      await this.confirm(overlay, probing);
      await this.confirm(overlay);
    }
    return outcome;
  }

  /**
   * Gives the tracked or source files that have changed since the copy was made. Results are cached only
   * now, when nothing has spoken against them.
   */
  conclude(): string[] {
    if (!this.#baseline) return [];
    const changed = this.#runs > 0 ? new Inventory(this.#project.root).changedSince(this.#inventory()) : [];
    for (const [key, outcome] of changed.length === 0 ? this.#outcomes : [])
      if (!outcome.timedOut) this.#project.cache.put(key, outcome);
    const { untracked } = this.#inventory().listing;
    const known = new Set(this.#inventory().listing.paths);
    return changed.filter((path) => languageOf(path) || (known.has(path) && !untracked.has(path)));
  }

  async close(): Promise<void> {
    await this.#scratch?.remove();
    if (!this.#baseline) return;
    const { passed } = this.#baseline;
    const command = `\`${clip(this.#test.command, 60)}\`${passed ? ` (${count(passed, "test")})` : ""}`;
    tell(
      this.#runs > 0 ? `Ran ${command} ${count(this.#runs, "time")}.` : `Reused the results of ${command}.`,
    );
  }

  /** The overlay, over what the snapshot itself has in place of the working tree, such as staged text. */
  #complete(overlay: Overlay): Overlay {
    const versions = [...(this.#project.tree.snapshot.versions ?? [])];
    const texts = versions.flatMap(([path, text]) =>
      text instanceof Skipped ? [] : [[path, text] as const],
    );
    return new Map([...texts, ...overlay]);
  }

  #keyOf(overlay: Overlay, probing: Probing | undefined): string {
    const files = [...this.#complete(overlay)].map(([path, document]) => `${document?.hash()} ${path}`);
    const circumstances = [this.#test.command, settingsOfEnvironment(), this.#inventory().fingerprint()];
    return resultKey("tests", this.#sandbox?.name, circumstances, files.sort(compareText), probing?.id);
  }

  async #outcomeOf(overlay: Overlay, probing?: Probing, patience?: Patience): Promise<Outcome> {
    const key = this.#keyOf(overlay, probing);
    const known = this.#outcomes.get(key);
    if (known) return known;
    const cached = this.#project.cache.get(key) as Outcome | undefined;
    if (cached) this.#fromCache.add(key);
    const outcome = cached ?? (await this.#run(overlay, probing, patience));
    this.#outcomes.set(key, outcome);
    return outcome;
  }

  #deadlineWith({ times, seconds }: Patience): number {
    const expected = this.#baseline?.seconds ?? Infinity;
    return Math.min(this.#test.seconds, Math.ceil(expected * times + seconds));
  }

  async #run(overlay: Overlay, probing?: Probing, patience = FOR_AN_EDIT): Promise<Outcome> {
    const deadline = this.#deadlineWith(patience);
    this.#scratch ??= new Scratch(this.#inventory());
    const scratch = this.#scratch;
    this.#runs += 1;
    showStatus(`  Testing in a scratch copy, run ${this.#runs}`);
    await scratch.prepare(new Map([...this.#complete(overlay), ...(probing?.plant(scratch.hitsFile) ?? [])]));
    const output = new RunnerOutput();
    const started = performance.now();
    const { exitCode, timedOut } = await runShell(scratch.relocate(this.#test.command), {
      cwd: scratch.root,
      env: { ...environmentIn(scratch), ...(this.#sandbox && writablePlacesIn(scratch)) },
      launcher: this.#sandbox?.launcher(scratch.home, scratch.root),
      seconds: deadline,
      onOutput: (text, stream) => output.add(text, stream),
    });
    showStatus("");
    const { passed, failedTest, lastLines } = output.finish();
    const expected = this.#baseline?.passed ?? 0;
    const failure =
      (timedOut && `the tests do not finish in ${deadline} s`) ||
      (exitCode !== 0 && `the tests fail${failedTest ? ` (${failedTest})` : ""}`) ||
      ((passed ?? 0) < expected && `only ${passed ?? 0} of the ${count(expected, "test")} pass`) ||
      undefined;
    const seconds = (performance.now() - started) / 1000;
    return {
      failure,
      exitCode: exitCode ?? undefined,
      timedOut,
      passed,
      seconds,
      lastLines,
      hits: scratch.hits(),
    };
  }
}
