import type * as z from "zod/mini";
import {
  ChallengeAnswer,
  CleanupAnswer,
  DebateAnswer,
  FileReviewAnswer,
  RewriteCheckAnswer,
} from "../../../schemas/answers.ts";
import { Review } from "../../../schemas/refactor.ts";
import { AnalystAnswer, ImplementerAnswer, MapperAnswer } from "../../../schemas/refactor-answers.ts";
import { ClaimAnswer } from "../../../schemas/stack.ts";
import type { StateDirectory } from "../../../state/directory.ts";
import { Requests } from "../../../state/requests.ts";
import { Problem, Refusal } from "../system/errors.ts";
import { parseAnswer, valueIn } from "./answers.ts";
import { DispatchError } from "./backend.ts";

/** By role. An answer is checked as it is handed in, while its writer is still there to correct it. */
const ANSWERS: Record<string, z.ZodMiniType> = {
  cleanup: CleanupAnswer,
  "file-review": FileReviewAnswer,
  "rewrite-check": RewriteCheckAnswer,
  challenge: ChallengeAnswer,
  debate: DebateAnswer,
  mapper: MapperAnswer,
  analyst: AnalystAnswer,
  implementer: ImplementerAnswer,
  "refactor-review": Review,
  "stack-claim": ClaimAnswer,
};

const isCompound = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/** The fields that were given and did not survive parsing: unknown ones, and wrong ones that have a fallback. */
function fieldsLost(given: unknown, taken: unknown, path: string[] = []): string[] {
  if (given === taken || given === null || given === "") return [];
  if (!isCompound(given) || !isCompound(taken)) return [path.join(".")];
  return Object.entries(given).flatMap(([key, value]) => fieldsLost(value, taken[key], [...path, key]));
}

/** A request that the host can answer. */
export class HostRequest {
  readonly prompt: string;
  readonly #id: string;
  readonly #schema: z.ZodMiniType;
  readonly #requests: Requests;

  constructor(state: StateDirectory, id: string) {
    this.#id = id;
    this.#requests = new Requests(state);
    const request = this.#requests.find(id);
    const schema = request && ANSWERS[request.role];
    if (!schema)
      throw new Problem(
        `there is no request ${id} in ${state.root}. Run the command that made it again, to list the waiting requests.`,
      );
    this.#schema = schema;
    this.prompt = request.prompt;
  }

  get isAnswered(): boolean {
    return this.#requests.answerTo(this.#id) !== undefined;
  }

  /** Replaces an earlier answer, unless this one is malformed. Gives the fields that will be ignored. */
  answer(text: string): string[] {
    try {
      const taken = parseAnswer(text, this.#schema);
      this.#requests.saveAnswer(this.#id, text);
      return fieldsLost(valueIn(text), taken);
    } catch (error) {
      if (!(error instanceof DispatchError)) throw error;
      const where = error.cause instanceof Error ? ` (${error.cause.message})` : "";
      throw new Refusal(`${error.message}${where}. Correct it, and submit it again.`);
    }
  }
}
