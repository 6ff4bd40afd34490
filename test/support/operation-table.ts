import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { Refusal } from "../../scripts/lib/operations/operator.ts";
import { inOneSession } from "../../scripts/lib/operations/session.ts";
import { performProven } from "../../scripts/lib/reviewers/refactoring/operation-steps.ts";
import { open } from "./in-process.ts";
import { repository } from "./project.ts";

/** A text that starts on a line of its own loses the indentation that it has in the test. */
function dedent(text) {
  const [margin = ""] = /(?<=^\n) +/.exec(text) ?? [];
  return `${text.replaceAll(`\n${margin}`, "\n").trim()}\n`;
}

/**
 * Performs each row's operation on a file of its own, and has the gate prove it. A row is
 * `[name, operation, before, after]`, where `after` is a pattern for the reason if the operation must be refused.
 */
export function operationTable(kind, extension, rows, { beside = {}, saved = (text) => text } = {}) {
  describe(`${kind} in a .${extension} file`, () => {
    const outcomes = [];
    const fileOf = (index) => `src/row${index}.${extension}`;

    before(async () => {
      const files = Object.fromEntries(rows.map(([, , text], index) => [fileOf(index), saved(dedent(text))]));
      const project = await open(repository({ ...files, ...beside }));
      await inOneSession(project, async () => {
        for (const [index, [, operation]] of rows.entries()) {
          const file = fileOf(index);
          const performed = await performProven(project, { kind, file, ...operation });
          const isRefused = performed instanceof Refusal;
          outcomes.push(isRefused ? `Refused: ${performed.reason}` : project.tree.document(file).wholeText);
        }
      });
    });

    for (const [index, [name, , , after]] of rows.entries()) {
      if (typeof after === "string") it(name, () => assert.equal(outcomes[index], saved(dedent(after))));
      else
        it(`refuses ${name}`, () => assert.match(outcomes[index], new RegExp(`^Refused: .*${after.source}`)));
    }
  });
}

export const TYPE_CHECKED = { beside: { "tsconfig.json": '{"compilerOptions": {"strict": true}}' } };

/** A byte order mark, CRLF, tabs and no final line break. */
export const AS_SAVED_ON_WINDOWS = {
  saved: (text) => `\ufeff${text.trimEnd().replaceAll("\n", "\r\n").replaceAll("  ", "\t")}`,
};
