import { memoize } from "../../system/collections.ts";
import { anyOf } from "../../system/words.ts";
import { commentsIn } from "../layout.ts";
import type { Comment } from "../source.ts";
import { byStart, contains, overlapping, type Span } from "../text.ts";
import { isFunction, neighbourOf } from "./ast.ts";
import type { JavaScriptSource } from "./source.ts";

/** The comments by which preprocessors keep, strip or add code. A closing one is enough to know a pair. */
const MARKER = anyOf(
  "",
  /^[\s/]*[#@][!_]? ?(v-)?(if|ifn?def|elif|elseif|else|endif|exclude|endexclude|cc_on)\b/,
  /^[\s/]*[#@]?[\w.-]+[:_.-](start|begin|end|START|BEGIN|END)\s*$/,
  /^[\s/]*[#@]?(start|begin|end|START|BEGIN|END)[:_.-][\w.:-]+\s*$/,
  /^[\s/:]*(BEGIN|END):[A-Z_]+\b/,
  /^\s*((end)?[rR]emoveIf ?\(|>> ?(in|ex)clude(Start|End)|(IF|FI)(DEBUG|TRUE_\w+)\b)/,
  /^\s*(<\/(?!editor-fold)(debug|dev|if|feature|production|test|strip)[\w-]*>|\{[{%]-? ?[#/]?(end)?(if|unless)\b)/,
);

const CLOSES_REGION = /(?<![a-z])(end|stop)(?![a-z])|[\]}>)]{2}\s*$|^\s*<?\//i;

/** Projects make up their own markers. One shows itself by closing a region between an exit and more code. */
function followsExit(source: JavaScriptSource): Set<Comment> {
  const exits = source.nodes("ReturnStatement", "ThrowStatement", "BreakStatement", "ContinueStatement");
  return new Set(
    exits.flatMap((exit) => {
      const next = neighbourOf(exit, 1);
      const between =
        next && !isFunction(next) ? commentsIn(source, { start: exit.end, end: next.start }) : [];
      return between.filter(({ body }) => CLOSES_REGION.test(body));
    }),
  );
}

export const markersIn = memoize((source: JavaScriptSource): Comment[] => {
  const homeMade = followsExit(source);
  return source.comments.filter((comment) => homeMade.has(comment) || MARKER.test(comment.body));
});

/**
 * A file with markers is several programs, and the one that a parser sees is never built. These are the parts that
 * mean the same in all of them, in order: function bodies without a marker, and whole top-level statements too
 * while no marker stands between those.
 */
const unmarkedParts = memoize((source: JavaScriptSource): Span[] => {
  const markers = markersIn(source);
  const isUnmarked = (span: Span): boolean => overlapping(markers, span).length === 0;
  const { body } = source.program;
  const marked = body.filter((statement) => !isUnmarked(statement));
  const functions = source.nodes("FunctionDeclaration", "FunctionExpression", "ArrowFunctionExpression");
  const parts: Span[] = functions.flatMap(({ body }) => (body && isUnmarked(body) ? body : []));
  if (markers.every((marker) => overlapping(marked, marker).length > 0)) {
    const starts = [0, ...marked.map(({ end }) => end)];
    parts.push(...starts.map((start, at) => ({ start, end: marked[at]?.start ?? source.text.length })));
  }
  const outermost: Span[] = [];
  for (const part of parts.sort((a, b) => a.start - b.start || b.end - a.end))
    if (part.start >= (outermost.at(-1)?.end ?? 0)) outermost.push(part);
  return outermost;
});

/** Whether what this code means depends on which of the file's marked regions a build keeps. */
export function dependsOnMarkers(source: JavaScriptSource, span: Span): boolean {
  if (markersIn(source).length === 0) return false;
  return !unmarkedParts(source).some((part) => contains(part, span));
}

/** The markers, and all the code that depends on them, without layout or other comments. */
export function markedCode(source: JavaScriptSource): string {
  const markers = new Set(markersIn(source));
  if (markers.size === 0) return "";
  const leftOut = [...unmarkedParts(source), ...source.comments.filter((comment) => !markers.has(comment))];
  let [code, position] = ["", 0];
  for (const { start, end } of leftOut.sort(byStart)) {
    code += source.text.slice(position, Math.max(position, start));
    position = Math.max(position, end);
  }
  return (code + source.text.slice(position)).replace(/\s+/g, "");
}
