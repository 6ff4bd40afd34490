import { posix } from "node:path";
import { filesImportedBy } from "../../../graph/imports.ts";
import { frameworkOf } from "../../../languages/components/framework.ts";
import { areOfOneFamily, isFullyRead, languageOf } from "../../../languages/registry.ts";
import { Skipped } from "../../../languages/source.ts";
import { appendTo } from "../../../system/collections.ts";
import { isCode } from "../../../workspace/paths.ts";
import type { Project } from "../../../workspace/project.ts";
import { displacements } from "../build/assign.ts";
import { passagesIn } from "../moved-lines.ts";
import { type Branch, changedAmong, type File, isDocument } from "./branch.ts";

/** The first must not land before the second. */
export type Need = [user: File, needed: File];

const FILE_NAME = /[\w.-]+\.\w+|(?<=["'`])[\w-]+(?=["'`])/g;

/** The changed files that a file loads, also by way of unchanged ones. */
export function changedFilesLoadedBy(branch: Branch, file: File): File[] {
  const reached = new Set(file.imports);
  for (const path of reached)
    if (!branch.byPath.has(path) && areOfOneFamily(path, file.path))
      for (const next of filesImportedBy(branch.tip.index, path)) reached.add(next);
  return changedAmong(branch, reached).filter((other) => other !== file);
}

function exportsOf({ tree }: Project, path: string): Map<string, string> {
  const source = languageOf(path) && tree.source(path);
  return !source || source instanceof Skipped ? new Map() : source.surface.exports();
}

/** A file that drops an export breaks those that took it, until they change too. */
function* brokenImporters(branch: Branch): Generator<Need> {
  const dropped = new Map<File, string[]>();
  for (const file of branch.files.filter(({ before, after }) => before && after)) {
    const kept = exportsOf(branch.tip, file.path);
    dropped.set(
      file,
      [...exportsOf(branch.base, file.path).keys()].filter((name) => !kept.has(name)),
    );
  }
  for (const importer of branch.files) {
    const words = new Set(importer.removed.flatMap(({ text }) => text.match(/[\w$]+/g) ?? []));
    for (const file of changedAmong(branch, importer.imported))
      if (!file.after || dropped.get(file)?.some((name) => words.has(name))) yield [file, importer];
  }
}

/** Code may leave one file only once another has it. */
function* movedCode({ files }: Branch): Generator<Need> {
  const arrivals = new Map<string, File[]>();
  for (const file of files)
    for (const { passage } of passagesIn(file.added)) appendTo(arrivals, passage, file);
  for (const file of files.filter(({ path }) => isCode(path))) {
    const homes = new Set(passagesIn(file.removed).flatMap(({ passage }) => arrivals.get(passage) ?? []));
    for (const home of homes) if (home.isTest === file.isTest) yield [file, home];
  }
}

/** Data, templates, styles, code whose imports are not read, and components that need no import are known by name. */
function* namedFiles({ files }: Branch): Generator<Need> {
  const byName = new Map<string, File[]>();
  for (const file of files.filter(({ path, after }) => after && (!isFullyRead(path) || frameworkOf(path)))) {
    const { base, name, dir } = posix.parse(file.path);
    appendTo(byName, base, file);
    // Code often adds the folder and the extension to the name of a new template.
    if (!file.before && dir && !isDocument(file.path)) appendTo(byName, name, file);
  }
  for (const file of files.filter(({ path }) => isCode(path)))
    for (const name of new Set(file.added.flatMap(({ text }) => text.match(FILE_NAME) ?? [])))
      for (const named of byName.get(name) ?? []) yield [file, named];
}

export const needsIn = (branch: Branch): Need[] =>
  [
    ...branch.files.flatMap((file) =>
      changedAmong(branch, file.imports).map((needed): Need => [file, needed]),
    ),
    ...brokenImporters(branch),
    ...movedCode(branch),
    ...namedFiles(branch),
    ...(displacements(branch.files) as Need[]).flatMap(([a, b]): Need[] => [
      [a, b],
      [b, a],
    ]),
  ].filter(([user, needed]) => user !== needed);
