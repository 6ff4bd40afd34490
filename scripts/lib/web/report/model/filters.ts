import { computed } from "@preact/signals";
import type { Entry } from "../../../reports/html/data.ts";
import { compareText } from "../../../system/collections.ts";
import { type AddressEdit, address, amend, navigate, setting, toggling } from "./address.ts";
import { report } from "./report.ts";

const FACETS = ["severity", "fix", "rule"] as const;
export type Facet = (typeof FACETS)[number];

const FILTERS = [...FACETS, "in", "q", "top"];

/** A file, or a folder with its final slash. Empty for everything. */
export const place = computed(() => address.value.get("in") ?? "");
export const search = computed(() => address.value.get("q") ?? "");
/** The one of the top changes whose findings are listed. */
export const topChange = computed(() => report.top[Number(address.value.get("top")) - 1]);
export const isByFile = computed(() => address.value.get("order") === "file");
export const isFiltered = computed(() => FILTERS.some((name) => address.value.has(name)));

/** As text, so that the list is not filtered again when only a finding opens. */
const choices = computed(() => JSON.stringify(FACETS.map((facet) => address.value.getAll(facet))));
export const chosen = (facet: Facet): string[] => JSON.parse(choices.value)[FACETS.indexOf(facet)];

/** Another list starts with its first findings again. */
const relist = (edit: AddressEdit): void =>
  navigate((next) => {
    next.delete("show");
    edit(next);
  });

export const goTo = (path: string): void => relist(setting("in", path));
export const orderBy = (order: string): void => relist(setting("order", order));
export const toggle = (facet: Facet, value: string): void => relist(toggling(facet, value));

export const clearFilters = (): void =>
  relist((next) => {
    for (const name of FILTERS) next.delete(name);
  });

export const showTopChange = (rank: number): void =>
  relist((next) => {
    next.set("top", String(rank));
    const [lead] = report.top[rank - 1]?.keys ?? [];
    if (lead && !next.has("open", lead)) next.append("open", lead);
  });

/** The address that the last key made, until the search is finished. Back takes a whole search away, not one letter. */
let typedInto: URLSearchParams | undefined;

export function searchFor(text: string): void {
  (typedInto === address.value ? amend : relist)(setting("q", text));
  typedInto = address.value;
}

export function finishSearch(): void {
  typedInto = undefined;
}

const valuesOf = (entry: Entry, facet: Facet): string[] => (facet === "rule" ? entry.rules : [entry[facet]]);

const isIn = (path: string, where: string): boolean =>
  where === "" || where.endsWith("/") ? path.startsWith(where) : path === where;

const searchable = report.entries.map(({ path, line, smell, suggested, rules, category, id = "" }) =>
  [`${path}:${line}`, smell, suggested, ...rules, category, id].join("\n").toLowerCase(),
);

const found = computed(() => {
  const words = search.value.toLowerCase().split(/\s+/);
  const ofChange = topChange.value && new Set(topChange.value.keys);
  return report.entries.filter(
    ({ key, path }, index) =>
      (!ofChange || ofChange.has(key)) &&
      isIn(path, place.value) &&
      words.every((word) => searchable[index]?.includes(word)),
  );
});

function passing(facets: readonly Facet[]): Entry[] {
  const wanted = facets
    .map((facet) => ({ facet, values: chosen(facet) }))
    .filter(({ values }) => values.length > 0);
  return found.value.filter((entry) =>
    wanted.every(({ facet, values }) => valuesOf(entry, facet).some((value) => values.includes(value))),
  );
}

export const shown = computed(() => {
  const entries = passing(FACETS);
  return isByFile.value ? entries.sort((a, b) => compareText(a.path, b.path) || a.line - b.line) : entries;
});

export function tally(entries: readonly Entry[], facet: Facet): Map<string, number> {
  const counts = new Map<string, number>();
  for (const value of entries.flatMap((entry) => valuesOf(entry, facet)))
    counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** What each choice of a facet would show, given the other filters. */
export const countsFor = (facet: Facet): Map<string, number> =>
  tally(passing(FACETS.filter((other) => other !== facet)), facet);
