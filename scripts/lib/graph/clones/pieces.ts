import { appendTo } from "../../system/collections.ts";
import type { CloneFacts, Packed } from "./facts.ts";

export interface Place {
  path: string;
  start: number;
  end: number;
}

export type PieceKind = "blocks" | "runs" | "values";

const FILTER_BITS = 22;

export const placeAt = (path: string, packed: Packed, at: number): Place => ({
  path,
  start: packed[at + 1] as number,
  end: packed[at + 2] as number,
});

const listsOf = ({ blocks, runs, values }: CloneFacts): Packed[] => [blocks, runs, values];

/** A file's wanted pieces, each under its hash. */
export function piecesOf(
  path: string,
  facts: CloneFacts,
  isWanted = (_hash: number) => true,
): [number, Place][] {
  const rows: [number, Place][] = [];
  for (const packed of listsOf(facts)) {
    for (let at = 0; at < packed.length; at += 3) {
      const hash = packed[at] as number;
      if (isWanted(hash)) rows.push([hash, placeAt(path, packed, at)]);
    }
  }
  return rows;
}

/** Every piece that stands twice in these files, by hash, and a few that do not. Most are ruled out by counting. */
export function repeatedPieces(files: readonly [path: string, facts: CloneFacts][]): Map<number, Place[]> {
  const counts = new Uint8ClampedArray(2 ** FILTER_BITS);
  const slotOf = (hash: number): number => hash & (counts.length - 1);
  for (const packed of files.flatMap(([, facts]) => listsOf(facts))) {
    for (let at = 0; at < packed.length; at += 3) (counts[slotOf(packed[at] as number)] as number) += 1;
  }
  const places = new Map<number, Place[]>();
  for (const [path, facts] of files)
    for (const [hash, place] of piecesOf(path, facts, (one) => counts[slotOf(one)] !== 1))
      appendTo(places, hash, place);
  return places;
}
