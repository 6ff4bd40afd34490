import { type ChildProcess, spawn } from "node:child_process";
import { ownCommand } from "../environment.ts";

/** Runs `hook index`, one at a time. In a process of its own it holds up no check, and its memory is given back. */
export class Indexer {
  #child: ChildProcess | undefined;
  #closed: Promise<unknown> = Promise.resolve();

  start(): void {
    if (this.#child) return;
    const [program = "", ...args] = ownCommand();
    const child = spawn(program, [...args, "hook", "index"], { stdio: "ignore" }).on(
      "error",
      () => undefined,
    );
    this.#child = child;
    this.#closed = new Promise((resolve) => child.on("close", resolve)).then(() => {
      this.#child = undefined;
    });
  }

  async stop(): Promise<void> {
    this.#child?.kill();
    await this.#closed;
  }
}
