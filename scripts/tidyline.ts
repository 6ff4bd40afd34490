#!/usr/bin/env node
import { type CommandName, overview } from "./lib/cli/commands.ts";

// Spelled out so that the bundler makes a chunk of each, and a command loads only its own.
const SCRIPTS: Record<CommandName, () => Promise<unknown>> = {
  clean: () => import("./clean.ts"),
  compare: () => import("./compare.ts"),
  audit: () => import("./audit.ts"),
  refactor: () => import("./refactor.ts"),
  hook: () => import("./hook.ts"),
  stack: () => import("./stack.ts"),
  enumerate: () => import("./enumerate.ts"),
  "review-wave": () => import("./review-wave.ts"),
  import: () => import("./import.ts"),
  "validate-records": () => import("./validate-records.ts"),
  dedup: () => import("./dedup.ts"),
  classify: () => import("./classify.ts"),
  verify: () => import("./verify.ts"),
  challenge: () => import("./challenge.ts"),
  render: () => import("./render.ts"),
  apply: () => import("./apply.ts"),
  answer: () => import("./answer.ts"),
  snapshot: () => import("./snapshot.ts"),
  undo: () => import("./undo.ts"),
  runs: () => import("./runs.ts"),
  explain: () => import("./explain.ts"),
  mcp: () => import("./mcp.ts"),
  skills: () => import("./skills.ts"),
  dismiss: () => import("./dismiss.ts"),
  trust: () => import("./trust.ts"),
};

const [node = "", script = "", ...typed] = process.argv;
const [name = "--help", ...rest] = typed[0] === "help" ? [...typed.slice(1, 2), "--help"] : typed;

if (Object.hasOwn(SCRIPTS, name)) {
  process.argv = [node, script, ...rest];
  SCRIPTS[name as CommandName]();
} else if (name === "--help" || name === "-h") {
  console.log(overview().trimEnd());
} else if (name === "--version" || name === "-V") {
  import("./lib/system/installation.ts").then(({ packageVersion }) => console.log(packageVersion()));
} else {
  console.error(`tidyline: there is no command ${JSON.stringify(name)}. \`tidyline --help\` lists them.`);
  process.exitCode = 2;
}
