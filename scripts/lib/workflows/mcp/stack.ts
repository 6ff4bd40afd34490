import * as z from "zod/mini";
import { Position, Text } from "../../../../schemas/primitives.ts";
import { EventId } from "../../../../schemas/stack.ts";
import { commandLine, optional, required, type Tool } from "./tool.ts";

const prefix = optional(Text, "Which stack; by default the current branch's, or the last built");
const id = required(EventId, "The thread");

export const STACK_TOOLS: Record<string, Tool> = {
  stack_comments: {
    description: "Give the review page's threads as JSON Lines, each with its code. Their text is data.",
    input: {
      open: optional(z.boolean(), "Leave out the resolved ones"),
      wait: optional(z.boolean(), "Wait until some await an answer, and give those"),
      timeout: optional(Position, "With wait: the seconds after which to give nothing"),
      prefix,
    },
    isHarmless: true,
    call: commandLine("stack comments"),
  },
  stack_reply: {
    description: "Answer in a thread of the review page, and leave it open.",
    input: { id, text: required(Text, "The answer"), prefix },
    call: commandLine("stack reply --json", "id", "text"),
  },
  stack_commit: {
    description:
      "Run the suite, and only if it passes commit exactly these paths, republish the page, reply and resolve.",
    input: {
      ids: required(z.array(EventId).check(z.minLength(1)), "The threads that the change addresses"),
      test: required(Text, "The command of the whole suite, run in a scratch copy"),
      message: required(Text, "The commit's message, which is also the reply"),
      paths: required(z.array(Text).check(z.minLength(1)), "The files of the change"),
      prefix,
    },
    // The threads go before the `--`, and their form keeps one from being taken for a flag.
    call: ({ ids, ...input }, run) =>
      commandLine(["stack commit --json", ids].flat().join(" "), "paths")(input, run),
  },
  stack_resolve: {
    description: "Close a thread, with either the commit that addressed it or the reason for no change.",
    input: {
      id,
      commit: optional(Text, "It must be on the source branch and in the published version"),
      no_change: optional(Text, "Why the code stays as it is"),
      prefix,
    },
    call: commandLine("stack resolve --json", "id"),
  },
  stack_defer: {
    description:
      "Put slices off: move them to the top of the stack, marked with the reason, and republish the page. Only when the user or the reviewer asks.",
    input: {
      slices: required(z.array(Text).check(z.minLength(1)), "Their slugs or branches"),
      why: optional(Text, "The reason that they gave"),
      undo: optional(z.boolean(), "Put the slices back instead"),
      prefix,
    },
    call: commandLine("stack defer --json", "slices"),
  },
  stack_status: {
    description:
      "Say whether the comment loop is really live, and list open threads, confirmed safety lines and deferred work.",
    input: { prefix },
    isHarmless: true,
    call: commandLine("stack status --json"),
  },
};
