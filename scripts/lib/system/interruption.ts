import { setImmediate as nextTurn } from "node:timers/promises";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const pending: (() => void)[] = [];

function cleanUpAndDie(signal: NodeJS.Signals): void {
  try {
    for (const cleanUp of pending.toReversed()) cleanUp();
  } finally {
    // Dying of the signal itself lets a calling shell know to stop as well.
    for (const name of SIGNALS) process.off(name, cleanUpAndDie);
    process.kill(process.pid, signal);
  }
}

/** Has `cleanUp` called if a signal ends the process, newest first. Gives the function that cancels that. */
export function onInterruption(cleanUp: () => void): () => Promise<void> {
  if (pending.push(cleanUp) === 1) for (const name of SIGNALS) process.on(name, cleanUpAndDie);
  return async () => {
    // A signal that came during synchronous work would be lost with its listener. Two turns span a poll.
    await nextTurn();
    await nextTurn();
    pending.splice(pending.indexOf(cleanUp), 1);
    if (pending.length === 0) for (const name of SIGNALS) process.off(name, cleanUpAndDie);
  };
}
