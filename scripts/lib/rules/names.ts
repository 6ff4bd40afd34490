import { diffChars } from "diff";
import { Problem } from "../system/errors.ts";
import { clip } from "../system/words.ts";
import { rules, rulesByName } from "./catalogue.ts";
import { categories } from "./rubric.ts";
import { namesOfCategory } from "./selection.ts";

const LONGEST_NAME = 60;
const MIN_LIKENESS = 0.6;

const knownNames = (): string[] => [
  ...new Set([...rulesByName.keys(), ...Object.keys(categories()).flatMap(namesOfCategory)]),
];

/** The share of two names' letters that they have in common, in order. A name that holds the other comes first. */
function likeness(typed: string, name: string): number {
  const shared = diffChars(typed, name).reduce(
    (sum, { added, removed, count }) => (added || removed ? sum : sum + count),
    0,
  );
  return (2 * shared) / (typed.length + name.length) + Number(typed.length > 3 && name.includes(typed));
}

/** The rule that another linter knows by this name, or else the name that is spelt most like it. */
function nearestName(typed: string): string | undefined {
  const aliased = rules.find(({ aliases }) => aliases?.includes(typed));
  const [best] = knownNames()
    .map((name) => ({ name, score: likeness(typed.toLowerCase(), name) }))
    .sort((a, b) => b.score - a.score);
  return aliased?.name ?? (best && best.score >= MIN_LIKENESS ? best.name : undefined);
}

export function requireKnownName(name: string): void {
  if (knownNames().includes(name)) return;
  const typed = clip(name, LONGEST_NAME);
  const nearest = nearestName(typed);
  throw new Problem(
    `no rule or category is called ${typed}. ${nearest ? `Did you mean ${nearest}? ` : ""}\`tidyline explain\` lists them.`,
  );
}
