import assert from "node:assert/strict";
import { it } from "node:test";
import * as z from "zod/mini";
import { CleanupAnswer, FileReviewAnswer } from "../../schemas/answers.ts";
import { parseAnswer, portableSchema } from "../../scripts/lib/models/answers.ts";

const Answer = z.object({ said: z.string() });
const DRAFT = '```json\n{"said":"draft"}\n```';

it("reads the answer after a model's thoughts, and never a draft in them", () => {
  for (const thoughts of [
    "",
    "<think>Nothing {here}.</think>",
    `\n<think>\n${DRAFT}\n</think>\n\n`,
    `Hm.\n${DRAFT}\n</think>\n`,
    "<thinking>\nIt has a </think> tag.\n</thinking>\n",
  ]) {
    for (const answer of ['{"said":"a </think> b"}', '```json\n{"said":"a </think> b"}\n```'])
      assert.deepEqual(parseAnswer(thoughts + answer, Answer), { said: "a </think> b" }, thoughts);
  }
  assert.throws(() => parseAnswer(`<think>\n${DRAFT}\nBut wait`, Answer), /not JSON/);
});

it("asks for operations in a schema that strict structured output accepts", () => {
  const check = (schema) => {
    assert.ok(schema.type ?? schema.anyOf, JSON.stringify(schema));
    const properties = Object.keys(schema.properties ?? {});
    if (schema.type === "object")
      assert.deepEqual([schema.required, schema.additionalProperties], [properties, false]);
    for (const part of [
      Object.values(schema.properties ?? {}),
      schema.anyOf ?? [],
      schema.items ?? [],
    ].flat())
      check(part);
  };
  for (const answer of [CleanupAnswer, FileReviewAnswer]) check(portableSchema(answer));
});
