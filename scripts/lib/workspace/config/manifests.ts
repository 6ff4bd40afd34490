import { posix } from "node:path";
import { parse } from "jsonc-parser";
import { memoize } from "../../system/collections.ts";
import type { Document } from "../document.ts";
import type { Tree } from "../tree.ts";

export type Json = Record<string, unknown>;

export const asObject = (value: unknown): Json =>
  typeof value === "object" && value !== null ? (value as Json) : {};

/** Every string in a setting, however deep it is in lists and tables. */
export const stringsIn = (value: unknown): string[] =>
  typeof value === "string" ? [value] : Object.values(asObject(value)).flatMap(stringsIn);

const jsonOf = memoize(({ text }: Document): Json => asObject(parse(text)));

/** Empty for a file that is missing or is not JSON. */
export function readJson(tree: Tree, path: string): Json {
  const document = tree.document(path);
  return document ? jsonOf(document) : {};
}

/** The file with this name in the folder of `path`, or in the nearest folder above that has one. */
export function nearest(tree: Tree, path: string, name: string): string | undefined {
  const folder = posix.dirname(path);
  const candidate = posix.join(folder, name);
  if (tree.document(candidate)) return candidate;
  return folder === "." ? undefined : nearest(tree, folder, name);
}
