import { diffChars } from "diff";
import { ANY_NAME, type Card } from "../../../../schemas/refactor.ts";
import { relinkingOf } from "../../gate/proven/linked/proof.ts";
import { leadsTo } from "../../graph/cycles.ts";
import {
  canBeImported,
  isMeantAsExport,
  publicFilesExporting,
  resolvedExportsOf,
} from "../../graph/exports.ts";
import { type Link, linksFrom, linksTo } from "../../graph/imports.ts";
import { ofKind } from "../../languages/outline.ts";
import { clip } from "../../system/words.ts";
import type { Project } from "../../workspace/project.ts";

/** The project without and with a refactor's edits. */
export interface Versions {
  before: Project;
  after: Project;
}

export interface Fault {
  file: string;
  description: string;
}

const changedPaths = ({ after }: Versions): string[] => after.tree.changes().map(({ path }) => path);

/** These checks read names as they are spelled. The proof across files follows aliases and stars, so it overrules them. */
function unlessProven(versions: Versions, faults: Fault[]): Fault[] {
  if (faults.length === 0) return faults;
  const relinking = relinkingOf(versions.before.index, versions.after.index, changedPaths(versions));
  return typeof relinking === "string" || relinking.doubt ? faults : [];
}

function faultsOfLink({ before, after }: Versions, { from, to, specifier, names }: Link): string[] {
  const old = linksFrom.answer(before.index, from).filter((link) => link.specifier === specifier);
  if (!to) {
    const wasFound = old.length > 0 ? old.some((link) => link.to) : specifier.startsWith(".");
    return wasFound ? [`it imports "${specifier}", which is not there`] : [];
  }
  // A file's exports cannot always be read, as with a spread. Then the name was not found before either.
  const wasFound = (name: string): boolean =>
    old.some((link) => link.to && canBeImported(before.index, link.to, name));
  const isNew = (name: string): boolean => old.every((link) => !link.names.includes(name));
  const isLegible = [...resolvedExportsOf(after.index, to).keys()].every(
    (key) => !/^(module\.exports|\.\.\.|\* |export =)/.test(key),
  );
  const wasKnown = (name: string): boolean => wasFound(name) || (isNew(name) && isLegible);
  return names
    .filter((name) => after.tree.parsed(to) && !canBeImported(after.index, to, name) && wasKnown(name))
    .map((name) => `it imports \`${name}\` from ${to}, which does not offer that`);
}

function brokenImports(versions: Versions): Fault[] {
  const changed = changedPaths(versions);
  const importers = changed
    .flatMap((path) => linksTo.answer(versions.before.index, path))
    .map(({ from }) => from);
  return [...new Set([...changed, ...importers])].flatMap((file) =>
    linksFrom
      .answer(versions.after.index, file)
      .flatMap((link) => faultsOfLink(versions, link))
      .map((description) => ({ file, description })),
  );
}

/** Moved code that still uses a name from the file it left, or code that uses a name that has moved. */
function strandedNames(versions: Versions): Fault[] {
  const symbolsIn = ({ tree }: Project) =>
    changedPaths(versions).flatMap((file) => {
      const source = tree.parsed(file);
      return source ? { file, ...source.symbols() } : [];
    });
  const unbound = ({ uses }: ReturnType<typeof symbolsIn>[number]): string[] =>
    uses.filter(({ variable }) => !variable).map(({ root }) => root);
  const [old, current] = [symbolsIn(versions.before), symbolsIn(versions.after)];
  const globals = new Set(old.flatMap(unbound));
  const ours = new Set(
    [...old, ...current].flatMap(({ variables }) =>
      variables.filter((one) => one.isTopLevel).map(({ name }) => name),
    ),
  );
  return current.flatMap((symbols) =>
    [...new Set(unbound(symbols))]
      .filter((name) => ours.has(name) && !globals.has(name))
      .map((name) => ({
        file: symbols.file,
        description: `it uses \`${name}\`, which it neither defines nor imports`,
      })),
  );
}

/** Each of these would certainly break the program, whatever the tests say. */
export const brokenWiring = (versions: Versions): Fault[] =>
  unlessProven(versions, [...brokenImports(versions), ...strandedNames(versions)]);

export function newCycles(versions: Versions): Fault[] {
  const isInCycle = ({ index }: Project, path: string): boolean => leadsTo.answer(index, path, path);
  const changed = changedPaths(versions);
  if (changed.some((path) => isInCycle(versions.before, path))) return [];
  const file = changed.find((path) => isInCycle(versions.after, path));
  return file
    ? [{ file, description: "it is now in an import cycle, which changes the order of initialization" }]
    : [];
}

/** What a public file no longer offers as it did, although the card makes no exception for that. */
export function lostFromPublicApi(versions: Versions, { surfaces }: Card): Fault[] {
  const { before, after } = versions;
  const isExcepted = (file: string, name: string): boolean =>
    surfaces.some(
      (one) =>
        !one.internal &&
        one.file === file &&
        one.surface === "export" &&
        [name.split(".")[0], name, ANY_NAME].includes(one.name),
    );
  const faults = changedPaths(versions).flatMap((path) => {
    const now = resolvedExportsOf(after.index, path);
    const source = before.tree.parsed(path);
    return [...resolvedExportsOf(before.index, path)]
      .filter(([name, signature]) => now.get(name) !== signature && !isExcepted(path, name))
      .filter(([name]) => source && isMeantAsExport(source, name))
      .flatMap(([name, signature]) =>
        publicFilesExporting(before.index, path, name)
          .filter(
            (file) => resolvedExportsOf(after.index, file).get(name) !== signature && !isExcepted(file, name),
          )
          .map((file) => ({
            file,
            description: `it no longer offers \`${name}\` as it did, and that is public API`,
          })),
      );
  });
  return unlessProven(versions, faults);
}

const SHORTEST_WORDING = 4;

function wordingsIn({ tree }: Project, paths: readonly string[]): Map<string, string> {
  return new Map(
    paths.flatMap((path) => {
      const source = tree.parsed(path);
      if (!source) return [];
      const specifiers = source.imports().map(({ specifier }) => specifier);
      const docstrings = ofKind(source.outline(), "docstring").map(({ start, end }) =>
        source.text.slice(start, end).replace(/^\w*["']+|["']+$/g, ""),
      );
      const isWording = (text: string): boolean =>
        text.length >= SHORTEST_WORDING && !specifiers.includes(text) && !docstrings.includes(text);
      return source.surface
        .strings()
        .filter(isWording)
        .map((text) => [text, path] as const);
    }),
  );
}

/** The gate compares a file's strings with its own, and so misses one that is reworded on its way to another. */
export function rewordedStrings(versions: Versions, { surfaces }: Card): Fault[] {
  const paths = changedPaths(versions);
  const [old, current] = [wordingsIn(versions.before, paths), wordingsIn(versions.after, paths)];
  const isAllowed = ([text, file]: [string, string]): boolean =>
    surfaces.some(
      (one) => one.surface === "string" && one.file === file && [text, ANY_NAME].includes(one.name),
    );
  const lost = [...old].filter((entry) => !current.has(entry[0]) && !isAllowed(entry));
  return [...current]
    .filter(([text]) => !old.has(text))
    .flatMap(([text, file]) => {
      const maxEditLength = Math.ceil(text.length / 3);
      const [was] =
        lost.find(
          ([other, home]) => home !== file && diffChars(other, text, { ignoreCase: true, maxEditLength }),
        ) ?? [];
      return was ? { file, description: `the string "${clip(was, 60)}" has become "${clip(text, 60)}"` } : [];
    });
}
