import type { WaitingRequest } from "../../../schemas/verdicts.ts";
import { Requests, requestId } from "../../../state/requests.ts";
import { tidylineCommand } from "../diagnostics/command-line.ts";
import { once } from "../system/collections.ts";
import { Problem } from "../system/errors.ts";
import { readReferenceText } from "../system/installation.ts";
import { type Backend, type BackendOptions, type Request, Unanswered, wholeText } from "./backend.ts";

/** A page that an agent can act on with nothing else in its context. */
function promptFileText(id: string, { role, prompt }: Request, root: string): string {
  const command = tidylineCommand();
  const fields: Record<string, string> = {
    id,
    role,
    root,
    program: command === "tidyline" ? "" : `\nWhere tidyline is not on the PATH, it is: ${command}`,
    prompt: wholeText(prompt).trim(),
  };
  const text = readReferenceText("prompts/host.md").replace(/\{(\w+)\}/g, (_, name) => fields[name] ?? "");
  return `${text}\n`;
}

/**
 * The agent that runs Tidyline. It cannot answer while the command runs, so a request is left on the disk,
 * and the same command finds the answer there when it is run again.
 */
export function hostBackend({ state, baseUrl }: BackendOptions): Backend {
  if (baseUrl !== undefined)
    throw new Problem("--base-url is for the anthropic and openai reviewers. The host needs no server.");
  const requests = new Requests(state);
  const unanswered = new Map<string, WaitingRequest>();
  const answered = new Set<string>();
  const batchesByItem = once(
    () => new Map(requests.answeredBatches().flatMap((batch) => batch.items.map(({ key }) => [key, batch]))),
  );
  return {
    identity: "host",
    whyMissing: async () => undefined,
    modelNamed: (name) => name,
    async send(request) {
      const { role, model, prompt, schema } = request;
      const id = requestId(role, [model, prompt, schema]);
      const text = requests.answerTo(id);
      if (text !== undefined) {
        answered.add(id);
        return { text };
      }
      requests.savePrompt(id, promptFileText(id, request, state.root));
      unanswered.set(id, { id, role, prompt_file: requests.promptFile(id) });
      throw new Unanswered(id);
    },
    mailbox: {
      unanswered: () => [...unanswered.values()],
      noteItems: (id, items) => requests.saveItems(id, items),
      answerAbout(key) {
        const batch = batchesByItem().get(key);
        if (batch) answered.add(batch.id);
        return batch;
      },
      clear() {
        for (const id of answered) requests.remove(id);
        requests.removeAbandoned();
      },
    },
  };
}
