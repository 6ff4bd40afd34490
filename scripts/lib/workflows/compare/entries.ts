import type { ComparedChange } from "../../../../schemas/compare.ts";
import type { Counterexample } from "../../../../schemas/records.ts";

export type Place = Pick<ComparedChange, "name" | "line">;

/** A change, less the file that it is in. */
export type Entry = Omit<ComparedChange, "file">;

export const WHOLE_FILE: Place = { name: "(file)", line: 1 };

const NOTHING = { evidence: null, reason: null, counterexample: null };

export const same = ({ name, line }: Place, evidence: NonNullable<Entry["evidence"]>): Entry => ({
  name,
  line,
  verdict: "same",
  ...NOTHING,
  evidence,
});

export const unknown = ({ name, line }: Place, reason: string): Entry => ({
  name,
  line,
  verdict: "unknown",
  ...NOTHING,
  reason,
});

export const differs = (place: Place, counterexample: Counterexample): Entry => ({
  ...unknown(place, "it behaves differently"),
  verdict: "differs",
  counterexample,
});

/** Adds to a file's entries, in the order of their lines. Of two for one function, the worse stays. */
export function merged(entries: readonly Entry[], more: readonly Entry[]): Entry[] {
  const all = [...entries];
  for (const entry of more) {
    const index = all.findIndex(({ name }) => name === entry.name);
    const known = all[index];
    if (!known) all.push(entry);
    else if (entry.verdict === "same") continue;
    else if (known.verdict === "same") all[index] = { ...entry, line: known.line };
    else if (known.name === WHOLE_FILE.name) all[index] = unknown(known, `${known.reason}; ${entry.reason}`);
  }
  return all.sort((a, b) => a.line - b.line);
}
