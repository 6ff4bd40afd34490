import { posix } from "node:path";
import { groupBy } from "../../../system/collections.ts";
import { isCode } from "../../../workspace/paths.ts";
import { type File, linesIn } from "./branch.ts";
import { Layers } from "./layers.ts";
import type { Need } from "./needs.ts";

/** Joining stops here. Files that need each other stay together whatever their size. */
const MOST_LINES = 600;
const MOST_FILES = 12;
/** A group this small is not worth a slice, and may join a full one. */
const FEW_LINES = 40;
const NEIGHBOURS = 6;

const folderOf = ({ path }: File): string => posix.dirname(path);
const firstCommitOf = ({ commits }: File): number => commits[0] ?? 0;

/** Each file with the next few that have the same key. */
const alike = (files: readonly File[], keyOf: (file: File) => unknown): Need[] =>
  [...groupBy(files, keyOf).values()].flatMap((group) =>
    group.flatMap((file, index) =>
      group.slice(index + 1, index + 1 + NEIGHBOURS).map((next): Need => [file, next]),
    ),
  );

/** The files that share a commit with this one, the nearest in the tree first. */
function companionsOf(file: File, others: readonly File[]): File[] {
  const distanceTo = (other: File): number => posix.relative(folderOf(file), other.path).split("/").length;
  return others
    .filter(({ commits }) => commits.some((commit) => file.commits.includes(commit)))
    .sort((a, b) => distanceTo(a) - distanceTo(b));
}

/** Groups files that were written together and use each other, in an order in which they can land. */
export function groupBehaviour(
  files: readonly File[],
  needs: readonly Need[],
  migrations: readonly File[][],
): File[][] {
  const layers = new Layers(files);
  const within = new Set(files);
  const own = needs.filter((need) => need.every((file) => within.has(file)));
  const chained = migrations.flatMap((group) =>
    group.map((file, index): Need => [file, group.at(index - 1) ?? file]),
  );
  for (const [user, needed] of [...chained, ...own]) layers.require(user, needed);

  const migrated = new Set(migrations.flat());
  const join = (pairs: readonly Need[], onlyIfSmall = false): void => {
    for (const [a, b] of pairs) {
      const groups = [layers.groupOf(a), layers.groupOf(b)];
      const both = groups.flat();
      const isSmall = Math.min(...groups.map(linesIn)) < FEW_LINES;
      const room = onlyIfSmall ? 1.5 : 1;
      const fits = linesIn(both) <= MOST_LINES * room && both.length <= MOST_FILES * room;
      if (fits && (isSmall || !onlyIfSmall) && !both.some((file) => migrated.has(file))) layers.join(a, b);
    }
  };
  const together = own.filter(([a, b]) => firstCommitOf(a) === firstCommitOf(b));
  const users = groupBy(own, ([, needed]) => needed);

  // From the strongest sign that two files make one claim to the weakest.
  join(together.filter(([a, b]) => folderOf(a) === folderOf(b)));
  join(together.filter(([, needed]) => users.get(needed)?.length === 1));
  join(alike(files, (file) => `${firstCommitOf(file)} ${folderOf(file)}`));
  join(together);
  join(alike(files, firstCommitOf), true);
  join(
    own.filter(([a, b]) => a.commits.some((commit) => b.commits.includes(commit))),
    true,
  );
  // Data makes no claim of its own. It goes with the code that names it, or else with the nearest of its time.
  const code = files.filter(({ path }) => isCode(path));
  for (const file of files.filter(({ path }) => !isCode(path))) {
    const homes = [...(users.get(file) ?? []).map(([user]) => user), ...companionsOf(file, code)];
    for (const home of homes.filter((one) => !migrated.has(one)))
      if (!layers.groupOf(file).some(({ path }) => isCode(path))) layers.join(file, home);
  }
  return layers.inOrder((group) => Math.min(...group.map(firstCommitOf)));
}
