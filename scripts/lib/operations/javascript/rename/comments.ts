import { isDirective } from "../../../languages/directives.ts";
import type { Node } from "../../../languages/javascript/ast.ts";
import type { Binding } from "../../../languages/javascript/bindings.ts";
import { parameterTagsOf } from "../../../languages/javascript/doc-tags.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { commentsIn } from "../../../languages/layout.ts";
import type { Comment } from "../../../languages/source.ts";
import { contains, overlaps, type Replacement, type Span, spanOf } from "../../../languages/text.ts";
import { literalPattern } from "../../../system/words.ts";
import { memberMentions } from "../names.ts";

/** Where a comment certainly means the name: in backticks, or anywhere if no English word is spelled so. */
function mentionsIn(source: JavaScriptSource, comment: Comment, name: string): Span[] {
  if (isDirective(source, comment)) return [];
  const word = literalPattern(name);
  const pattern = /[a-z][A-Z]|_/.test(name)
    ? `(?<![\\w$./-])${word}(?![\\w$/-])`
    : `(?<=\`#?)${word}(?=[\`(.])`;
  return [...source.textOf(comment).matchAll(new RegExp(pattern, "g"))].map(({ index }) => ({
    start: comment.start + index,
    end: comment.start + index + name.length,
  }));
}

export const renameInComments = (
  source: JavaScriptSource,
  area: Span,
  name: string,
  to: string,
): Replacement[] =>
  commentsIn(source, area)
    .flatMap((comment) => mentionsIn(source, comment, name))
    .map((span) => ({ ...span, text: to }));

/** A variable's `@param` tags, and its mentions in comments where nothing else has its name. */
export function renameInDocs(source: JavaScriptSource, binding: Binding, to: string): Replacement[] {
  const { name, scope, kind } = binding;
  const tags = parameterTagsOf(source).filter(({ parameter }) => parameter === binding);
  const area = scope.parent
    ? spanOf(tags[0]?.comment ?? scope.node, scope.node)
    : spanOf({ start: 0, end: source.text.length });
  const others = scopesOf(source).bindings.filter((other) => other !== binding && other.name === name);
  const namesakes: Node[] = [
    ...others.flatMap(({ identifiers }) => identifiers),
    ...memberMentions(source, name),
  ];
  const isAmbiguous = kind === "import" || namesakes.some((one) => contains(area, one));
  const mentions = isAmbiguous ? [] : renameInComments(source, area, name, to);
  return [
    ...tags.map((tag) => ({ ...spanOf(tag), text: to })),
    ...mentions.filter((mention) => !tags.some((tag) => overlaps(tag, mention))),
  ];
}
