import { once as event } from "node:events";
import { mkdtempSync, rmdirSync, rmSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { execa as Execa } from "execa";
import type { DaemonRecord } from "../../../../schemas/hook.ts";
import { FORMAT } from "../../../../schemas/stored.ts";
import type { StateDirectory } from "../../../../state/directory.ts";
import { withHookLock } from "../../../../state/hook.ts";
import { readDaemonRecord, removeDaemonRecord, writeDaemonRecord } from "../../../../state/hook-daemon.ts";
import { once } from "../../system/collections.ts";
import { errorCode } from "../../system/errors.ts";
import { statIfPresent } from "../../system/files.ts";
import { sha256 } from "../../system/hash.ts";
import { codeIdentity } from "../../system/installation.ts";
import { isAlive, signalGroup, startTimeOf } from "../../system/processes.ts";
import { messageOf, noAnswerIn } from "../diagnostic.ts";
import { ownCommand, withoutAgentVariables } from "../environment.ts";
import { type Answer, INDEX, type Message, type Question } from "./protocol.ts";

const POLL_MS = 15;
const STOP_MS = 3000;
/** The background process keeps the deadline. This is for when it is the one that hangs. */
const GRACE_SECONDS = 3;
/** A socket's whole path must fit in about 100 bytes. */
const MAX_FOLDER_BYTES = 60;

const thisBuild = once(() => sha256(codeIdentity()));

const lives = ({ pid, started }: DaemonRecord): boolean => isAlive(pid, started);

export function runningDaemon(state: StateDirectory): DaemonRecord | undefined {
  const record = readDaemonRecord(state);
  return record && lives(record) ? record : undefined;
}

const isUsable = (record: DaemonRecord): boolean =>
  record.build === thisBuild() && statIfPresent(dirname(record.socket)) !== undefined;

/** What a process that was killed leaves behind. */
function removeSocket({ socket }: DaemonRecord): void {
  if (statIfPresent(socket)?.isSocket()) rmSync(socket, { force: true });
  try {
    rmdirSync(dirname(socket));
  } catch (error) {
    if (!errorCode(error)) throw error;
  }
}

/** It must not await: the lock keeps out other processes, but not another call from this one. */
function startUnlessRunning(state: StateDirectory, execa: typeof Execa): DaemonRecord {
  const last = readDaemonRecord(state);
  if (last && lives(last)) {
    if (isUsable(last)) return last;
    signalGroup(last.pid, "SIGTERM");
  } else if (last) removeSocket(last);

  // Only its owner can enter this folder, and so open the socket.
  const folder = mkdtempSync(
    join(Buffer.byteLength(tmpdir()) > MAX_FOLDER_BYTES ? "/tmp" : tmpdir(), "tidyline-hook-"),
  );
  const [program = "", ...args] = ownCommand();
  const child = execa(program, [...args, "hook", "serve"], {
    cwd: state.root,
    env: withoutAgentVariables(),
    extendEnv: false,
    detached: true,
    stdio: "ignore",
    reject: false,
  });
  child.unref();
  const { pid } = child;
  if (pid === undefined) throw new Error("the background process could not start");
  const [started, socket] = [startTimeOf(pid), join(folder, "socket")];
  const record: DaemonRecord = { format: FORMAT, root: state.root, pid, started, socket, build: thisBuild() };
  writeDaemonRecord(state, record);
  return record;
}

/** A check that finds the process running does not wait for execa to load. */
async function startDaemon(state: StateDirectory): Promise<DaemonRecord> {
  const { execa } = await import("execa");
  return withHookLock(state, () => startUnlessRunning(state, execa));
}

async function connectTo(record: DaemonRecord, signal: AbortSignal): Promise<Socket> {
  while (lives(record)) {
    const socket = connect(record.socket);
    try {
      await event(socket, "connect");
      return socket;
    } catch (error) {
      if (!["ENOENT", "ECONNREFUSED"].includes(errorCode(error) ?? "")) throw error;
      await sleep(POLL_MS, undefined, { signal });
    }
  }
  throw new Error("the background process ended");
}

async function deliver(state: StateDirectory, message: Message, seconds: number): Promise<Socket> {
  const running = runningDaemon(state);
  const record = running && isUsable(running) ? running : await startDaemon(state);
  const socket = await connectTo(record, AbortSignal.timeout(Math.ceil((seconds + GRACE_SECONDS) * 1000)));
  socket.setTimeout((seconds + GRACE_SECONDS) * 1000, () => {
    signalGroup(record.pid, "SIGKILL");
    socket.destroy(new Error(noAnswerIn(seconds)));
  });
  await new Promise((resolve, reject) =>
    socket.on("error", reject).write(`${JSON.stringify(message)}\n`, resolve),
  );
  return socket;
}

/**
 * Sends a question to the worktree's background process, which it starts if need be. Once this has
 * settled, the server works on while the caller computes; the function that it gives awaits the answer.
 */
export async function send(state: StateDirectory, question: Question): Promise<() => Promise<Answer>> {
  const failed = (error: unknown): Answer => ({ failure: messageOf(error) });
  try {
    const socket = await deliver(state, question, question.seconds);
    const reply = text(socket).then((line): Answer => {
      return line.endsWith("\n") ? JSON.parse(line) : { failure: "the background process ended" };
    }, failed);
    // It must not keep alive a caller that wants no answer, and the caller's own work is not the server's delay.
    socket.unref().setTimeout(0);
    return () => {
      socket.ref().setTimeout((question.seconds + GRACE_SECONDS) * 1000);
      return reply;
    };
  } catch (error) {
    return async () => failed(error);
  }
}

/** If this fails, the first check fills the cache itself. */
export async function requestIndexing(state: StateDirectory, seconds: number): Promise<void> {
  const socket = await deliver(state, INDEX, seconds).catch(() => undefined);
  socket?.unref();
}

/** Ends the background process and its servers, and says whether there was one. */
export async function stopDaemon(state: StateDirectory): Promise<boolean> {
  if (!readDaemonRecord(state)) return false;
  const record = await withHookLock(state, () => {
    const current = readDaemonRecord(state);
    removeDaemonRecord(state);
    return current;
  });
  if (!record) return false;
  const wasRunning = lives(record);
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    if (lives(record)) signalGroup(record.pid, signal);
    for (const deadline = Date.now() + STOP_MS; lives(record) && Date.now() < deadline; )
      await sleep(POLL_MS);
  }
  removeSocket(record);
  return wasRunning;
}
