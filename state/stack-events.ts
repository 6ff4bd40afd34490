import { appendFileSync } from "node:fs";
import { validate } from "../schemas/primitives.ts";
import { ReviewEvent } from "../schemas/stack.ts";
import { FORMAT } from "../schemas/stored.ts";
import { Problem } from "../scripts/lib/system/errors.ts";
import { readIfPresent } from "../scripts/lib/system/files.ts";

/** Comments and what became of them. The server and the agent's commands only ever append, so they need no lock. */
export class EventLog {
  readonly path: string;

  constructor(path: string) {
    this.path = path;
  }

  read(): ReviewEvent[] {
    const lines = readIfPresent(this.path)?.toString().split("\n") ?? [];
    const events = lines.flatMap((line, index) => this.#parse(line, index + 1) ?? []);
    return [...new Map(events.map((event) => [event.id, event])).values()];
  }

  /** Returns once they are on the disk. */
  append(events: readonly ReviewEvent[]): void {
    if (events.length === 0) return;
    const last = readIfPresent(this.path)?.at(-1);
    const afterTornLine = last === undefined || last === 0x0a ? "" : "\n";
    const lines = events.map((event) => `${JSON.stringify(event)}\n`).join("");
    appendFileSync(this.path, afterTornLine + lines, { flush: true });
  }

  #parse(line: string, number: number): ReviewEvent | undefined {
    let stored: { format?: unknown } | null;
    try {
      stored = JSON.parse(line);
    } catch {
      // A write that a kill cut short was never acknowledged, so the page sends it again.
      return undefined;
    }
    if (typeof stored?.format === "number" && stored.format > FORMAT) {
      throw new Problem(
        `${this.path} has format ${stored.format}, and this Tidyline reads format ${FORMAT}. Upgrade it.`,
      );
    }
    const { data, problem } = validate(ReviewEvent, stored);
    if (problem !== undefined)
      throw new Problem(`${this.path} line ${number}: ${problem}. Correct or delete it.`);
    return data;
  }
}
