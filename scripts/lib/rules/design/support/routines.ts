import { isMentioned, WORD } from "../../../graph/mentions.ts";
import { type Construct, constructsIn, statementsOf } from "../../../languages/outline.ts";
import type { Source } from "../../../languages/source.ts";
import { type Routine, routineAround, SELF, type Use } from "../../../languages/symbols.ts";
import type { Span } from "../../../languages/text.ts";
import { groupBy, memoize } from "../../../system/collections.ts";
import { clip } from "../../../system/words.ts";
import { wordsOf } from "../../comments/vocabulary.ts";
import type { RuleContext } from "../../rule.ts";

const QUOTED_LENGTH = 60;

export const textOf = (source: Source, { start, end }: Span): string => source.text.slice(start, end);

export const quoted = (source: Source, span: Span): string =>
  `\`${clip(textOf(source, span), QUOTED_LENGTH)}\``;

export const wordSet = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

export const verbOf = ({ name }: Routine): string => wordsOf(name)[0] ?? "";

export const headOf = ({ construct }: Routine): Span => construct.head ?? construct;

export const bodyOf = ({ construct }: Routine): Construct[] =>
  statementsOf(construct).filter(({ kind }) => kind !== "docstring");

export const statementsIn = (source: Source, span: Span): Construct[] =>
  constructsIn(source.outline(), span).filter(({ isStatement, kind }) => isStatement && kind !== "docstring");

const usesByRoutine = memoize((source: Source) => {
  const symbols = source.symbols();
  return groupBy(symbols.uses, (use) => routineAround(symbols, use));
});

/** With those of its callbacks, and without those of the named functions in it. */
export const usesIn = (source: Source, routine: Routine): Use[] => usesByRoutine(source).get(routine) ?? [];

const wordCounts = memoize((source: Source): Map<string, number> => {
  const counts = new Map<string, number>();
  for (const word of source.text.match(WORD) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
});

/** In code, strings and comments. */
export const timesWritten = (source: Source, name: string): number =>
  wordCounts(source).get(name.replace(/^#/, "")) ?? 0;

export const isNamedElsewhere = ({ ask, source }: RuleContext, name: string): boolean =>
  ask(isMentioned, source.path, [name]);

const ownUsesByMember = memoize((source: Source) =>
  groupBy(
    source.symbols().uses.filter(({ root }) => root === SELF),
    ({ members }) => members[0],
  ),
);

/** Each use of `this.name` in the file. */
const usesOfMember = (source: Source, name: string): Use[] => ownUsesByMember(source).get(name) ?? [];

export const isDirectCall = ({ action, members, root }: Use): boolean =>
  action === "call" && members.length === Number(root === SELF);

function mentionsOf(source: Source, { variable, owner, name, isPrivate }: Routine): Use[] | undefined {
  if (variable) return variable.isOpen() ? undefined : variable.uses;
  if (!owner || !isPrivate || owner.bases.length > 0 || owner.isAbstract) return undefined;
  const hasHeirs = source
    .symbols()
    .classes.some(({ bases }) => bases.some(({ root }) => root === owner.name));
  if (hasHeirs) return undefined;
  const uses = usesOfMember(source, name);
  return uses.length + 1 === timesWritten(source, name) ? uses : undefined;
}

/** The file's calls of a routine. Undefined when it is passed around or overridden, so that others fix its signature. */
export function callsOf(source: Source, routine: Routine): Use[] | undefined {
  const mentions = routine.isConstrained ? undefined : mentionsOf(source, routine);
  return mentions?.every(isDirectCall) ? mentions : undefined;
}

/** Whether only this file can call it. Python lets any module import a private name, so that is looked up. */
export function isInternal(context: RuleContext, { variable, name }: Routine): boolean {
  if (variable && !variable.isTopLevel) return true;
  return !variable?.exportedAs && (name.startsWith("#") || !isNamedElsewhere(context, name));
}
