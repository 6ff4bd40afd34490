import { type Command, InvalidArgumentError } from "commander";
import { categories } from "../rules/rubric.ts";
import { isNotedByClean, isSelected, type RuleSelection } from "../rules/selection.ts";
import { Problem } from "../system/errors.ts";

function names(text: string, earlier: string[] = []): string[] {
  const listed = text.split(/[\s,]+/).filter(Boolean);
  if (listed.length === 0) throw new InvalidArgumentError("Name a rule or a category, such as comments.");
  return [...new Set([...earlier, ...listed])];
}

export const withSelectionFlags = (program: Command): Command =>
  program
    .option(
      "--only <name,...>",
      "use only these rules or categories, such as comments or control-flow",
      names,
    )
    .option("--skip <name,...>", "leave out these rules or categories", names);

/** Whether `--only` names nothing but rules on design, of which `clean` would say nothing. */
export async function isOnlyForAudit(selection: RuleSelection): Promise<boolean> {
  if (!selection.only) return false;
  const { rules } = await import("../rules/catalogue.ts");
  const selected = rules.filter(({ cat, name }) => isSelected(selection, cat, name));
  return selected.length > 0 && selected.every((rule) => !rule.fixes && !isNotedByClean(rule));
}

/** A misspelt name would quietly select nothing, or everything, so it is an error. */
export async function selectionFrom({ only, skip }: RuleSelection): Promise<RuleSelection> {
  if (!only && !skip) return {};
  const { requireKnownName } = await import("../rules/names.ts");
  const { rules } = await import("../rules/catalogue.ts");
  for (const name of [...(only ?? []), ...(skip ?? [])]) requireKnownName(name);
  const selection = { ...(only && { only }), ...(skip && { skip }) };
  const leavesSomething =
    rules.some(({ cat, name }) => isSelected(selection, cat, name)) ||
    Object.keys(categories()).some((cat) => isSelected(selection, cat, undefined));
  if (!leavesSomething) throw new Problem("--skip leaves nothing to look for. Skip fewer names.");
  return selection;
}
