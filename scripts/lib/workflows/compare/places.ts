import { OTHER_CODE } from "../../gate/compared/comparer.ts";
import { type Construct, enclosing, ofKind } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { byStart, type Span } from "../../languages/text.ts";
import { memoize, missingFrom } from "../../system/collections.ts";
import type { Place } from "./entries.ts";

/** A function whose text changed, or the code outside all functions. */
export interface ChangedPlace extends Place {
  /** Absent unless it is a function that both versions have. */
  spans?: { before: Span; after: Span };
}

export const textOf = ({ text }: Source, { start, end }: Span): string => text.slice(start, end);

export const wordsIn = (text: string): string[] => text.match(/[\p{ID_Continue}$]+/gu) ?? [];

const inOnlyOne = (a: string[], b: string[]): string[] => [...missingFrom(a, b), ...missingFrom(b, a)];

/** The lines that only one of two texts has. */
export function changedLines(before: string, after: string): string[] {
  const linesOf = (text: string): string[] => text.split("\n").map((line) => line.trim());
  return inOnlyOne(linesOf(before), linesOf(after));
}

function qualifiedName(construct: Construct): string {
  const owner = enclosing(construct, "class");
  return owner?.name ? `${qualifiedName(owner)}.${construct.name}` : `${construct.name}`;
}

/** The outermost named functions. Each key is a name and a number, as a getter and its setter share a name. */
const functionsOf = memoize((source: Source): Map<string, Place & Span> => {
  const functions = new Map<string, Place & Span>();
  let end = 0;
  for (const construct of ofKind(source.outline(), "function")) {
    if (construct.name === undefined || construct.start < end) continue;
    end = construct.end;
    const name = qualifiedName(construct);
    let number = 0;
    while (functions.has(`${name} ${number}`)) number += 1;
    const { start, head = construct } = construct;
    functions.set(`${name} ${number}`, { name, line: source.lines.lineAt(head.start), start, end });
  }
  return functions;
});

/** The text with its functions and comments blanked out, so that every line stays where it was. */
const restOf = memoize((source: Source): string => {
  let [rest, position] = ["", 0];
  for (const { start, end } of [...functionsOf(source).values(), ...source.comments].sort(byStart)) {
    if (start < position) continue;
    rest += source.text.slice(position, start) + source.text.slice(start, end).replace(/[^\n]/g, " ");
    position = end;
  }
  return rest + source.text.slice(position);
});

function firstChangedLine(before: string, after: string): number | undefined {
  const filled = (text: string) =>
    text
      .split("\n")
      .map((line, index) => ({ text: line.trim().replace(/ +/g, " "), number: index + 1 }))
      .filter((line) => line.text !== "");
  const [old, current] = [filled(before), filled(after)];
  return (current.find(({ text }, index) => text !== old[index]?.text) ?? old[current.length])?.number;
}

/** Where two versions of a file differ, going by their text alone. It works in every language. */
export function changedPlaces(before: Source, after: Source): ChangedPlace[] {
  const [old, current] = [functionsOf(before), functionsOf(after)];
  const places = [...new Map([...old, ...current])].flatMap(([key, { name, line }]): ChangedPlace[] => {
    const [was, is] = [old.get(key), current.get(key)];
    if (!was || !is) return [{ name, line }];
    return textOf(before, was) === textOf(after, is)
      ? []
      : [{ name, line, spans: { before: was, after: is } }];
  });
  const line = firstChangedLine(restOf(before), restOf(after));
  return line === undefined ? places : [...places, { name: OTHER_CODE, line }];
}

/** For a change that lies in no function, such as one to a comment or to the order of functions. */
export const placeOfFirstChange = (before: Source, after: Source): Place => ({
  name: OTHER_CODE,
  line: firstChangedLine(before.text, after.text) ?? 1,
});

export const shortName = (name: string): string => name.slice(name.lastIndexOf(".") + 1);

/** A function or a top-level statement that changed, as other code may use it. */
export interface Definition {
  /** The name of the changed place that it belongs to. */
  place: string;
  /** The names by which it may be used. */
  names: string[];
  /** Those that it uses. */
  words: string[];
}

function changedStatements(source: Source, other: Source): Definition[] {
  const codeOf = (version: Source, { start, end }: Span): string =>
    restOf(version).slice(start, end).replace(/\s+/g, " ").trim();
  const { root, keywords } = source.outline();
  const others = other.outline().root.children.map((statement) => codeOf(other, statement));
  const changed = new Set(
    missingFrom(
      others,
      root.children.map((statement) => codeOf(source, statement)),
    ),
  );
  return root.children.flatMap((statement) => {
    const code = codeOf(source, statement);
    if (code === "" || !changed.has(code)) return [];
    const words = wordsIn(code).filter((word) => !keywords.has(word));
    const names = statement.kind === "import" ? words : wordsIn(statement.name ?? "");
    return { place: OTHER_CODE, names, words };
  });
}

export function changedDefinitions(before: Source, after: Source): Definition[] {
  const changed = new Set(changedPlaces(before, after).map(({ name }) => name));
  const functions = [before, after].flatMap((source) =>
    [...functionsOf(source).values()]
      .filter(({ name }) => changed.has(name))
      .map((one) => ({ place: one.name, names: [shortName(one.name)], words: wordsIn(textOf(source, one)) })),
  );
  return [...functions, ...changedStatements(before, after), ...changedStatements(after, before)];
}

/** The places whose every definition is used by some words, directly or through another definition. */
export function placesUsedBy(words: Iterable<string>, definitions: readonly Definition[]): Set<string> {
  const reached = new Set(words);
  const unused = new Set(definitions);
  for (const word of reached) {
    for (const definition of unused) {
      if (!definition.names.includes(word)) continue;
      unused.delete(definition);
      for (const used of definition.words) reached.add(used);
    }
  }
  const places = new Set(definitions.map(({ place }) => place));
  for (const { place } of unused) places.delete(place);
  return places;
}
