import type { Source } from "../../languages/source.ts";
import type { Choice } from "../../languages/symbols.ts";
import { spanOf } from "../../languages/text.ts";
import { code, type Match, type Rule } from "../rule.ts";
import { textOf } from "./support/routines.ts";

const LITERAL = /(?:"[^"\n]*"|'[^'\n]*'|-?\d[\w.]*)/.source;
const TEST = new RegExp(`^([\\w.$]+) ===? ${LITERAL}$`);
const BRANCH = new RegExp(`^(return|[\\w.$]+ =) ${LITERAL};?$`);
/** All that may stand between one case's value and the next one's test. */
const BETWEEN_CASES = /^[\s}]*(else\s+if|elif|if)[\s(]*$/;
const LONGEST_PART = 120;

/** What a case compares, and where its value goes. Undefined unless it maps one literal to another. */
function keyOf(source: Source, { test, branch }: Choice): string | undefined {
  if ([test, branch].some(({ start, end }) => end - start > LONGEST_PART)) return undefined;
  const subject = TEST.exec(textOf(source, test))?.[1];
  const head = subject && BRANCH.exec(textOf(source, branch))?.[1];
  return head && `${subject} ${head}`;
}

function chainsIn(source: Source): Choice[][] {
  const chains: Choice[][] = [];
  let previous: { key: string; choice: Choice } | undefined;
  for (const choice of source.symbols().choices) {
    const key = keyOf(source, choice);
    if (!key) continue;
    const follows =
      previous?.key === key &&
      BETWEEN_CASES.test(source.text.slice(previous.choice.branch.end, choice.test.start));
    if (follows) chains.at(-1)?.push(choice);
    else chains.push([choice]);
    previous = { key, choice };
  }
  return chains;
}

function matchOf(source: Source, chain: Choice[]): Match {
  const [first] = chain as [Choice];
  return {
    span: spanOf(first, chain.at(-1)?.branch),
    message: `${chain.length} branches map \`${TEST.exec(textOf(source, first.test))?.[1]}\` from one literal to another`,
    advice: "Look the value up in a table.",
  };
}

export const lookupChain: Rule = {
  name: "lookup-chain",
  cat: "tc-23",
  aliases: ["SIM116"],
  summary: "A chain of `if`s that could be a lookup table",
  explanation: `When each branch compares one value with a literal and gives another, a dictionary shows the
    pairs more clearly. There is no fix, because a dictionary treats unhashable or inherited keys differently.`,
  refactoring: "Replace conditional with table",
  threshold: { value: 2, meaning: "the most branches that are left alone" },
  examples: [
    {
      file: "intervals.py",
      before: code`
        def seconds_in(interval):
            if interval == "minute":
                return 60
            if interval == "hour":
                return 3600
            if interval == "day":
                return 86400
            if interval == "week":
                return 604800
            raise ValueError(interval)`,
    },
  ],
  check: ({ source, threshold }) =>
    chainsIn(source)
      .filter(({ length }) => length > threshold)
      .map((chain) => matchOf(source, chain)),
};
