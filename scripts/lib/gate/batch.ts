import type { Edit, Finding } from "../../../schemas/records.ts";
import { DisjointSpans } from "../languages/text.ts";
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
  fix: KnownFix;
  key: string;
  /** Whether its evidence is enough for it to be written. */
  isStrongEnough: boolean;
}

/**
 * Built-in fixes to one file that cannot affect each other, and so need only one parse. One that does not fit
 * waits for the next batch while later ones go ahead, or else a file would be parsed once for each function.
 */
export class Batch {
  readonly members: Candidate[] = [];
  readonly #footprints = new DisjointSpans();
  /** What the waiting fixes edit. Of two edits to the same text, the earlier must win. */
  readonly #reserved = new DisjointSpans();

  offer(candidate: Candidate): void {
    const { replacements, footprint } = candidate.fix;
    const [first = candidate] = this.members;
    const fits =
      candidate.isStrongEnough === first.isStrongEnough &&
      candidate.fix.needsProof === first.fix.needsProof &&
      replacements.every((replacement) => this.#reserved.isFree(replacement)) &&
      this.#footprints.take(footprint);
    if (fits) this.members.push(candidate);
    else for (const replacement of replacements) this.#reserved.take(replacement);
  }

  /** The file with some of the fixes made. */
  draftOf(members: readonly Candidate[]): Draft {
    const { path, before } = (this.members[0] as Candidate).placement;
    return draftOf(
      path,
      before,
      members.flatMap(({ fix }) => fix.replacements),
    );
  }
}
