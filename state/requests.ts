import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readIfPresent, statIfPresent, writeAtomically } from "../scripts/lib/system/files.ts";
import { hashOf } from "../scripts/lib/system/hash.ts";
import type { StateDirectory } from "./directory.ts";

const FOLDER = "requests";
const HASH_LENGTH = 12;
const REQUEST_ID = /^([a-z-]+)-[0-9a-f]{12}$/;
const KEPT_MS = 7 * 24 * 60 * 60_000;

/** The same question always has the same id, which is how a later run finds its answer. */
export const requestId = (role: string, question: unknown): string =>
  `${role}-${hashOf(question).slice(0, HASH_LENGTH)}`;

/**
 * The prompts that wait for the calling agent, and its answers. Each is a file of its own that appears by
 * rename, so any number of agents can answer at once.
 */
export class Requests {
  readonly #state: StateDirectory;
  readonly #folder: string;

  constructor(state: StateDirectory) {
    this.#state = state;
    this.#folder = state.resolve(FOLDER);
  }

  promptFile(id: string): string {
    return join(this.#folder, `${id}.md`);
  }

  /** Undefined when no such request was made. */
  find(id: string): { role: string; prompt: string } | undefined {
    const [, role] = REQUEST_ID.exec(id) ?? [];
    const prompt = role && readIfPresent(this.promptFile(id))?.toString();
    return role && prompt ? { role, prompt } : undefined;
  }

  answerTo(id: string): string | undefined {
    return readIfPresent(this.#answerFile(id))?.toString();
  }

  savePrompt(id: string, text: string): void {
    this.#state.makeFolder(FOLDER);
    writeAtomically(this.promptFile(id), text);
  }

  saveAnswer(id: string, text: string): void {
    writeAtomically(this.#answerFile(id), text);
  }

  remove(id: string): void {
    for (const file of [this.promptFile(id), this.#answerFile(id)]) rmSync(file, { force: true });
  }

  /** Drops what was left by commands that nobody ran to their end. */
  removeAbandoned(): void {
    for (const name of statIfPresent(this.#folder) ? readdirSync(this.#folder) : []) {
      const path = join(this.#folder, name);
      const age = Date.now() - (statIfPresent(path)?.mtimeMs ?? 0);
      if (age > KEPT_MS) rmSync(path, { recursive: true, force: true });
    }
  }

  #answerFile(id: string): string {
    return join(this.#folder, `${id}.answer`);
  }
}
