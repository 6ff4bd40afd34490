import { appendTo, memoize } from "../../system/collections.ts";
import { contains, overlapping, type Span } from "../text.ts";
import { ancestor, descendants, field, is, isStringStatement, type Node, statementOf } from "./ast.ts";
import { tablesIn } from "./evaluated-text.ts";
import type { PythonSource } from "./source.ts";

const WORD = /[\p{L}_][\p{L}\p{N}_]*/gu;
const UNQUALIFIED_WORD = /(?<![\p{L}\p{N}_.])[\p{L}_][\p{L}\p{N}_]*/gu;
const DOCTEST_LINE = /(?:>>>|^[ \t]*\.\.\.)[ \t].*/gm;
const TYPE_OR_NAME = /^(?!.*\w\s+\w)[\p{L}\p{N}_\s.,|*'"[\]]+$/su;
const DECLARES_TYPE =
  /(^|\.)(TypeVar|NewType|ForwardRef|TypeAliasType|NamedTuple|TypedDict|assert_type|TypeAdapter)$/;
const RUNS_TEXT = /(^|\.)(c?[pP]rofile\.run|pdb\.run\w*|runctx|timeit|Timer|runsource|skipif|xfail)$/;
const INNER_STRING_OR_COMMENT = /\\?(["']).*?\1|#.*/g;
const PLACEHOLDER = /(?<=[{$@]|%\()[\p{L}_][\p{L}\p{N}_]*/gu;
const CALL_OR_IMPORT = /(?<![\w.])\w+(?=\(|\.\w+\()|(?<=\bimport )[\w, ]+/g;

interface Words {
  /** The words of text that a program may take for code. */
  asCode: Set<string>;
  /** Those of them that are code beyond doubt: in a quoted type, a doctest or `__all__`. */
  certain: Set<string>;
  /** The words that SQL may use as tables. */
  tables: Set<string>;
}

const wordsOf = (text: string, pattern = WORD): string[] => text.match(pattern) ?? [];

const doctestWords = (text: string): string[] => wordsOf(wordsOf(text, DOCTEST_LINE).join("\n"));

export const isInAll = (source: PythonSource, content: Node): boolean =>
  source.text.startsWith("__all__", statementOf(content).start);

/** Whether a string stands where a type is expected, or is shaped like one that has arguments. */
export function isQuotedType(source: PythonSource, content: Node): boolean {
  if (ancestor(content, "type")) return true;
  const call = ancestor(content, "call");
  const callee = source.textOf(field(call, "function"));
  const [first] = field(call, "arguments")?.children ?? [];
  if (DECLARES_TYPE.test(callee) || (/(^|\.)cast$/.test(callee) && first && contains(first, content)))
    return true;
  const bare = source.textOf(content).replace(INNER_STRING_OR_COMMENT, "");
  return /\w\[.*\]/s.test(bare) && !/\w\s+\w/.test(bare);
}

function wordsReadAsCode(source: PythonSource, content: Node): string[] {
  const text = source.textOf(content).replace(/\\[nt]/g, "\n");
  const statement = statementOf(content);
  const doctests = doctestWords(text);
  if (isStringStatement(statement)) return doctests;
  const isRun = RUNS_TEXT.test(source.textOf(field(ancestor(content, "call"), "function")));
  if (isRun || isQuotedType(source, content) || isInAll(source, content)) return wordsOf(text);
  if (TYPE_OR_NAME.test(text)) {
    const isOwnMember = /^\.|^__main__\./.test(text) || text.includes(`${moduleNameOf(source.path)}.`);
    return wordsOf(text, isOwnMember ? WORD : UNQUALIFIED_WORD);
  }
  return [...doctests, ...wordsOf(wordsOf(text, CALL_OR_IMPORT).join(" "))];
}

const wordsIn = memoize((source: PythonSource): Words => {
  const words: Words = {
    asCode: new Set(),
    certain: new Set(),
    tables: new Set(),
  };
  for (const content of source.nodes("string_content")) {
    const text = source.textOf(content);
    for (const word of wordsReadAsCode(source, content)) words.asCode.add(word);
    for (const word of doctestWords(text)) words.certain.add(word);
    if (isStringStatement(statementOf(content))) continue;
    if (isQuotedType(source, content) || isInAll(source, content))
      for (const word of wordsOf(text.replace(INNER_STRING_OR_COMMENT, ""), UNQUALIFIED_WORD))
        words.certain.add(word);
    // A query may be written in several pieces.
    const whole = ancestor(content, "concatenated_string");
    if (!whole) for (const word of tablesIn(text)) words.tables.add(word);
  }
  for (const whole of source.nodes("concatenated_string")) {
    const pieces = descendants(whole, "string_content").map((content) => source.textOf(content));
    for (const word of tablesIn(pieces.join(""))) words.tables.add(word);
  }
  return words;
});

/** The words that may stand for a local variable of any function. */
const wordsFromAfar = memoize(
  (source: PythonSource): Set<string> =>
    new Set([
      ...source.nodes("string_content").flatMap((content) => wordsOf(source.textOf(content), PLACEHOLDER)),
      ...source.comments.flatMap(({ body }) =>
        /(^|#)\s*type:(?!\s*ignore)/.test(body) ? wordsOf(body) : [],
      ),
      // The grammar takes the name for a keyword in `type(x).y = 1` and `print >> f`.
      ...source
        .nodes("type_alias_statement", "print_statement", "exec_statement")
        .map(({ parts }) => source.textOf(parts[0])),
    ]),
);

const stringsByWord = memoize((source: PythonSource): Map<string, Node[]> => {
  const strings = new Map<string, Node[]>();
  for (const content of source.nodes("string_content")) {
    const text = source.textOf(content);
    // In `"a\nb"` the second word is `b`, or `nb` if the string is raw.
    const unescaped = text.includes("\\") ? ` ${text.replace(/\\[nt]/g, " ")}` : "";
    for (const word of new Set(wordsOf(text + unescaped))) appendTo(strings, word, content);
  }
  return strings;
});

/** The last part of a file's module name. */
export const moduleNameOf = (path: string): string =>
  /([^/]*?)(\/__init__)?\.\w+$/.exec(path)?.[1] ?? path.slice(path.lastIndexOf("/") + 1);

/** Whether a string annotation, type comment, doctest, `__all__`, template or look-up key has the name. */
export const isNamedAsCode = (source: PythonSource, name: string): boolean =>
  wordsIn(source).asCode.has(name) || mayBeNamedFromAfar(source, name);

/** Whether a type comment has the name, or a template that could be filled from a caller's frame. */
export const mayBeNamedFromAfar = (source: PythonSource, name: string): boolean =>
  wordsFromAfar(source).has(name);

export const isCertainlyNamed = (source: PythonSource, name: string): boolean =>
  wordsIn(source).certain.has(name);

export const isNamedAsTable = (source: PythonSource, name: string): boolean =>
  wordsIn(source).tables.has(name);

/** The text of the strings in a span that have the name as a word. */
export const stringsNaming = (source: PythonSource, name: string, within: Span = source.root): Node[] =>
  overlapping(stringsByWord(source).get(name) ?? [], within);

/** Whether the source text of a node is itself a value: in `f"{x=}"`, or in an annotation kept as a string. */
export function isSpelledOut(node: Node): boolean {
  for (let outer = node.parent; outer; outer = outer.parent) {
    if (is(outer, "type") || (is(outer, "interpolation") && outer.parts.some((part) => is(part, "="))))
      return true;
  }
  return false;
}
