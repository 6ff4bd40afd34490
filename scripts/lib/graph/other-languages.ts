import { posix } from "node:path";
import type { CrossFileIndex } from "../workspace/index/cross-file.ts";
import { type ModuleSystem, type ScannedImport, UNRESOLVED } from "./module-system.ts";

const IMPORT =
  /^[ \t]*(?:pub(?:\(\w+\))? +|# *)?(?:import|from|use|mod|include|require\w*|using)\b(?:[^\n({]*[({][^)}]*|.*)|\b\w+(?=::)/gm;

const folderNameOf = (path: string): string => posix.basename(posix.dirname(path));

function scan(path: string, text: string): ScannedImport[] {
  const names = new Set(
    text
      .match(IMPORT)
      ?.join("\n")
      .match(/[\w-]+/g),
  );
  // A Go file sees its whole folder.
  if (path.endsWith(".go")) names.add(folderNameOf(path));
  return [...names].map((name) => ({ name, specifier: undefined, takes: "whole" }));
}

function namesOf({ tree }: CrossFileIndex, path: string): string[] {
  if (path.endsWith(".go")) {
    const manifest = tree.document(posix.join(posix.dirname(path), "go.mod"))?.text ?? "";
    return [folderNameOf(path), ...(/^module\s+(?:\S*\/)?(\S+)/m.exec(manifest)?.slice(1) ?? [])];
  }
  if (/(^|\/)(lib|main)\.rs$/.test(path)) return ["crate"];
  const { name } = posix.parse(path);
  return [/^(index|mod)$/.test(name) ? folderNameOf(path) : name];
}

/** For languages whose imports are not resolved: a file may import any other whose name it has in an import. */
export const otherModules: ModuleSystem = {
  resolve: () => UNRESOLVED,
  guess: () => [],
  scan,
  namesOf,
  mayReexport: (_, text) => /\bpub use\b/.test(text),
  isInLibrary: () => false,
  isEntryPoint: () => false,
  shippedFolderOf: (_, path) => posix.dirname(path),
};
