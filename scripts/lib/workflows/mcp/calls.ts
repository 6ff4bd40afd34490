import { setTimeout as sleep } from "node:timers/promises";
import type { ToolResult } from "./tool.ts";

/** Codex ends a call after 300 seconds, whatever progress it is sent. */
const ANSWER_SECONDS = Number(process.env.TIDYLINE_MCP_SECONDS) || 240;

interface Call {
  result: Promise<ToolResult>;
  life: AbortController;
}

/** Answers every request in time. Work that takes longer goes on, and a later request collects it. */
export class Calls {
  readonly #unattended = new Map<number, Call>();
  #lastId = 0;

  start(work: (signal: AbortSignal) => Promise<ToolResult>, cancelled: AbortSignal): Promise<ToolResult> {
    const life = new AbortController();
    return this.#attend(++this.#lastId, { result: work(life.signal), life }, cancelled);
  }

  async resume(id: number, cancelled: AbortSignal): Promise<ToolResult> {
    const call = this.#unattended.get(id);
    if (!call) return { texts: [`No call ${id} is left to wait for.`], isError: true };
    this.#unattended.delete(id);
    return this.#attend(id, call, cancelled);
  }

  /** Ends the work that nobody waits for. */
  abandon(): void {
    for (const { life } of this.#unattended.values()) life.abort();
  }

  async #attend(id: number, call: Call, cancelled: AbortSignal): Promise<ToolResult> {
    if (cancelled.aborted) call.life.abort();
    const cancel = (): void => call.life.abort();
    cancelled.addEventListener("abort", cancel);
    const result = await Promise.race([call.result, sleep(ANSWER_SECONDS * 1000, undefined, { ref: false })]);
    cancelled.removeEventListener("abort", cancel);
    if (result) return result;
    this.#unattended.set(id, call);
    const advice = `It is still running. Do not start it again: call wait with {"call": ${id}} for its result.`;
    return { texts: [JSON.stringify({ status: "running", call: id }), advice], isError: false };
  }
}
