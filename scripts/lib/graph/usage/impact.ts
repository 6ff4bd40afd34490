// Which files' findings an edit can change. It lets an audit after a small edit keep the rest.

import { hashOf } from "../../system/hash.ts";
import { anyOf } from "../../system/words.ts";
import { moduleSystemOf } from "../resolution.ts";
import type { UsageFacts } from "./facts.ts";
import type { Graph } from "./graph.ts";

/** The lines that can make another file an entry point, or name one of its definitions with its module. */
const MAY_LOAD = anyOf(
  "",
  /["'`].*(\w[./:][\w${*]|\/)|^#!|>>>|\b(import|require|__dirname)\b|\b(join|resolve|context|glob\w*|readdir\w*)\(/,
  /__(main|subclasses|init_subclass|path|package|file)__/,
);
/** In a file that loads modules by computed names, any line may say which. */
const LOADER =
  /\b(import_module|__import__|iter_modules|walk_packages|spec_from_file_location|run_(path|module))\b/;

/** Changes when an edit to a file may change which files are reached. */
export function stampOfLoading(text: string, { imports, definitions, acts }: UsageFacts): string {
  const lines = LOADER.test(text) ? [text] : text.split("\n").filter((line) => MAY_LOAD.test(line));
  const exportsAny = definitions.some(({ exportedAs }) => exportedAs.length > 0);
  return hashOf([lines, imports.map(({ specifier, kind }) => [specifier, kind]), acts, exportsAny]);
}

/** The names that keep something of a file in use when any other file reads them. */
export const namesOffered = ({ definitions }: UsageFacts): string[] =>
  definitions.flatMap(({ exportedAs, members = [] }) => [...exportedAs, ...members.map(({ name }) => name)]);

/** The words that only one of two versions of a file reads. */
export function wordsTraded(old: UsageFacts, current: UsageFacts): string[] {
  const [had, has] = [new Set(old.words.split(" ")), new Set(current.words.split(" "))];
  return [...had, ...has].filter((word) => had.has(word) !== has.has(word));
}

const withoutPlaces = ({ definitions, imports, computed }: UsageFacts): string =>
  JSON.stringify([definitions, imports, computed], (key, value) =>
    key === "start" || key === "end" ? undefined : value,
  );

/** The files whose names an edited file takes, and those that build on its own, as far as names are passed on. */
export function filesLinkedTo(graph: Graph, path: string, old: UsageFacts): string[] {
  const current = graph.factsOf(path);
  if (current && withoutPlaces(old) === withoutPlaces(current)) return [];
  const passesOn = (file: string): boolean => {
    const { imports = [], definitions = [] } = graph.factsOf(file) ?? {};
    const hasForeignBase = definitions.some(({ bases }) => bases?.some(({ specifier }) => specifier));
    return hasForeignBase || imports.some(({ takes }) => takes.some(({ exportedAs }) => exportedAs));
  };
  // A library's functions can hand an instance on through any number of files, and so make its methods public.
  const isInLibrary = moduleSystemOf(path).isInLibrary(graph.index, path);
  const below = new Set([path]);
  for (const file of below)
    if (file === path || isInLibrary || passesOn(file))
      for (const imported of graph.factsOf(file)?.imports ?? [])
        for (const target of graph.filesOf(file, imported)) below.add(target);
  const above = new Set([path]);
  for (const file of above)
    for (const importer of graph.entries.importersOf(file)) if (passesOn(importer)) above.add(importer);
  return [...below, ...above];
}
