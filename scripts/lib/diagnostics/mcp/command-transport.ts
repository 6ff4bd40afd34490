import { deserializeMessage, serializeMessage } from "@modelcontextprotocol/sdk/shared/stdio.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import { startGroup } from "../../system/process-group.ts";
import { signalGroup } from "../../system/processes.ts";
import { withoutAgentVariables } from "../environment.ts";

/** As for a WebSocket. The SDK's buffer throws at 10 MB, which a large project's diagnostics can pass. */
const MOST_MEGABYTES = 100;

/** The SDK's own ends only the process that it started, which for `npx SERVER` leaves the server running. */
export class CommandTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  readonly #command: string;
  readonly #cwd: string;
  #child: ReturnType<typeof startGroup> | undefined;
  /** The line that is still arriving. */
  #line = { parts: [] as string[], length: 0 };

  constructor(command: string, cwd: string) {
    this.#command = command;
    this.#cwd = cwd;
  }

  async start(): Promise<void> {
    const child = startGroup(this.#command, [], { cwd: this.#cwd, env: withoutAgentVariables() });
    this.#child = child;
    if (child.pid === undefined) throw (await child).cause;
    child.stdin.on("error", (error) => this.onerror?.(error));
    child.stdout.on("close", () => this.onclose?.());
    child.stdout.setEncoding("utf8").on("data", (text: string) => this.#receive(text));
    child.stderr.resume();
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#child?.stdin.write(serializeMessage(message));
  }

  async close(): Promise<void> {
    signalGroup(this.#child?.pid, "SIGKILL");
  }

  #receive(text: string): void {
    for (const [index, part] of text.split("\n").entries()) {
      if (index > 0) this.#deliverLine();
      this.#line.parts.push(part);
      this.#line.length += part.length;
    }
    if (this.#line.length <= MOST_MEGABYTES * 2 ** 20) return;
    this.onerror?.(new RangeError(`its answer is larger than ${MOST_MEGABYTES} MB`));
    this.#child?.stdout.destroy();
  }

  #deliverLine(): void {
    const line = this.#line.parts.join("");
    this.#line = { parts: [], length: 0 };
    try {
      this.onmessage?.(deserializeMessage(line));
    } catch (error) {
      // A line of logging among the messages.
      this.onerror?.(error as Error);
    }
  }
}
