import { type Command, InvalidArgumentError, Option } from "commander";
import { StateDirectory } from "../../../../state/directory.ts";
import type { TestCommand } from "../../gate/tested/suite.ts";
import type { History } from "../../workflows/stack/git/history.ts";
import { requireRepository } from "../../workflows/stack/git/refs.ts";
import type { Config } from "../../workspace/config/config.ts";
import { findRoot } from "../../workspace/root.ts";
import { subcommand } from "../command.ts";
import { commandLine, DEFAULT_TEST_SECONDS } from "../gate-flags.ts";
import { seconds } from "../options.ts";

export const DEFAULT_PREFIX = "review";

export interface CommonFlags {
  json?: boolean;
  prefix?: string;
}

export interface TestFlags {
  test?: string | false;
  testTimeout?: number;
}

export function someText(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("Give some text.");
  return text;
}

export const stackCommand = (program: Command, usage: string, summary: string, example: string): Command =>
  subcommand(program, usage, summary, `tidyline stack ${example}`).option(
    "--json",
    "print the result as JSON",
  );

export const prefixOption = (
  meaning = "the stack to use; by default that of the current branch, or else the last one built",
): Option => new Option("--prefix <prefix>", meaning).argParser((text) => someText(text.replace(/\/+$/, "")));

export const withTestFlags = (command: Command, meaning: string): Command =>
  command
    .option("--test <cmd>", meaning, commandLine)
    .option(
      "--test-timeout <seconds>",
      `time limit for one run of the tests; ${DEFAULT_TEST_SECONDS} by default`,
      seconds,
    );

export const withSliceTestFlags = (command: Command): Command =>
  withTestFlags(
    command,
    "the command that tests each slice; {} stands for the test files that it adds or changes",
  ).option("--no-test", "do not run the configured test command");

export function testFrom(flags: TestFlags, { trusted, testTimeout }: Config): TestCommand | undefined {
  const command = flags.test ?? trusted.test;
  return command ? { command, seconds: flags.testTimeout ?? testTimeout ?? DEFAULT_TEST_SECONDS } : undefined;
}

export function openState(): StateDirectory {
  const root = findRoot();
  requireRepository(root);
  return new StateDirectory(root);
}

export async function openHistory(): Promise<History> {
  requireRepository(findRoot());
  const { openProject, warnOfUntrustedSettings } = await import("../../workspace/project.ts");
  const { History } = await import("../../workflows/stack/git/history.ts");
  const project = await openProject();
  warnOfUntrustedSettings(project.config);
  return new History(project);
}
