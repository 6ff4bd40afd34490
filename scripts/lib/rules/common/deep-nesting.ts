import { type Construct, ofKind } from "../../languages/outline.ts";
import { isDefinition, nameOf, nests } from "../measures.ts";
import { code, type Rule } from "../rule.ts";

/** The longest chain of branches and loops, one inside another, outermost first. */
function deepestChain(construct: Construct): Construct[] {
  const inner = construct.children
    .filter((child) => !isDefinition(child))
    .map(deepestChain)
    .reduce((deepest, chain) => (chain.length > deepest.length ? chain : deepest), []);
  return nests(construct) ? [construct, ...inner] : inner;
}

export const deepNesting: Rule = {
  name: "deep-nesting",
  cat: "tc-03",
  summary: "Branches and loops nested too deeply",
  explanation: `Each level is one more condition for the reader to hold in mind. A function gets one finding, at its
    deepest point. An \`else if\` and a \`try\` add no level.`,
  refactoring: "Replace nested conditional with guard clauses",
  threshold: { value: 4, meaning: "levels" },
  examples: [
    {
      file: "alerts.py",
      before: code`
        def alert(teams):
            for team in teams:
                if team.active:
                    for member in team.members:
                        if member.on_call:
                            for phone in member.phones:
                                ring(phone)
                        log(member)
                print(team)`,
    },
  ],
  check: ({ source, threshold }) =>
    [source.outline().root, ...ofKind(source.outline(), "function")].flatMap((unit) => {
      const chain = deepestChain(unit);
      const [deepest, middle] = [chain.at(-1), chain[Math.floor(chain.length / 2)]];
      if (!deepest || !middle || chain.length <= threshold) return [];
      const [first, last] = [source.lines.lineAt(middle.start), source.lines.lastLineOf(middle)];
      return {
        span: deepest,
        facts: { value: chain.length, threshold },
        message: `${nameOf(unit)} nests ${chain.length} levels deep here (the limit is ${threshold})`,
        advice: `Return or continue early from the outer conditions, or move lines ${first} to ${last} into a function.`,
      };
    }),
};
