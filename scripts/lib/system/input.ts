import { createReadStream } from "node:fs";
import { Problem } from "./errors.ts";

const MAX_INPUT_BYTES = 256 * 1024 * 1024;

export interface NamedInput {
  name: string;
  bytes: Buffer;
}

async function readWhole(path: string): Promise<NamedInput> {
  const name = path === "-" ? "stdin" : path;
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const piece of (path === "-"
    ? process.stdin
    : createReadStream(path)) as AsyncIterable<Buffer>) {
    size += piece.length;
    if (size > MAX_INPUT_BYTES) throw new Problem(`${name} is larger than 256 MB. Split it.`);
    pieces.push(piece);
  }
  return { name, bytes: Buffer.concat(pieces) };
}

/** Reads the named files whole, or else stdin. */
export async function readInputs(paths: readonly string[]): Promise<NamedInput[]> {
  if (paths.length === 0 && process.stdin.isTTY)
    throw new Problem("no input. Pipe it in or name a file; --help has an example.");
  const inputs: NamedInput[] = [];
  for (const path of paths.length > 0 ? paths : ["-"]) inputs.push(await readWhole(path));
  return inputs;
}
