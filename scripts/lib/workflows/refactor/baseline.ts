import type { Terms } from "../../../../schemas/refactor-plan.ts";
import { classifyCommand } from "../../gate/tested/command-class.ts";
import type { Trial } from "../../gate/tested/trial.ts";
import type { Project } from "../../workspace/project.ts";
import { Stop } from "./stop.ts";

/** Tests that fail already can speak for no step, so no dispatch is spent until they pass. */
export async function requirePassingBaseline(trial: Trial, command: string): Promise<void> {
  const failure = await trial.baselineFailure();
  if (failure)
    throw new Stop(
      "BLOCKED",
      `Before any edit, with \`${command}\`, ${failure}.`,
      "Fix the tests, or plan again with another --test or with --no-test.",
    );
}

/** Before there is a card, only a safe command that the user has named or trusted may run. */
export async function checkNamedBaseline(project: Project, terms: Terms, sandbox: boolean): Promise<void> {
  const { test: command, testSeconds: seconds } = terms;
  if (!command || classifyCommand(project.tree, command).class !== "safe") return;
  const trial = new (await import("../../gate/tested/trial.ts")).Trial(project, {
    command,
    seconds,
    sandbox,
  });
  try {
    await requirePassingBaseline(trial, command);
  } finally {
    await trial.close();
  }
}
