import type { ConfigFile, TrustedSettings } from "../../../../schemas/config.ts";
import type { Severity } from "../../../../schemas/primitives.ts";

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
  testTimeout?: number | undefined;
  stackChecks?: ConfigFile["stackChecks"];
  /** Empty until the user has run `tidyline trust` on these very values. */
  trusted: TrustedSettings;
  /** The keys that were ignored for want of that. */
  untrusted?: { keys: string[]; haveChanged: boolean };
}

export const NO_CONFIG: Config = { isIgnored: () => false, rules: {}, dismissed: [], trusted: {} };

/** A rule's own entry overrides its category's. */
export function settingsFor({ rules }: Config, cat: string, rule: string | undefined): RuleSettings {
  const own = rule !== undefined && Object.hasOwn(rules, rule) ? rules[rule] : undefined;
  return own ? { severity: rules[cat]?.severity, ...own } : (rules[cat] ?? {});
}
