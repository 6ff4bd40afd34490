import type { Finding, Related } from "../../../schemas/records.ts";
import { CATEGORY } from "../rules/traits.ts";
import { appendTo, groupBy } from "../system/collections.ts";
import { listSome } from "../system/words.ts";

const isCopy = ({ cat }: Pick<Related, "cat">): boolean => cat === CATEGORY.duplicate;

/** The code that a finding says is repeated. */
export const originalOf = ({ cat, related }: Finding): Related | undefined =>
  cat === CATEGORY.duplicate && related?.[0]?.cat === CATEGORY.duplicate ? related[0] : undefined;

const placeOf = ({ file, line }: Pick<Finding, "file" | "line">): string => `${file}:${line}`;

const asRelated = ({ file, line, end_line, cat }: Finding): Related => ({
  file,
  line,
  ...(end_line && { end_line }),
  cat,
});

/** Splitting a function that has a copy would split only one of the two, so the advice is to merge them first. */
export function mergingBeforeSplitting(findings: readonly Finding[]): Finding[] {
  const copies = groupBy(findings.filter(originalOf), (copy) => placeOf(originalOf(copy) ?? copy));
  return findings.map((finding) => {
    const { cat, related = [], suggested } = finding;
    const [copy] = (cat === CATEGORY.godFunction && copies.get(placeOf(finding))) || [];
    if (!copy || related.some(isCopy)) return finding;
    return {
      ...finding,
      related: [...related, asRelated(copy)],
      suggested: `First merge it with its copy at ${placeOf(copy)}. ${suggested}`,
    };
  });
}

/** Two findings seldom cut a copy at the same lines, so sharing most of each is enough. */
function areOnePlace(a: Related, b: Related): boolean {
  const [endOfA, endOfB] = [a.end_line ?? a.line, b.end_line ?? b.line];
  const shared = Math.min(endOfA, endOfB) - Math.max(a.line, b.line);
  return a.line === b.line || 2 * shared > Math.max(endOfA - a.line, endOfB - b.line);
}

/** In a diff each new copy names another, so the same code is noted several times. One note names them all. */
export function onceForEachClone(notes: readonly Finding[]): Finding[] {
  const told = new Map<string, [place: Related, first: Finding][]>();
  const firstNoteOn = (place: Related): Finding | undefined =>
    told.get(place.file)?.find(([other]) => areOnePlace(place, other))?.[1];
  const later = new Map<Finding, Related[]>();
  const firsts = notes.filter((note) => {
    const original = originalOf(note);
    if (!original || note.edits) return true;
    const places = [asRelated(note), original];
    const first = places.map(firstNoteOn).find(Boolean) ?? note;
    const named = first === note ? [...places, ...(note.related ?? []).slice(1).filter(isCopy)] : places;
    for (const place of named.filter((one) => !firstNoteOn(one))) {
      if (first !== note) appendTo(later, first, place);
      appendTo(told, place.file, [place, first]);
    }
    return first === note;
  });
  return firsts.map((note) => {
    const others = later.get(note);
    if (!others) return note;
    return {
      ...note,
      smell: `${note.smell}; it is also at ${listSome(others.map(placeOf))}`,
      related: [...(note.related ?? []), ...others],
    };
  });
}
