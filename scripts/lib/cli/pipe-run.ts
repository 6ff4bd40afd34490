import { join } from "node:path";
import { Coverage } from "../../../schemas/verdicts.ts";
import { readStored, StateDirectory } from "../../../state/directory.ts";
import { findRun, type Run } from "../../../state/runs.ts";
import { ARTIFACTS } from "../stages/artifacts.ts";
import { Problem } from "../system/errors.ts";
import { isAlive, startTimeOf } from "../system/processes.ts";
import { findRoot } from "../workspace/root.ts";
import { type CommandName, commandNames } from "./commands.ts";

const markerOf = (stage: CommandName): string => `.${stage}.unfinished`;

/**
 * One stage's part in a run. A stage that dies looks like an empty result to the next, so each
 * leaves a marker until it is done, and nothing is saved downstream of a dead one's.
 */
export class PipeRun {
  readonly run: Run;
  readonly #stage: CommandName;

  constructor(id: string, stage: CommandName) {
    this.run = findRun(new StateDirectory(findRoot()), id);
    this.#stage = stage;
    if (this.run.workflow !== "tidy-code")
      throw new Problem(`${this.run.name} is not a pipeline's run. Create one with \`tidyline runs new\`.`);
  }

  get coverage(): Coverage | undefined {
    return readStored(join(this.run.path, ARTIFACTS.coverage), Coverage);
  }

  async during(work: (pipe: PipeRun) => Promise<void>): Promise<void> {
    const marker = markerOf(this.#stage);
    this.run.save(marker, `${process.pid} ${startTimeOf(process.pid)}`);
    try {
      await work(this);
    } catch (error) {
      this.run.save(marker, "");
      throw error;
    }
    this.run.drop(marker);
  }

  requireEarlierStages(): void {
    const dead = commandNames.slice(0, commandNames.indexOf(this.#stage)).find((stage) => {
      const [pid, started = ""] = this.run.read(markerOf(stage))?.split(" ") ?? [];
      return pid !== undefined && !(pid && isAlive(Number(pid), started));
    });
    if (dead)
      throw new Problem(
        `${dead} did not finish in this run, so ${this.#stage} saved nothing. Run the pipe again.`,
      );
  }

  save(artifact: string, text: string): void {
    this.requireEarlierStages();
    // A report vouches for the findings before it, so it goes when they change.
    const isBeforeReport = commandNames.indexOf(this.#stage) < commandNames.indexOf("challenge");
    if (isBeforeReport && this.run.read(artifact) !== text) this.run.drop(ARTIFACTS.report);
    this.run.save(artifact, text);
    this.run.completeStep(this.#stage);
  }
}
