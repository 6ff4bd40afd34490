import { type Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_MIN_EVIDENCE, type Evidence, evidenceLevels } from "../../../schemas/primitives.ts";
import type { GateSettings } from "../gate/pass.ts";
import type { Config } from "../workspace/config/config.ts";
import { noCacheOption, seconds } from "./options.ts";

export const DEFAULT_TEST_SECONDS = 600;

/** `false` turns a setting off. */
export interface GateFlags {
  minEvidence?: Evidence;
  test?: string | false;
  testTimeout?: number;
  sandbox: boolean;
  formatter?: string | false;
  cache: boolean;
}

export function commandLine(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("Give a command.");
  return text;
}

export const withTestFlags = (program: Command): Command =>
  program
    .option(
      "--test <cmd>",
      "check edits with this test command, which runs in a temporary copy of the project",
      commandLine,
    )
    .option("--no-test", "do not run the configured test command")
    .option(
      "--test-timeout <seconds>",
      `time limit for one run of the tests; ${DEFAULT_TEST_SECONDS} by default`,
      seconds,
    )
    .option("--no-sandbox", "run the tests without a sandbox, so a wrong edit could damage your files")
    .addOption(noCacheOption());

export const withGateFlags = (program: Command): Command =>
  withTestFlags(
    program.addOption(
      new Option(
        "--min-evidence <level>",
        `write only edits with at least this evidence, listed here from strongest to weakest; ${DEFAULT_MIN_EVIDENCE} by default`,
      ).choices(evidenceLevels),
    ),
  );

export const withFormatterFlags = (program: Command): Command =>
  program
    .option(
      "--formatter <cmd>",
      "format edited files with this command, which reads stdin and prints the result; {} stands for the file's path",
      commandLine,
    )
    .option("--no-formatter", "do not format edited files");

/** A flag outranks a setting. Only a flag turns the sandbox off. */
export function gateSettings(flags: GateFlags, { trusted, testTimeout }: Config): GateSettings {
  const command = flags.test ?? trusted.test;
  const seconds = flags.testTimeout ?? testTimeout ?? DEFAULT_TEST_SECONDS;
  return {
    minEvidence: flags.minEvidence ?? trusted.minEvidence ?? DEFAULT_MIN_EVIDENCE,
    test: command ? { command, seconds, sandbox: flags.sandbox } : undefined,
    formatter: flags.formatter ?? trusted.formatter,
  };
}
