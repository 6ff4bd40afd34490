import { Command, CommanderError, type CommandOptions } from "commander";
import { describeError, errorCode, Problem } from "../system/errors.ts";
import { warn } from "../system/terminal.ts";
import { COMMANDS, type CommandName, type Description } from "./commands.ts";

const COULD_NOT_RUN = 2;

/** The help starts with what the command does and an example, and lists the flags after that. */
function withHelp(target: Command, { summary, details }: Description, examples: string[]): Command {
  const example = ["Example:", ...examples].join("\n  ");
  const name = [target.parent?.name(), target.name()].filter(Boolean).join(" ");
  return target
    .summary(summary)
    .description([`${summary}.`, example, details].filter(Boolean).join("\n\n"))
    .showHelpAfterError(`Run \`${name} --help\` for the options.`);
}

export const subcommand = (
  program: Command,
  usage: string,
  summary: string,
  example: string,
  options?: CommandOptions,
): Command => withHelp(program.command(usage, options), { summary }, [example]);

export function command(name: CommandName, ...examples: string[]): Command {
  return withHelp(new Command(`tidyline ${name}`), COMMANDS[name], examples)
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, "tidyline:")) })
    .exitOverride();
}

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : COULD_NOT_RUN;
    return;
  }
  warn(describeError(error));
  if (process.env.TIDYLINE_DEBUG) console.error(error);
  process.exitCode = error instanceof Problem ? error.exitCode : COULD_NOT_RUN;
}

/** Runs a command, and turns whatever goes wrong into a line on stderr and an exit code. */
export function main(program: Command): void {
  process.stdout.on("error", (error) => errorCode(error) === "EPIPE" || fail(error));
  // With stderr closed there is nowhere left to report to, and the work should still finish.
  process.stderr.on("error", () => undefined);
  program.parseAsync().catch(fail);
}
