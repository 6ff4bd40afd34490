import { categories } from "./rubric.ts";
import type { Rule } from "./rule.ts";
import { hasTrait, type Trait } from "./traits.ts";

/** What `--only` and `--skip` name: rules, categories and groups of categories. */
export interface RuleSelection {
  only?: string[] | undefined;
  skip?: string[] | undefined;
}

/** The kinds of change that people like to commit by themselves. */
const GROUPS: Record<string, Trait> = { comments: "judgesComments", "control-flow": "simplifiesFlow" };

/** A category goes by its id, by its name in lower case with hyphens, and by the groups that it is in. */
export const namesOfCategory = (cat: string): string[] => [
  cat,
  categories()[cat]?.name.toLowerCase().replaceAll(" ", "-") ?? cat,
  ...Object.entries(GROUPS).flatMap(([group, trait]) => (hasTrait({ cat }, trait) ? group : [])),
];

/** `rule` is absent from a model's finding, which only its category can select. */
export function isSelected({ only, skip }: RuleSelection, cat: string, rule: string | undefined): boolean {
  const isNamedIn = (names: string[]): boolean =>
    names.some((name) => name === rule || namesOfCategory(cat).includes(name));
  return (!only || isNamedIn(only)) && !(skip && isNamedIn(skip));
}

/** Whether `clean` lists what a rule finds and cannot fix. */
export const isNotedByClean = (rule: Rule): boolean => rule.onlyInDiff ?? hasTrait(rule, "notedByClean");

/** The flags that make this selection. */
export const selectionFlags = ({ only, skip }: RuleSelection): string[] => [
  ...(only ? ["--only", only.join()] : []),
  ...(skip ? ["--skip", skip.join()] : []),
];
