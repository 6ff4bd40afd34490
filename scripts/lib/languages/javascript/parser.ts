import type * as Oxc from "oxc-parser";
import { once } from "../../system/collections.ts";
import { requireExternal } from "../../system/installation.ts";

export const oxc = once((): typeof Oxc => requireExternal("oxc-parser"));

let hasSharedMemory = true;

/**
 * Reading the tree from the parser's own memory is twice as fast as JSON. That reserves gigabytes of
 * address space, which `ulimit -v` refuses, and recurses, which a very deep tree overflows.
 */
export function parseTree(path: string, text: string, options: Oxc.ParserOptions): Oxc.ParseResult {
  try {
    if (hasSharedMemory) return oxc().parseSync(path, text, { ...options, rawTransfer: true });
  } catch (error) {
    hasSharedMemory = error instanceof RangeError;
  }
  return oxc().parseSync(path, text, options);
}

/** Without raw transfer, the tree is never built. */
export const parseErrors = (path: string, text: string, options: Oxc.ParserOptions): string[] =>
  oxc()
    .parseSync(path, text, options)
    .errors.map(({ message }) => message);
