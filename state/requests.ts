import { readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { FORMAT, type RequestItem, RequestItems } from "../schemas/stored.ts";
import { readIfPresent, statIfPresent, writeAtomically } from "../scripts/lib/system/files.ts";
import { hashOf } from "../scripts/lib/system/hash.ts";
import { readStored, type StateDirectory, toStored } from "./directory.ts";

const FOLDER = "requests";
const HASH_LENGTH = 12;
const REQUEST_ID = /^([a-z-]+)-[0-9a-f]{12}$/;
const [PROMPT, ANSWER, ITEMS] = [".md", ".answer", ".items"];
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
    return join(this.#folder, id + PROMPT);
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

  saveItems(id: string, items: RequestItem[]): void {
    writeAtomically(join(this.#folder, id + ITEMS), toStored({ format: FORMAT, items }));
  }

  /** The answered requests that are about several items. */
  answeredBatches(): { id: string; text: string; items: RequestItem[] }[] {
    return this.#names()
      .filter((name) => name.endsWith(ITEMS))
      .flatMap((name) => {
        const id = basename(name, ITEMS);
        const text = this.answerTo(id);
        const stored = text && readStored(join(this.#folder, name), RequestItems);
        return text && stored ? { id, text, items: stored.items } : [];
      });
  }

  remove(id: string): void {
    for (const ending of [PROMPT, ANSWER, ITEMS]) rmSync(join(this.#folder, id + ending), { force: true });
  }

  /** Drops what was left by commands that nobody ran to their end. */
  removeAbandoned(): void {
    for (const name of this.#names()) {
      const path = join(this.#folder, name);
      const age = Date.now() - (statIfPresent(path)?.mtimeMs ?? 0);
      if (age > KEPT_MS) rmSync(path, { recursive: true, force: true });
    }
  }

  #names(): string[] {
    return statIfPresent(this.#folder) ? readdirSync(this.#folder).sort() : [];
  }

  #answerFile(id: string): string {
    return join(this.#folder, id + ANSWER);
  }
}
