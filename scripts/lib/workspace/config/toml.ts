import { parse } from "smol-toml";
import { memoize } from "../../system/collections.ts";
import type { Document } from "../document.ts";
import type { Json } from "./manifests.ts";

/** Empty for a file that does not parse, since no tool can read that either. */
export const tomlOf = memoize(({ text }: Document): Json => {
  try {
    return parse(text);
  } catch {
    return {};
  }
});
