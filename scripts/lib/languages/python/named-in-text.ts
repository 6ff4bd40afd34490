import { appendTo, memoize } from "../../system/collections.ts";
import { overlapping, type Span } from "../text.ts";
import { ancestor, is, isStringStatement, type Node, statementOf } from "./ast.ts";
import type { PythonSource } from "./source.ts";

const WORD = /[\p{L}_][\p{L}\p{N}_]*/gu;
const UNQUALIFIED_WORD = /(?<![\p{L}\p{N}_.])[\p{L}_][\p{L}\p{N}_]*/gu;
const DOCTEST_LINE = /(?:>>>|^[ \t]*\.\.\.)[ \t].*/gm;
const TYPE_OR_NAME = /^(?!.*\w\s+\w)[\p{L}\p{N}_\s.,|*'"[\]]+$/su;
const PLACEHOLDER = /(?<=[{$@]|%\()[\p{L}_][\p{L}\p{N}_]*/gu;
const CALL_OR_IMPORT = /(?<![\w.])\w+(?=\(|\.\w+\()|(?<=\bimport )[\w, ]+/g;

interface Words {
  /** Every word of every string. */
  inStrings: Map<string, Node[]>;
  /** The words of text that a program may take for code. */
  asCode: Set<string>;
  /** Those of them that may stand for a local variable of any function. */
  fromAfar: Set<string>;
}

const wordsOf = (text: string, pattern = WORD): string[] => text.match(pattern) ?? [];

function wordsReadAsCode(source: PythonSource, content: Node): string[] {
  const text = source.textOf(content).replace(/\\[nt]/g, "\n");
  const statement = statementOf(content);
  const doctests = wordsOf(wordsOf(text, DOCTEST_LINE).join("\n"));
  if (isStringStatement(statement)) return doctests;
  if (ancestor(content, "type") || source.text.startsWith("__all__", statement.start)) return wordsOf(text);
  if (TYPE_OR_NAME.test(text)) {
    const isOwnMember = /^\.|^__main__\./.test(text) || text.includes(`${moduleNameOf(source.path)}.`);
    return wordsOf(text, isOwnMember ? WORD : UNQUALIFIED_WORD);
  }
  return [...doctests, ...wordsOf(wordsOf(text, CALL_OR_IMPORT).join(" "))];
}

const wordsIn = memoize((source: PythonSource): Words => {
  const words: Words = { inStrings: new Map(), asCode: new Set(), fromAfar: new Set() };
  for (const content of source.nodes("string_content")) {
    const text = source.textOf(content);
    for (const word of new Set([...wordsOf(text), ...wordsOf(text.replace(/\\[nt]/g, " "))]))
      appendTo(words.inStrings, word, content);
    for (const word of wordsReadAsCode(source, content)) words.asCode.add(word);
    for (const word of wordsOf(text, PLACEHOLDER)) words.fromAfar.add(word);
  }
  for (const { body } of source.comments) {
    if (/(^|#)\s*type:(?!\s*ignore)/.test(body)) for (const word of wordsOf(body)) words.fromAfar.add(word);
  }
  // The grammar takes the name for a keyword in `type(x).y = 1` and `print >> f`.
  for (const statement of source.nodes("type_alias_statement", "print_statement", "exec_statement"))
    words.fromAfar.add(source.textOf(statement.parts[0]));
  return words;
});

/** The last part of a file's module name. */
export const moduleNameOf = (path: string): string =>
  /([^/]*?)(\/__init__)?\.\w+$/.exec(path)?.[1] ?? path.slice(path.lastIndexOf("/") + 1);

/** Whether a string annotation, type comment, doctest, `__all__`, template or look-up key has the name. */
export const isNamedAsCode = (source: PythonSource, name: string): boolean =>
  wordsIn(source).asCode.has(name) || mayBeNamedFromAfar(source, name);

/** Whether a type comment has the name, or a template that could be filled from a caller's frame. */
export const mayBeNamedFromAfar = (source: PythonSource, name: string): boolean =>
  wordsIn(source).fromAfar.has(name);

/** The text of the strings in a span that have the name as a word. */
export const stringsNaming = (source: PythonSource, name: string, within: Span = source.root): Node[] =>
  overlapping(wordsIn(source).inStrings.get(name) ?? [], within);

/** Whether the source text of a node is itself a value: in `f"{x=}"`, or in an annotation kept as a string. */
export function isSpelledOut(node: Node): boolean {
  for (let outer = node.parent; outer; outer = outer.parent) {
    if (is(outer, "type") || (is(outer, "interpolation") && outer.parts.some((part) => is(part, "="))))
      return true;
  }
  return false;
}
