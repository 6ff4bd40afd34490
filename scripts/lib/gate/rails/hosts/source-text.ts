import { sourceReadersOf, sourceReadingHelpers, stemOf } from "../../../graph/source-readers.ts";
import { textReadersOf } from "../../../graph/text-readers.ts";
import { type Construct, constructsIn } from "../../../languages/outline.ts";
import { haveSameTree, type Source } from "../../../languages/source.ts";
import type { Span } from "../../../languages/text.ts";
import { commentBlocks } from "../../../rules/comments/blocks.ts";
import { memoize, missingFrom, once } from "../../../system/collections.ts";
import { clip } from "../../../system/words.ts";
import type { Ask } from "../../../workspace/index/cross-file.ts";

const QUOTED_LENGTH = 60;
const READS_ITSELF =
  /\b(open|readFile(Sync)?)\(\s*(__file__|__filename|(new URL|fileURLToPath)\(import\.meta\.url\)|import\.meta\.filename)\s*[,)]|\(__file__\)\.(read_text|read_bytes|open)\(/;

/** Where each block of comments starts, by its last line. */
const commentStartsOf = memoize(
  (source: Source) =>
    new Map(commentBlocks(source).map((block) => [source.lines.lastLineOf(block), block.start])),
);

/** `inspect.getcomments` reads the comments above a definition, so they count as part of it. */
export function isRewritten(before: Source, after: Source, definition: Span): boolean {
  const start = commentStartsOf(before).get(before.lines.lineAt(definition.start) - 1) ?? definition.start;
  const text = before.text.slice(start, definition.end);
  // What stands above the first edit or below the last has not moved, which saves a search.
  const shift = after.text.length - before.text.length;
  return ![start, start + shift].some((at) => after.text.startsWith(text, at)) && !after.text.includes(text);
}

const calledName = ({ kind, name }: Construct): string | undefined =>
  kind === "call" ? name?.split(".").at(-1) : undefined;

/** Some definitions, and the others of the file that they call, however far. */
function withCallees(source: Source, first: Construct[], definitions: Construct[]): Construct[] {
  const reached = new Set(first);
  for (const caller of reached) {
    const called = new Set(constructsIn(source.outline(), caller).map(calledName));
    for (const definition of definitions) if (called.has(definition.name)) reached.add(definition);
  }
  return [...reached];
}

function changedDefinition(ask: Ask, before: Source, after: Source): string | undefined {
  const { path } = before;
  const { constructs } = before.outline();
  const definitions = constructs.filter(
    ({ kind, name }) => name && (kind === "function" || kind === "class"),
  );
  const namesOf = (some: Construct[]): string[] => [...new Set(some.map(({ name }) => name as string))];
  const rewritten = definitions.filter((definition) => isRewritten(before, after, definition));
  const readers = ask(sourceReadersOf, path, [stemOf(path), ...namesOf(definitions)], namesOf(rewritten));
  for (const { path: reader, name, mayBeModule, followsCalls } of readers) {
    const named = definitions.filter((definition) => definition.name === name);
    if (mayBeModule && name === stemOf(path) && named.length === 0)
      return `a module whose source ${reader} reads`;
    const read = followsCalls ? withCallees(before, named, definitions) : named;
    const changed = read.find((definition) => rewritten.includes(definition));
    if (changed) return `\`${changed.name}\`, whose source ${reader} reads`;
  }
  const helpers = ask(sourceReadingHelpers, path);
  const call = constructs.find(
    (one) =>
      one.kind === "function" &&
      one.parent &&
      helpers.includes(calledName(one.parent) ?? "") &&
      isRewritten(before, after, one),
  )?.parent;
  return call && `a function whose source \`${call.name}\` reads`;
}

const linesWith = ({ text }: Source, word: string): string =>
  text
    .split("\n")
    .filter((line) => line.includes(word))
    .join("\n");

function changedPhrase(ask: Ask, before: Source, after: Source): string | undefined {
  const editedLines = once(() => {
    const [old, current] = [before.text.split("\n"), after.text.split("\n")];
    return [...missingFrom(old, current), ...missingFrom(current, old)].join("\n");
  });
  const mayDiffer = (phrase: string): boolean => phrase.includes("\n") || editedLines().includes(phrase);
  for (const { reader, phrases, keywords, takesAll } of ask(textReadersOf, before.path)) {
    if (takesAll) return `a file that ${reader} hashes or parses`;
    const phrase =
      keywords.find((word) => linesWith(before, word) !== linesWith(after, word)) ??
      phrases.find(
        (one) =>
          mayDiffer(one) &&
          before.text.includes(one) !== after.text.includes(one) &&
          // A single word is in a comment by chance.
          (/\W/.test(one) || !haveSameTree(before, after)),
      );
    if (phrase) return `text that ${reader} may look for: ${clip(phrase, QUOTED_LENGTH)}`;
  }
  return undefined;
}

/** What an edit changes in code that a program reads as text. */
export const changedSourceText = (ask: Ask, before: Source, after: Source): string | undefined =>
  READS_ITSELF.test(before.text)
    ? "a file that reads its own text"
    : (changedDefinition(ask, before, after) ?? changedPhrase(ask, before, after));
