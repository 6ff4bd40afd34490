import { type Command, InvalidArgumentError, Option } from "commander";
import { Problem, Refusal } from "../../system/errors.ts";
import { toJsonl } from "../../system/jsonl.ts";
import { print, printable, tell } from "../../system/terminal.ts";
import {
  publishedCommit,
  say,
  showThreads,
  stackToAnswer,
  waitForComments,
} from "../../workflows/stack/loop/comments.ts";
import { importComments } from "../../workflows/stack/loop/import.ts";
import { publishedPage } from "../../workflows/stack/page/published.ts";
import { checkLines, report, statusLines, sweepLines } from "../../workflows/stack/present.ts";
import { findStack, selectStack, withLockedStack } from "../../workflows/stack/select.ts";
import { positiveInteger, seconds } from "../options.ts";
import {
  type CommonFlags,
  openHistory,
  openState,
  prefixOption,
  someText,
  stackCommand,
  type TestFlags,
  testFrom,
  withTestFlags,
} from "./shared.ts";

function port(text: string): number {
  if (positiveInteger(text) > 65_535) throw new InvalidArgumentError("Give a port from 1 to 65535.");
  return Number(text);
}

function addServe(program: Command): void {
  type Flags = CommonFlags & { port?: number; acknowledge?: boolean; detach?: boolean; stop?: boolean };
  stackCommand(
    program,
    "serve",
    "Serve the review page on 127.0.0.1, and store its comments",
    "serve --detach",
  )
    .addOption(prefixOption())
    .option("--port <n>", "the port to listen on; by default the last one used, or any free one", port)
    .option("--acknowledge", "reply to each new thread automatically, to say that it was stored")
    .option("--detach", "leave the server running in the background")
    .addOption(new Option("--stop", "stop the running server").conflicts(["port", "acknowledge", "detach"]))
    .action(async (flags: Flags) => {
      const state = openState();
      const { runningServer, serve, serveDetached, stopServer } = await import(
        "../../workflows/stack/loop/serve.ts"
      );
      if (flags.stop) {
        const stopped = await stopServer(state);
        return report(flags.json, { stopped }, () => [
          stopped ? "Stopped the server." : "No server was running.",
        ]);
      }
      const { store } = selectStack(state, flags.prefix);
      publishedPage(store);
      const running = await runningServer(state);
      if (running && (flags.port || flags.acknowledge))
        throw new Refusal(
          "a server is already running, with its own settings. Stop it with `tidyline stack serve --stop`.",
        );
      const { address, pid } =
        running ?? (await (flags.detach ? serveDetached(state, store.prefix, flags) : serve(state, flags)));
      const { urlOf } = await import("../../workflows/stack/loop/address.ts");
      const url = urlOf(address, store.prefix);
      tell(
        pid === process.pid
          ? "Serving until Ctrl-C."
          : `Served by process ${pid}, until \`tidyline stack serve --stop\`.`,
      );
      report(flags.json, { url, pid }, () => [url]);
    });
}

function addComments(program: Command): void {
  type Flags = CommonFlags & { open?: boolean; wait?: boolean; timeout?: number; import?: string | true };
  stackCommand(
    program,
    "comments",
    "Print the comment threads as JSON Lines, each with its code",
    "comments --wait --timeout 600",
  )
    .addOption(prefixOption())
    .option("--open", "print only the open threads")
    .option("--wait", "wait until a thread needs an answer, then print all that do")
    .option("--timeout <seconds>", "with --wait: give up after this long, and print nothing", seconds)
    .option("--import [file]", "first add comments downloaded from the page; reads stdin by default")
    .action(async (flags: Flags) => {
      if (flags.timeout && !flags.wait) throw new Problem("--timeout goes with --wait. Give both.");
      const { store } = flags.import
        ? await importComments(openState(), flags.import === true ? undefined : flags.import, flags.prefix)
        : selectStack(openState(), flags.prefix);
      publishedPage(store);
      const threads = flags.wait
        ? await waitForComments(store, flags.timeout)
        : showThreads(store, ({ resolution }) => !(flags.open && resolution));
      print(await toJsonl(threads));
    });
}

function addReply(program: Command): void {
  stackCommand(
    program,
    "reply <id> <text>",
    "Reply to a thread, and leave it open",
    "reply 3f9a1c20be 'Checking the other callers.'",
  )
    .addOption(prefixOption())
    .action((thread: string, text: string, flags: CommonFlags) => {
      say(stackToAnswer(openState(), flags.prefix, [thread]), [{ type: "reply", thread, text }]);
      report(flags.json, { replied: thread }, () => [`Replied in ${thread}.`]);
    });
}

function addCommit(program: Command): void {
  type Flags = CommonFlags & TestFlags & { message: string };
  const example = "commit 3f9a1c20be --test 'npm test' -m 'Round the total once' -- src/cart.ts";
  const command = stackCommand(
    program,
    "commit <id...>",
    "Test and commit a fix, update the page and resolve its threads",
    example,
  )
    .usage("<id...> --test <cmd> -m <text> -- <path...>")
    .addOption(prefixOption())
    .requiredOption("-m, --message <text>", "the commit message, which also starts the reply", someText);
  withTestFlags(command, "the command that runs the whole test suite").action(
    async (operands: string[], flags: Flags) => {
      // Commander does not tell what came before `--` from what came after.
      const paths = process.argv.includes("--") ? process.argv.slice(process.argv.indexOf("--") + 1) : [];
      const threads = [...new Set(operands.slice(0, operands.length - paths.length))];
      if (paths.length === 0 || threads.length === 0)
        throw new Problem("name the threads, then `--`, then the files of the fix.");
      const history = await openHistory();
      const test = testFrom(flags, history.project.config);
      if (!test)
        throw new Problem("a fix is committed only once the suite passes. Name its command with --test.");
      const { landFix } = await import("../../workflows/stack/loop/commit.ts");
      const { commit, suite, version, swept, notes, review, reply, doubt } = await withLockedStack(
        stackToAnswer(history.project.state, flags.prefix, threads),
        (stack) => landFix(history, stack, { threads, test, message: flags.message, paths }),
      );
      report(
        flags.json,
        { commit, suite, version, sweep: swept, notes, check: review, reply, resolved: doubt ? [] : threads },
        () => [
          ...sweepLines(swept),
          ...notes.map(printable),
          ...checkLines(review),
          "",
          ...reply.split("\n").map(printable),
          ...(doubt ? [] : [`Resolved ${threads.join(", ")}.`]),
        ],
      );
      if (doubt)
        throw new Refusal(`the fix is committed and published, but its threads stay open: ${doubt}.`);
    },
  );
}

function addResolve(program: Command): void {
  type Flags = CommonFlags & { commit?: string; change?: string | true };
  stackCommand(
    program,
    "resolve <id>",
    "Resolve a thread with a commit, or with a reason for no change",
    "resolve 3f9a1c20be --commit HEAD",
  )
    .addOption(prefixOption())
    .option("--commit <sha>", "the fix, which must be on the source branch and in the published version")
    .option("--no-change <why>", "why the code stays as it is")
    .action((thread: string, flags: Flags) => {
      // Commander files `--no-change` under `change`.
      const why = typeof flags.change === "string" ? flags.change : undefined;
      if ((flags.commit === undefined) === (why === undefined))
        throw new Problem("give one of --commit SHA and --no-change WHY.");
      const stack = stackToAnswer(openState(), flags.prefix, [thread]);
      const commit = flags.commit === undefined ? undefined : publishedCommit(stack, flags.commit);
      say(stack, [{ type: "resolve", thread, commit, why }]);
      report(flags.json, { resolved: thread, commit, why }, () => [`Resolved ${thread}.`]);
    });
}

function addStatus(program: Command): void {
  stackCommand(
    program,
    "status",
    "Show open threads, and whether the server and an agent are running",
    "status",
  )
    .addOption(prefixOption())
    .action(async (flags: CommonFlags) => {
      const state = openState();
      const { statusOf } = await import("../../workflows/stack/loop/status.ts");
      const status = await statusOf(state, (flags.prefix ? selectStack : findStack)(state, flags.prefix));
      report(flags.json, status, () => statusLines(status));
    });
}

/** The commands of a round of review. */
export function addLoopCommands(program: Command): void {
  program.commandsGroup("Answering review comments:");
  for (const add of [addServe, addComments, addReply, addCommit, addResolve, addStatus]) add(program);
}
