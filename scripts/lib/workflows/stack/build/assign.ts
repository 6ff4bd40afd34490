import type { Slice } from "../../../../../schemas/stack.ts";
import { literalPattern } from "../../../system/words.ts";
import type { GitChange } from "../../../workspace/git/changes.ts";
import { foldersAbove } from "../../../workspace/paths.ts";

const STARS = /(?<!\\)\*+/;
const PIECE = /\\[*?]|./gsu;

function sourceOf(piece: string): string {
  if (piece === "?") return ".";
  return piece.length > 1 && piece.startsWith("\\") ? piece : literalPattern(piece);
}

/** What stands between two stars is taken at its first place, so that many stars cause no backtracking. */
function expressionOf(pattern: string): RegExp {
  const [first, ...rest] = pattern.split(STARS).map((part) => part.replace(PIECE, sourceOf));
  const last = rest.pop();
  const middle = rest.map((part, index) => `(?=(.*?${part}))\\${index + 1}`).join("");
  return new RegExp(`^${first}${middle}${last === undefined ? "" : `.*${last}`}$`, "su");
}

/** `*` crosses `/`, and a folder with its slash takes all that is in it. Brackets are plain, as in `[id].ts`. */
export function matcherOf(patterns: readonly string[]): (path: string) => boolean {
  const exact = new Set(patterns.filter((pattern) => !/[*?]|\/$/.test(pattern)));
  const expressions = patterns
    .filter((pattern) => !exact.has(pattern))
    .map((pattern) => expressionOf(pattern.replace(/\/$/, "/*")));
  return (path) => exact.has(path) || expressions.some((expression) => expression.test(path));
}

/** The pattern that matches this path alone. */
export const patternFor = (path: string): string => path.replace(/[*?]/g, "\\$&");

/** Where a file becomes a folder or the reverse: each deletion, with an addition that it must make room for. */
export function displacements(changes: readonly GitChange[]): [deletion: GitChange, addition: GitChange][] {
  const byPath = new Map(changes.map((change) => [change.path, change]));
  return changes.flatMap((inner) =>
    foldersAbove(inner.path).flatMap((folder): [GitChange, GitChange][] => {
      const outer = byPath.get(folder);
      if (!outer) return [];
      return [outer.after ? [inner, outer] : [outer, inner]];
    }),
  );
}

export interface Assignment {
  /** The changes of each slice, in the order of the slices. */
  taken: GitChange[][];
  unclaimed: GitChange[];
}

/** A slice keeps its place in the list when it is deferred, so that it takes the same paths. */
export const inBuildOrder = (slices: readonly Slice[]): Slice[] =>
  slices.toSorted((a, b) => Number(Boolean(a.deferred)) - Number(Boolean(b.deferred)));

export function assign(slices: readonly Slice[], changes: readonly GitChange[]): Assignment {
  const matchers = slices.map(({ globs, removals }) => ({
    takes: matcherOf(globs),
    removes: matcherOf(removals),
  }));
  const owners = new Map(
    changes.map((change) => {
      const index = matchers.findIndex(({ takes, removes }) => (change.after ? takes : removes)(change.path));
      return [change, index < 0 ? slices.length : index];
    }),
  );
  const order = inBuildOrder(slices).map((slice) => slices.indexOf(slice));
  for (const pair of displacements(changes)) {
    const first = order.find((index) => pair.some((change) => owners.get(change) === index));
    owners.set(pair[0], first ?? slices.length);
  }
  const ownedBy = (index: number): GitChange[] => changes.filter((change) => owners.get(change) === index);
  return { taken: slices.map((_, index) => ownedBy(index)), unclaimed: ownedBy(slices.length) };
}

export function undeclaredIn(slice: Pick<Slice, "changes">, changes: readonly GitChange[]): GitChange[] {
  const isDeclared = matcherOf(slice.changes);
  return changes.filter(({ path, before, after }) => before && after && !isDeclared(path));
}
