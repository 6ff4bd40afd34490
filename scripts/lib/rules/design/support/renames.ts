import { WORD } from "../../../graph/mentions.ts";
import type { Source } from "../../../languages/source.ts";
import type { Span } from "../../../languages/text.ts";
import { literalPattern } from "../../../system/words.ts";
import { trimmedLines } from "../../../workspace/git/changed-lines.ts";
import { headOf } from "./routines.ts";

export interface Rename {
  from: string;
  to: string;
  head: Span;
  /** Other files can use it. */
  isShared: boolean;
}

export const asWord = (name: string): RegExp => new RegExp(`(?<![\\w$])${literalPattern(name)}(?![\\w$])`);

function definitionsIn(source: Source): Omit<Rename, "from">[] {
  const { variables, classes } = source.symbols();
  return [
    ...variables
      .filter(({ kind }) => kind !== "import")
      .map(({ name, head, exportedAs }) => ({ to: name, head, isShared: exportedAs !== undefined })),
    ...classes
      .flatMap(({ methods }) => methods)
      .map((method) => ({ to: method.name, head: headOf(method), isShared: !method.isPrivate })),
  ];
}

/** The definitions with a new name whose line is otherwise one that the diff removed. */
export function renamesIn(source: Source, before: string): Rename[] {
  const current = new Set(trimmedLines(source.text));
  const removed = trimmedLines(before).filter((line) => !current.has(line));
  const oldNames = new Set(removed.length > 0 ? before.match(WORD) : []);
  const definitions = removed.length > 0 ? definitionsIn(source) : [];
  const defined = new Set(
    source
      .symbols()
      .variables.map(({ name }) => name)
      .concat(definitions.map(({ to }) => to)),
  );
  return definitions.flatMap(({ to, head, isShared }) => {
    if (oldNames.has(to)) return [];
    const line = source.lines.around(head);
    const [opening, rest] = [
      source.text.slice(line.start, head.start).trimStart(),
      source.text.slice(head.end, line.end).trimEnd(),
    ];
    const [from, ...others] = new Set(
      removed
        .filter((old) => old.startsWith(opening) && old.endsWith(rest))
        .map((old) => old.slice(opening.length, old.length - rest.length))
        .filter((name) => oldNames.has(name) && !defined.has(name)),
    );
    return from && others.length === 0 ? { from, to, head, isShared } : [];
  });
}
