import { type Allowance, ANY_NAME } from "../../../schemas/refactor.ts";
import type { Source } from "../languages/source.ts";
import { importsIn } from "../project/imports.ts";
import type { Rule } from "../rules/rule.ts";
import { once } from "../system/collections.ts";
import type { Change } from "./grade.ts";
import type { Excuses } from "./surfaces.ts";

/** What an approved `refactor` card adds to the gate. */
export interface Consent {
  allowances: readonly Allowance[];
  /** Rules whose fixes are proven, but are made only on a card. */
  rules: readonly Rule[];
}

const TEXTS = {
  string: (source: Source) => source.surface.strings(),
  directive: (source: Source) => source.comments.map(({ body }) => body.trim()),
  assertion: (source: Source) => source.surface.assertions(),
};

/** The texts that a file gains or loses. */
function traded({ before, after }: Change, textsOf: (source: Source) => string[]): string[] {
  const [old, current] = [before, after].map((source) => new Set(source && textsOf(source)));
  return [...(old ?? []), ...(current ?? [])].filter((text) => old?.has(text) !== current?.has(text));
}

/**
 * A card excuses what it names, and what any move forces: import paths change, and strings, directives
 * and assertions go with their code from one file of an edit to another.
 */
export function excusesOf({ allowances }: Consent, change: Change, others: readonly Change[]): Excuses {
  const { path, before, after } = change;
  const specifiers = once(() =>
    [before, after].flatMap((source) => (source ? importsIn(source) : [])).map(({ specifier }) => specifier),
  );
  const movedAs = (textsOf: (source: Source) => string[]) =>
    once(() => {
      const elsewhere = new Set(
        others.flatMap((other) => [other.before, other.after].flatMap((one) => (one ? textsOf(one) : []))),
      );
      return new Set(traded(change, textsOf).filter((text) => elsewhere.has(text)));
    });
  const moved = {
    string: movedAs(TEXTS.string),
    directive: movedAs(TEXTS.directive),
    assertion: movedAs(TEXTS.assertion),
  };
  return (surface, name) => {
    const isNamed = allowances.some(
      (allowed) =>
        allowed.file === path && allowed.surface === surface && [name, ANY_NAME].includes(allowed.name),
    );
    if (isNamed || surface === "manifest") return isNamed;
    // A class's members go with it.
    if (surface === "export")
      return allowances.some(
        (allowed) => allowed.file === path && allowed.surface === surface && name.startsWith(`${allowed.name}.`),
      );
    return moved[surface]().has(name) || (surface === "string" && specifiers().includes(name));
  };
}
