import pLimit, { type LimitFunction } from "p-limit";
import type * as z from "zod/mini";
import { FORMAT, type RequestItem } from "../../../schemas/stored.ts";
import type { Spending, WaitingRequest } from "../../../schemas/verdicts.ts";
import { FolderStore } from "../../../state/folder-store.ts";
import type { Run } from "../../../state/runs.ts";
import { noStore, type Store } from "../../../state/store.ts";
import { Refusal } from "../system/errors.ts";
import { hashOf } from "../system/hash.ts";
import { readReferenceText } from "../system/installation.ts";
import { excerptOf, Secrets } from "../system/secrets.ts";
import { count } from "../system/words.ts";
import { parseAnswer, portableSchema } from "./answers.ts";
import { type Backend, DispatchError, type Prompt, Unanswered, type Usage } from "./backend.ts";
import { withoutKeys } from "./secrets.ts";

/** The role that `--fast-model` is for. */
export const FILE_REVIEW = "file-review";
const MESSAGE_LENGTH = 300;

export interface ModelSettings {
  /** The back end's. */
  name: string;
  model?: string | undefined;
  fastModel?: string | undefined;
  seconds: number;
  concurrency: number;
  /** How much code one dispatch may carry. */
  batchTokens: number;
  maxDispatches?: number | undefined;
}

/** A question about several items at once. Its answer is kept in parts, so that a changed item costs only itself. */
export interface BatchQuestion<Answer, Part> {
  role: string;
  answer: z.ZodMiniType<Answer>;
  part: z.ZodMiniType<Part>;
  /** A part for each item, in their order. */
  split(answer: Answer, names: readonly string[]): Part[];
}

export interface BatchItem {
  name: string;
  /** All that the model is told of it. */
  subject: unknown;
}

export class OutOfDispatches extends Refusal {}

const namesOf = (items: readonly RequestItem[]): string[] => items.map(({ name }) => name);

const sum = (a: number | undefined, b: number | undefined): number | undefined =>
  b === undefined ? a : (a ?? 0) + b;

/** A reviewer that the user named. Everything that asks a model asks through here. */
export class Model {
  readonly settings: ModelSettings;
  readonly spending: Spending = { dispatches: 0, reused: 0 };
  /** A run's own answers, which outlast the cache and `--no-cache`. */
  #runStore: Store = noStore;
  readonly #backend: Backend;
  readonly #cache: Store;
  readonly #limit: LimitFunction;
  readonly #keysUsed = new Set<string>();
  /**
   * The answers from a mailbox, which are stored only when the command has all that it needs. Until then each
   * run starts from the same stores, so it forms the same prompts and counts the same dispatches.
   */
  readonly #unstored = new Map<string, unknown>();
  readonly #batchesCounted = new Set<object>();

  constructor(backend: Backend, settings: ModelSettings, cache: Store) {
    this.settings = settings;
    this.#backend = backend;
    this.#cache = cache;
    this.#limit = pLimit(settings.concurrency);
  }

  /** The `source` of its findings. */
  get source(): string {
    return `model:${this.settings.name}`;
  }

  get unanswered(): WaitingRequest[] {
    return this.#backend.mailbox?.unanswered() ?? [];
  }

  /** For the end of a command that waits for nothing. */
  close(): void {
    for (const [key, answer] of this.#unstored) this.#store(key, answer);
    this.#backend.mailbox?.clear();
  }

  saveAnswersIn({ state, name }: Run): void {
    this.#runStore = new FolderStore(state, `${name}/answers`);
  }

  /** Throws a `DispatchError` once the attempts are used up. */
  async ask<Answer>(
    role: string,
    prompt: Prompt,
    schema: z.ZodMiniType<Answer>,
    attempts = 1,
  ): Promise<Answer> {
    const known = this.#recall(this.#keyOf(role, prompt), schema);
    if (known !== undefined) return known;
    const answer = await this.#limit(() => this.#attempt(role, prompt, schema, attempts));
    this.#remember(this.#keyOf(role, prompt), answer);
    return answer;
  }

  /** For the items that `recallPart` knows nothing of. Gives their parts. */
  async askBatch<Answer, Part>(
    { role, answer, split }: BatchQuestion<Answer, Part>,
    prompt: Prompt,
    batch: readonly BatchItem[],
    attempts: number,
  ): Promise<Part[]> {
    const items = batch.map(({ name, subject }) => ({ name, key: this.#keyOf(role, subject) }));
    try {
      const parts = split(await this.ask(role, prompt, answer, attempts), namesOf(items));
      for (const [index, { key }] of items.entries()) this.#remember(key, parts[index]);
      return parts;
    } catch (error) {
      if (error instanceof Unanswered) this.#backend.mailbox?.noteItems(error.id, items);
      throw error;
    }
  }

  /** What this model said of an item, in any earlier batch. */
  recallPart<Answer, Part>(question: BatchQuestion<Answer, Part>, subject: unknown): Part | undefined {
    const key = this.#keyOf(question.role, subject);
    const known = this.#recall(key, question.part);
    const batch = known === undefined && this.#backend.mailbox?.answerAbout(key);
    if (!batch) return known;
    if (!this.#batchesCounted.has(batch)) this.spending.dispatches += 1;
    this.#batchesCounted.add(batch);
    const parts = question.split(parseAnswer(withoutKeys(batch.text), question.answer), namesOf(batch.items));
    const part = parts[batch.items.findIndex((item) => item.key === key)];
    this.#remember(key, part);
    return part;
  }

  /** After answers that ended a run in an error, so that the next run gets fresh ones. */
  forgetAnswers(): void {
    for (const key of this.#keysUsed) this.#cache.put(key, null);
    this.#unstored.clear();
  }

  #recall<Answer>(key: string, schema: z.ZodMiniType<Answer>): Answer | undefined {
    const ofRun = this.#unstored.get(key) ?? this.#runStore.get(key);
    const stored = ofRun ?? this.#cache.get(key) ?? undefined;
    const known = stored === undefined ? undefined : schema.safeParse(stored).data;
    if (known === undefined) return undefined;
    if (!ofRun) this.#runStore.put(key, known);
    this.spending.reused += 1;
    return known;
  }

  #remember(key: string, answer: unknown): void {
    if (this.#backend.mailbox) this.#unstored.set(key, answer);
    else this.#store(key, answer);
  }

  #store(key: string, answer: unknown): void {
    for (const store of [this.#runStore, this.#cache]) store.put(key, answer);
  }

  #modelFor(role: string): string | undefined {
    return (role === FILE_REVIEW && this.settings.fastModel) || this.settings.model;
  }

  #keyOf(role: string, subject: unknown): string {
    const key = hashOf([FORMAT, this.#backend.identity, this.#modelFor(role), role, subject]).slice(0, 32);
    this.#keysUsed.add(key);
    return key;
  }

  async #attempt<Answer>(
    role: string,
    prompt: Prompt,
    schema: z.ZodMiniType<Answer>,
    attempts: number,
  ): Promise<Answer> {
    try {
      return parseAnswer(await this.#dispatch(role, prompt, schema), schema);
    } catch (error) {
      if (!(error instanceof DispatchError)) throw error;
      this.#spend(error.usage);
      error.message = excerptOf(withoutKeys(error.message), MESSAGE_LENGTH);
      if (attempts <= 1 || error.isFinal) throw error;
      // The same prompt would often get the same answer.
      const reminder =
        error.failure === "dispatch error" ? "" : `\n\n${readReferenceText("prompts/again.md")}`;
      return this.#attempt(role, { ...prompt, variable: prompt.variable + reminder }, schema, attempts - 1);
    }
  }

  async #dispatch(role: string, prompt: Prompt, schema: z.ZodMiniType): Promise<string> {
    const { maxDispatches = Infinity, seconds } = this.settings;
    if (this.spending.dispatches >= maxDispatches)
      throw new OutOfDispatches(
        `stopped after ${count(maxDispatches, "request")}, the limit set by --max-dispatches. The answers are kept, so run the command again to continue. For an audit, add --resume.`,
      );
    this.spending.dispatches += 1;
    const { text, usage } = await this.#backend.send({
      role,
      model: this.#modelFor(role),
      system: readReferenceText("prompts/system.md"),
      // Files with a token are withheld, but a commit's message or another tool's finding can quote one.
      prompt: new Secrets([prompt.stable, prompt.variable]).hideIn(prompt),
      schema: portableSchema(schema),
      seconds,
    });
    this.#spend(usage);
    return withoutKeys(text);
  }

  #spend({ inputTokens, outputTokens, dollars }: Usage = {}): void {
    const { spending } = this;
    spending.input_tokens = sum(spending.input_tokens, inputTokens);
    spending.output_tokens = sum(spending.output_tokens, outputTokens);
    spending.dollars = sum(spending.dollars, dollars);
  }
}
