import { type Command, InvalidArgumentError, Option } from "commander";
import { BUILTIN } from "../../../schemas/records.ts";
import type { Plan, Terms } from "../../../schemas/refactor-plan.ts";
import { Problem } from "../system/errors.ts";
import { stepIdsIn } from "../workflows/refactor/conversation.ts";
import type { Request } from "../workflows/refactor/request.ts";
import type { Project } from "../workspace/project.ts";
import { DEFAULT_TEST_SECONDS, type GateFlags, withFormatterFlags, withTestFlags } from "./gate-flags.ts";
import { type OperationFlags, operationFrom, withOperationFlags } from "./operation-flags.ts";
import { positiveInteger } from "./options.ts";
import { noBuiltinOption, type ReviewerFlags, withReviewerFlags } from "./reviewer-flags.ts";

const DEFAULT_MAX_LINES = 250;
/** These are on the card, so only a new plan or an adjustment can set them. */
const TERMS = ["goal", "scopeLimits", "maxLines", "test", "testTimeout", "formatter", "drop", "autoApprove"];

export interface RefactorFlags extends GateFlags, OperationFlags, ReviewerFlags {
  goal?: string;
  scopeLimits?: string;
  maxLines?: number;
  autoApprove?: boolean;
  approve?: string;
  decline?: string;
  adjust?: string;
  drop?: string[];
  keep?: boolean;
  json?: boolean;
}

function someWords(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("Give some text.");
  return text.trim();
}

export function withRefactorFlags(program: Command): Command {
  program
    .option(
      "--goal <text>",
      "what to achieve; without a model, its keywords choose among the built-in steps",
      someWords,
    )
    .option("--scope-limits <text>", 'what to leave alone, such as "do not touch parse"', someWords)
    .option(
      "--max-lines <n>",
      `the most lines that a new or reworked file may have; ${DEFAULT_MAX_LINES} by default`,
      positiveInteger,
    )
    .option("--auto-approve", "approve without asking, unless the card lists a decision for you");
  withFormatterFlags(withTestFlags(program))
    .option("--keep", "save the model's reports in the run's folder")
    .option("--json", "print the result as JSON, and never prompt");
  withOperationFlags(program)
    .optionsGroup("Answering a card:")
    .addOption(
      new Option("--approve <hash>", "make the planned change").conflicts([...TERMS, "decline", "adjust"]),
    )
    .addOption(
      new Option("--decline <hash>", "reject the plan, and change nothing").conflicts([...TERMS, "adjust"]),
    )
    .option("--adjust <hash>", "plan again with --drop, --goal or other flags; allowed once")
    .option(
      "--drop <step>",
      "with --adjust: a step to leave out, such as S2; may be repeated",
      (text, earlier: string[] = []) => [...earlier, ...stepIdsIn(text)],
    );
  return withReviewerFlags(program).addOption(noBuiltinOption());
}

function termsIn({
  goal,
  scopeLimits,
  maxLines,
  test,
  testTimeout,
  formatter,
  keep,
}: RefactorFlags): Partial<Terms> {
  const given = Object.entries({
    goal,
    scopeLimits,
    maxLines,
    test,
    testSeconds: testTimeout,
    formatter,
    keep,
  });
  return {
    ...Object.fromEntries(given.filter(([, value]) => value !== undefined)),
    ...(test === false && { test: null }),
  };
}

export function requestFrom(
  targets: string[],
  flags: RefactorFlags,
  { root, config: { trusted, testTimeout } }: Project,
): Request {
  const { approve, decline, adjust, drop = [], autoApprove = false, keep = false } = flags;
  const hash = approve ?? decline ?? adjust;
  const terms = termsIn(flags);
  const operation = operationFrom(flags, root);
  if (operation && targets.length !== 1)
    throw new Problem(
      `--${operation.kind} works on one file. Name it, as in: tidyline refactor FILE --${operation.kind} ...`,
    );
  if (drop.length > 0 && adjust === undefined)
    throw new Problem("--drop needs a card. Give its hash with --adjust.");
  if (hash === undefined) {
    const { test, formatter } = trusted;
    const usual = {
      maxLines: DEFAULT_MAX_LINES,
      test,
      formatter,
      testSeconds: testTimeout ?? DEFAULT_TEST_SECONDS,
      keep,
    };
    const hasBaseUrl = flags.baseUrl !== undefined;
    return {
      kind: "plan",
      targets,
      operation,
      terms: { ...usual, builtin: flags.builtin !== false, ...terms },
      hasBaseUrl,
      autoApprove,
    };
  }
  if (targets.length > 0)
    throw new Problem("a plan already has its targets. Give a target or a hash, not both.");
  if (adjust === undefined) return { kind: approve === undefined ? "decline" : "approve", hash, keep };
  if (drop.length + Object.keys(terms).length === 0)
    throw new Problem("--adjust needs something to adjust, such as --drop S2 or --goal TEXT.");
  return { kind: "adjust", hash, adjustment: { drop, terms }, autoApprove };
}

/** Unless another is named, a plan stays with the reviewer that made it, or with none. */
export function withReviewerOf({ reviewer }: Plan, flags: RefactorFlags): RefactorFlags {
  if (flags.reviewer || reviewer?.mustBeNamedAgain) return flags;
  return { reviewer: reviewer?.name ?? BUILTIN, ...(reviewer?.model && { model: reviewer.model }), ...flags };
}
