import { join } from "node:path";
import { isBundled, packageRoot } from "../system/installation.ts";

const AGENT_VARIABLE = /^(ANTHROPIC|CLAUDE|OPENAI|CODEX|GEMINI|CURSOR)|_API_KEY$/;

/** A hook inherits the agent's keys, and no language server has a use for them. */
export const withoutAgentVariables = (): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !AGENT_VARIABLE.test(name)));

/** The words that start this very Tidyline. */
export const ownCommand = (): string[] =>
  isBundled
    ? [process.execPath, join(packageRoot, "dist/tidyline.js")]
    : [process.execPath, ...process.execArgv, join(packageRoot, "scripts/tidyline.ts")];
