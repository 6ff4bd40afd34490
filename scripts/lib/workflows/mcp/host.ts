import * as z from "zod/mini";
import { Position, Text } from "../../../../schemas/primitives.ts";
import { StateDirectory } from "../../../../state/directory.ts";
import { HostRequest } from "../../models/host-answers.ts";
import { findRoot } from "../../workspace/root.ts";
import { optional, required, resultOf, type Tool } from "./tool.ts";

/** Agents cut a tool's result short from about 10,000 tokens. */
const PART_LENGTH = 30_000;

const id = required(Text, "The request's id");

/** Whole lines, so a part may be longer by a line. */
const partsOf = (text: string): string[] =>
  text.match(new RegExp(`[^]{1,${PART_LENGTH}}[^\\n]*\\n?`, "g")) ?? [];

/** For answering the requests of `reviewer: "host"`. */
export const HOST_TOOLS: Record<string, Tool> = {
  prompt: {
    description: "Give the text of a waiting request's prompt_file, for when you cannot read that file.",
    input: { id, part: optional(Position, "A long prompt comes in parts; 1 by default") },
    isHarmless: true,
    async call({ id, part = 1 }) {
      const parts = partsOf(new HostRequest(new StateDirectory(findRoot()), String(id)).prompt);
      const number = Number(part);
      const text = parts[number - 1];
      if (text === undefined) return { texts: [`The last part is ${parts.length}.`], isError: true };
      const more = `That was part ${number} of ${parts.length}. Read them all before you answer.`;
      return { texts: [text, number < parts.length ? more : ""], isError: false };
    },
  },
  answer: {
    description:
      "Hand in the answer to a waiting request. A malformed one is refused, with the field named. " +
      "Once all are in, repeat the call that asked.",
    input: {
      id,
      answer: required(
        z.union([z.looseObject({}), z.string()]),
        "The JSON object that the prompt asks for, or its text",
      ),
    },
    isHarmless: true,
    call: async ({ id, answer }, run) =>
      resultOf(
        await run(["answer", "--", String(id)], typeof answer === "string" ? answer : JSON.stringify(answer)),
      ),
  },
};
