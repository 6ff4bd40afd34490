import type * as V8 from "node:v8";
import { once } from "./collections.ts";
import { requireExternal } from "./installation.ts";

const AMPLE_KILOBYTES = 700 * 1024;

const CHARACTERS_BETWEEN_LOOKS = 1_000_000;

let charactersSinceLook = 0;

const collectSooner = once(() => {
  const v8: typeof V8 = requireExternal("node:v8");
  v8.setFlagsFromString("--heap-growing-percent=70");
});

/** V8 lets garbage grow to three times what is in use. That is faster, until the process is large. */
export function mindMemory(charactersToParse: number): void {
  charactersSinceLook += charactersToParse;
  if (charactersSinceLook < CHARACTERS_BETWEEN_LOOKS) return;
  charactersSinceLook = 0;
  if (process.resourceUsage().maxRSS > AMPLE_KILOBYTES) collectSooner();
}
