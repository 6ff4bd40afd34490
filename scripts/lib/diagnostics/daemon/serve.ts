import { rmSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { dirname } from "node:path";
import { createInterface } from "node:readline";
import type { StateDirectory } from "../../../../state/directory.ts";
import { withHookLock } from "../../../../state/hook.ts";
import { readDaemonRecord } from "../../../../state/hook-daemon.ts";
import { Problem } from "../../system/errors.ts";
import { WarmServer } from "../lsp/warm-server.ts";
import { Indexer } from "./indexer.ts";
import { INDEX, type Message } from "./protocol.ts";

const IDLE_SECONDS = 15 * 60;
const TICK_MS = 1000;

/** Keeps a worktree's language servers warm, until it is idle or the record no longer names it. */
export async function serve(state: StateDirectory): Promise<void> {
  // Whoever started this process holds the lock until the record is written.
  const record = await withHookLock(state, () => readDaemonRecord(state));
  if (record?.pid !== process.pid) throw new Problem("`hook run` starts this process when it needs it.");
  const idleMs = (Number(process.env.TIDYLINE_IDLE_SECONDS) || IDLE_SECONDS) * 1000;
  const servers = new Map<string, WarmServer>();
  const indexer = new Indexer();
  let [busy, lastUsed] = [0, Date.now()];

  const answer = async (socket: Socket, line: string): Promise<void> => {
    const question: Message = JSON.parse(line);
    if (question === INDEX) {
      indexer.start();
      socket.end();
      return;
    }
    const key = JSON.stringify(question.launch);
    const server = servers.get(key) ?? new WarmServer(state.root, question.launch);
    servers.set(key, server);
    busy += 1;
    const answered = await server.answer(question);
    [busy, lastUsed] = [busy - 1, Date.now()];
    socket.end(`${JSON.stringify(answered)}\n`);
  };

  const end = async (): Promise<void> => {
    rmSync(dirname(record.socket), { recursive: true, force: true });
    setTimeout(() => process.exit(), TICK_MS);
    await Promise.all([indexer, ...servers.values()].map((child) => child.stop()));
    process.exit();
  };

  const isWanted = (): boolean => {
    try {
      return readDaemonRecord(state)?.pid === process.pid && (busy > 0 || Date.now() - lastUsed < idleMs);
    } catch {
      // Without a record, nothing could find this process again.
      return false;
    }
  };

  createServer((socket) => {
    // A hook that only warms a server up does not wait for the answer.
    const drop = (): void => void socket.destroy();
    socket.on("error", drop);
    createInterface({ input: socket })
      .on("error", drop)
      .once("line", (line) => answer(socket, line).catch(drop));
  }).listen(record.socket);
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, end);
  // vscode-jsonrpc leaves a rejection behind when a write to a dead server fails. The check hears of the crash.
  process.on("unhandledRejection", () => undefined);
  setInterval(() => isWanted() || end(), TICK_MS);
}
