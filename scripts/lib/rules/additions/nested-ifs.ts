import { type Construct, ofKind, statementsOf } from "../../languages/outline.ts";
import { code, type Rule, type RuleContext } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { citeLines, isAdded, oneMatchFor, openingOf } from "./support/added.ts";
import { armsOf } from "./support/arms.ts";

/** The new `if`s without an `else` from this one inwards, of which each is the last statement and only `if` of the one before. */
function chainFrom(context: RuleContext, outer: Construct | undefined): Construct[] {
  if (outer?.kind !== "if" || armsOf(outer).length > 1 || !isAdded(context, openingOf(outer))) return [];
  const [last, ...earlier] = statementsOf(outer).toReversed();
  return [outer, ...(earlier.some(({ kind }) => kind === "if") ? [] : chainFrom(context, last))];
}

export const nestedIfs: Rule = {
  name: "nested-ifs",
  cat: CATEGORY.nestedPyramid,
  onlyInDiff: true,
  aliases: ["SIM102", "SIM"],
  summary: "A new pyramid of `if`s that have no `else`",
  explanation: `When each \`if\` only leads to the next, the real work ends up far to the right. The rule reports such a chain in
    a diff, sooner than \`deep-nesting\` would. There is no fix, because the code may have to move to a function before it can return early.`,
  refactoring: "Replace nested conditional with guard clauses",
  threshold: { value: 3, meaning: "`if`s, at least" },
  examples: [
    {
      file: "stream.py",
      was: "def relay(event, send):\n    pass\n",
      before: code`
        def relay(event, send):
            if event.kind == "delta":
                delta = event.delta
                if delta.kind == "text":
                    text = delta.text.strip()
                    if text:
                        send(text)
            event.close()`,
    },
  ],
  check(context) {
    const told = new Set<Construct>();
    return ofKind(context.source.outline(), "if").flatMap((outer) => {
      const chain = told.has(outer) ? [] : chainFrom(context, outer);
      if (chain.length < context.threshold) return [];
      for (const link of chain) told.add(link);
      return oneMatchFor(context, CATEGORY.nestedPyramid, chain, () => ({
        message: `${chain.length} \`if\`s only lead to each other, on ${citeLines(context, chain)}`,
        advice: "Join their tests, or move them to a function that returns early.",
      }));
    });
  },
};
