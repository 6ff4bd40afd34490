import { groupBy, memoize } from "../../../system/collections.ts";
import { directivesIn } from "./comments.ts";
import { describe, type Module, type Statement, statementsOf } from "./module.ts";
import type { Definition } from "./program.ts";

/** A statement in its file. */
export interface Placed {
  module: Module;
  statement: Statement;
}

/** The same code, before and after an edit. */
export interface Pair {
  old: Placed;
  current: Placed;
}

export const pathOf = ({ module }: Placed): string => module.source.path;

export const hasMoved = ({ old, current }: Pair): boolean => pathOf(old) !== pathOf(current);

export const keyOf = ({ path, name }: Definition): string => `${path}\n${name}`;

const codeOf = memoize(
  ({ module, statement }: Placed): string =>
    `${statement.shape()}\n${statement.aliasOf !== undefined}\n${directivesIn(module.source, statement)}`,
);

const namesOf = ({ statement }: Placed): string => statement.defines.join();

/** From the likeliest match to the least: left alone, moved, renamed, and both. */
const KEYS = [
  (one: Placed) => [pathOf(one), namesOf(one), codeOf(one)],
  (one: Placed) => [namesOf(one), codeOf(one)],
  (one: Placed) => [pathOf(one), codeOf(one)],
  (one: Placed) => [codeOf(one)],
];

/** A definition that any file may repeat is known by its value, and needs no partner. */
const placedIn = (modules: readonly Module[]): Placed[] =>
  modules.flatMap((module) =>
    statementsOf(module).flatMap((statement) => (statement.value ? [] : { module, statement })),
  );

/** Matches each statement of the old files with one of the new files, or says which has no partner. */
export function pairUp(before: readonly Module[], after: readonly Module[]): Pair[] | string {
  const [olds, currents] = [new Set(placedIn(before)), new Set(placedIn(after))];
  const pairs: Pair[] = [];
  for (const key of KEYS) {
    const waiting = groupBy(currents, (one) => key(one).join("\n"));
    for (const old of olds) {
      const current = waiting.get(key(old).join("\n"))?.shift();
      if (!current) continue;
      pairs.push({ old, current });
      olds.delete(old);
      currents.delete(current);
    }
  }
  const [lost] = olds;
  const added = [...currents].find(({ statement }) => !statement.aliasOf);
  if (lost) return `${describe(lost.module, lost.statement)} is not the same code afterwards`;
  if (added?.module.isOpaque && added.statement.outwardEffect)
    return `the exports of ${pathOf(added)} could not be followed, as when a function there uses \`this\``;
  return added ? `${describe(added.module, added.statement)} is new code` : pairs;
}

/** For each definition of the new files, the old one that it is. Fails if names were joined or split. */
export function originsOf(pairs: readonly Pair[]): Map<string, Definition> | string {
  const origins = new Map<string, Definition>();
  const successors = new Map<string, string>();
  for (const { old, current } of pairs) {
    if (old.statement.defines.length !== current.statement.defines.length)
      return `${describe(old.module, old.statement)} would define other names`;
    for (const [at, name] of old.statement.defines.entries()) {
      const origin = { path: pathOf(old), name };
      const key = keyOf({ path: pathOf(current), name: current.statement.defines[at] as string });
      if (keyOf(origins.get(key) ?? origin) !== keyOf(origin))
        return `two definitions would share the name \`${name}\``;
      if ((successors.get(keyOf(origin)) ?? key) !== key)
        return `the statements that define \`${name}\` would be parted`;
      origins.set(key, origin);
      successors.set(keyOf(origin), key);
    }
  }
  return origins;
}
