import type * as Oxc from "oxc-parser";
import { once } from "../../system/collections.ts";
import { requireExternal } from "../../system/installation.ts";

export const oxc = once((): typeof Oxc => requireExternal("oxc-parser"));

/** Setting up shared memory takes as long as it saves on this much text. */
const CHARACTERS_BEFORE_SHARING = 200_000;
const MOST_IMPORT_ENTRIES = 10_000_000;

/**
 * In shared memory, each import statement takes room for every imported name of the file, and the parser aborts
 * the process when that runs out. Each name follows an `import` or a comma, so this fills at most half of it.
 */
function fitsInSharedMemory(text: string): boolean {
  const imports = text.match(/\bimport\b(?![(.])/g)?.length ?? 0;
  if (imports * text.length <= MOST_IMPORT_ENTRIES) return true;
  return imports * (imports + text.split(",").length) <= MOST_IMPORT_ENTRIES;
}

let charactersParsed = 0;
let hasSharedMemory = true;

/**
 * Reading the tree from the parser's own memory is twice as fast as JSON. That reserves gigabytes of
 * address space, which `ulimit -v` refuses, and recurses, which a very deep tree overflows.
 */
export function parseTree(path: string, text: string, options: Oxc.ParserOptions): Oxc.ParseResult {
  charactersParsed += text.length;
  try {
    if (hasSharedMemory && charactersParsed > CHARACTERS_BEFORE_SHARING && fitsInSharedMemory(text))
      return oxc().parseSync(path, text, { ...options, rawTransfer: true });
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
