// Some programs look at code instead of running it: they hash a function, show it or compile it.
// For them an edit that keeps behaviour is a change all the same.

import { posix } from "node:path";
import type { ByFamily } from "../languages/language.ts";
import { forFamilyOf } from "../languages/registry.ts";
import { contains } from "../languages/text.ts";
import { memoize } from "../system/collections.ts";
import { literalPattern } from "../system/words.ts";
import { type CrossFileIndex, defineQuery, type TableKind } from "../workspace/index/cross-file.ts";
import type { Prefilter } from "../workspace/index/table.ts";
import { dependentsOf } from "./importers.ts";
import { javaScriptReadings } from "./javascript/source-readers.ts";
import { hasWord, textWithUses, WORD } from "./mentions.ts";
import { pythonReadings } from "./python/source-readers.ts";
import type { Reading, Readings } from "./source-reading.ts";

const READINGS: ByFamily<Readings> = {
  javascript: javaScriptReadings,
  python: pythonReadings,
};

/** The key of the functions that read the source of what they are given. No name can be it. */
const HELPERS = "()";

/** A reading, and the file that has it. Under `HELPERS`, the name is that of the function that does the reading. */
type SourceReader = Omit<Reading, "at" | "mayBeParameter"> & { path: string };

const textOf = ({ tree }: CrossFileIndex, path: string): string => tree.document(path)?.text ?? "";

/** A variable, and what the file imports, makes or loops over under that name. */
const meaningsOf = (text: string, name: string): string[] => {
  const word = literalPattern(name);
  const source = new RegExp(
    `([\\w$]+) as ${word}\\b|\\b${word} = (?:[\\w.]*import_module\\(["'])?(?:[\\w$]+\\.)*([\\w$]+)`,
    "g",
  );
  const loop = new RegExp(`\\bfor (?:\\w+, )*${word}(?:, \\w+)* in (.*)`, "g");
  return [
    name,
    ...[...text.matchAll(source)].map(([, imported, made]) => imported ?? made ?? name),
    ...[...text.matchAll(loop)].flatMap(([, items = ""]) => items.match(WORD) ?? []),
  ];
};

/** The function that has this reading's value as a parameter. A constructor goes by its class's name. */
function helperFor({ tree }: CrossFileIndex, path: string, { name, at }: Reading): string | undefined {
  const around = (tree.parsed(path)?.outline().constructs ?? []).filter((construct) =>
    contains(construct, { start: at, end: at }),
  );
  const taker = around.findLast(({ parameters }) => parameters?.some((one) => one.name === name));
  if (!taker) return undefined;
  // A decorator with options is made by the function around it.
  const isMethod = taker.parent?.kind === "class" && !/^(constructor|__\w+__)$/.test(taker.name ?? "");
  return (isMethod ? taker : around.find((construct) => construct.name && construct.body))?.name;
}

/** One table for each language, since only the parser of the edited file is certainly loaded. */
const readersIn = memoize(
  (readings: Readings): TableKind<string, SourceReader> => ({
    rowsOf(index, path) {
      const text = forFamilyOf(path, READINGS) === readings ? textOf(index, path) : "";
      return readings.find(text).flatMap((reading): [string, SourceReader][] => {
        const { at, mayBeParameter, ...traits } = reading;
        const rowFor = (name: string): SourceReader => ({ ...traits, path, name });
        const helper = mayBeParameter && helperFor(index, path, reading);
        if (helper) return [[HELPERS, rowFor(helper)]];
        return meaningsOf(text, reading.name).map((name) => [name, rowFor(name)]);
      });
    },
  }),
);

const unnamedTests = memoize(
  (index: CrossFileIndex): Prefilter =>
    (path) =>
      forFamilyOf(path, READINGS)?.mayReadUnnamed(textOf(index, path)) === true,
);

function readersUnder(
  index: CrossFileIndex,
  path: string,
  key: string,
  prefilter = unnamedTests(index),
): readonly SourceReader[] {
  const readings = forFamilyOf(path, READINGS);
  return readings ? index.lookUp(readersIn(readings), key, prefilter) : [];
}

/** The names that a text hands to a helper, or decorates with it. */
function namesGivenTo(text: string, helper: string): string[] {
  const name = literalPattern(helper);
  const given = new RegExp(
    `@(?:\\w+\\.)*${name}\\b[^]*?\\b(?:def|class) (\\w+)|(?<!def |function )\\b${name}\\(([\\w$.,\\s]*)[,)]`,
    "g",
  );
  return [...text.matchAll(given)].flatMap(([, decorated, passed]) => decorated ?? passed?.match(WORD) ?? []);
}

const allGivenTo = (index: CrossFileIndex, helper: string): { path: string; name: string }[] =>
  index.tree
    .paths()
    .filter(index.havingWords([helper]))
    .flatMap((path) => namesGivenTo(textWithUses(index, path), helper).map((name) => ({ path, name })));

/** Which of these names the files that may use this one hand to helpers. Finding those files is slow, and comes last. */
function givenToHelpers(index: CrossFileIndex, target: string, names: readonly string[]): SourceReader[] {
  return readersUnder(index, target, HELPERS).flatMap((helper) =>
    index
      .remember(allGivenTo, helper.name)
      .filter(({ path, name }) => names.includes(name) && index.remember(dependentsOf, target).has(path))
      .map((given) => ({ ...helper, ...given })),
  );
}

export const stemOf = (path: string): string => posix.basename(path).replace(/\.\w+$/, "");

/** The functions of the repository that read the source of a function that they are given. */
export const sourceReadingHelpers = defineQuery("source-reading-helpers", (index, path: string) =>
  readersUnder(index, path, HELPERS)
    .map(({ name }) => name)
    .sort(),
);

/**
 * Who reads the source of this module, or of one of its `changed` definitions. `names` are those of the module and
 * of all its definitions, since a compiler also takes what they call.
 */
export const sourceReadersOf = defineQuery(
  "source-readers",
  (index, path: string, names: string[], changed: string[]) => {
    const given = givenToHelpers(index, path, names);
    const prefilters = changed.map((name) => index.havingWords([name]));
    const hasChangedName: Prefilter = (other) => prefilters.some((mayHave) => mayHave(other));
    return [...names.flatMap((name) => readersUnder(index, path, name, hasChangedName)), ...given]
      .filter(({ name, mayBeModule, followsCalls }) => mayBeModule || followsCalls || changed.includes(name))
      .filter(
        (reader) =>
          hasWord(textWithUses(index, reader.path), stemOf(path)) ||
          index.remember(dependentsOf, path).has(reader.path) ||
          // A base class may read the methods of its heirs.
          (reader.isOnSelf && index.remember(dependentsOf, reader.path).has(path)),
      );
  },
);
