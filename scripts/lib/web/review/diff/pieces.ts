import type { Span } from "./words.ts";

/** A run of one colour. It starts where the one before it ends. */
export type Token = [end: number, scope: string];

export interface Piece {
  text: string;
  scope: string;
}

/** Cuts a line where its change marks start and end, and each part where its colours do. */
export function piecesOf(
  text: string,
  tokens: readonly Token[],
  changed: readonly Span[],
): { isChanged: boolean; pieces: Piece[] }[] {
  const coloured = (from: number, to: number): Piece[] => {
    let start = from;
    return [...tokens, [to, ""] as const].flatMap(([end, scope]) => {
      const part = text.slice(start, Math.min(end, to));
      start += part.length;
      return part ? { text: part, scope } : [];
    });
  };
  const cuts = [0, ...changed.flatMap(({ start, end }) => [start, end])];
  return cuts.map((start, index) => ({
    isChanged: index % 2 === 1,
    pieces: coloured(start, cuts[index + 1] ?? text.length),
  }));
}
