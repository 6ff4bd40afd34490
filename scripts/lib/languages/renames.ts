import { memoize, missingFrom } from "../system/collections.ts";
import type { Source } from "./source.ts";
import { tokensOf } from "./tokens.ts";

/** `as` comes and goes with a renamed import. */
const wordsIn = (source: Source): string[] =>
  tokensOf(source).flatMap(({ kind, text }) =>
    (kind === "name" || kind === "keyword") && text !== "as" ? text : [],
  );

/** How many variables and functions of a name a file declares. */
function declarationsOf(source: Source, name: string): number {
  const { variables, routines } = source.symbols();
  return [...variables, ...routines].filter((one) => one.name?.replace("#", "") === name).length;
}

/** The one name that an edit's code has and declares less often, and the one that it has more often. */
const renamingBetween = memoize((after: Source) =>
  memoize((before: Source): [from: string, to: string] | undefined => {
    const [old, current] = [wordsIn(before), wordsIn(after)];
    const [from, otherLost] = new Set(missingFrom(current, old));
    const [to, otherGained] = new Set(missingFrom(old, current));
    if (!from || !to || otherLost || otherGained) return undefined;
    return declarationsOf(after, from) < declarationsOf(before, from) ? [from, to] : undefined;
  }),
);

/** Whether an edit renames one thing, and two texts differ only where one has the old name and the other the new. */
export function followsRenaming(before: Source, after: Source, old: string, current: string): boolean {
  const [own, theirs] = [old, current].map((text) => text.split(/([\w$]+)/)) as [string[], string[]];
  if (own.length !== theirs.length) return false;
  const [from, to] = renamingBetween(after)(before) ?? [];
  return own.every((word, index) => word === theirs[index] || (word === from && theirs[index] === to));
}
