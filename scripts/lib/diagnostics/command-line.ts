import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { onPath } from "./discovery.ts";
import { ownCommand } from "./environment.ts";

const LOCAL_BIN = "node_modules/.bin/tidyline";

export const quoted = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

const isThisTidyline = (path: string | undefined): boolean =>
  path !== undefined && existsSync(path) && realpathSync(path) === ownCommand().at(-1);

/** How a shell starts this Tidyline. `npx` and `npm run` put it on the PATH only for themselves. */
export function tidylineCommand(): string {
  const found = onPath("tidyline");
  return isThisTidyline(found) && !found?.endsWith(LOCAL_BIN)
    ? "tidyline"
    : ownCommand().map(quoted).join(" ");
}

/** The same, for a project's settings, which other machines may share. */
export const tidylineCommandIn = (root: string): string =>
  isThisTidyline(join(root, LOCAL_BIN))
    ? `"$(git rev-parse --show-toplevel)"/${LOCAL_BIN}`
    : tidylineCommand();
