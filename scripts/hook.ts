#!/usr/bin/env node
import { Argument, type Command, CommanderError, Option } from "commander";
import { type Level, levels } from "../schemas/hook.ts";
import { StateDirectory } from "../state/directory.ts";
import { updateHookFile } from "../state/hook.ts";
import { command, main, subcommand } from "./lib/cli/command.ts";
import { seconds } from "./lib/cli/options.ts";
import { describeError } from "./lib/system/errors.ts";
import { print, printable, warn } from "./lib/system/terminal.ts";
import { type AgentName, agentNames } from "./lib/workflows/hook/agents.ts";
import { DEFAULT_SECONDS, type SourceOptions } from "./lib/workflows/hook/options.ts";
import type { RunOptions } from "./lib/workflows/hook/run.ts";
import { openProject, warnOfUntrustedSettings } from "./lib/workspace/project.ts";
import { findRoot, fromRoot } from "./lib/workspace/root.ts";

const program = command("hook", "tidyline hook install", "tidyline hook check", "tidyline hook status");

const hookCommand = (name: string, summary: string, example = ""): Command =>
  subcommand(program, name, summary, `tidyline hook ${name} ${example}`.trimEnd());

const withSourceFlags = (to: Command): Command =>
  to
    .option(
      "--mcp <server>",
      "also get problems from this MCP server's getDiagnostics tool: a command, a URL, or `ide` for your editor",
    )
    .option(
      "--timeout <seconds>",
      "time limit for each checker, such as a language server",
      seconds,
      DEFAULT_SECONDS,
    );

const agentOption = (): Option => new Option("--agent <name>", "the coding agent").choices(agentNames);
const state = (): StateDirectory => new StateDirectory(findRoot());
const printLines = (lines: string[]): void => print(lines.map(printable).join("\n"));

withSourceFlags(hookCommand("install", "Add the hook to an agent's settings", "--agent codex"))
  .addOption(agentOption().default("claude"))
  .option("--user", "install it in your own settings, for every project")
  .action(async (flags: RunOptions & { user?: boolean }) => {
    const { describeUncheckedLanguages, install } = await import("./lib/workflows/hook/install.ts");
    printLines(install(flags.agent, flags.user ? undefined : findRoot(), flags));
    // The hook is in place by now, whatever is wrong with the project's settings.
    const unchecked = await describeUncheckedLanguages().catch((error) => [describeError(error)]);
    if (unchecked.length > 0) printLines(unchecked);
  });

hookCommand("uninstall", "Remove the hook, by default for every agent")
  .addOption(agentOption())
  .option("--user", "remove it from your own settings")
  .action(async ({ agent, user }: { agent?: AgentName; user?: boolean }) => {
    const { uninstall } = await import("./lib/workflows/hook/install.ts");
    const { lines, errors } = uninstall(agent, user ? undefined : findRoot());
    printLines(lines);
    for (const error of errors) warn(describeError(error));
    if (errors.length > 0) process.exitCode = 2;
  });

withSourceFlags(hookCommand("run", "Run the hook, as an agent does, on an event from stdin", "< event.json"))
  .addOption(agentOption().default("claude"))
  // To an agent, exit 2 means "block", so a mistyped flag would keep it from ever stopping.
  .exitOverride(({ code, message }) => {
    throw new CommanderError(0, code, message);
  })
  .action(async (flags: RunOptions) => {
    const answer = await (await import("./lib/workflows/hook/run.ts")).run(flags);
    if (answer) print(JSON.stringify(answer));
  });

withSourceFlags(hookCommand("check", "List the problems that are new since the last commit", "src"))
  .argument("[path...]", "check only these files and folders")
  .option("--all", "include old problems and unchanged files")
  .option("--json", "print the result as JSON")
  .action(async (typed: string[], flags: SourceOptions & { all?: boolean; json?: boolean }) => {
    const { describeCheck, getDiagnostics, recordCheck } = await import("./lib/workflows/hook/by-hand.ts");
    const project = await openProject();
    warnOfUntrustedSettings(project.config);
    const request = { ...flags, paths: typed.map((path) => fromRoot(project.root, path)) };
    const result = await getDiagnostics(project, request);
    const { issues, checked, gaps, unchecked } = result;
    print(
      flags.json
        ? JSON.stringify({ issues, checked, not_checked: gaps, never_checked: unchecked })
        : describeCheck(project, result),
    );
    await recordCheck(project, result, request);
    if (issues.length + gaps.length > 0) process.exitCode = issues.length > 0 ? 1 : 2;
  });

withSourceFlags(hookCommand("status", "Show the settings, which checkers work here, and the last check"))
  .option("--json", "print the result as JSON")
  .action(async (flags: SourceOptions & { json?: boolean }) => {
    const { describeStatus, readStatus } = await import("./lib/workflows/hook/status.ts");
    const project = await openProject();
    warnOfUntrustedSettings(project.config);
    const status = await readStatus(project, flags);
    print(flags.json ? JSON.stringify(status) : describeStatus(status));
  });

hookCommand("toggle", "Turn the hook on or off in this project", "off")
  .addArgument(new Argument("[state]", "leave it out to switch to the other state").choices(["on", "off"]))
  .action((wanted: string | undefined) =>
    updateHookFile(state(), (file) => {
      file.enabled = wanted ? wanted === "on" : !file.enabled;
      return file.enabled;
    }).then((enabled) => print(`The hook is ${enabled ? "on" : "off"}.`)),
  );

hookCommand("severity", "Set the lowest severity that sends an agent back to work", "error")
  .addArgument(new Argument("<level>").choices(levels))
  .action(async (level: Level) => {
    await updateHookFile(state(), (file) => Object.assign(file, { severity_filter: level }));
    print(`The hook reports: ${levels.slice(0, levels.indexOf(level) + 1).join(", ")}.`);
  });

hookCommand("stop", "End the background process and its language servers").action(async () => {
  const wasRunning = await (await import("./lib/diagnostics/daemon/client.ts")).stopDaemon(state());
  print(wasRunning ? "Stopped the background process." : "No background process was running.");
});

program
  .command("serve", { hidden: true })
  .action(async () => (await import("./lib/diagnostics/daemon/serve.ts")).serve(state()));

program
  .command("index", { hidden: true })
  .action(async () => (await import("./lib/workflows/hook/fill-index.ts")).fillIndex(await openProject()));

main(program);
