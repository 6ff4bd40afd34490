import type { RequestItem } from "../../../schemas/stored.ts";
import type { WaitingRequest } from "../../../schemas/verdicts.ts";
import type { StateDirectory } from "../../../state/directory.ts";

export const MAX_ANSWER_BYTES = 4 * 1024 * 1024;

/** Set for every program that a dispatch starts. A Tidyline that finds it set is running inside a reviewer. */
export const ROLE_VARIABLE = "TIDYLINE_ROLE";

export interface Prompt {
  /** The same in every dispatch of a role. It goes first, so that a provider can cache it. */
  stable: string;
  variable: string;
}

export interface Request {
  role: string;
  /** Undefined for the back end's own default. */
  model: string | undefined;
  system: string;
  prompt: Prompt;
  /** A JSON Schema that every provider takes. */
  schema: Record<string, unknown>;
  /** The deadline, retries included. */
  seconds: number;
}

export interface Usage {
  inputTokens?: number | undefined;
  outputTokens?: number | undefined;
  dollars?: number | undefined;
}

export interface Reply {
  text: string;
  usage?: Usage;
}

export interface BackendOptions {
  state: StateDirectory;
  baseUrl?: string | undefined;
}

/** Where requests wait for answers that come only after the command has ended. */
export interface Mailbox {
  unanswered(): WaitingRequest[];
  noteItems(id: string, items: RequestItem[]): void;
  /** The answer to a request that had this item, whatever has become of the others. */
  answerAbout(key: string): { text: string; items: RequestItem[] } | undefined;
  /** Drops the requests whose answers this command used. */
  clear(): void;
}

/** One way to reach a model. Each dispatch is a fresh context with no tools. */
export interface Backend {
  /** Differs whenever the same request could go somewhere else. It is only ever stored as a hash. */
  identity: string;
  /** Why nothing can be dispatched, such as a missing program or key. Asks no model. */
  whyMissing(): Promise<string | undefined>;
  /** What to send for a name that the user gave, or undefined if this back end has no such model. */
  modelNamed(name: string): string | undefined;
  /** Gives a whole answer, or throws a `DispatchError`. */
  send(request: Request): Promise<Reply>;
  /** With one, `send` throws `Unanswered` until the answer is there. */
  mailbox?: Mailbox;
}

export const failures = ["dispatch error", "verdict parse failure", "verdict schema violation"] as const;
export type Failure = (typeof failures)[number];

interface DispatchErrorDetails extends ErrorOptions {
  failure?: Failure;
  /** Asking again would end the same way: a deadline, a refusal, a rejected key. */
  isFinal?: boolean;
  /** What the failed dispatch cost. */
  usage?: Usage | undefined;
}

/** A dispatch gave no usable answer. The message completes "the reviewer failed: ". */
export class DispatchError extends Error {
  readonly failure: Failure;
  readonly isFinal: boolean;
  readonly usage: Usage | undefined;

  constructor(
    message: string,
    { failure = "dispatch error", isFinal = false, usage, cause }: DispatchErrorDetails = {},
  ) {
    super(message, { cause });
    this.failure = failure;
    this.isFinal = isFinal;
    this.usage = usage;
  }
}

/**
 * A request waits for its answer. Workflows let this pass, like any error that they do not know, and ask a
 * wave's questions with `allFinished`, so that the whole wave is asked before the command ends.
 */
export class Unanswered extends Error {
  readonly id: string;

  constructor(id: string) {
    super(`the request ${id} has no answer yet`);
    this.id = id;
  }
}

export const tooLate = (seconds: number): DispatchError =>
  new DispatchError(`no answer in ${seconds} s; raise --timeout to wait longer`, { isFinal: true });

export const tooLong = (): DispatchError => new DispatchError("the answer is longer than 4 MB");

export const wholeText = ({ stable, variable }: Prompt): string => `${stable}\n\n${variable}\n`;
