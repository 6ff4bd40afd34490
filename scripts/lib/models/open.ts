import type { Spending } from "../../../schemas/verdicts.ts";
import type { Store } from "../../../state/store.ts";
import { warn } from "../system/terminal.ts";
import { count, figure } from "../system/words.ts";
import { type BackendOptions, ROLE_VARIABLE } from "./backend.ts";
import { openBackend, reviewerName } from "./backends.ts";
import { Model, type ModelSettings } from "./model.ts";

export interface ReviewerChoice extends Omit<ModelSettings, "name">, BackendOptions {
  reviewer: string;
}

/** Warns, and gives undefined, when the reviewer cannot be asked anything. */
export async function openModel(choice: ReviewerChoice, cache: Store): Promise<Model | undefined> {
  const { reviewer, state, baseUrl, ...settings } = choice;
  const name = reviewerName(reviewer);
  const backend = await openBackend(reviewer, { state, baseUrl });
  const missing = process.env[ROLE_VARIABLE]
    ? "Tidyline is running inside a reviewer"
    : await backend.whyMissing();
  if (missing) {
    warn(`going on without the ${name} reviewer: ${missing}.`);
    return undefined;
  }
  const [model, fastModel] = [settings.model, settings.fastModel].map((wanted) => {
    const taken = wanted === undefined ? undefined : backend.modelNamed(wanted);
    if (wanted !== undefined && !taken) warn(`ignored the model ${wanted}, which ${name} does not accept.`);
    return taken;
  });
  return new Model(backend, { ...settings, name, model, fastModel }, cache);
}

/** `3 requests, 1,200 tokens in and 300 out, $0.02` */
export function describeSpending({
  dispatches,
  reused,
  input_tokens,
  output_tokens,
  dollars,
}: Spending): string {
  const parts = [
    count(dispatches, "request"),
    input_tokens !== undefined && `${figure(input_tokens)} tokens in and ${figure(output_tokens ?? 0)} out`,
    dollars !== undefined && `$${dollars.toFixed(dollars < 0.1 ? 4 : 2)}`,
    reused > 0 && `${count(reused, "earlier answer")} reused`,
  ];
  return parts.filter(Boolean).join(", ");
}
