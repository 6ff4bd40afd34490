import { posix } from "node:path";
import { filesImportedBy } from "../../../graph/imports.ts";
import { areOfOneFamily } from "../../../languages/registry.ts";
import { kindOf } from "../../../workspace/paths.ts";
import { testFileTest } from "../build/test-files.ts";
import { type Branch, changedAmong, type File } from "./branch.ts";
import { changedFilesLoadedBy, type Need } from "./needs.ts";

const PROCESS_LIBRARY =
  /["'](node:)?(child_process|execa|cross-spawn|zx)["']|^(import|from) (subprocess|pexpect)\b/m;

/** By itself, or through the tests' own helpers. */
function startsProcesses({ tip }: Branch, test: File): boolean {
  const reached = new Set([test.path]);
  for (const path of reached)
    for (const next of filesImportedBy(tip.index, path))
      if (kindOf(next) === "test" && areOfOneFamily(next, path)) reached.add(next);
  return [...reached].some((path) => PROCESS_LIBRARY.test(tip.tree.document(path)?.text ?? ""));
}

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
    // The imports of a test that runs the program do not say what it needs: that may be all that came before it.
    if (startsProcesses(branch, test)) {
      const earlier = code.filter(({ commits: [first = 0] }) => first <= (test.commits.at(-1) ?? 0));
      return Math.max(...imported, ...placesOf(earlier));
    }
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
