import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type * as z from "zod/mini";
import { validate } from "../../../../schemas/primitives.ts";
import { Meta, type Slice, Slices } from "../../../../schemas/stack.ts";
import { FORMAT } from "../../../../schemas/stored.ts";
import { toStored } from "../../../../state/directory.ts";
import { missingFrom } from "../../system/collections.ts";
import { Problem } from "../../system/errors.ts";
import { writeOutput } from "../../system/output.ts";

export const SLICES_FILE = "slices.json";
export const META_FILE = "meta.json";
export const PAGE_FILE = "review-stack.html";

export const metaBeside = (slicesFile: string): string => join(dirname(slicesFile), META_FILE);

/** Reads a file that people edit. */
function readEdited<Data>(path: string, schema: z.ZodMiniType<Data>): Data {
  const text = readFileSync(path, "utf8").replace(/^\ufeff/, "");
  let value: { format?: unknown } | null;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Problem(`${path} is not valid JSON (${(error as Error).message}). Correct it.`);
  }
  if (typeof value?.format === "number" && value.format > FORMAT)
    throw new Problem(
      `${path} has format ${value.format}, and this Tidyline reads format ${FORMAT}. Upgrade it.`,
    );
  const { data, problem } = validate(schema, value);
  if (problem !== undefined) throw new Problem(`${path}: ${problem}. Correct it.`);
  return data;
}

export function readSlices(path: string): Slice[] {
  const slices = readEdited(path, Slices);
  const slugs = slices.map(({ slug }) => slug);
  const [repeated] = missingFrom(new Set(slugs), slugs);
  if (repeated) throw new Problem(`${path}: two slices have the slug ${repeated}. Rename one.`);
  return slices;
}

export const readMeta = (path: string): Meta => readEdited(path, Meta);

export const readMetaIfPresent = (path: string): Meta | undefined =>
  existsSync(path) ? readMeta(path) : undefined;

export const writeEdited = (path: string, data: Meta | Slice[]): void => writeOutput(path, toStored(data));
