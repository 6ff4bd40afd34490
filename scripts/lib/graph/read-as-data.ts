import { posix } from "node:path";
import picomatch from "picomatch";
import { isOutlineOnly } from "../languages/registry.ts";
import { defineQuery, type TableKind } from "../workspace/index/cross-file.ts";
import { foldersFromRoot } from "../workspace/paths.ts";

/** What a compiler test must print, with the numbers of its lines. */
const EXPECTED_OUTPUT = [".stderr", ".stdout", ".fixed", ".expanded.rs"];
/** A file name in a string, unless Rust compiles that file as a module. */
const NAMED_FILE = /(?<!(?:\bpath ?= ?|\binclude!\())"([^"\s]*\.(?:go|rs|java))"/g;
const EMBED = /^\s*\/\/go:embed (.*)/gm;
const WILDCARD = /[*?[]/;
const BY_PATTERN = "*";

interface Reading {
  path: string;
  pattern: string;
}

/** By the file that is read. Patterns, which may name a folder too, are all under one key. */
const readings: TableKind<string, Reading> = {
  rowsOf({ tree }, path) {
    const text = (isOutlineOnly(path) && tree.document(path)?.text) || "";
    const names = [...text.matchAll(NAMED_FILE)].map(([, name = ""]) => name);
    const embedded = [...text.matchAll(EMBED)]
      .flatMap(([, list = ""]) => list.match(/"[^"]+"|`[^`]+`|\S+/g) ?? [])
      .map((pattern) => pattern.replace(/^["`]?(all:)?|["`]$/g, ""));
    const globbed = path.endsWith("_test.go") ? names.filter((name) => WILDCARD.test(name)) : [];
    // Go starts from the file's folder. Cargo and Maven start from the project's, which is one of those above.
    const bases = path.endsWith(".go") ? [posix.dirname(path)] : foldersFromRoot(path);
    return [
      ...[...embedded, ...globbed].map((name): [string, Reading] => [
        BY_PATTERN,
        { path, pattern: posix.join(posix.dirname(path), name) },
      ]),
      ...names
        .flatMap((name) => bases.map((base) => posix.join(base, name)))
        .map((pattern): [string, Reading] => [pattern, { path, pattern }]),
    ];
  },
};

/** The file through which a program or a test sees this Go, Rust or Java file's text, comments and all. */
export const readerOf = defineQuery("read-as-data", (index, path: string) => {
  if (!isOutlineOnly(path)) return undefined;
  const siblings = path.endsWith(".rs") ? EXPECTED_OUTPUT.map((end) => path.replace(/\.rs$/, end)) : [];
  const matches = ({ pattern }: Reading): boolean =>
    picomatch.isMatch(path, [pattern, `${pattern}/**`], { dot: true });
  return (
    siblings.find((sibling) => index.tree.read(sibling)) ??
    (index.lookUp(readings, path)[0] ?? index.lookUp(readings, BY_PATTERN).find(matches))?.path
  );
});
