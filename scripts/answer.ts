#!/usr/bin/env node
import { StateDirectory } from "../state/directory.ts";
import { command, main } from "./lib/cli/command.ts";
import { HostRequest } from "./lib/models/host-answers.ts";
import { Refusal } from "./lib/system/errors.ts";
import { readInputs, textOf } from "./lib/system/input.ts";
import { print, warn } from "./lib/system/terminal.ts";
import { listSome } from "./lib/system/words.ts";
import { findRoot } from "./lib/workspace/root.ts";

main(
  command("answer", "tidyline answer cleanup-3f9c2a71be04 answer.json")
    .argument("<id>", "the request's id, as printed by the command that is waiting")
    .argument("[file]", "the answer, as JSON; stdin by default")
    .action(async (id: string, file: string | undefined) => {
      const request = new HostRequest(new StateDirectory(findRoot()), id);
      const [input] = await readInputs(file === undefined ? [] : [file]);
      const text = input && textOf(input.bytes);
      if (text === undefined) throw new Refusal("the answer is not text. Save it as UTF-8.");
      const done = request.isAnswered ? "Replaced" : "Took";
      const ignored = request.answer(text);
      print(`${done} the answer to ${id}.`);
      if (ignored.length > 0)
        warn(`ignored what does not fit the schema: ${listSome(ignored)}. If that matters, answer again.`);
    }),
);
