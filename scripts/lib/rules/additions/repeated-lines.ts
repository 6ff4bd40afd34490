import type { Span } from "../../languages/text.ts";
import { count } from "../../system/words.ts";
import { linesOfCode } from "../measures.ts";
import { code, type Rule } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { citeLines, oneMatchFor } from "./support/added.ts";
import { repeatedRuns } from "./support/runs.ts";

export const repeatedLines: Rule = {
  name: "repeated-lines",
  cat: CATEGORY.duplicate,
  onlyInDiff: true,
  summary: "A few new lines that are repeated in their file",
  explanation: `The rule finds copies that are too short for \`duplicate-block\`. They may differ in up to
    four names and literals, and are reported if one shared function would be clearly shorter. A multi-line
    statement is also reported if another is mostly the same, and so is a record that is returned four times
    with the same keys.

    It ignores a series of one-line calls with different values, and two short lines that the change writes fewer than
    three times. It also ignores new code that follows three or more old copies, because that is the file's convention.`,
  refactoring: "Extract function",
  examples: [
    {
      file: "schema.py",
      was: "def show(table):\n    pass\n",
      before: code`
        def show(table):
            if table.columns:
                log.info("Columns:")
                for column in sorted(table.columns, key=str.lower):
                    log.info(indent(column.strip()))
            if table.indexes:
                log.info("Indexes:")
                for index in sorted(table.indexes, key=str.lower):
                    log.info(indent(index.strip()))`,
    },
  ],
  check: (context) =>
    repeatedRuns(context).repeats.flatMap(({ spans, areIdentical }) =>
      oneMatchFor(context, CATEGORY.duplicate, spans, () => {
        const lines = linesOfCode(context.source, spans[0] as Span);
        const subject = lines > 1 ? `These ${lines} lines are` : "This line is";
        const but = areIdentical ? "" : ", with small differences";
        return {
          message: `${subject} also at ${citeLines(context, spans.slice(1))}${but}`,
          advice: `Write one function or loop for the ${count(spans.length, "copy", "copies")}.`,
        };
      }),
    ),
};
