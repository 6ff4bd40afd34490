import { execa, type ResultPromise } from "execa";
import { ownCommand } from "../environment.ts";

/** Runs `hook index`, one at a time. In a process of its own it holds up no check, and its memory is given back. */
export class Indexer {
  #child: ResultPromise | undefined;

  start(): void {
    if (this.#child) return;
    const [program = "", ...args] = ownCommand();
    this.#child = execa(program, [...args, "hook", "index"], { stdio: "ignore", reject: false });
    this.#child.then(() => {
      this.#child = undefined;
    });
  }

  async stop(): Promise<void> {
    this.#child?.kill();
    await this.#child;
  }
}
