import { posix } from "node:path";
import { languageOf } from "../../languages/registry.ts";
import type { Source } from "../../languages/source.ts";
import { defineQuery, type FactKind, type Query, type TableKind } from "../../project/cross-file.ts";
import { linksFrom } from "../../project/imports.ts";
import { isAudited, kindOf } from "../../project/paths.ts";
import { compareText } from "../../system/collections.ts";

/** Looking further would make many copies of one function cost their square. */
const MOST_HOMES = 12;

const stepsBetween = (from: string, to: string): number =>
  posix.relative(posix.dirname(from), to).split("/").length;

/**
 * A query for the other files of the product that have a key: those imported already, then the nearest.
 * The clone index would do, but that it leaves out short functions, and those are copied most.
 */
export function homesQuery(
  name: string,
  keysIn: (source: Source) => string[],
): Query<[path: string, key: string], string[]> {
  const facts: FactKind<string[]> = { name, extract: keysIn };
  const tableOf = (family: string): TableKind<string, { path: string }> => ({
    rowsOf(index, path) {
      const counts =
        languageOf(path)?.family === family &&
        kindOf(path) === "app" &&
        isAudited(path) &&
        !index.eligibility.whyIneligible(path);
      return [...new Set(counts ? index.facts(facts, path) : [])].map((key) => [key, { path }]);
    },
  });
  const tables = new Map<string, ReturnType<typeof tableOf>>();
  return defineQuery(name, (index, path: string, key: string) => {
    const family = languageOf(path)?.family ?? "";
    const table = tables.get(family) ?? tableOf(family);
    tables.set(family, table);
    const imported = linksFrom.answer(index, path).map(({ to }) => to);
    const distanceTo = (other: string): number => (imported.includes(other) ? 0 : stepsBetween(path, other));
    return index
      .lookUp(table, key)
      .map((row) => row.path)
      .filter((other) => other !== path)
      .sort((a, b) => distanceTo(a) - distanceTo(b) || compareText(a, b))
      .slice(0, MOST_HOMES);
  });
}
