import type { Finding, Related } from "../../../schemas/records.ts";
import { CATEGORY } from "../rules/traits.ts";
import { groupBy } from "../system/collections.ts";
import { listSome } from "../system/words.ts";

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
    if (!copy || related.some((place) => place.cat === CATEGORY.duplicate)) return finding;
    return {
      ...finding,
      related: [...related, asRelated(copy)],
      suggested: `First merge it with its copy at ${placeOf(copy)}. ${suggested}`,
    };
  });
}

/** In a diff each new copy names another, so the same code is noted several times. One note names them all. */
export function onceForEachClone(notes: readonly Finding[]): Finding[] {
  const firstNoteOn = new Map<string, Finding>();
  const later = new Map<Finding, Finding[]>();
  const firsts = notes.filter((note) => {
    const original = originalOf(note);
    if (!original || note.edits) return true;
    const places = [note, original].map(placeOf);
    const first = places.map((place) => firstNoteOn.get(place)).find(Boolean) ?? note;
    const isNews = !firstNoteOn.has(placeOf(note)) && first !== note;
    if (isNews) later.set(first, [...(later.get(first) ?? []), note]);
    for (const place of places) firstNoteOn.set(place, first);
    return first === note;
  });
  return firsts.map((note) => {
    const others = later.get(note);
    if (!others) return note;
    return {
      ...note,
      smell: `${note.smell}; it is also at ${listSome(others.map(placeOf))}`,
      related: [...(note.related ?? []), ...others.map(asRelated)],
    };
  });
}
