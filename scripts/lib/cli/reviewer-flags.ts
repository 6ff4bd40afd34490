import { type Command, InvalidArgumentError, Option } from "commander";
import { BUILTIN } from "../../../schemas/records.ts";
import { type Run, removeOwnUnfinishedRuns } from "../../../state/runs.ts";
import type { Model } from "../models/model.ts";
import { Problem } from "../system/errors.ts";
import { tell } from "../system/terminal.ts";
import type { Project } from "../workspace/project.ts";
import { concurrencyOption, positiveInteger, seconds } from "./options.ts";
import { waitFor } from "./waiting.ts";

const DEFAULT_SECONDS = 300;
const DEFAULT_BATCH_TOKENS = 30_000;

export interface ReviewerFlags {
  reviewer?: string;
  model?: string;
  fastModel?: string;
  baseUrl?: string;
  timeout: number;
  concurrency: number;
  batchTokens: number;
  maxDispatches?: number;
  builtin?: boolean;
  json?: boolean;
  waitingJson?: boolean;
}

function someText(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("Give a name.");
  return text;
}

export const withReviewerFlags = (program: Command): Command =>
  program
    .optionsGroup("Reviewing with a model:")
    .option(
      "--reviewer <name>",
      "who reviews: claude, codex, gemini, anthropic, openai, cmd:COMMAND, host (the agent that runs this command) or builtin (no model)",
      someText,
    )
    .option("--model <name>", "the model to ask", someText)
    .option("--fast-model <name>", "a cheaper model for reviewing files in bulk", someText)
    .option("--base-url <url>", "the server's address, for the openai and anthropic reviewers")
    .option("--timeout <seconds>", "time limit for one request to the model", seconds, DEFAULT_SECONDS)
    .addOption(concurrencyOption())
    .option(
      "--batch-tokens <n>",
      "roughly how many tokens of code to send in one request",
      positiveInteger,
      DEFAULT_BATCH_TOKENS,
    )
    .option(
      "--max-dispatches <n>",
      "stop after this many requests; the answers so far are kept",
      positiveInteger,
    )
    // For the MCP tools that give a report other than JSON.
    .addOption(new Option("--waiting-json").hideHelp());

export const noBuiltinOption = (): Option =>
  new Option("--no-builtin", "use only the model, without the built-in rules");

async function modelFrom(
  flags: ReviewerFlags,
  { state, config, answerCache }: Project,
): Promise<Model | undefined> {
  const { fastModel, timeout, concurrency, batchTokens, maxDispatches } = flags;
  const reviewer = flags.reviewer ?? config.trusted.reviewer ?? BUILTIN;
  if (reviewer === BUILTIN) return undefined;
  // A configured model or server is for the configured reviewer, and must not get another's key.
  const configured = [undefined, reviewer].includes(config.trusted.reviewer) ? config.trusted : {};
  const { model = configured.model, baseUrl = configured.baseUrl } = flags;
  const { openModel } = await import("../models/open.ts");
  return openModel(
    { reviewer, state, baseUrl, model, fastModel, seconds: timeout, concurrency, batchTokens, maxDispatches },
    answerCache,
  );
}

/** However the work ended, it was cut short if a request is unanswered. */
async function finishWith(model: Model, { json, waitingJson }: ReviewerFlags): Promise<void> {
  const { unanswered, spending, settings } = model;
  if (unanswered.length > 0) {
    // The same command starts over, in a run of its own.
    removeOwnUnfinishedRuns();
    throw waitFor(unanswered, Boolean(json || waitingJson));
  }
  model.close();
  if (spending.dispatches + spending.reused === 0) return;
  const { describeSpending } = await import("../models/open.ts");
  tell(`Asked ${settings.name}: ${describeSpending(spending)}.`);
}

/**
 * Does some work with the model that the user named, if any, and then says what that cost. Throws `Waiting`
 * when the host has requests to answer first.
 */
export async function withModel<Result>(
  flags: ReviewerFlags,
  project: Project,
  work: (model: Model | undefined) => Promise<Result>,
  run?: Run,
): Promise<Result> {
  const model = await modelFrom(flags, project);
  if (run) model?.saveAnswersIn(run);
  if (!model && flags.builtin === false)
    throw new Problem("--no-builtin leaves no reviewer. Name a model with --reviewer.");
  try {
    return await work(model);
  } finally {
    if (model) await finishWith(model, flags);
  }
}
