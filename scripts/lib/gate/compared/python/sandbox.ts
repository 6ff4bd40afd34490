import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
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

function startChild() {
  const isStable = process.allowedNodeEnvironmentFlags.has("--permission");
  const limits = [
    isStable ? "--permission" : "--experimental-permission",
    `--allow-fs-read=${join(ownFolder(), "*")}`,
    `--allow-fs-read=${join(pyodideFolder(), "*")}`,
    "--disallow-code-generation-from-strings",
    `--wasm-max-mem-pages=${MEMORY_PAGES}`,
    "--max-old-space-size=512",
  ];
  const child = execa(process.execPath, [...limits, join(ownFolder(), "child.mjs"), pyodideFolder()], {
    cwd: ownFolder(),
    env: { TZ: "UTC" },
    extendEnv: false,
    stdio: "ignore",
    ipc: true,
    buffer: false,
    killSignal: "SIGKILL",
    reject: false,
    // execa's own clean-up listens for signals, and Ctrl-C would then wait for whatever is being computed.
    cleanup: false,
  });
  const kill = (): void => void child.kill();
  process.once("exit", kill);
  child.once("exit", () => process.off("exit", kill));
  child.unref();
  child.channel?.unref();
  return child;
}

type Child = ReturnType<typeof startChild>;

/** Only the timer keeps this process alive, so an idle child never does. */
async function ask(child: Child, request: Request, seconds: number): Promise<string | Uint8Array> {
  let cause = "the process ended";
  const timer = setTimeout(
    () => {
      cause = "it timed out";
      child.kill();
    },
    (seconds + SECONDS_OF_GRACE) * 1000,
  );
  const exchange = async () =>
    (await Promise.all([child.getOneMessage(), child.sendMessage(request)]))[0] as Reply;
  const reply = await exchange().catch((): Reply => ({ error: cause }));
  clearTimeout(timer);
  if ("value" in reply) return reply.value;
  child.kill();
  throw new SandboxFailure(reply.error.trim().split("\n").at(-1), { cause: reply.error });
}

/** Python in a child process that reaches no file, program or socket. It starts on first use and stays warm. */
export class PythonSandbox {
  readonly #snapshot: () => Promise<Uint8Array>;
  #child: Child | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(projectRoot: string) {
    this.#snapshot = once(async () => {
      const store = new SnapshotStore(projectRoot, runtimeId());
      const stored = store.read();
      if (stored) return stored;
      const maker = startChild();
      const made = (await ask(maker, { kind: "make-snapshot" }, SECONDS_TO_START)) as Uint8Array;
      maker.kill();
      store.write(made);
      return made;
    });
  }

  /** The text that some Python ends with. Each call finds the interpreter as new. */
  evaluate(code: string, seconds: number = SECONDS_TO_EVALUATE): Promise<string> {
    const result = this.#queue.then(async () => {
      const { child } = await this.#warm();
      return String(await ask(child, { kind: "evaluate", code, seconds }, seconds));
    });
    this.#queue = result.catch(() => undefined);
    return result;
  }

  /** In an object, because execa's child is a promise of its own end. */
  async #warm(): Promise<{ child: Child }> {
    if (this.#child?.connected && !this.#child.killed) return { child: this.#child };
    const snapshot = await this.#snapshot();
    this.#child = startChild();
    await ask(this.#child, { kind: "load", snapshot }, SECONDS_TO_START);
    return { child: this.#child };
  }
}
