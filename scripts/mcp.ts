#!/usr/bin/env node
import { command, main } from "./lib/cli/command.ts";

main(
  command("mcp", "claude mcp add tidyline -- tidyline mcp").action(async () =>
    (await import("./lib/workflows/mcp/server.ts")).serve(),
  ),
);
