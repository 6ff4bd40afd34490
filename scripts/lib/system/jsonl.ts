import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { TextDecoder } from "node:util";
import ndjson from "ndjson";
import type * as z from "zod/mini";
import { validate } from "../../../schemas/primitives.ts";
import { Problem, Waiting } from "./errors.ts";
import { encodingOf } from "./input.ts";
import { print } from "./terminal.ts";

const MAX_LINE_BYTES = 32 * 1024 * 1024;
const KEPT_OF_A_BAD_LINE = 80;
const NEWLINE = 0x0a;

/** Whether this is what a command prints, in place of its result, while it waits for the host's answers. */
export const isWaitingLine = (text: string): boolean => text.startsWith('{"status":"waiting","requests":[');

async function* asUtf8(input: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let decoder: TextDecoder | undefined;
  for await (const data of input) {
    decoder ??= new TextDecoder(encodingOf(data));
    yield decoder.encoding === "utf-8" ? data : Buffer.from(decoder.decode(data, { stream: true }));
  }
}

/** Gives null for a line that is too long, without holding it. ndjson's framing is quadratic on those. */
async function* frame(input: AsyncIterable<Buffer>): AsyncGenerator<(Buffer | null)[]> {
  let pieces: Buffer[] = [];
  let size = 0;
  const add = (piece: Buffer): void => {
    size += piece.length;
    if (size <= MAX_LINE_BYTES) pieces.push(piece);
  };
  const finish = (): Buffer | null => {
    const line = size > MAX_LINE_BYTES ? null : Buffer.concat(pieces);
    pieces = [];
    size = 0;
    return line;
  };
  for await (const data of input) {
    const lines = [];
    let start = 0;
    for (let end = data.indexOf(NEWLINE); end >= 0; end = data.indexOf(NEWLINE, start)) {
      add(data.subarray(start, end));
      lines.push(finish());
      start = end + 1;
    }
    add(data.subarray(start));
    yield lines;
  }
  yield [finish()];
}

type Parsed<Item> = { record: Item } | { problem: string } | { waiting: string } | undefined;

function parseLine<Item>(bytes: Buffer | null, schema: z.ZodMiniType<Item>): Parsed<Item> {
  if (!bytes) return { problem: "longer than 32 MB" };
  if (!isUtf8(bytes) || bytes.includes(0)) return { problem: "not UTF-8 text" };
  const text = bytes.toString().trim();
  if (!text) return undefined;
  if (isWaitingLine(text)) return { waiting: text };
  if (text === "{" || text === "[")
    return { problem: "not one JSON value (put each record on one line, as `jq -c` does)" };
  try {
    const record: unknown = JSON.parse(text);
    const { problem } = validate(schema, record);
    // The original keeps its fields in the order that they came in.
    return problem ? { problem } : { record: record as Item };
  } catch (error) {
    return { problem: `not one JSON value (${(error as Error).message})` };
  }
}

/** Each stage after one that waits for the host passes its requests on, so that they come out of the pipe. */
function passOn(line: string): never {
  print(line);
  throw new Waiting("an earlier stage is waiting for answers, so nothing was done.");
}

export interface Input<Item> {
  records: Item[];
  /** One for each bad line, with its number and field. */
  problems: string[];
  /** How the first of them starts. */
  firstBadLine?: string | undefined;
}

export async function parseJsonl<Item>(
  name: string,
  chunks: AsyncIterable<Buffer>,
  schema: z.ZodMiniType<Item>,
): Promise<Input<Item>> {
  const records: Item[] = [];
  const problems: string[] = [];
  let firstBadLine: string | undefined;
  let number = 0;
  for await (const lines of frame(asUtf8(chunks))) {
    for (const line of lines) {
      number += 1;
      const parsed = parseLine(line, schema);
      if (!parsed) continue;
      if ("waiting" in parsed) passOn(parsed.waiting);
      if ("record" in parsed) records.push(parsed.record);
      else {
        problems.push(`${name} line ${number}: ${parsed.problem}`);
        firstBadLine ??= line?.toString("utf8", 0, KEPT_OF_A_BAD_LINE).trim() ?? "";
      }
    }
  }
  return { records, problems, firstBadLine };
}

/** Reads the named files, or else stdin. */
export async function readJsonl<Item>(
  paths: readonly string[],
  schema: z.ZodMiniType<Item>,
): Promise<Input<Item>> {
  if (paths.length === 0 && process.stdin.isTTY) {
    throw new Problem("no input. Pipe records in or name a JSONL file; --help has an example.");
  }
  const inputs: Input<Item>[] = [];
  for (const path of paths.length > 0 ? paths : ["-"]) {
    const [name, stream] = path === "-" ? ["stdin", process.stdin] : [path, createReadStream(path)];
    inputs.push(await parseJsonl(name, stream, schema));
  }
  return {
    records: inputs.flatMap(({ records }) => records),
    problems: inputs.flatMap(({ problems }) => problems),
    firstBadLine: inputs.find(({ problems }) => problems.length > 0)?.firstBadLine,
  };
}

export async function toJsonl(records: readonly object[]): Promise<string> {
  const serializer = ndjson.stringify();
  let text = "";
  for (const record of records) {
    serializer.write(record);
    text += serializer.read();
  }
  return text;
}
