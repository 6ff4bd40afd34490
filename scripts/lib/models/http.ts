import { setTimeout as sleep } from "node:timers/promises";
import { DispatchError, MAX_ANSWER_BYTES, type Reply, tooLate, tooLong } from "./backend.ts";
import { explain, PassingError } from "./http-errors.ts";
import type { Server } from "./server.ts";
import { guardedFetch } from "./transport.ts";

/** Reasoning counts towards it. */
export const MAX_OUTPUT_TOKENS = 32_000;

const ATTEMPTS = 4;
const FIRST_WAIT_MS = 500;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Both SDKs sleep past any deadline when they retry, and can log a request's headers to stdout. */
export const sdkOptions = () =>
  ({
    fetch: guardedFetch(),
    maxRetries: 0,
    timeout: LONGEST_TIMER_MS,
    logLevel: "off",
  }) as const;

/** Jitter keeps the dispatches of a wave from all coming back at once. */
const backOff = (attempt: number): number => FIRST_WAIT_MS * 2 ** (attempt - 1) * (1 - Math.random() / 4);

/** Calls a server until it answers, fails for good, or the one deadline for all attempts has passed. */
export async function withRetries(
  server: Server,
  seconds: number,
  call: (deadline: AbortSignal) => Promise<Reply>,
): Promise<Reply> {
  const end = performance.now() + seconds * 1000;
  const deadline = AbortSignal.timeout(Math.min(Math.ceil(seconds * 1000), LONGEST_TIMER_MS));
  for (let attempt = 1; ; attempt += 1) {
    try {
      return await call(deadline);
    } catch (thrown) {
      if (deadline.aborted) throw tooLate(seconds);
      const error = explain(thrown, server);
      if (!(error instanceof PassingError)) throw error;
      const giveUp = (why: string) => new DispatchError(`${error.message}; ${why}`, { isFinal: true });
      if (attempt === ATTEMPTS) throw giveUp(`gave up after ${ATTEMPTS} attempts`);
      const waitMs = error.waitMs ?? backOff(attempt);
      if (performance.now() + waitMs >= end)
        throw giveUp(`a retry in ${Math.ceil(waitMs / 1000)} s would be past --timeout`);
      await sleep(waitMs);
    }
  }
}

/** An answer that arrives in parts. */
export class AnswerText {
  text = "";
  #bytes = 0;

  add(part = ""): void {
    this.#bytes += Buffer.byteLength(part);
    if (this.#bytes > MAX_ANSWER_BYTES) throw tooLong();
    this.text += part;
  }
}
