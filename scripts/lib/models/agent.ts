import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Problem } from "../system/errors.ts";
import { TemporaryFolder } from "../system/temporary.ts";
import { type Backend, type BackendOptions, DispatchError, type Reply, type Request } from "./backend.ts";
import { type ChildResult, describeExit, runChild, shellKnows } from "./child.ts";
import { isOfAnotherMaker, type Maker } from "./makers.ts";

/** It cannot start with a dash, and so cannot be read as a flag. */
const MODEL_NAME = /^\w[\w.:/@[\]-]*$/;

/** A function is given the absolute path of the program's folder. */
export type Argument = string | ((folder: string) => string);

export interface Invocation {
  args: Argument[];
  input?: string;
  env?: Record<string, string>;
  /** By relative path: all that the program finds in its folder. */
  files?: Record<string, string | { linkTo: string }>;
}

/** Runs the agent's program. All the runs of a dispatch share its deadline. */
export type Run = (invocation: Invocation) => Promise<ChildResult>;

/** A coding agent's command line, used as a model with the user's own login. */
export interface Agent {
  program: string;
  maker: Maker;
  send(request: Request, run: Run): Promise<Reply>;
}

/** For a program that printed no result of its own, good or bad. */
export const unreadable = (child: ChildResult): DispatchError =>
  new DispatchError(
    child.exitCode === 0
      ? "its output is not in the expected format; check its version"
      : describeExit(child),
  );

function furnish(folder: string, files: Invocation["files"] = {}): void {
  for (const [name, contents] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof contents === "string") writeFileSync(path, contents);
    else symlinkSync(contents.linkTo, path);
  }
}

/** An agent obeys the settings and instructions that it finds around it, so it never runs in the project. */
function runnerFor(program: string, request: Request): Run {
  const start = performance.now();
  return async ({ args, files, ...call }) => {
    const folder = new TemporaryFolder(0);
    try {
      furnish(folder.path, files);
      return await runChild(`exec ${program} "$@"`, request, {
        ...call,
        cwd: folder.path,
        parameters: args.map((arg) => (typeof arg === "string" ? arg : arg(folder.path))),
        secondsUsed: (performance.now() - start) / 1000,
      });
    } finally {
      await folder.remove();
    }
  };
}

export function agentBackend({ program, maker, send }: Agent, { baseUrl }: BackendOptions): Backend {
  // Going on would send the code somewhere other than the user asked.
  if (baseUrl !== undefined)
    throw new Problem(
      `--base-url is for the anthropic and openai reviewers. ${program} takes its server from its own settings.`,
    );
  return {
    identity: program,
    whyMissing: async () =>
      (await shellKnows(program, tmpdir())) ? undefined : `there is no command ${program}`,
    modelNamed: (name) => (MODEL_NAME.test(name) && !isOfAnotherMaker(name, maker) ? name : undefined),
    send: (request) => send(request, runnerFor(program, request)),
  };
}
