import type { ChildProcess } from "node:child_process";
import { basename } from "node:path";
import type { Readable, Writable } from "node:stream";
import { pathToFileURL } from "node:url";
import { createMessageConnection, type MessageConnection } from "vscode-jsonrpc/node";
import { signalGroup } from "../../system/processes.ts";
import { excerptOf } from "../../system/secrets.ts";
import { messageOf, until } from "../diagnostic.ts";
import type { Launch } from "../discovery.ts";

const STDERR_KEPT = 8000;

/** The leader of a server's process group. */
export interface ServerProcess extends Pick<ChildProcess, "pid" | "on"> {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
}

export const uriOf = (path: string): string => pathToFileURL(path).href;

/** Servers ask for `python.analysis` as readily as for `python`. */
const sectionOf = (settings: object, section: string): unknown =>
  section.split(".").reduce<unknown>((outer, key) => Object(outer)[key] ?? null, settings);

/** One language server's process, and the messages to and from it. */
export class Connection {
  readonly rpc: MessageConnection;
  /** Settles when the process has ended. */
  readonly closed: Promise<void>;
  readonly #child: ServerProcess;
  readonly #life = new AbortController();

  constructor(child: ServerProcess, { folder, settings = {} }: Pick<Launch, "folder" | "settings">) {
    this.#child = child;
    let stderr = "";
    this.#child.stderr.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(-STDERR_KEPT);
    });
    this.#child.on("error", (error) => this.end(`it could not start: ${error.message}`));
    this.closed = new Promise((resolve) => {
      this.#child.on("close", (code, signal) => {
        const lines = stderr.trim().split("\n");
        const said = excerptOf(
          lines.findLast((line) => /^\s*(\w*error|panic|fatal)/i.test(line)) ?? lines.at(-1) ?? "",
          160,
        );
        this.end(`it crashed (${signal ?? `exit ${code}`}${said && `: ${said}`})`);
        resolve();
      });
    });

    this.rpc = createMessageConnection(this.#child.stdout, this.#child.stdin);
    // A failed write means that the process is gone, and its end says more.
    this.rpc.onError(
      ([error, sent]) =>
        sent ||
        this.#child.stdin.errored ||
        this.end(`it does not speak LSP (${excerptOf(messageOf(error), 80)})`),
    );
    // Registrations, progress tokens and refreshes need only an answer.
    this.rpc.onRequest(() => null);
    this.rpc.onRequest("workspace/configuration", ({ items }: { items: { section?: string }[] }) =>
      items.map(({ section }) => (section ? sectionOf(settings, section) : settings)),
    );
    this.rpc.onRequest("workspace/workspaceFolders", () => workspaceFolders(folder));
    this.rpc.listen();
  }

  get hasEnded(): boolean {
    return this.#life.signal.aborted;
  }

  /** Rejects with the cause if the server ends first. */
  whileAlive<Result>(work: Promise<Result>): Promise<Result> {
    return until(this.#life.signal, work);
  }

  request(method: string, params: object): Promise<unknown> {
    return this.#send(() => this.rpc.sendRequest(method, params));
  }

  notify(method: string, params: object): Promise<void> {
    return this.#send(() => this.rpc.sendNotification(method, params));
  }

  /** A server holds nothing that needs saving, so there is no polite shutdown to wait for. */
  end(cause: string): void {
    if (this.hasEnded) return;
    this.#life.abort(new Error(cause));
    signalGroup(this.#child.pid, "SIGKILL");
    this.rpc.dispose();
  }

  async #send<Result>(send: () => Promise<Result>): Promise<Result> {
    try {
      return await this.whileAlive(send());
    } catch (error) {
      if (!this.#child.stdin.writable || this.#child.stdout.readableEnded) await this.closed;
      throw this.hasEnded ? this.#life.signal.reason : error;
    }
  }
}

export const workspaceFolders = (folder: string): object[] => [
  { uri: uriOf(folder), name: basename(folder) },
];
