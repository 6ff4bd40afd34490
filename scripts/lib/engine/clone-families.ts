import { appendTo } from "../system/collections.ts";

/** Lines as they were numbered before any edit. */
export interface Region {
  path: string;
  first: number;
  last: number;
}

/** The copies of one piece of code. */
export interface Family {
  copies: Region[];
  /** `path:line` of the lines in which they differ already. A fix there is free. */
  differing: Set<string>;
  /** A copy in which this rule would not make the same fixes as in the others. */
  leftOutBy(rule: string, own: Region): Region | undefined;
}

export const meet = (a: Region, b: Region): boolean =>
  a.path === b.path && a.first <= b.last && b.first <= a.last;

const placesIn = ({ path, first, last }: Region): string[] =>
  Array.from({ length: last - first + 1 }, (_, index) => `${path}:${first + index}`);

/** Families by the lines of their copies. One file can have thousands. */
export class Families {
  readonly #byPlace = new Map<string, Family[]>();

  add(family: Family): void {
    for (const place of family.copies.flatMap(placesIn)) appendTo(this.#byPlace, place, family);
  }

  /** Those with a copy that meets a region. */
  at(region: Region): Family[] {
    return [...new Set(placesIn(region).flatMap((place) => this.#byPlace.get(place) ?? []))];
  }
}
