/** The confined process. `sandbox.ts` starts it with no right to write files, start programs or compile text. */
import dgram from "node:dgram";
import { constants, readdirSync, readFileSync } from "node:fs";
import net from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import type { PyodideAPI } from "pyodide";
import { PURE_MODULES } from "./pure-modules.ts";

export type Request =
  | { kind: "make-snapshot" }
  | { kind: "load"; snapshot: Uint8Array }
  | { kind: "evaluate"; code: string; seconds: number };

export type Reply = { value: string | Uint8Array } | { error: string };

interface Interpreter extends PyodideAPI {
  _module: { HEAP8: Int8Array; SOCKFS: object; PIPEFS?: object };
}

const NOT_PERMITTED = 63;
const WRITES = constants.O_WRONLY | constants.O_RDWR;
const FILE_CHANGES =
  "mknod mkdir symlink rename rmdir unlink truncate ftruncate chmod write mmap mount".split(" ");

const pyodideFolder = process.argv[2] as string;
let loaded: { python: Interpreter; memory: Int8Array } | undefined;

/** Before Node 25 the permission model leaves the network open. */
function closeNetwork(): void {
  const refuse = (): never => {
    throw new Error("The sandbox has no network.");
  };
  net.Socket.prototype.connect = refuse;
  net.Server.prototype.listen = refuse;
  Object.assign(dgram.Socket.prototype, { bind: refuse, connect: refuse, send: refuse });
  for (const name of ["fetch", "WebSocket"]) Reflect.deleteProperty(globalThis, name);
}

async function start(options: object): Promise<Interpreter> {
  // Pyodide asks for the file flags in a way that the permission model forbids.
  Object.assign(process, { binding: () => ({ fs: constants }) });
  const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")).href);
  const ignore = (): void => undefined;
  return loadPyodide({
    indexURL: pyodideFolder,
    jsglobals: Object.create(null),
    env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" },
    stdin: () => null,
    stdout: ignore,
    stderr: ignore,
    ...options,
  });
}

/** No compared code has run when this is made. */
async function makeSnapshot(): Promise<Uint8Array> {
  const python = await start({ _makeSnapshot: true });
  python.FS.mkdirTree("/runtime");
  for (const name of readdirSync(import.meta.dirname).filter((name) => name.endsWith(".py")))
    python.FS.writeFile(`/runtime/${name}`, readFileSync(join(import.meta.dirname, name)));
  python.runPython(`
import gc, sys
sys.path.insert(0, "/runtime")
import library
library.load(${JSON.stringify(PURE_MODULES)})
from comparison import compare
sys.path.remove("/runtime")
gc.collect()
gc.freeze()`);
  return python.makeMemorySnapshot();
}

/** Python's own files lie outside its memory, where they would outlast a comparison and escape the cap. */
function confine(python: Interpreter): void {
  const { FS, _module } = python;
  const refuse = (): never => {
    throw new FS.ErrnoError(NOT_PERMITTED);
  };
  const { open } = FS;
  const openToRead = (path: unknown, flags: unknown, ...rest: unknown[]): unknown =>
    typeof flags === "number" && (flags & (WRITES | constants.O_TRUNC)) === 0
      ? open(path, flags, ...rest)
      : refuse();
  Object.assign(FS, Object.fromEntries(FILE_CHANGES.map((name) => [name, refuse])), { open: openToRead });
  Object.assign(_module.SOCKFS, { createSocket: refuse });
  Object.assign(_module.PIPEFS ?? {}, { createPipe: refuse });
  python.unregisterJsModule("js");
  python.unregisterJsModule("pyodide_js");
  python.runPython(`
for name in [name for name in sys.modules if name.partition(".")[0] in ("js", "pyodide_js")]:
    del sys.modules[name]`);
}

async function load(snapshot: Uint8Array): Promise<string> {
  const python = await start({ _loadSnapshot: snapshot });
  confine(python);
  loaded = { python, memory: python._module.HEAP8.slice() };
  return "";
}

/** Afterwards the interpreter's memory is put back, byte for byte, so nothing reaches the next comparison. */
function evaluate(code: string, seconds: number): string {
  if (!loaded) throw new Error("Python is not loaded.");
  const { python, memory } = loaded;
  // This limit holds even when the parent was killed and cannot end this process.
  const value = runInNewContext("run()", { run: () => python.runPython(code) }, { timeout: seconds * 1000 });
  python._module.HEAP8.fill(0, memory.length).set(memory);
  return typeof value === "string" ? value : "";
}

async function answer(request: Request): Promise<string | Uint8Array> {
  if (request.kind === "make-snapshot") return makeSnapshot();
  return request.kind === "load" ? load(request.snapshot) : evaluate(request.code, request.seconds);
}

closeNetwork();
process.on("disconnect", () => process.exit());
process.on("message", (request: Request) => {
  const send = (reply: Reply): unknown => process.send?.(reply);
  answer(request).then(
    (value) => send({ value }),
    (error) => send({ error: String(error?.message ?? "Python raised an exception") }),
  );
});
