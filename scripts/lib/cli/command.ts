import { Command, CommanderError } from "commander";
import { describeError, errorCode, Problem } from "../system/errors.ts";
import { warn } from "../system/terminal.ts";
import { COMMANDS, type CommandName } from "./commands.ts";

const COULD_NOT_RUN = 2;

export function command(name: CommandName, ...examples: string[]): Command {
  return new Command(`tidyline ${name}`)
    .description(COMMANDS[name].summary)
    .addHelpText("after", `\nExample:\n${examples.map((example) => `  ${example}`).join("\n")}`)
    .showHelpAfterError(`Run \`tidyline ${name} --help\` for the options.`)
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
