import { Problem } from "../system/errors.ts";
import { closestName } from "../system/spelling.ts";
import { clip } from "../system/words.ts";
import { rules, rulesByName } from "./catalogue.ts";
import { categories } from "./rubric.ts";
import { namesOfCategory } from "./selection.ts";

const LONGEST_NAME = 60;

const knownNames = (): string[] => [
  ...new Set([...rulesByName.keys(), ...Object.keys(categories()).flatMap(namesOfCategory)]),
];

/** The rule that another linter knows by this name, or else the name that is spelt most like it. */
const nearestName = (typed: string): string | undefined =>
  rules.find(({ aliases, onlyInDiff }) => !onlyInDiff && aliases?.includes(typed))?.name ??
  rules.find(({ aliases }) => aliases?.includes(typed))?.name ??
  closestName(typed, knownNames());

export function requireKnownName(name: string): void {
  if (knownNames().includes(name)) return;
  const typed = clip(name, LONGEST_NAME);
  const nearest = nearestName(typed);
  throw new Problem(
    `no rule or category is called ${typed}. ${nearest ? `Did you mean ${nearest}? ` : ""}\`tidyline explain\` lists them.`,
  );
}
