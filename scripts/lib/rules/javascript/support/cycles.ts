import { byStart, contains, type Span } from "../../../languages/text.ts";

export const LARGEST_CYCLE = 6;

/** Some code, and the places that use it. */
export interface Used {
  parts: readonly Span[];
  uses: readonly Span[];
}

/** The sets of candidates in which each leads to all the others, and that nothing else uses. A set may have one. */
export function closedGroupsOf<Candidate extends Used>(candidates: readonly Candidate[]): Candidate[][] {
  const groupOf = (first: Candidate): Set<Candidate> | undefined => {
    const group = new Set([first]);
    for (const { uses } of group)
      for (const use of uses) {
        const user = candidates.find(({ parts }) => parts.some((part) => contains(part, use)));
        if (!user || group.add(user).size > LARGEST_CYCLE) return undefined;
      }
    return group;
  };
  return candidates.flatMap((first) => {
    const group = [...(groupOf(first) ?? [])].sort((a, b) => byStart(a.parts[0] as Span, b.parts[0] as Span));
    return group[0] === first && group.every((one) => groupOf(one)?.size === group.length) ? [group] : [];
  });
}
