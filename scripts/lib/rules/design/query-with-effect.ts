import { constructAround } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { ANY_MEMBER, pathOf, type Routine, SELF, startingIn, type Use } from "../../languages/symbols.ts";
import { wordsOf } from "../comments/vocabulary.ts";
import { code, type Rule } from "../rule.ts";
import { changedBy, writesOutside } from "./support/effects.ts";
import { quoted, textOf, usesIn, verbOf, wordSet } from "./support/routines.ts";

const QUERY_VERBS = wordSet("get find is has can");
const ADMITS_EFFECT = wordSet("or and next new unique cached create lock token char line byte");
const BOOKKEEPING =
  wordSet(`cache cached memo stats statistics metrics hits misses seen visited stack pool lock buffer
  pos position offset cursor index lru queue errors warnings result results out context ctx state`);

const nameOfState = ({ root, members, variable }: Use): string =>
  root === SELF || variable?.kind === "parameter" ? (members[0] ?? "") : root;

/** Filling in what was looked for and not found, or a change that is undone, shows to no caller. */
function isUnseen(use: Use, uses: Use[]): boolean {
  if (wordsOf(pathOf(use)).some((word) => BOOKKEEPING.has(word))) return true;
  const others = uses.filter(
    (other) => other !== use && other.root === use.root && nameOfState(other) === nameOfState(use),
  );
  return others.some((other) => use.action !== "update" || changedBy(other));
}

function changesState(source: Source, use: Use, uses: Use[]): boolean {
  const { root, variable, action, isStatement } = use;
  const changed = changedBy(use);
  if (!changed || (action === "call" && !isStatement)) return false;
  const isShared =
    root === SELF
      ? changed.length > 0
      : variable?.isTopLevel && variable.kind === "variable" && !root.startsWith("_");
  // A list or a map that is passed in and filled is a way to return more.
  const isCallers =
    variable?.kind === "parameter" &&
    action !== "call" &&
    changed.length > 0 &&
    !changed.includes(ANY_MEMBER);
  const isResult = constructAround(source.outline(), use).kind === "return";
  return (isShared === true || isCallers) && !isResult && !isUnseen(use, uses);
}

function isQuery(routine: Routine): boolean {
  const words = wordsOf(routine.name);
  const isNamedSo =
    words.length > 1 && QUERY_VERBS.has(verbOf(routine)) && !words.some((word) => ADMITS_EFFECT.has(word));
  return isNamedSo && routine.returned.length > 0 && !routine.isPrivate;
}

/** A getter that tests what is stored before it stores more is filling that in. */
function isLazy(source: Source, routine: Routine): boolean {
  if (verbOf(routine) !== "get") return false;
  const symbols = source.symbols();
  const isStored = ({ root, variable }: Use): boolean =>
    root === SELF || variable?.isTopLevel === true || variable?.initial?.use?.root === SELF;
  const testsStore = startingIn(symbols.choices, routine).some(({ test }) =>
    startingIn(symbols.uses, test).some(isStored),
  );
  return testsStore || /cache|setdefault|(get|has)attr\(self/i.test(textOf(source, routine));
}

export const queryWithEffect: Rule = {
  name: "query-with-effect",
  cat: "tc-06",
  summary: "A `get`, `find`, `is`, `has` or `can` that changes something",
  explanation: `Callers assume from such a name that the function only reads, so they add, move and drop calls
    freely. The rule finds one that writes to a file or a database, or changes a field, an argument or a
    module-level variable.

    It ignores private helpers, caches, lazy initialisation, statistics, and names that admit the change, such
    as \`getOrCreate\` or \`getNextId\`.`,
  refactoring: "Separate query from modifier",
  examples: [
    {
      file: "session.js",
      before: code`
        export class Session {
          isExpired(now) {
            this.renewals += 1;
            return now > this.deadline;
          }
        }`,
    },
  ],
  check: ({ source }) =>
    source
      .symbols()
      .routines.filter(isQuery)
      .flatMap((routine) => {
        const uses = usesIn(source, routine);
        const effect = uses.find(
          (use) => writesOutside(use) || (changesState(source, use, uses) && !isLazy(source, routine)),
        );
        if (!effect) return [];
        return {
          span: effect,
          facts: { exported: routine.variable?.exportedAs !== undefined },
          message: `\`${routine.name}\` reads as a question, but does ${quoted(source, effect)}`,
          advice: "Move the change into a function of its own, or name this one for what it does.",
        };
      }),
};
