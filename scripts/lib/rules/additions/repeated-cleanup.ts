import { type Construct, ofKind, statementsOf } from "../../languages/outline.ts";
import { quoted } from "../design/support/routines.ts";
import { code, type Rule } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { citeLines, isAdded, oneMatchFor } from "./support/added.ts";
import { exits } from "./support/arms.ts";
import { spellingOf } from "./support/copies.ts";

const callsIn = ({ kind, children }: Construct): boolean => kind === "call" || children.some(callsIn);

/** The last thing that a block does. A call in its `return` may need the step before it. */
function lastStepOf(block: Construct): Construct | undefined {
  const [last, before] = statementsOf(block).reverse();
  if (!exits(block)) return last;
  return last?.kind === "return" && callsIn(last) ? undefined : before;
}

export const repeatedCleanup: Rule = {
  name: "repeated-cleanup",
  cat: CATEGORY.deadCode,
  onlyInDiff: true,
  summary: "A step that the `finally` after it takes anyway",
  explanation: `A \`finally\` runs however its \`try\` and its handlers end, so they need not end with its first statement.
    There is no fix, because a returned value is worked out before the \`finally\` runs.`,
  refactoring: "Remove dead code",
  examples: [
    {
      file: "save.js",
      was: "export function save() {}\n",
      before: code`
        export function save(file, spinner) {
          try {
            file.write();
          } catch (error) {
            spinner.stop();
            return error.code;
          } finally {
            spinner.stop();
          }
        }`,
    },
  ],
  check(context) {
    const { source } = context;
    return ofKind(source.outline(), "finally").flatMap((ending) => {
      const attempt = ending.parent as Construct;
      const steps = [attempt, ...attempt.children.filter(({ kind }) => kind === "catch")].flatMap(
        (block) => lastStepOf(block) ?? [],
      );
      const [cleanup] = statementsOf(ending);
      if (!cleanup) return [];
      const copies = steps.filter(
        (step) => isAdded(context, step) && spellingOf(source, step) === spellingOf(source, cleanup),
      );
      return oneMatchFor(context, CATEGORY.deadCode, copies, () => ({
        message: `${quoted(source, cleanup)} on ${citeLines(context, copies)} runs again in the \`finally\``,
        advice: "Keep only the one in the `finally`.",
      }));
    });
  },
};
