import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Problem } from "../scripts/lib/system/errors.ts";
import { statIfPresent } from "../scripts/lib/system/files.ts";
import { isAlive, startTimeOf } from "../scripts/lib/system/processes.ts";
import type { StateDirectory } from "./directory.ts";

const PATIENCE_MS = 15_000;
const RETRY_MS = 40;
/** A process on another machine cannot be asked whether it lives, so its ticket ages out. */
const FOREIGN_TICKET_MS = 10 * 60_000;

const thisHost = (): string => hostname().replace(/\W/g, "_");

export const ownTicket = (): string => `${process.pid}-${startTimeOf(process.pid)}-${thisHost()}`;

function isLive(folder: string, ticket: string): boolean {
  const [pid, started = "", host] = ticket.split("-");
  if (host === thisHost()) return isAlive(Number(pid), started);
  return Date.now() - (statIfPresent(join(folder, ticket))?.mtimeMs ?? 0) < FOREIGN_TICKET_MS;
}

/** The tickets of living processes on a lock. Those of dead ones are removed. */
export function holdersOf(state: StateDirectory, name: string): string[] {
  const folder = state.resolve(name);
  if (!statIfPresent(folder)) return [];
  return readdirSync(folder).filter((ticket) => {
    if (isLive(folder, ticket)) return true;
    rmSync(join(folder, ticket), { force: true });
    return false;
  });
}

/**
 * Each process files a ticket of its own, and holds the lock when it sees no other. Unlike taking
 * over a single lock file, that leaves no race when a dead process's lock expires.
 */
export async function withLock<Result>(
  state: StateDirectory,
  name: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  const own = ownTicket();
  const ticket = join(state.makeFolder(name), own);
  const deadline = Date.now() + PATIENCE_MS;
  while (true) {
    writeFileSync(ticket, "");
    let rival: string | undefined;
    try {
      rival = holdersOf(state, name).find((holder) => holder !== own);
      if (!rival) return await work();
    } finally {
      rmSync(ticket, { force: true });
    }
    if (Date.now() > deadline) {
      throw new Problem(
        `another Tidyline (process ${rival.split("-")[0]}) is running in this repository. Wait for it to finish.`,
      );
    }
    await sleep(RETRY_MS * (1 + Math.random()));
  }
}
