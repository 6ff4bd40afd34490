// The ways to use an export without importing it by name. Each takes a search of the repository.

import { areOfOneFamily, languageOf } from "../../languages/registry.ts";
import { literalPattern } from "../../system/words.ts";
import { hasWord, textWithUses } from "../mentions.ts";
import { moduleSystemOf } from "../resolution.ts";
import { EVERY_NAME, readsWord } from "./facts.ts";
import type { Exported, Graph } from "./graph.ts";
import { conventionsOf, usageFacts } from "./languages.ts";
import { linesHaving, type Text, textsHaving } from "./texts.ts";

/** Data, like code in another language, names a function together with its file. A template or a notebook need not. */
const DATA = /\.(json[c5l]?|ya?ml|toml|csv|tsv|ini|cfg|xml|sql)$|(^|\/)\.[^/]+$/;
const LOADS = /\b(importlib|runpy)\b|\b_*(import|require|load)\w*\(/;
const WHOLE = [EVERY_NAME, "default"];

function namesInText(graph: Graph, home: string, name: string, exports: readonly Exported[]): boolean {
  const stems = [...new Set(exports.map(({ path }) => conventionsOf(path)?.stemOf(path) ?? ""))];
  const anyStem = stems.map(literalPattern).join("|");
  const qualified = new RegExp(`\\b(${anyStem})[.:#]${literalPattern(name)}\\b`);
  // Code can load a module by a path or a name in a string, which the graph does not follow.
  const inString = new RegExp(`(?<!\\b(from|require\\() ?)["'\`]([\\w.@/-]*[./])?(${anyStem})\\b`);
  const loadsAndReads = (path: string, text: string): boolean => {
    const mayRead = (): boolean => {
      const facts = graph.factsOf(path);
      return !facts || readsWord(facts, name);
    };
    if (graph.index.hasFactsAtHand(usageFacts, path) && !mayRead()) return false;
    return linesHaving(text, inString).length > 0 && LOADS.test(text) && mayRead();
  };
  const isUse = ({ path, text, kind }: Text): boolean => {
    if (kind === "code") return linesHaving(text, qualified).length > 0 || loadsAndReads(path, text);
    if (kind === "prose")
      return qualified.test(text) && conventionsOf(home)?.isImportedElsewhere(graph.index, home) === true;
    // A bundle has copies of the names, and imports none.
    if (graph.index.eligibility.whyIneligible(path) === "minified") return false;
    const needsFile = DATA.test(path) || (languageOf(path) && !areOfOneFamily(path, home));
    return !needsFile || stems.some((stem) => hasWord(text, stem));
  };
  for (const text of textsHaving(graph.index, home, name)) if (isUse(text)) return true;
  return false;
}

/** A module can be held in ways that its importer's facts do not follow, and its members then read by name. */
function isReadAsMember(graph: Graph, { path, name }: Exported): boolean {
  const mayHave = graph.index.havingWords([name]);
  const reads = (reader: string): boolean => {
    const facts = mayHave(reader) ? graph.factsOf(reader) : null;
    return facts !== null && readsWord(facts, name);
  };
  const holdsModule = (reader: string): boolean =>
    (graph.factsOf(reader)?.imports ?? []).some(
      (one) =>
        one.takes.some((taken) => WHOLE.includes(taken.name)) && graph.filesOf(reader, one).includes(path),
    );
  const mayHoldItself = (): boolean =>
    moduleSystemOf(path).exposesAllNames ||
    hasWord(textWithUses(graph.index, path), "exports") ||
    holdsModule(path);
  return (
    (reads(path) && mayHoldItself()) ||
    graph.entries
      .suspectsOf(path)
      .some(({ path: one }) => reads(one) && holdsModule(one) && graph.entries.isReached(one))
  );
}

/** Whether some text or some holder of the whole module has one of the names. */
export function mayBeReadByName(graph: Graph, home: string, exports: readonly Exported[]): boolean {
  const named = exports.filter(({ name, isNamespace }) => name !== "default" && !isNamespace);
  const names = [...new Set(named.map(({ name }) => name))];
  return (
    named.some((one) => isReadAsMember(graph, one)) ||
    names.some((name) => namesInText(graph, home, name, exports))
  );
}

/** Whether a tool, a framework or another project may read all that one of the files exports. */
export const mayBeReadByHost = (graph: Graph, home: string, exports: readonly Exported[]): boolean =>
  exports.some((one) => graph.offers(one, home, graph.entries.roleOf(one.path)));
