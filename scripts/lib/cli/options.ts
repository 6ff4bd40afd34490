import { InvalidArgumentError, Option } from "commander";
import { MAX_SECONDS } from "../../../schemas/primitives.ts";
import type { Scope, Shard } from "../stages/enumerate.ts";

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("Give a whole number, 1 or more.");
  return Number(text);
}

export function seconds(text: string): number {
  const amount = Number(text);
  if (amount > 0 && amount <= MAX_SECONDS) return amount;
  throw new InvalidArgumentError(`Give a number of seconds, above 0 and at most ${MAX_SECONDS}.`);
}

export function shard(text: string): Shard {
  const [, index, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).map(Number);
  if (!index || !count || index > count)
    throw new InvalidArgumentError("Give I/N with I from 1 to N, such as 2/4.");
  return { index, count };
}

export const concurrencyOption = (): Option =>
  new Option("--concurrency <n>", "how many requests to make at once").argParser(positiveInteger).default(5);

export const noCacheOption = (): Option => new Option("--no-cache", "do not read or write the cache");

export interface ScopeFlags {
  changed?: boolean;
  base?: string;
  branch?: boolean;
  staged?: boolean;
  all?: boolean;
}

export function scopeOptions(): Option[] {
  const options = [
    new Option("--changed", "take unstaged, staged and untracked changes"),
    new Option("--base <ref>", "take the changes that `git diff REF` shows"),
    new Option("--branch", "take all changes since this branch left the default branch"),
    new Option("--staged", "take only staged changes"),
    new Option("--all", "take every file, changed or not"),
  ];
  return options.map((option) =>
    option.conflicts(options.filter((other) => other !== option).map((other) => other.name())),
  );
}

export function scopeFrom(flags: ScopeFlags, otherwise: Scope): Scope {
  if (flags.base !== undefined) return { kind: "base", ref: flags.base };
  const kind = (["changed", "branch", "staged", "all"] as const).find((name) => flags[name]);
  return kind ? { kind } : otherwise;
}
