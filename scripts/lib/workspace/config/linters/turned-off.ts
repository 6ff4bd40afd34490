// What a project's own linters are told to leave alone. Their settings are read as data, and never run.

import { posix } from "node:path";
import type { ByFamily } from "../../../languages/language.ts";
import { forFamilyOf } from "../../../languages/registry.ts";
import { memoize } from "../../../system/collections.ts";
import type { Document } from "../../document.ts";
import { type CrossFileIndex, defineQuery } from "../../index/cross-file.ts";
import type { Listing } from "../../listing.ts";
import { foldersFromRoot } from "../../paths.ts";
import type { Tree } from "../../tree.ts";
import { javaScriptLinters } from "./javascript.ts";
import type { Layer, Linter } from "./layer.ts";
import { pythonLinters } from "./python.ts";

const LINTERS: ByFamily<Linter[]> = { javascript: javaScriptLinters, python: pythonLinters };

const pathsIn = memoize(({ paths }: Listing) => new Set(paths));

const settingsRead = memoize((_: Document) => new Map<Linter, { layers: Layer[]; bases: string[] }>());

/** The layers of a file of settings, after those of the files that it builds on. */
function layersAt(tree: Tree, linter: Linter, path: string, heirs: string[] = []): Layer[] {
  const document = pathsIn(tree.snapshot.listing()).has(path) && !heirs.includes(path) && tree.document(path);
  if (!document) return [];
  const name = posix.basename(path);
  const read = settingsRead(document).get(linter) ?? {
    layers: linter.layersIn(document, name),
    bases: linter.basesOf?.(document, name) ?? [],
  };
  settingsRead(document).set(linter, read);
  const inherited = read.bases.flatMap((base) =>
    layersAt(tree, linter, posix.join(posix.dirname(path), base), [...heirs, path]),
  );
  return [...inherited, ...read.layers];
}

function layersOf(tree: Tree, linter: Linter, path: string): Layer[] {
  const byFolder = foldersFromRoot(path).flatMap((folder) => {
    const prefix = folder === "." ? "" : `${folder}/`;
    const layers = linter.files
      .map((name) => layersAt(tree, linter, prefix + name))
      .find(({ length }) => length > 0);
    return layers ? [layers.filter(({ covers }) => covers(path.slice(prefix.length)))] : [];
  });
  return linter.cascades ? byFolder.flat() : (byFolder.at(-1) ?? []);
}

/** For each linter of a file's language, the layers that cover the file. */
const layersCovering = ({ tree }: CrossFileIndex, path: string): Layer[][] =>
  (forFamilyOf(path, LINTERS) ?? []).map((linter) => layersOf(tree, linter, path));

/**
 * Whether a linter has a rule turned off for a file under one of these names, and none has it turned on under
 * another. A rule that was merely never selected does not count.
 */
export const linterTurnsOff = defineQuery("linter-turns-off", (index, path: string, names: string[]) => {
  const states = index
    .remember(layersCovering, path)
    .flatMap((layers) =>
      names.map((name) =>
        layers.map((layer) => layer.turnsOn(name)).findLast((state) => state !== undefined),
      ),
    );
  return states.includes(false) && !states.includes(true);
});
