import { posix } from "node:path";
import { testFileTest } from "../build/test-files.ts";
import { type Branch, changedAmong, type File } from "./branch.ts";
import { changedFilesLoadedBy, type Need } from "./needs.ts";

const subjectOf = ({ path }: File): string =>
  posix
    .basename(path)
    .replace(/\.\w+$/, "")
    .replace(/^test_|[._-](test|spec)$|Tests?$/, "")
    .toLowerCase();

/** The group that each file of the tests belongs in, by its place. Undefined for one that tests none of them. */
export function placeTests(
  branch: Branch,
  tests: readonly File[],
  groups: readonly File[][],
  needs: readonly Need[],
) {
  const isTestFile = testFileTest([...branch.tip.tree.paths(), ...branch.base.tree.paths()]);
  const places = new Map(groups.flatMap((group, index) => group.map((file) => [file, index])));
  const code = [...places.keys()];
  const placesOf = (files: Iterable<File>): number[] => [...files].flatMap((file) => places.get(file) ?? []);
  const needed = (file: File): File[] => needs.flatMap(([user, other]) => (user === file ? other : []));
  const loaded = new Map(
    tests.map((test) => {
      const reached = new Set([test]);
      for (const file of reached)
        if (file.isTest)
          for (const next of [...changedFilesLoadedBy(branch, file), ...needed(file)]) reached.add(next);
      return [test, reached];
    }),
  );

  const placeOf = (test: File): number => {
    // A deleted test goes before anything that would break it.
    if (!test.after) return Math.min(...placesOf(changedAmong(branch, test.imported)));
    const imported = placesOf(loaded.get(test) ?? []);
    const namesakes = placesOf(code.filter((file) => subjectOf(file) === subjectOf(test)));
    // A test that runs the program, and imports none of it, needs all that was written with it.
    const companions = placesOf(
      code.filter(({ commits }) => commits.some((commit) => test.commits.includes(commit))),
    );
    return Math.max(...(imported.length > 0 ? imported : [...namesakes, ...companions]));
  };
  const found = new Map(tests.filter(({ path }) => isTestFile(path)).map((test) => [test, placeOf(test)]));
  for (const support of tests.filter(({ path }) => !isTestFile(path))) {
    const placesWhere = (uses: (test: File) => boolean | undefined): number[] =>
      [...found].flatMap(([test, place]) => (isTestFile(test.path) && uses(test) ? place : []));
    const importers = placesWhere((test) => loaded.get(test)?.has(support));
    const companions = placesWhere(({ commits }) =>
      commits.some((commit) => support.commits.includes(commit)),
    );
    const users = (importers.length > 0 ? importers : companions).filter(Number.isFinite);
    const own = placesOf(loaded.get(support) ?? []);
    found.set(support, Math.max(...own, users.length > 0 ? Math.min(...users) : -Infinity));
  }
  return new Map([...found].map(([file, place]) => [file, Number.isFinite(place) ? place : undefined]));
}
