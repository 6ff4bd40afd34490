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
import { parseAnswer } from "./answers.ts";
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

/** A request that the host can answer. */
export class HostRequest {
  readonly #id: string;
  readonly #schema: z.ZodMiniType;
  readonly #requests: Requests;

  constructor(state: StateDirectory, id: string) {
    this.#id = id;
    this.#requests = new Requests(state);
    const schema = ANSWERS[this.#requests.roleOf(id) ?? ""];
    if (!schema)
      throw new Problem(
        `there is no request ${id} in ${state.root}. Run the command that asked again: it lists those that wait.`,
      );
    this.#schema = schema;
  }

  get isAnswered(): boolean {
    return this.#requests.answerTo(this.#id) !== undefined;
  }

  /** Replaces an earlier answer, unless this one is malformed. */
  answer(text: string): void {
    try {
      parseAnswer(text, this.#schema);
    } catch (error) {
      if (!(error instanceof DispatchError)) throw error;
      throw new Refusal(`${error.message}. Correct it, and hand it in again.`);
    }
    this.#requests.saveAnswer(this.#id, text);
  }
}
