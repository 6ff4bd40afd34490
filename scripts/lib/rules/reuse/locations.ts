import { posix } from "node:path";
import { cloneFacts } from "../../graph/clones/facts.ts";
import { isLayout } from "../../graph/clones/shapes.ts";
import { linksFrom } from "../../graph/imports.ts";
import type { Family } from "../../languages/language.ts";
import { type Construct, constructsIn } from "../../languages/outline.ts";
import { languageOf } from "../../languages/registry.ts";
import type { Source } from "../../languages/source.ts";
import { type Token, tokensIn } from "../../languages/tokens.ts";
import { compareText } from "../../system/collections.ts";
import { sha256 } from "../../system/hash.ts";
import { defineQuery, type FactKind, type TableKind } from "../../workspace/index/cross-file.ts";
import { isAudited, kindOf } from "../../workspace/paths.ts";
import { unitsIn } from "../measures.ts";

/** Looking further would make many copies of one function cost their square. */
const MOST_LOCATIONS = 8;

export const bareName = (name: string | undefined): string => (name ?? "").replace(/^_+/, "");

export function bodyTokens(source: Source, unit: Construct): Token[] {
  const { body = unit } = unit;
  const [first] = constructsIn(source.outline(), body);
  const start = first?.kind === "docstring" ? first.end : body.start;
  return tokensIn(source, { start, end: body.end }).filter((token) => !isLayout(token));
}

/** What a copy of a function keeps. An exact one keeps its `wording`, and a near one its `skeleton` or its `name`. */
export function keysOf(source: Source, unit: Construct): Record<"wording" | "skeleton" | "name", string> {
  const tokens = bodyTokens(source, unit).filter(({ text }) => !"(){}".includes(text));
  const digest = (spell: (token: Token, at: number) => string): string =>
    sha256(tokens.map(spell).join(" ")).slice(0, 12);
  return {
    wording: digest(({ kind, text }, at) =>
      kind === "literal" || (kind === "name" && tokens[at - 1]?.text !== ".") ? kind : text,
    ),
    skeleton: digest(({ kind, text }) => (kind === "symbol" ? text : "_")),
    name: bareName(unit.name),
  };
}

const freeFunctions: FactKind<string[]> = {
  name: "free-functions",
  extract: (source) =>
    unitsIn(source.outline().root)
      .filter(({ kind }) => kind === "function")
      .flatMap((unit) => Object.values(keysOf(source, unit))),
};

const tableOf = (family: Family | undefined): TableKind<string, { path: string }> => ({
  rowsOf(index, path) {
    const counts = languageOf(path)?.family === family && kindOf(path) === "app" && isAudited(path);
    if (!counts || index.eligibility.whyIneligible(path)) return [];
    // The clone index is wanted next, and would have to parse the file again.
    index.facts(cloneFacts, path);
    return [...new Set(index.facts(freeFunctions, path))].map((key) => [key, { path }]);
  },
});

const tables = new Map<Family | undefined, ReturnType<typeof tableOf>>();

const stepsBetween = (from: string, to: string): number =>
  posix.relative(posix.dirname(from), to).split("/").length;

/**
 * The other files of the product that have a function with this key: those imported already, then the nearest.
 * The clone index would do, but that it leaves out short functions, and those are copied most.
 */
export const duplicateLocationsOf = defineQuery(
  "duplicate-locations",
  (index, path: string, key: string): string[] => {
    const family = languageOf(path)?.family;
    const table = tables.get(family) ?? tableOf(family);
    tables.set(family, table);
    const others = index
      .lookUp(table, key)
      .map((row) => row.path)
      .filter((other) => other !== path);
    const imported = others.length > 1 ? linksFrom.answer(index, path).map(({ to }) => to) : [];
    const distanceTo = (other: string): number => (imported.includes(other) ? 0 : stepsBetween(path, other));
    return others.sort((a, b) => distanceTo(a) - distanceTo(b) || compareText(a, b)).slice(0, MOST_LOCATIONS);
  },
);
