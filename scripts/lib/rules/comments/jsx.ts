import { is, type Node, type NodeOf, nodesIn, stringValue } from "../../languages/javascript/ast.ts";
import { isIdleJsx } from "../../languages/javascript/fingerprint.ts";
import { JavaScriptSource } from "../../languages/javascript/source.ts";
import { commentsIn } from "../../languages/layout.ts";
import type { Source } from "../../languages/source.ts";
import { contains, type Span } from "../../languages/text.ts";
import { once } from "../../system/collections.ts";
import { type CommentBlock, isFencedOff, toBlock } from "./blocks.ts";
import { asLabel } from "./prose.ts";
import { Vocabulary } from "./vocabulary.ts";

/** Words that any piece of a page answers to. */
const ofAnyElement = once(
  () =>
    new Vocabulary([
      "render show display section component element area container content text list bar banner message dialog",
    ]),
);
const NAMES_ITS_ELEMENT = /^(id|name|type|role|title|label|aria-label|data-testid|placeholder|value)$/;
const ONE_LINE_BREAK = /^[ \t]*\r?\n[ \t]*$/;
/** About as much of an element as a reader takes in with its comment. */
const LINES_AT_A_GLANCE = 4;

/** In a list of utility classes, a word is there by chance. */
function isNaming(source: JavaScriptSource, attribute: NodeOf<"JSXAttribute">): boolean {
  const key = source.textOf(attribute.name);
  const isOneClass = /^class(Name)?$/.test(key) && stringValue(attribute.value)?.includes(" ") === false;
  return isOneClass || NAMES_ITS_ELEMENT.test(key);
}

/** What a reader sees at once: tags, variables, text, and the attributes that name an element. */
function wordsAtAGlance(source: JavaScriptSource, subject: Node): Vocabulary {
  const limit = source.lines.startOf(source.lines.lineAt(subject.start) + LINES_AT_A_GLANCE);
  const isWord = (node: Node): boolean =>
    is(node, "Identifier", "JSXIdentifier", "JSXText", "Literal") &&
    node.start < limit &&
    !(is(node.parent, "JSXAttribute") && node.parent.name === node);
  const enters = (node: Node): boolean =>
    node.start < limit && (!is(node, "JSXAttribute") || isNaming(source, node));
  return new Vocabulary(nodesIn(subject, isWord, enters).map((node) => source.textOf(node)));
}

function onlyNames(source: JavaScriptSource, comment: string, subject: Node): boolean {
  const phrase = asLabel(comment);
  if (!phrase || phrase.condition || phrase.form === "statement") return false;
  const said = wordsAtAGlance(source, subject);
  const isSaid = (word: string): boolean => said.has(word);
  return (
    phrase.words.some(isSaid) && phrase.words.every((word) => isSaid(word) || ofAnyElement().hasExactly(word))
  );
}

/** Between two bare line breaks, it parts no text, so the children are the same without it. */
function elementUnder(container: Node): Node | undefined {
  const siblings: Node[] = is(container.parent, "JSXElement", "JSXFragment") ? container.parent.children : [];
  const index = siblings.indexOf(container);
  const [above, below, next] = [siblings[index - 1], siblings[index + 1], siblings[index + 2]];
  const standsAlone =
    is(above, "JSXText") && isIdleJsx(above) && is(below, "JSXText") && ONE_LINE_BREAK.test(below.value);
  return standsAlone && is(next, "JSXElement", "JSXExpressionContainer") ? next : undefined;
}

/** Each comment among JSX children, with its braces, that only names the element under it. */
export function jsxNarration(source: Source): CommentBlock[] {
  if (!(source instanceof JavaScriptSource)) return [];
  return source.nodes("JSXEmptyExpression").flatMap(({ parent: container }) => {
    const element = container && elementUnder(container);
    if (!element) return [];
    const [comment, another] = commentsIn(source, container);
    if (!comment || another || comment.body.includes("\n") || isFencedOff(source, container)) return [];
    return onlyNames(source, comment.body, element)
      ? { ...toBlock([comment]), start: container.start, end: container.end }
      : [];
  });
}

/** Whether a comment is in braces among JSX children. */
export const isJsxComment = (source: Source, comment: Span): boolean =>
  source instanceof JavaScriptSource &&
  source.nodes("JSXEmptyExpression").some(({ parent }) => parent && contains(parent, comment));
