import { type ChildProcess, fork } from "node:child_process";
import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { once } from "../../../system/collections.ts";
import { hashOf } from "../../../system/hash.ts";
import { packageRoot, requireExternal } from "../../../system/installation.ts";
import type { Reply, Request } from "./child.ts";
import { SnapshotStore } from "./snapshot-store.ts";

/** 512 MB, in WebAssembly's pages. */
const MEMORY_PAGES = 8192;
/** Only a backstop: a comparison counts its steps, and ends long before. */
const SECONDS_TO_EVALUATE = 90;
const SECONDS_TO_START = 300;
const SECONDS_OF_GRACE = 5;

const ownFolder = once(() => realpathSync(join(packageRoot, "dist/python-sandbox")));
const pyodideFolder = once(() => dirname(requireExternal.resolve("pyodide/package.json")));

/** Differs whenever the interpreter, the runtime or Node does. One Node cannot load the snapshot of another. */
export const runtimeId = once((): string => {
  const own = readdirSync(ownFolder()).map((name) => join(ownFolder(), name));
  const paths = [join(pyodideFolder(), "package.json"), ...own.sort()];
  const texts = paths.map((path) => readFileSync(path, "utf8"));
  return hashOf([process.version, process.arch, ...texts]).slice(0, 32);
});

/** The process ended or was ended. Another run may go otherwise, so this is never a result to keep. */
export class SandboxFailure extends Error {}

function startChild(): ChildProcess {
  const isStable = process.allowedNodeEnvironmentFlags.has("--permission");
  const child = fork(join(ownFolder(), "child.mjs"), [pyodideFolder()], {
    execArgv: [
      isStable ? "--permission" : "--experimental-permission",
      `--allow-fs-read=${join(ownFolder(), "*")}`,
      `--allow-fs-read=${join(pyodideFolder(), "*")}`,
      "--disallow-code-generation-from-strings",
      `--wasm-max-mem-pages=${MEMORY_PAGES}`,
      "--max-old-space-size=512",
    ],
    cwd: ownFolder(),
    env: { TZ: "UTC" },
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    serialization: "advanced",
  });
  const kill = (): void => void child.kill("SIGKILL");
  process.once("exit", kill);
  child.once("exit", () => process.off("exit", kill));
  child.on("error", kill);
  child.unref();
  child.channel?.unref();
  return child;
}

/** Only the timer keeps this process alive, so an idle child never does. */
function ask(child: ChildProcess, request: Request, seconds: number): Promise<string | Uint8Array> {
  return new Promise((resolve, reject) => {
    const settle = (reply: Reply): void => {
      clearTimeout(timer);
      child.off("message", settle).off("exit", onEnd).off("error", onEnd);
      if ("value" in reply) resolve(reply.value);
      else {
        child.kill("SIGKILL");
        reject(new SandboxFailure(reply.error.trim().split("\n").at(-1), { cause: reply.error }));
      }
    };
    const onEnd = (): void => settle({ error: "the process ended" });
    const timer = setTimeout(() => settle({ error: "it timed out" }), (seconds + SECONDS_OF_GRACE) * 1000);
    child.on("message", settle).on("exit", onEnd).on("error", onEnd).send(request);
  });
}

/** Python in a child process that reaches no file, program or socket. It starts on first use and stays warm. */
export class PythonSandbox {
  readonly #snapshot: () => Promise<Uint8Array>;
  #child: ChildProcess | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(projectRoot: string) {
    this.#snapshot = once(async () => {
      const store = new SnapshotStore(projectRoot, runtimeId());
      const stored = store.read();
      if (stored) return stored;
      const maker = startChild();
      const made = (await ask(maker, { kind: "make-snapshot" }, SECONDS_TO_START)) as Uint8Array;
      maker.kill("SIGKILL");
      store.write(made);
      return made;
    });
  }

  /** The text that some Python ends with. Each call finds the interpreter as new. */
  evaluate(code: string, seconds: number = SECONDS_TO_EVALUATE): Promise<string> {
    const result = this.#queue.then(async () =>
      String(await ask(await this.#warmChild(), { kind: "evaluate", code, seconds }, seconds)),
    );
    this.#queue = result.catch(() => undefined);
    return result;
  }

  async #warmChild(): Promise<ChildProcess> {
    if (this.#child?.connected && !this.#child.killed) return this.#child;
    const snapshot = await this.#snapshot();
    this.#child = startChild();
    await ask(this.#child, { kind: "load", snapshot }, SECONDS_TO_START);
    return this.#child;
  }
}
