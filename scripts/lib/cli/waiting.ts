import type { WaitingRequest } from "../../../schemas/verdicts.ts";
import { Waiting } from "../system/errors.ts";
import { print, tell } from "../system/terminal.ts";
import { count } from "../system/words.ts";

/** Lists the requests, as JSON or for a person, and gives the error that ends the command. */
export function waitFor(requests: readonly WaitingRequest[], asJson: boolean): Waiting {
  if (asJson) print(JSON.stringify({ status: "waiting", requests }));
  else for (const { id, prompt_file } of requests) tell(`${id}  ${prompt_file}`);
  return new Waiting(
    `waiting for ${count(requests.length, "answer")}; no source was changed. ` +
      "Answer each prompt file, submit the answer with `tidyline answer ID [FILE]`, and run the same command again.",
  );
}
