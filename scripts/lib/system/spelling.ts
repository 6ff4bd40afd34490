import { diffChars } from "diff";

const MIN_LIKENESS = 0.6;

/** The share of two names' letters that they have in common, in order. A name that holds the other comes first. */
function likeness(typed: string, name: string): number {
  const shared = diffChars(typed, name).reduce(
    (sum, { added, removed, count }) => (added || removed ? sum : sum + count),
    0,
  );
  return (2 * shared) / (typed.length + name.length) + Number(typed.length > 3 && name.includes(typed));
}

/** The name that is spelt most like a mistyped one, if any is close. */
export function closestName(typed: string, names: Iterable<string>): string | undefined {
  const [best] = [...new Set(names)]
    .map((name) => ({ name, score: likeness(typed.toLowerCase(), name.toLowerCase()) }))
    .sort((a, b) => b.score - a.score);
  return best && best.score >= MIN_LIKENESS ? best.name : undefined;
}
