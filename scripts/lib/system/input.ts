import { createReadStream } from "node:fs";
import { Problem } from "./errors.ts";

const MAX_INPUT_BYTES = 256 * 1024 * 1024;

/** UTF-8, or the UTF-16 that a byte order mark announces, as a redirect in PowerShell writes it. */
export function encodingOf(bytes: Buffer): string {
  return { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
}

/** The text without its byte order mark, or undefined if the bytes are no text. */
export function textOf(bytes: Buffer): string | undefined {
  try {
    const text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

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
