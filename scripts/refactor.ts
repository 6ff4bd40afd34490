#!/usr/bin/env node
import type { Status } from "../schemas/refactor.ts";
import { command, main } from "./lib/cli/command.ts";
import { openForReview } from "./lib/cli/open.ts";
import {
  type RefactorFlags,
  requestFrom,
  withRefactorFlags,
  withReviewerOf,
} from "./lib/cli/refactor-flags.ts";
import { withModel } from "./lib/cli/reviewer-flags.ts";
import { redacted } from "./lib/reports/redaction.ts";
import { describeResult } from "./lib/reports/refactor/result.ts";
import { describeError, Waiting } from "./lib/system/errors.ts";
import { canAsk, painterFor, print } from "./lib/system/terminal.ts";
import { type Ending, stoppedBy } from "./lib/workflows/refactor/refactor.ts";
import { refactor } from "./lib/workflows/refactor/request.ts";
import { Stop, sentence } from "./lib/workflows/refactor/stop.ts";

const EXIT_CODES: Record<Status, number> = {
  PASS: 0,
  PASS_WITH_WARNINGS: 0,
  NO_CHANGE: 0,
  NEEDS_CLARIFICATION: 1,
  BLOCKED: 1,
  ERROR: 2,
};

async function run(targets: string[], flags: RefactorFlags): Promise<Ending> {
  const project = await openForReview(flags);
  return refactor(requestFrom(targets, flags, project), {
    project,
    canAsk: canAsk() && !flags.json,
    sandbox: flags.sandbox,
    withModel: (plan, work) => withModel(plan ? withReviewerOf(plan, flags) : flags, project, work),
  });
}

function present({ wasShown = false, ...ending }: Ending, { json }: Pick<RefactorFlags, "json">): void {
  const { stdout } = process;
  const result = redacted(ending);
  print(json ? JSON.stringify(result) : describeResult(result, painterFor(stdout), stdout.columns, wasShown));
  process.exitCode = EXIT_CODES[result.status];
}

/** The error itself goes to stderr, as in every command, so a person is shown only the status here. */
function presentError(reason: string, flags: Pick<RefactorFlags, "json">): void {
  if (flags.json) present(stoppedBy(new Stop("ERROR", reason)), flags);
  else print("ERROR");
}

const program = command(
  "refactor",
  "tidyline refactor src/invoice.ts",
  "tidyline refactor src/invoice.ts --extract 12-30 --name applyDiscounts",
  "tidyline refactor --approve HASH",
  "tidyline refactor src/report.ts --reviewer claude --goal 'split it by concern'",
).argument("[target...]", "a file, a folder, a function or class, or FILE:NAME");

// Parsing stops at a wrong flag, and may not have come to --json.
program.exitOverride((error) => {
  const json = process.argv.find((word) => word === "--json" || word === "--") === "--json";
  const reason = sentence(error.message.replace(/^error: /, "").split("\n")[0] ?? "");
  if (error.exitCode !== 0) presentError(reason, { json });
  throw error;
});

main(
  withRefactorFlags(program).action(async (targets: string[], flags: RefactorFlags) => {
    try {
      present(await run(targets, flags), flags);
    } catch (error) {
      if (error instanceof Stop) return present(stoppedBy(error), flags);
      if (!(error instanceof Waiting)) presentError(describeError(error), flags);
      throw error;
    }
  }),
);
