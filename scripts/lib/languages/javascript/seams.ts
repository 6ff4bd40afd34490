import { type Span, spanOf } from "../text.ts";
import { is, type Node, neighbourOf } from "./ast.ts";
import type { JavaScriptSource } from "./source.ts";

const TRIVIA = /(?:\s+|\/\/.*|\/\*[\s\S]*?\*\/)*/y;
/** A line that starts so carries on a statement that has no semicolon. */
const CONTINUES = /^[([`+\-*/<]/;

/** The offset of the first thing from here on that is neither space nor comment. */
export function skipTrivia(text: string, offset: number): number {
  TRIVIA.lastIndex = offset;
  return offset + (TRIVIA.exec(text)?.[0].length ?? 0);
}

const firstCharacterOf = (text: string, offset = 0): string => text.charAt(skipTrivia(text, offset));

export const wouldContinue = (text: string, offset = 0): boolean =>
  CONTINUES.test(firstCharacterOf(text, offset)) && !text.startsWith("</script>", skipTrivia(text, offset));

/** Whether a statement relies on an inserted semicolon. */
export function isOpenEnded(source: JavaScriptSource, statement: Node | null | undefined): boolean {
  if (!statement || source.text[statement.end - 1] === ";") return false;
  if (is(statement, "IfStatement")) return isOpenEnded(source, statement.alternate ?? statement.consequent);
  if (is(statement, "ExportNamedDeclaration", "ExportDefaultDeclaration") && statement.declaration)
    return isOpenEnded(source, statement.declaration);
  if (is(statement, "ForStatement", "ForInStatement", "ForOfStatement", "WhileStatement", "LabeledStatement"))
    return isOpenEnded(source, statement.body);
  return !/^(Block|Try|Switch)Statement$|^(Function|Class|TSInterface|TSEnum)Declaration$|^MethodDefinition$/.test(
    statement.type,
  );
}

/** A run of statements. A declaration leaves behind the `;` that guards the start of the next line. */
export function statementSpan({ text, lines }: JavaScriptSource, first: Node, last: Node): Span {
  const lendsSemicolon =
    is(last, "VariableDeclaration") && text[last.end - 1] === ";" && lines.startsLine(last.end - 1);
  return spanOf(first, lendsSemicolon ? last.declarations.at(-1) : last);
}

/** Whether a statement with no semicolon could end at this offset, going by what follows. */
export function canEndOpenAt({ text }: JavaScriptSource, offset: number): boolean {
  const next = skipTrivia(text, offset);
  if (/^[;}]?$/.test(text.charAt(next))) return true;
  return text.slice(offset, next).includes("\n") && !wouldContinue(text, next);
}

/** Whether an `else` follows, which an `if` left bare at the end of this statement would take for its own. */
export const isBeforeElse = ({ text }: JavaScriptSource, { end }: Node): boolean =>
  /^else\b/.test(text.slice(skipTrivia(text, end), skipTrivia(text, end) + "else ".length));

/** Whether the code at `offset` of `text` would stay a plain statement of its own in the place of this one. */
export function canStartAt(source: JavaScriptSource, place: Node, text: string, offset = 0): boolean {
  const previous = neighbourOf(place, -1);
  const mayBeInPrologue = !previous || (is(previous, "ExpressionStatement") && Boolean(previous.directive));
  if (mayBeInPrologue && /["']/.test(firstCharacterOf(text, offset))) return false;
  return !isOpenEnded(source, previous) || !wouldContinue(text, offset);
}
