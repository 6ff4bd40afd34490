import { computed, signal } from "@preact/signals";
import type { Entry } from "../../../reports/html/data.ts";
import { compareText } from "../../../system/collections.ts";
import { report } from "./report.ts";

const FACETS = ["severity", "fix", "rule"] as const;
export type Facet = (typeof FACETS)[number];

/** The whole state of the view. It lives in the address, so that Back works and a view can be linked to. */
const view = signal(new URLSearchParams());

export function followTheAddress(): void {
  const read = () => (view.value = new URLSearchParams(location.hash.slice(1)));
  addEventListener("popstate", read);
  read();
}

function change(
  edit: (next: URLSearchParams) => void,
  how: "pushState" | "replaceState" = "pushState",
): void {
  const next = new URLSearchParams(view.value);
  edit(next);
  view.value = next;
  history[how](null, "", `#${next}`);
}

const setting = (name: string, value: string) => (next: URLSearchParams) =>
  value ? next.set(name, value) : next.delete(name);

/** A file, or a folder with its final slash. Empty for everything. */
export const place = computed(() => view.value.get("in") ?? "");
export const search = computed(() => view.value.get("q") ?? "");
export const isByFile = computed(() => view.value.get("order") === "file");
export const isFiltered = computed(() => [...FACETS, "in", "q"].some((name) => view.value.has(name)));
export const chosen = (facet: Facet): string[] => view.value.getAll(facet);

export const goTo = (path: string): void => change(setting("in", path));
export const searchFor = (text: string): void => change(setting("q", text), "replaceState");
export const orderBy = (order: string): void => change(setting("order", order));

export const toggle = (facet: Facet, value: string): void =>
  change((next) => (next.has(facet, value) ? next.delete(facet, value) : next.append(facet, value)));

export const clearFilters = (): void =>
  change((next) => {
    for (const name of [...FACETS, "in", "q"]) next.delete(name);
  });

const isIn = (path: string, where: string): boolean =>
  where === "" || where.endsWith("/") ? path.startsWith(where) : path === where;

const searchable = report.entries.map(({ path, line, smell, suggested, rule, category, id = "" }) =>
  [`${path}:${line}`, smell, suggested, rule, category, id].join("\n").toLowerCase(),
);

const found = computed(() => {
  const words = search.value.toLowerCase().split(/\s+/);
  return report.entries.filter(
    ({ path }, index) => isIn(path, place.value) && words.every((word) => searchable[index]?.includes(word)),
  );
});

function passing(facets: readonly Facet[]): Entry[] {
  const wanted = facets
    .map((facet) => ({ facet, values: chosen(facet) }))
    .filter(({ values }) => values.length > 0);
  return found.value.filter((entry) => wanted.every(({ facet, values }) => values.includes(entry[facet])));
}

export const shown = computed(() => {
  const entries = passing(FACETS);
  return isByFile.value ? entries.sort((a, b) => compareText(a.path, b.path) || a.line - b.line) : entries;
});

export function tally(entries: readonly Entry[], facet: Facet): Map<string, number> {
  const counts = new Map<string, number>();
  for (const entry of entries) counts.set(entry[facet], (counts.get(entry[facet]) ?? 0) + 1);
  return counts;
}

/** What each choice of a facet would show, given the other filters. */
export const countsFor = (facet: Facet): Map<string, number> =>
  tally(passing(FACETS.filter((other) => other !== facet)), facet);
