import type { Edit, Finding } from "../../../schemas/records.ts";
import { DisjointSpans, type Span } from "../languages/text.ts";
import { type Draft, draftOf } from "../workspace/tree.ts";
import type { KnownFix } from "./known-fixes.ts";
import type { Placement } from "./placement.ts";

export type Proposal = Finding & { edits: Edit[] };

/** A proposal whose edits have been found in the tree as it is now. */
export interface Located {
  finding: Proposal;
  placements: Placement[];
  /** Present when the edits are a built-in fix. */
  fix: KnownFix | undefined;
}

export interface Candidate {
  finding: Proposal;
  placement: Placement;
  /** Absent for an edit from outside, which is then a rewrite within one function. */
  fix: KnownFix | undefined;
  footprint: Span;
  key: string;
  /** Whether its evidence is enough for it to be written. */
  isStrongEnough: boolean;
}

/** Such candidates pass the same checks. One with no fix has no `needsProof`, and so differs from every fix. */
const areAlike = (a: Candidate, b: Candidate): boolean =>
  a.isStrongEnough === b.isStrongEnough && a.fix?.needsProof === b.fix?.needsProof;

/**
 * Edits to one file that cannot affect each other, and so need only one parse. A built-in fix that does not fit
 * waits for the next batch while later ones go ahead, or else a file would be parsed once for each function.
 */
export class Batch {
  readonly members: Candidate[] = [];
  readonly #footprints = new DisjointSpans();
  /** What the waiting fixes edit. Of two edits to the same text, the earlier must win. */
  readonly #reserved = new DisjointSpans();

  /** Says whether later edits may still be offered. Nothing overtakes an edit from outside, and it overtakes nothing. */
  offer(candidate: Candidate): boolean {
    const { replacements } = candidate.placement;
    const [first = candidate] = this.members;
    const fits =
      areAlike(first, candidate) &&
      replacements.every((replacement) => this.#reserved.isFree(replacement)) &&
      this.#footprints.take(candidate.footprint);
    if (fits) this.members.push(candidate);
    else for (const replacement of replacements) this.#reserved.take(replacement);
    return fits || (first.fix !== undefined && candidate.fix !== undefined);
  }

  /** The file with some of the edits made. */
  draftOf(members: readonly Candidate[]): Draft {
    const { path, before } = (this.members[0] as Candidate).placement;
    return draftOf(
      path,
      before,
      members.flatMap(({ placement }) => placement.replacements),
    );
  }
}
