import { EventEmitter, once } from "node:events";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ErrorCodes, ResponseError } from "vscode-jsonrpc/node";
import {
  FileDiagnostics,
  ProjectInfo,
  PulledReport,
  type RangedDiagnostic,
  TsserverResponse,
} from "../../../../schemas/hook.ts";
import { startGroup } from "../../system/process-group.ts";
import { RUN_PARAMETERS } from "../../system/processes.ts";
import type { Launch } from "../discovery.ts";
import { languageIdOf } from "../servers.ts";
import { Connection, uriOf, workspaceFolders } from "./connection.ts";
import type { FileEvent } from "./disk.ts";
import { Libraries } from "./libraries.ts";

const TSSERVER_REQUEST = "typescript.tsserverRequest";
/** Content modified, and cancelled by the server: both mean "ask again". */
const TRY_AGAIN = [-32801, -32802];
const RETRY_MS = 50;
/** A server that pushes may do so in parts, and never says which is the last. */
const PUSH_QUIET_MS = 400;
const BARRIER_MS = 3000;
const FILE_CHANGE_TYPES = { created: 1, changed: 2, deleted: 3 };

interface Capabilities {
  diagnosticProvider?: unknown;
  executeCommandProvider?: { commands?: string[] };
}

/** Speaks LSP to one server. Paths are absolute. */
export class Client {
  readonly connection: Connection;
  readonly libraries = new Libraries();
  readonly #launch: Launch;
  readonly #open = new Map<string, { text: string; version: number }>();
  readonly #published = new Map<string, RangedDiagnostic[]>();
  readonly #events = new EventEmitter().setMaxListeners(0);
  readonly #initialized: Promise<void>;
  #method: "pull" | "tsserver" | "push" = "pull";
  #isLoading: boolean;
  #version = 0;
  #viewsShown = 0;

  constructor(launch: Launch) {
    this.#launch = launch;
    this.connection = new Connection(
      startGroup(RUN_PARAMETERS, launch.command, { cwd: launch.folder }),
      launch,
    );
    // Until it has loaded the crates, rust-analyzer answers that every file is clean.
    this.#isLoading = launch.name === "rust-analyzer";
    this.connection.rpc.onNotification("experimental/serverStatus", (status: { quiescent: boolean }) => {
      this.#isLoading = !status.quiescent;
      this.#events.emit("status");
    });
    this.connection.rpc.onNotification("textDocument/publishDiagnostics", (params: unknown) =>
      this.#receive(params),
    );
    this.connection.rpc.onRequest("client/registerCapability", (params: unknown) => {
      this.libraries.register(params);
      return null;
    });
    this.#initialized = this.#initialize();
    this.#initialized.catch((error: Error) => this.connection.end(`it did not start: ${error.message}`));
  }

  /** Makes these texts, and no others, stand in for what is on the disk. */
  async show(texts: ReadonlyMap<string, string>, events: readonly FileEvent[] = []): Promise<void> {
    await this.#initialized;
    this.#viewsShown += 1;
    if (events.length > 0) {
      const changes = events.map(({ path, type }) => ({ uri: uriOf(path), type: FILE_CHANGE_TYPES[type] }));
      await this.connection.notify("workspace/didChangeWatchedFiles", { changes });
    }
    const opened = [...texts.keys()].filter((path) => !this.#open.has(path));
    const closed = [...this.#open.keys()].filter((path) => !texts.has(path));
    // Opening comes first, because a server unloads a project that has no open file.
    for (const [path, text] of texts) await this.#put(path, text);
    for (const path of closed) await this.#close(path);
    if (this.#method !== "tsserver") return;
    // tsserver ignores those events, its own watchers lag, and it misses a file that comes and goes in memory.
    const isBehind =
      events.some(({ path, type }) => type !== "changed" || !texts.has(path)) ||
      [...opened, ...closed].some((path) => !existsSync(path));
    if (isBehind) await this.#askTsserver("reloadProjects", {});
  }

  /** What the server finds in files that it has been shown. */
  async diagnose(paths: readonly string[], signal: AbortSignal): Promise<RangedDiagnostic[][]> {
    while (this.#isLoading) await this.connection.whileAlive(once(this.#events, "status", { signal }));
    if (this.#method === "tsserver") return Promise.all(paths.map((path) => this.#fromTsserver(path)));
    if (this.#method === "push") return this.#awaitPush(paths, signal);
    try {
      return await Promise.all(paths.map((path) => this.#pull(path, signal)));
    } catch (error) {
      // Some servers answer without advertising it, so asking is the only test.
      if (!(error instanceof ResponseError && error.code === ErrorCodes.MethodNotFound)) throw error;
      this.#method = "push";
      return this.#awaitPush(paths, signal);
    }
  }

  /** Whether TypeScript finds no tsconfig.json that takes this open file in, and so guesses the settings. */
  async guessesSettingsOf(path: string): Promise<boolean> {
    const asked =
      this.#method === "tsserver"
        ? this.#askTsserver("projectInfo", { file: uriOf(path), needFileNameList: false })
        : this.connection.request("custom/projectInfo", { textDocument: { uri: uriOf(path) } });
    // Another server may have been configured under TypeScript's name.
    const { data } = ProjectInfo.safeParse(await asked.catch(() => undefined));
    return (
      data !== undefined &&
      !("body" in data ? data.body.configFileName : data.configFilePath).endsWith(".json")
    );
  }

  async #initialize(): Promise<void> {
    const { folder, initializationOptions, name } = this.#launch;
    const { capabilities = {} } = (await this.connection.request("initialize", {
      processId: process.pid,
      clientInfo: { name: "tidyline" },
      rootUri: uriOf(folder),
      workspaceFolders: workspaceFolders(folder),
      initializationOptions,
      capabilities: {
        general: { positionEncodings: ["utf-16"] },
        workspace: {
          configuration: true,
          workspaceFolders: true,
          didChangeWatchedFiles: { dynamicRegistration: true, relativePatternSupport: true },
        },
        textDocument: {
          diagnostic: { dynamicRegistration: true },
          // Offered this, typescript-language-server would check every open file a second time.
          ...(name !== "typescript" && { publishDiagnostics: { versionSupport: true } }),
        },
        experimental: { serverStatusNotification: true },
      },
    })) as { capabilities?: Capabilities };
    if (capabilities.executeCommandProvider?.commands?.includes(TSSERVER_REQUEST)) this.#method = "tsserver";
    await this.connection.notify("initialized", {});
  }

  async #put(path: string, text: string): Promise<void> {
    const known = this.#open.get(path);
    if (known?.text === text) return;
    const document = { uri: uriOf(path), version: ++this.#version };
    this.#open.set(path, { text, version: document.version });
    if (known) {
      await this.connection.notify("textDocument/didChange", {
        textDocument: document,
        contentChanges: [{ text }],
      });
    } else {
      const languageId = this.#launch.languageId ?? languageIdOf(path);
      await this.connection.notify("textDocument/didOpen", {
        textDocument: { ...document, languageId, text },
      });
    }
  }

  async #close(path: string): Promise<void> {
    this.#open.delete(path);
    await this.connection.notify("textDocument/didClose", { textDocument: { uri: uriOf(path) } });
  }

  async #pull(path: string, signal: AbortSignal): Promise<RangedDiagnostic[]> {
    while (true) {
      try {
        const report = await this.connection.request("textDocument/diagnostic", {
          textDocument: { uri: uriOf(path) },
        });
        return understood(PulledReport.safeParse(report)).items ?? [];
      } catch (error) {
        if (!(error instanceof ResponseError && TRY_AGAIN.includes(error.code))) throw error;
        await sleep(RETRY_MS, undefined, { signal });
      }
    }
  }

  #askTsserver(command: string, args: object): Promise<unknown> {
    return this.connection.request("workspace/executeCommand", {
      command: TSSERVER_REQUEST,
      arguments: [command, args],
    });
  }

  async #fromTsserver(path: string): Promise<RangedDiagnostic[]> {
    const responses = await Promise.all(
      ["syntacticDiagnosticsSync", "semanticDiagnosticsSync"].map((command) =>
        this.#askTsserver(command, { file: uriOf(path) }),
      ),
    );
    return responses
      .flatMap((response) => understood(TsserverResponse.safeParse(response)).body)
      .map(({ text, code, category, start }) => ({
        range: { start: { line: start.line - 1, character: start.offset - 1 } },
        message: text,
        severity: category,
        code,
      }));
  }

  #receive(params: unknown): void {
    const { data } = FileDiagnostics.safeParse(params);
    // Servers differ in which characters of a URI they escape.
    const path = data && decodeURIComponent(data.uri.replace(/^file:(\/\/)?/, ""));
    const version = path && this.#open.get(path)?.version;
    if (!data || !path || (data.version ?? version) !== version) return;
    this.#published.set(path, data.diagnostics);
    this.#events.emit("published");
  }

  /** Opens the files afresh, since a server need not push anything for a file that stays as it was. */
  async #reopen(paths: readonly string[], signal: AbortSignal): Promise<void> {
    const texts = paths.map((path) => [path, this.#open.get(path)?.text ?? ""] as const);
    for (const path of paths) await this.#close(path);
    // The refusal comes after whatever the server had to say about the earlier texts. Servers built on tower-lsp
    // ignore a request whose name starts with `$/`, and another may ignore any that it does not know.
    await Promise.race([
      this.connection.request("tidyline/barrier", {}).catch(() => undefined),
      sleep(BARRIER_MS, undefined, { ref: false }),
    ]);
    signal.throwIfAborted();
    this.#published.clear();
    for (const [path, text] of texts) await this.#put(path, text);
  }

  async #awaitPush(paths: readonly string[], signal: AbortSignal): Promise<RangedDiagnostic[][]> {
    // Nothing is stale at first, and while Biome starts, it may take a second opening before the first.
    if (this.#viewsShown > 1) await this.#reopen(paths, signal);
    while (true) {
      const isComplete = paths.every((path) => this.#published.has(path));
      const next = once(this.#events, "published", {
        signal: isComplete ? AbortSignal.timeout(PUSH_QUIET_MS) : signal,
      });
      try {
        await this.connection.whileAlive(next);
        signal.throwIfAborted();
      } catch (error) {
        if (!isComplete || signal.aborted || this.connection.hasEnded) throw error;
        return paths.map((path) => this.#published.get(path) ?? []);
      }
    }
  }
}

function understood<Data>({ data }: { data?: Data | undefined }): Data {
  if (data === undefined) throw new Error("its answer is not a list of diagnostics");
  return data;
}
