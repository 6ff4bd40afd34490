import type * as V8 from "node:v8";
import { once } from "./collections.ts";
import { requireExternal } from "./installation.ts";

const AMPLE_KILOBYTES = 400 * 1024;
const USUAL_TIERING_BUDGET = 1_800_000;
const CHARACTERS_BETWEEN_LOOKS = 1_000_000;

let charactersSinceLook = 0;

/** After any change of flags V8 rejects saved bytecode, so none is changed until most code has loaded. */
function setFlags(flags: string): void {
  const v8: typeof V8 = requireExternal("node:v8");
  v8.setFlagsFromString(flags);
}

/** Later releases have a cheaper optimiser, and complain of these flags. */
const isNode20 = process.versions.node.startsWith("20.");

/**
 * No function of the rules is hot for long, and with its usual settings V8 spends a quarter of a run optimising them.
 * After a few large files it would also allocate every syntax tree as if it were there to stay.
 */
export const optimiseLess = once(() => {
  if (!isNode20) return;
  // Node's own modules have saved bytecode too, and the rules will need this one.
  process.getBuiltinModule("node:crypto");
  setFlags(
    "--interrupt-budget=500000 --max-inlined-bytecode-size-cumulative=200 --no-allocation-site-pretenuring",
  );
});

/** Makes an instance of a WebAssembly module that V8 will not optimise soon, for work too short to repay that. */
export async function unoptimised<Instance>(instantiate: () => Promise<Instance>): Promise<Instance> {
  if (!isNode20) return instantiate();
  setFlags(`--wasm-tiering-budget=${200 * USUAL_TIERING_BUDGET}`);
  try {
    return await instantiate();
  } finally {
    setFlags(`--wasm-tiering-budget=${USUAL_TIERING_BUDGET}`);
  }
}

/** V8 lets garbage grow to three times what is in use. That is faster, until the process is large. */
const collectSooner = once(() => setFlags("--heap-growing-percent=70"));

/** Looks at the size of the process now and then. */
export function mindMemory(characters: number): void {
  charactersSinceLook += characters;
  if (charactersSinceLook < CHARACTERS_BETWEEN_LOOKS) return;
  charactersSinceLook = 0;
  if (process.resourceUsage().maxRSS > AMPLE_KILOBYTES) collectSooner();
}
