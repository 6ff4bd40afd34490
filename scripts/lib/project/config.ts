import type { Severity } from "../../../schemas/primitives.ts";

export const CONFIG_FILE = "tidyline.json";

export interface RuleSettings {
  isOff?: boolean;
  severity?: Severity | undefined;
  threshold?: number | undefined;
}

export interface Config {
  isIgnored(path: string): boolean;
  /** By rule name or category. */
  rules: Record<string, RuleSettings>;
  dismissed: string[];
  /** Keys that are in the file, and that a cloned repository may not set. */
  untrusted: string[];
}

export const NO_CONFIG: Config = { isIgnored: () => false, rules: {}, dismissed: [], untrusted: [] };

/** A rule's own entry overrides its category's. */
export function settingsFor({ rules }: Config, cat: string, rule: string | undefined): RuleSettings {
  const own = rule !== undefined && Object.hasOwn(rules, rule) ? rules[rule] : undefined;
  return own ? { severity: rules[cat]?.severity, ...own } : (rules[cat] ?? {});
}
