import { join } from "node:path";
import { type Diagnostic, reaches } from "../../../../schemas/hook.ts";
import type { Answer, Question, View } from "../daemon/protocol.ts";
import { fromRanged, messageOf, noAnswerIn, until } from "../diagnostic.ts";
import type { Launch } from "../discovery.ts";
import { Client } from "./client.ts";
import { eventsBetween, type FileEvent, type Stamps, stampsOf } from "./disk.ts";
import { withGuessesAsInfo } from "./guesses.ts";

/** The first may only mean that a large project is still loading. */
const TIMEOUTS_BEFORE_RESTART = 2;

/** A server that stays up between checks, takes them one at a time, and is started again when need be. */
export class WarmServer {
  readonly #root: string;
  readonly #launch: Launch;
  #client: Client | undefined;
  #disk: { sources: Stamps; setup: string } = { sources: new Map(), setup: "" };
  #queue: Promise<unknown> = Promise.resolve();
  #timeouts = 0;

  constructor(root: string, launch: Launch) {
    this.#root = root;
    this.#launch = launch;
  }

  async answer(question: Question): Promise<Answer> {
    const signal = AbortSignal.timeout(Math.ceil(question.seconds * 1000));
    // Work that ran out of time keeps its place until its texts are sent, so that two checks never mix them.
    const work = this.#queue.then(() => this.#answerOrRestart(question, signal));
    this.#queue = work.catch(() => undefined);
    try {
      const answer = await until(signal, work);
      this.#timeouts = 0;
      return answer;
    } catch (error) {
      if (!signal.aborted) return { failure: messageOf(error) };
      if (++this.#timeouts % TIMEOUTS_BEFORE_RESTART === 0) await this.stop();
      return { failure: noAnswerIn(question.seconds) };
    }
  }

  async stop(): Promise<void> {
    const connection = this.#client?.connection;
    this.#client = undefined;
    connection?.end("it was stopped");
    await connection?.closed;
  }

  async #answerOrRestart(question: Question, signal: AbortSignal): Promise<Answer> {
    const warm = this.#client;
    try {
      return await this.#answer(question, signal);
    } catch (error) {
      // A server that has been up for long may fail where a fresh one would not.
      if (!warm || warm !== this.#client || signal.aborted) throw error;
      await this.stop();
      return this.#answer(question, signal);
    }
  }

  async #answer({ now, before, floor }: Question, signal: AbortSignal): Promise<Answer> {
    signal.throwIfAborted();
    const { client, events } = await this.#catchUp();
    const isWanted = ({ severity }: Diagnostic): boolean => reaches(severity, floor);
    const look = async ({ texts, paths }: View, changes?: FileEvent[]): Promise<Diagnostic[]> => {
      const absolute = (path: string): string => join(this.#root, path);
      await client.show(new Map(texts.map(([path, text]) => [absolute(path), text])), changes);
      const lists = await until(signal, client.diagnose(paths.map(absolute), signal));
      return paths
        .flatMap((path, index) => lists[index]?.map((one) => fromRanged(path, this.#launch.name, one)) ?? [])
        .filter(isWanted);
    };
    const found = await look(now, events);
    const current =
      this.#launch.name === "typescript"
        ? (await until(signal, withGuessesAsInfo(client, this.#root, found))).filter(isWanted)
        : found;
    if (!before || current.length === 0) return { now: current, before: [] };

    // The server is shown the past in memory. Of the unchanged files, only those with a diagnostic matter.
    const texts = new Map([...now.texts, ...before.texts]);
    const changed = new Set(before.texts.map(([path]) => path));
    const unchanged = new Set(current.map(({ file }) => file).filter((path) => !changed.has(path)));
    return {
      now: current,
      before: await look({ texts: [...texts], paths: [...before.paths, ...unchanged] }),
    };
  }

  /** Servers reload their settings and packages late or never, so a change to those means a new process. */
  async #catchUp(): Promise<{ client: Client; events: FileEvent[] }> {
    const [last, disk] = [this.#disk, stampsOf(this.#root, this.#launch.extensions)];
    this.#disk = disk;
    const client = this.#client;
    if (client && !client.connection.hasEnded && !client.libraries.haveChanged && last.setup === disk.setup)
      return { client, events: eventsBetween(last.sources, disk.sources) };
    await this.stop();
    this.#client = new Client(this.#launch);
    return { client: this.#client, events: [] };
  }
}
