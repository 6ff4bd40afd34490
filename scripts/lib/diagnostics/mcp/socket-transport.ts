import { once } from "node:events";
import { deserializeMessage } from "@modelcontextprotocol/sdk/shared/stdio.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import WebSocket from "ws";

/** The SDK's own takes no headers, and needs a global WebSocket, which Node 20 lacks. */
export class SocketTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  readonly #open: () => WebSocket;
  #socket: WebSocket | undefined;

  constructor(url: string, headers: Record<string, string>) {
    this.#open = () => new WebSocket(url, "mcp", { headers });
  }

  async start(): Promise<void> {
    this.#socket = this.#open()
      .on("close", () => this.onclose?.())
      .on("error", (error) => this.onerror?.(error))
      .on("message", (data) => {
        try {
          this.onmessage?.(deserializeMessage(data.toString()));
        } catch (error) {
          this.onerror?.(error as Error);
        }
      });
    await once(this.#socket, "open");
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#socket?.send(JSON.stringify(message));
  }

  async close(): Promise<void> {
    this.#socket?.terminate();
  }
}
