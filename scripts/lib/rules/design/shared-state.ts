import { statementsOf } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { type Routine, routineAround, type Use, type Variable } from "../../languages/symbols.ts";
import { contains } from "../../languages/text.ts";
import { listSome } from "../../system/words.ts";
import { code, type Rule } from "../rule.ts";
import { changedBy } from "./support/effects.ts";
import { hasReason } from "./support/reasons.ts";
import { verbOf, wordSet } from "./support/routines.ts";

const SHARED_ON_PURPOSE =
  /^_|cache|memo|regist|pool|spare|instance|singleton|handlers|listeners|hooks|callbacks|warned|lock/i;
/** A variable behind such functions is a setting or a registry, and they are its interface. */
const MANAGES = wordSet(
  "set reset clear init initialize setup configure register unregister enable disable install uninstall use",
);
const THREADS = /^\s*(import|from) (threading|concurrent|asyncio)\b/m;
const PLAIN_VALUES = ["number", "string", "boolean", "null", "collection"];

/** The function that changes it, unless that only fills it in when a test finds it missing. */
function writerOf(source: Source, variable: Variable, use: Use): Routine | undefined {
  const symbols = source.symbols();
  const routine = changedBy(use) && routineAround(symbols, use);
  if (!routine?.name || MANAGES.has(verbOf(routine))) return undefined;
  const tests = variable.uses.filter(
    (other) => contains(routine, other) && other.start < use.start && !changedBy(other),
  );
  const isLazy =
    use.action !== "update" &&
    tests.length > 0 &&
    (verbOf(routine) === "get" ||
      symbols.choices.some(({ test }) => tests.some((read) => contains(test, read))));
  return isLazy ? undefined : routine;
}

/** One comment may explain a run of variables, and stand a blank line above it unless it heads the file. */
function isExplained(source: Source, { head }: Variable): boolean {
  const { lines } = source;
  const earlier = statementsOf(source.outline().root).filter(({ end }) => end <= head.start);
  let line = lines.lineAt(head.start);
  for (const statement of earlier.toReversed()) {
    const isVariable = statement.kind === "declaration" || statement.kind === "assignment";
    if (!isVariable || lines.lastLineOf(statement) !== line - 1) break;
    line = lines.lineAt(statement.start);
  }
  const followsCode = earlier.some(({ start }) => lines.lineAt(start) < line);
  const top = followsCode && lines.textOf(line - 1).trim() === "" ? line - 1 : line;
  const { start } = lines.spanOf(top);
  return hasReason(source, head) || hasReason(source, { start, end: start + 1 });
}

export const sharedState: Rule = {
  name: "shared-state",
  cat: "tc-08",
  summary: "A module-level variable that several functions change",
  explanation: `Each of these functions depends on which of the others ran before it, and their tests affect
    each other. The severity is higher if one is asynchronous, or the module uses threads.

    At least one function must be exported or asynchronous. The rule ignores caches, registries, lazy
    initialisation, setters and reset functions, and variables that start with \`_\` or have an explanatory
    comment.`,
  refactoring: "Encapsulate the state",
  threshold: { value: 2, meaning: "functions that change it, at least" },
  examples: [
    {
      file: "till.js",
      before: code`
        let balance = 0;

        export function sell(price) {
          balance += price;
        }

        export function refund(price) {
          balance -= price;
        }`,
    },
  ],
  check: ({ source, threshold }) =>
    source.symbols().variables.flatMap((variable) => {
      const { name, isTopLevel, kind, initial, head, uses } = variable;
      if (!isTopLevel || kind !== "variable" || SHARED_ON_PURPOSE.test(name)) return [];
      if (initial && !PLAIN_VALUES.includes(initial.kind)) return [];
      const writers = [...new Set(uses.flatMap((use) => writerOf(source, variable, use) ?? []))];
      const isReachable = writers.some(
        ({ variable: own, isAsync }) => isAsync || own?.exportedAs !== undefined,
      );
      if (writers.length < threshold || !isReachable || isExplained(source, variable)) return [];
      return {
        span: head,
        facts: { concurrent: writers.some(({ isAsync }) => isAsync) || THREADS.test(source.text) },
        message: `The module's \`${name}\` is changed by ${listSome(writers.map((writer) => `\`${writer.name}\``))}`,
        advice: "Keep it in an object that callers make and pass, or return the new value.",
      };
    }),
};
