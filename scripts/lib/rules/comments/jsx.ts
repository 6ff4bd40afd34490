import { is, type Node, type NodeOf, stringValue } from "../../languages/javascript/ast.ts";
import { isIdleJsx } from "../../languages/javascript/fingerprint.ts";
import { JavaScriptSource } from "../../languages/javascript/source.ts";
import { commentsIn } from "../../languages/layout.ts";
import type { Source } from "../../languages/source.ts";
import { contains, type Span } from "../../languages/text.ts";
import { type CommentBlock, isFencedOff, toBlock } from "./blocks.ts";
import { restatesNames } from "./restates.ts";

/** Words that any piece of a page answers to. */
const OF_ANY_ELEMENT = ["render", "show", "display", "section", "component", "element"];
const NAMES_ITS_ELEMENT = /^(id|name|type|role|title|label|aria-label|data-testid)$/;
const ONE_LINE_BREAK = /^[ \t]*\r?\n[ \t]*$/;

/** What a reader sees at once: the tag, the attributes that name it, and the text of a one-line element. */
function namesOf(source: JavaScriptSource, element: NodeOf<"JSXElement">): (string | undefined)[] {
  const { name, attributes } = element.openingElement;
  const values = attributes.map((attribute) => {
    if (!is(attribute, "JSXAttribute")) return undefined;
    const [key, value] = [source.textOf(attribute.name), stringValue(attribute.value)];
    // In a list of utility classes, a word is there by chance.
    const isNaming = NAMES_ITS_ELEMENT.test(key) || (/^class(Name)?$/.test(key) && !value?.includes(" "));
    return isNaming ? value : undefined;
  });
  const [only, other] = element.children;
  return [source.textOf(name), ...values, is(only, "JSXText") && !other ? only.value : undefined];
}

/** Between two bare line breaks, it parts no text, so the children are the same without it. */
function elementUnder(container: Node): NodeOf<"JSXElement"> | undefined {
  const siblings: Node[] = is(container.parent, "JSXElement", "JSXFragment") ? container.parent.children : [];
  const index = siblings.indexOf(container);
  const [above, below, next] = [siblings[index - 1], siblings[index + 1], siblings[index + 2]];
  const standsAlone =
    is(above, "JSXText") && isIdleJsx(above) && is(below, "JSXText") && ONE_LINE_BREAK.test(below.value);
  return standsAlone && is(next, "JSXElement") ? next : undefined;
}

/** Each comment among JSX children, with its braces, that only names the element under it. */
export function jsxNarration(source: Source): CommentBlock[] {
  if (!(source instanceof JavaScriptSource)) return [];
  return source.nodes("JSXEmptyExpression").flatMap(({ parent: container }) => {
    const element = container && elementUnder(container);
    if (!element) return [];
    const [comment, another] = commentsIn(source, container);
    if (!comment || another || comment.body.includes("\n") || isFencedOff(source, container)) return [];
    return restatesNames(comment.body, namesOf(source, element), OF_ANY_ELEMENT)
      ? { ...toBlock([comment]), start: container.start, end: container.end }
      : [];
  });
}

/** Whether a comment is in braces among JSX children. */
export const isJsxComment = (source: Source, comment: Span): boolean =>
  source instanceof JavaScriptSource &&
  source.nodes("JSXEmptyExpression").some(({ parent }) => parent && contains(parent, comment));
