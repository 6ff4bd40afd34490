import { isAsSevere, type Severity, severities } from "../../../schemas/primitives.ts";
import type { Finding } from "../../../schemas/records.ts";
import { Categories, Rubric } from "../../../schemas/references.ts";
import { once } from "../system/collections.ts";
import { readReference } from "../system/installation.ts";
import { type Config, settingsFor } from "../workspace/config/config.ts";

const rubric = once(() => readReference("rubric.json", Rubric));

export const categories = once(() => readReference("categories.json", Categories));

type Graded = Pick<Finding, "cat" | "rule" | "facts"> & Partial<Pick<Finding, "sev">>;

function capOverThreshold(severity: Severity, { value, threshold }: NonNullable<Finding["facts"]>): Severity {
  if (typeof value !== "number" || typeof threshold !== "number") return severity;
  const cap = rubric().overThreshold.find(({ ratioBelow }) => value / threshold < ratioBelow)?.atMost;
  return cap && isAsSevere(severity, cap) ? cap : severity;
}

/** A finding's severity, from its category, rule and facts and the configuration alone. */
export function severityOf({ cat, rule, facts = {}, sev }: Graded, config: Config): Severity {
  const configured = settingsFor(config, cat, rule).severity;
  if (configured) return configured;
  const { defaults, rules, raise, keep } = rubric();
  if (sev && keep.includes(cat)) return sev;
  const usual = (rule && Object.hasOwn(rules, rule) ? rules[rule] : defaults[cat]) ?? "low";
  const severity = capOverThreshold(usual, facts);
  const isRaised = raise.some((entry) => entry.cat === cat && facts[entry.when] === true);
  return (isRaised && severities[severities.indexOf(severity) - 1]) || severity;
}
