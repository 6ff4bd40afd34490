import type * as z from "zod/mini";
import { Refusal } from "../system/errors.ts";
import { type Input, readJsonl } from "../system/jsonl.ts";
import { warn } from "../system/terminal.ts";
import { count } from "../system/words.ts";

const PROBLEMS_SHOWN = 50;

function adviceFor({ problems, firstBadLine = "" }: Input<unknown>): string {
  if (firstBadLine === "{") return "Put each record on one line, as `jq -c` does.";
  if (firstBadLine.startsWith('{"path":') && problems[0]?.includes(": cat: "))
    return "These are files, not findings: pass them through `tidyline review-wave`, or check them with `validate-records --kind file`.";
  return "Correct the input and run again.";
}

/** Reports an input's bad lines, if it has any, and refuses it. */
export function refuseBadLines(input: Input<unknown>, consequence: string): void {
  const { problems } = input;
  if (problems.length === 0) return;
  for (const problem of problems.slice(0, PROBLEMS_SHOWN)) warn(problem);
  throw new Refusal(`${count(problems.length, "bad line")}; ${consequence}. ${adviceFor(input)}`);
}

/** The records of the named files, or of stdin. One bad line refuses them all. */
export async function readRecords<Item>(
  paths: readonly string[],
  schema: z.ZodMiniType<Item>,
): Promise<Item[]> {
  const input = await readJsonl(paths, schema);
  refuseBadLines(input, "nothing was done");
  return input.records;
}
