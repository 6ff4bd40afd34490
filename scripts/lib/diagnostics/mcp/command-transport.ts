import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { ReadBuffer, serializeMessage } from "@modelcontextprotocol/sdk/shared/stdio.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import { signalGroup, WATCHED } from "../../system/shell.ts";
import { withoutAgentVariables } from "../environment.ts";

/** The SDK's own ends only the process that it started, which for `npx SERVER` leaves the server running. */
export class CommandTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  readonly #spawn: () => ChildProcess;
  #child: ChildProcess | undefined;

  constructor(command: string, cwd: string) {
    this.#spawn = () =>
      spawn("/bin/sh", ["-c", WATCHED, "sh", command], {
        cwd,
        env: withoutAgentVariables(),
        detached: true,
        stdio: ["pipe", "pipe", "ignore", "pipe"],
      });
  }

  async start(): Promise<void> {
    const buffer = new ReadBuffer();
    this.#child = this.#spawn().on("exit", () => this.close());
    this.#child.stdin?.on("error", (error) => this.onerror?.(error));
    this.#child.stdout?.on("close", () => this.onclose?.());
    this.#child.stdout?.on("data", (bytes: Buffer) => {
      buffer.append(bytes);
      while (this.#deliverNext(buffer));
    });
    await once(this.#child, "spawn");
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#child?.stdin?.write(serializeMessage(message));
  }

  async close(): Promise<void> {
    signalGroup(this.#child?.pid, "SIGKILL");
  }

  #deliverNext(buffer: ReadBuffer): boolean {
    try {
      const message = buffer.readMessage();
      if (message) this.onmessage?.(message);
      return message !== null;
    } catch (error) {
      // A line of logging among the messages.
      this.onerror?.(error as Error);
      return true;
    }
  }
}
