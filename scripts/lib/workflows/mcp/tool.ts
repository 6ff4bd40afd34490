import * as z from "zod/mini";
import { isWaitingLine } from "../../system/jsonl.ts";
import { withoutSecrets } from "../../system/secrets.ts";
import { figure } from "../../system/words.ts";

const MOST_CHARACTERS = 60_000;
const HOW_TO_ANSWER =
  "No source was changed. Give each prompt_file to a fresh subagent, all in one turn, or answer each yourself if you " +
  "have no subagents. When every answer has been passed to the answer tool, repeat this call with the same input.";

export type Input = Record<string, unknown>;

export interface Ran {
  exitCode: number | undefined;
  stdout: string;
  stderr: string;
}

export interface ToolResult {
  texts: string[];
  isError: boolean;
}

export type RunCommand = (words: readonly string[], stdin?: string) => Promise<Ran>;

/** A tool is a command line. Running it in a process of its own keeps stdout for the protocol. */
export interface Tool {
  description: string;
  input: Record<string, z.ZodMiniType>;
  /** It writes no source and runs no command that the caller chose. */
  isHarmless?: boolean;
  call(input: Input, run: RunCommand): Promise<ToolResult>;
}

export const required = <Value>(schema: z.ZodMiniType<Value>, description: string): z.ZodMiniType<Value> =>
  schema.check(z.describe(description));

export const optional = <Value>(schema: z.ZodMiniType<Value>, description: string): z.ZodMiniType =>
  z.optional(required(schema, description));

/** `max_lines: 9` gives `--max-lines=9`. With the `=`, no value can be taken for a flag. */
const flagsOf = (input: Input): string[] =>
  Object.entries(input).flatMap(([key, value]) =>
    [value]
      .flat()
      .filter((one) => one !== undefined && one !== false)
      .map((one) => `--${key.replaceAll("_", "-")}${one === true ? "" : `=${one}`}`),
  );

function clipped(text: string): string {
  const extra = text.length - MOST_CHARACTERS;
  if (extra <= 0) return text;
  return `${text.slice(0, MOST_CHARACTERS).toWellFormed()}\n…and ${figure(extra)} more characters. Name fewer paths.`;
}

/** Exit 1 is an answer, such as a failed check, unless there is nothing to show for it. */
export const resultOf = ({ exitCode, stdout, stderr }: Ran): ToolResult => ({
  texts: isWaitingLine(stdout) ? [stdout, HOW_TO_ANSWER] : [stdout, stderr].map(withoutSecrets).map(clipped),
  isError: exitCode !== 0 && !(exitCode === 1 && stdout !== ""),
});

/** Runs a command with the named inputs as its arguments, and the others as its flags. */
export const commandLine =
  (words: string, ...positional: string[]): Tool["call"] =>
  async (input, run) => {
    const flags = Object.entries(input).filter(([key]) => !positional.includes(key));
    const operands = positional.flatMap((key) => input[key] ?? []).map(String);
    return resultOf(
      await run([...words.split(" "), ...flagsOf(Object.fromEntries(flags)), "--", ...operands]),
    );
  };
