import { type Allowance, ANY_NAME } from "../../../schemas/refactor.ts";
import { STAR } from "../graph/exports.ts";
import type { Source } from "../languages/source.ts";
import type { Rule } from "../rules/rule.ts";
import { once } from "../system/collections.ts";
import type { ParsedChange } from "./grade.ts";
import type { Excuses } from "./rails/surfaces.ts";

/** What an approved `refactor` card adds to the gate. */
export interface Consent {
  /** What one file of an edit may change, given what the edit does to the others. */
  excuses(change: ParsedChange, others: readonly ParsedChange[]): Excuses;
  /** Rules whose fixes are proven, but are made only on a card. */
  rules: readonly Rule[];
}

const TEXTS = {
  string: (source: Source) => source.surface.strings(),
  directive: (source: Source) => source.comments.map(({ body }) => body.trim()),
  assertion: (source: Source) => source.surface.assertions(),
};

/** The texts that a file gains or loses. */
function traded({ before, after }: ParsedChange, textsOf: (source: Source) => string[]): string[] {
  const [old, current] = [before, after].map((source) => new Set(source && textsOf(source)));
  return [...(old ?? []), ...(current ?? [])].filter((text) => old?.has(text) !== current?.has(text));
}

/**
 * A card excuses what it names, and what any move forces: import paths change, and strings, directives
 * and assertions go with their code from one file of an edit to another. A fix may also take back what an
 * earlier step wrote, which the `baseline`, the card's files before any step, does not have.
 */
function excusesOf(
  allowances: readonly Allowance[],
  baseline: readonly Source[] | undefined,
  change: ParsedChange,
  others: readonly ParsedChange[],
): Excuses {
  const { path, before, after } = change;
  const specifiers = once(() =>
    [before, after].flatMap((source) => source?.imports() ?? []).map(({ specifier }) => specifier),
  );
  const freeAmong = (textsOf: (source: Source) => string[]) =>
    once(() => {
      const elsewhere = new Set(
        others.flatMap((other) => [other.before, other.after].flatMap((one) => (one ? textsOf(one) : []))),
      );
      const original = new Set(baseline?.flatMap(textsOf));
      const isKnown =
        baseline?.some((one) => one.path === path) || allowances.some(({ file }) => file === path);
      const ours = isKnown && before ? textsOf(before).filter((text) => !original.has(text)) : [];
      return new Set([...traded(change, textsOf).filter((text) => elsewhere.has(text)), ...ours]);
    });
  const free = {
    string: freeAmong(TEXTS.string),
    directive: freeAmong(TEXTS.directive),
    assertion: freeAmong(TEXTS.assertion),
  };
  return (surface, name) => {
    const named = allowances
      .filter((one) => one.file === path && one.surface === surface)
      .map((one) => one.name);
    if (named.includes(name) || named.includes(ANY_NAME)) return true;
    if (surface === "manifest") return false;
    // A class's members go with it. What `export *` brings is for the review to compare.
    if (surface === "export") return name.startsWith(STAR) || named.some((one) => name.startsWith(`${one}.`));
    return free[surface]().has(name) || (surface === "string" && specifiers().includes(name));
  };
}

export const consentTo = (
  allowances: readonly Allowance[],
  rules: readonly Rule[],
  baseline?: readonly Source[],
): Consent => ({
  rules,
  excuses: (change, others) => excusesOf(allowances, baseline, change, others),
});
