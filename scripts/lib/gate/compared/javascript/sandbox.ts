import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import type * as QuickJS from "quickjs-emscripten-core";
import { once } from "../../../system/collections.ts";
import { packageRoot, requireExternal } from "../../../system/installation.ts";
import { unoptimised } from "../../../system/v8.ts";
import { clip } from "../../../system/words.ts";
import type { Job, Result } from "./job.ts";

const ENGINE = "@jitl/quickjs-wasmfile-release-sync";
const PAGE_BYTES = 65_536;
const MEMORY = { initial: 256, maximum: (256 * 2 ** 20) / PAGE_BYTES };
const STACK_BYTES = 200 * 1024;
/** QuickJS counts a step for every 10,000 calls and jumps. The search stops itself well before this many. */
const MOST_STEPS = 4000;
/** A single built-in call, such as a search of a vast array, takes no steps however long it runs. */
const MOST_SECONDS = 60;

interface Wasm {
  Memory: new (limits: typeof MEMORY) => object;
  compile(bytes: Uint8Array): Promise<object>;
}

const { WebAssembly: wasm } = globalThis as unknown as { WebAssembly: Wasm };

const compiledEngine = once(() => wasm.compile(readFileSync(requireExternal.resolve(`${ENGINE}/wasm`))));
const runtimeCode = once(() => readFileSync(join(packageRoot, "dist/javascript-runtime.js"), "utf8"));

let jobsRun = 0;

/** The job gave no result, as when the compared code passes a limit on steps, memory or time. */
export class Stopped extends Error {}

/** An engine of its own for each job, so that none can leave anything behind for the next. */
async function newEngine(): Promise<QuickJS.QuickJSWASMModule> {
  const { newQuickJSWASMModuleFromVariant, newVariant }: typeof QuickJS =
    requireExternal("quickjs-emscripten-core");
  const options = { wasmModule: await compiledEngine(), wasmMemory: new wasm.Memory(MEMORY) };
  return newQuickJSWASMModuleFromVariant(
    newVariant(requireExternal(ENGINE).default, options as QuickJS.CustomizeVariantOptions),
  );
}

/**
 * Runs a job in QuickJS, inside WebAssembly. The two functions of `Host` are all that it can call outside:
 * it has no files, processes, sockets or timers.
 */
export async function runInSandbox(job: Job): Promise<Result> {
  // Optimising the engine takes about as long as one job, so it pays only if more follow.
  const runtime = (await (jobsRun++ === 0 ? unoptimised(newEngine) : newEngine())).newRuntime();
  let steps = 0;
  runtime.setMaxStackSize(STACK_BYTES);
  runtime.setInterruptHandler(() => ++steps > MOST_STEPS);
  const context = runtime.newContext();
  const host = context.newObject();
  const drain = (): undefined => void (runtime.hasPendingJob() && runtime.executePendingJobs());
  context.setProp(host, "drain", context.newFunction("drain", drain));
  context.setProp(
    host,
    "steps",
    context.newFunction("steps", () => context.newNumber(steps)),
  );
  const code = runtimeCode();
  const run = (): string => {
    const compare = context.unwrapResult(context.evalCode(`${code}; runtime.compare`));
    return context.getString(
      context.unwrapResult(
        context.callFunction(compare, context.undefined, context.newString(JSON.stringify(job)), host),
      ),
    );
  };
  try {
    // This is only for the deadline, which can stop WebAssembly too.
    return JSON.parse(runInNewContext("run()", { run }, { timeout: MOST_SECONDS * 1000 }));
  } catch (error) {
    throw new Stopped(
      `the sandbox stopped it (${steps > MOST_STEPS ? "too many steps" : clip(String(error), 80)})`,
    );
  }
}
