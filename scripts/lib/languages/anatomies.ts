import { memoize } from "../system/collections.ts";
import type { Anatomy } from "./anatomy.ts";
import { javaScriptAnatomy } from "./javascript/anatomy.ts";
import { JavaScriptSource } from "./javascript/source.ts";
import { pythonAnatomy } from "./python/anatomy.ts";
import { PythonSource } from "./python/source.ts";
import type { Source } from "./source.ts";

const NOTHING_KNOWN: Anatomy = {
  variables: [],
  uses: [],
  routines: [],
  classes: [],
  choices: [],
  operations: [],
  sharesDefaults: false,
};

/** Empty for a language that has only an outline, where the rules that read this find nothing. */
export const anatomyOf = memoize((source: Source): Anatomy => {
  if (source instanceof JavaScriptSource) return javaScriptAnatomy(source);
  return source instanceof PythonSource ? pythonAnatomy(source) : NOTHING_KNOWN;
});
