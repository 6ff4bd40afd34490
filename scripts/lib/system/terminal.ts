import { fstatSync, writeFileSync } from "node:fs";
import { withoutSecrets } from "./secrets.ts";

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;
export type Style = keyof typeof STYLES;
export type Paint = (style: Style, text: string) => string;

const CLEAR_LINE = "\r\u001b[2K";
const BAR_WIDTH = 24;
const STDOUT = 1;
/** A message may quote its input, which can be megabytes long. Its two ends say what is wrong and what to do. */
const MESSAGE_END = 800;

/** For output that a program may read. */
export const plain: Paint = (_, text) => text;

const isTerminal = (stream: NodeJS.WriteStream): boolean => stream.isTTY && process.env.TERM !== "dumb";

export function painterFor(stream: NodeJS.WriteStream): Paint {
  if (!isTerminal(stream)) return plain;
  if (process.env.NO_COLOR) return (_, text) => text;
  return (style, text) => `\u001b[${STYLES[style]}m${text}\u001b[0m`;
}

/** Spells out control and direction characters, so that reviewed text cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(
    /(?!\t)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u{${character.charCodeAt(0).toString(16)}}`,
  );
}

export function print(text: string): void {
  if (!text) return;
  const lines = text.endsWith("\n") ? text : `${text}\n`;
  // Node's stream takes no notice when a file on a full disk accepts only part of a write.
  if (fstatSync(STDOUT).isFile()) writeFileSync(STDOUT, lines);
  else process.stdout.write(lines);
}

/** One line on stderr, for a person. It may end up in a CI log, so it shows no token. */
export function tell(message: string): void {
  const line = printable(withoutSecrets(message));
  const shown =
    line.length > 2 * MESSAGE_END ? `${line.slice(0, MESSAGE_END)}…${line.slice(-MESSAGE_END)}` : line;
  process.stderr.write(`${isTerminal(process.stderr) ? CLEAR_LINE : ""}${shown}\n`);
}

export const warn = (message: string): void => tell(`tidyline: ${message}`);

/** Rewrites the current line on a terminal, and is silent in a pipe. */
export function showStatus(text: string): void {
  if (isTerminal(process.stderr)) process.stderr.write(CLEAR_LINE + text);
}

export function showProgress(label: string, done: number, total: number): void {
  const filled = Math.floor((BAR_WIDTH * done) / total);
  const bar = "█".repeat(filled) + "░".repeat(BAR_WIDTH - filled);
  showStatus(done < total ? `  ${label} ${bar} ${done}/${total}` : "");
}

export const canAsk = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** Asks until the answer starts one of the choices. Gives undefined when the user closes the input. */
export async function choose<Choice extends string>(
  question: string,
  choices: readonly Choice[],
): Promise<Choice | undefined> {
  const { createInterface } = await import("node:readline");
  const prompt = `${question} [${choices.join("/")}] `;
  const lines = createInterface({ input: process.stdin, output: process.stderr, prompt });
  try {
    lines.prompt();
    for await (const line of lines) {
      const answer = line.trim().toLowerCase();
      const choice = choices.find((candidate) => answer && candidate.startsWith(answer));
      if (choice) return choice;
      lines.prompt();
    }
    return undefined;
  } finally {
    lines.close();
  }
}

/** One line from the user. Gives undefined when they close the input. */
export async function askLine(question: string): Promise<string | undefined> {
  const { createInterface } = await import("node:readline");
  process.stderr.write(`${question} `);
  // The terminal edits the line itself, so what is typed ahead waits there for the next question.
  const lines = createInterface({ input: process.stdin, terminal: false });
  try {
    for await (const line of lines) return line.trim();
    process.stderr.write("\n");
    return undefined;
  } finally {
    lines.close();
  }
}
