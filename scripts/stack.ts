#!/usr/bin/env node
import { command, main } from "./lib/cli/command.ts";
import { addLoopCommands } from "./lib/cli/stack/loop.ts";
import { addSlicingCommands } from "./lib/cli/stack/slicing.ts";

const program = command(
  "stack",
  "tidyline stack run main --test 'node --test {}'",
  "tidyline stack serve",
).helpCommand(false);
addSlicingCommands(program);
addLoopCommands(program);
main(program);
