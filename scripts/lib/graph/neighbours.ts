// Types are not known, so where a value goes is judged by imports: to a file's importers, and to the helpers that they call.

import { areOfOneFamily } from "../languages/registry.ts";
import type { Source } from "../languages/source.ts";
import { type CrossFileIndex, defineQuery } from "../workspace/index/cross-file.ts";
import { kindOf } from "../workspace/paths.ts";
import { importersOf, scannedImportsOf } from "./importers.ts";
import { textWithUses } from "./mentions.ts";
import type { ScannedImport } from "./module-system.ts";
import { moduleSystemOf, possibleFilesOf } from "./resolution.ts";

const scannedIn = (index: CrossFileIndex, path: string): ScannedImport[] =>
  moduleSystemOf(path).scan(path, textWithUses(index, path));

/** The files that a file may import directly. */
export const importsIn = (index: CrossFileIndex, path: string): string[] =>
  index
    .rememberOwn(scannedIn, path)
    .flatMap(({ specifier }) => (specifier === undefined ? [] : possibleFilesOf(index, path, specifier)));

const mayReexport = (index: CrossFileIndex, path: string): boolean =>
  moduleSystemOf(path).mayReexport(path, textWithUses(index, path));

/** The files that a file may import, directly or through re-exports. */
function importedBy(index: CrossFileIndex, path: string): string[] {
  const found = new Set(index.remember(importsIn, path));
  for (const file of found)
    if (index.rememberOwn(mayReexport, file))
      for (const next of index.remember(importsIn, file)) found.add(next);
  return [...found];
}

const withImports = (index: CrossFileIndex, files: Iterable<string>): string[] =>
  [...files].flatMap((file) => [file, ...index.remember(importsIn, file)]);

const importing = (index: CrossFileIndex, path: string): string[] => importersOf(index, [path], () => true);

/** Which files to search, starting from one. */
const REACHES = {
  imported: importedBy,
  importers: importing,
  /** Its importers, and what it or they import. */
  near: (index: CrossFileIndex, path: string): string[] => [
    ...importedBy(index, path),
    ...withImports(index, importing(index, path)),
  ],
  /** As `near`, with what its imports import. */
  "two steps": (index: CrossFileIndex, path: string): string[] =>
    withImports(index, [...importedBy(index, path), ...importing(index, path)]),
  /** As `near`, with the importers of importers at any distance. */
  far(index: CrossFileIndex, path: string): string[] {
    const above = new Set([path]);
    for (const file of above) for (const row of scannedImportsOf(index, file)) above.add(row.path);
    return [...importedBy(index, path), ...withImports(index, above)];
  },
};

type Reach = keyof typeof REACHES;

const filesAround = defineQuery(
  "files-around",
  (index, path: string, reach: Reach, pattern: string, patternOfTests: string) => {
    const [wanted, wantedOfTest] = [new RegExp(pattern), new RegExp(patternOfTests)];
    return [...new Set(index.remember(REACHES[reach], path))].filter((other) => {
      if (other === path || !areOfOneFamily(other, path)) return false;
      const text = textWithUses(index, other);
      return wanted.test(text) && (kindOf(other) !== "test" || wantedOfTest.test(text));
    });
  },
);

/** The other files within reach of one whose text matches a pattern. A test must match `patternOfTests` too. */
export const pathsAround = (
  index: CrossFileIndex,
  path: string,
  reach: Reach,
  pattern: RegExp,
  patternOfTests = /^/,
): string[] => index.ask(filesAround, path, reach, pattern.source, patternOfTests.source);

/** Those files, after the first one if it matches too. Each is parsed only when it is taken. */
export function* sourcesAround<Parsed extends Source>(
  index: CrossFileIndex,
  source: Parsed,
  reach: Reach,
  pattern: RegExp,
  patternOfTests?: RegExp,
): Generator<Parsed> {
  if (pattern.test(source.text)) yield source;
  for (const path of pathsAround(index, source.path, reach, pattern, patternOfTests)) {
    const other = index.sourceOf(path);
    if (other) yield other as Parsed;
  }
}

/** The first of those files that passes a test. */
export function fileAround<Parsed extends Source>(
  index: CrossFileIndex,
  source: Parsed,
  reach: Reach,
  pattern: RegExp,
  test: (other: Parsed) => boolean,
): string | undefined {
  for (const other of sourcesAround(index, source, reach, pattern)) if (test(other)) return other.path;
  return undefined;
}
