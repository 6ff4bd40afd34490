import { memoize } from "../system/collections.ts";
import { anyOf } from "../system/words.ts";
import { markersOf } from "./markers.ts";
import { constructAfter, constructAround } from "./outline.ts";
import type { Comment, Source } from "./source.ts";
import type { Span } from "./text.ts";

const LICENCE =
  /\bcopyright\b|©|\(c\) \d{4}|\bSPDX-|@license|@preserve|\blicen[sc]ed (under|to)\b|all rights reserved/i;

/** Comments that govern the statement after them. */
const FOR_NEXT = anyOf(
  "i",
  /-(disable|ignore)-next(-line)?\b|\bdisable-next\b|@(ts|vue)-(ignore|expect-error|skip)|\$Flow\w+/,
  /\b(biome|prettier|oxfmt|dprint|deno-lint|deno-fmt|rome|svelte|tidyline)-ignore(?![-\w])/,
  /\b(istanbul|[cv]8|node:coverage) ignore (next|if|else)|\bnoinspection\b|\bpyre-(ignore|fixme)|\bnosemgrep\b/,
);

/** Comments that govern the line that they are on. */
const FOR_LINE = anyOf(
  "i",
  /-disable-line\b|\bNOSONAR\b|\bno(qa|sec|lint|semgrep)\b|\bpragma:|\b(fmt|isort): ?skip|\blgtm\b|\bcodeql\[/,
  /\b(type|pyright|ty|pyrefly|ruff): ?ignore|\bpylint: ?disable|\bjshint ignore|^\s*type:|\bgitleaks:allow/,
);

const OTHER_DIRECTIVE = anyOf(
  "i",
  /^\s*(eslint|oxlint|tslint|stylelint|biome|prettier|deno|dprint|oxfmt)[-:]\w|^\s*(eslint|js[hl]int) \S+:/,
  /^\s*(istanbul|[cv]8|node:coverage|Stryker) (ignore|disable|enable|restore)|^\s*(cspell|spell-?checker|codespell):/,
  /^\s*(ruff|flake8|mypy|pylint|pyright|pytype|isort|fmt|yapf|autopep8|cython|distutils|sourcery|vim?|ex|language)[:=]/,
  /@ts-\w|@(no)?flow\b|@jsx\w*|@(jest|vitest)-environment|@vite-ignore|@refresh\b|@generated|@ngInject|[@#]__[A-Z_]+__/,
  /\b(webpack|turbopack)[A-Z]\w+:|source(Mapping)?URL=|<(reference|amd-\w+) |coding[:=]\s*[-\w.]+|-\*-/,
  /^\s*#?(end)?region\b|^\s*\/\/\/|<\/?editor-fold/,
  /^\s*falls?[ -]?through\W*$|^\s*no default\s*$|^\s*pyre-\w|^\s*(keep-sorted|LINT\.)/,
);

const BLOCK_DIRECTIVE = /^\s*(globals?|exported|eslint|js[hl]int)\s/;

/** JSDoc tags that a compiler or a bundler acts on. */
const TYPED_DOC = anyOf(
  "",
  /@(type|typedef|callback|template|satisfies|import|overload|enum|this|extends|implements|deprecated|internal)\b/,
  /@(param|returns?|property|prop)\s*\{/,
);

/** `@param {type} name`, as what comes before the name, and the name. */
export const PARAMETER_TAG = /(@param\s+(?:\{.*?\}\s*)?\[?)([\w$]+)/g;

const INLINE_METADATA = /^# \/\/\/ [\w-]+\r?\n(#.*\r?\n)*?# \/\/\/\r?$/gm;

const inlineMetadata = memoize((source: Source): Span[] =>
  [...source.text.matchAll(INLINE_METADATA)].map(({ index, 0: text }) => ({
    start: index,
    end: index + text.length,
  })),
);

/** Whether a program, or a lawyer, reads this comment. */
export function isDirective(source: Source, comment: Comment): boolean {
  const { body, style, start } = comment;
  if (source.placeOfDirective?.(comment) !== undefined || markersOf(source).has(comment)) return true;
  if (/^(#!|\/\*!|\/\/!)/.test(source.text.slice(start, start + 3))) return true;
  if (style !== "line" && (BLOCK_DIRECTIVE.test(body) || TYPED_DOC.test(body))) return true;
  if ([LICENCE, FOR_NEXT, FOR_LINE, OTHER_DIRECTIVE].some((pattern) => pattern.test(body))) return true;
  return inlineMetadata(source).some((block) => block.start <= start && start < block.end);
}

/** What to call a comment for which `isDirective` holds, given its text. */
export function kindOfDirective(text: string): string {
  if (LICENCE.test(text)) return "a licence comment";
  if (!text.startsWith("/*") || !TYPED_DOC.test(text)) return "a directive comment";
  return /@\w+\s*\{/.test(text) ? "a doc comment with types" : "a doc comment with a tag that tools read";
}

export const directivesOf = memoize((source: Source): Comment[] =>
  source.comments.filter((comment) => isDirective(source, comment)),
);

export const isTypedDoc = ({ style, body }: Comment): boolean => style !== "line" && TYPED_DOC.test(body);

/** The whole lines on which a comment acts, when it acts on some in particular. */
export function governedLines(source: Source, comment: Comment): Span | undefined {
  const { lines } = source;
  const { body } = comment;
  const isForNext = FOR_NEXT.test(body);
  if (!isForNext && !FOR_LINE.test(body)) return undefined;
  const first = lines.lineAt(comment.start);
  const own = lines.lastLineOf(comment);
  if (!isForNext) {
    if (lines.standsAlone(comment)) return undefined;
    // Linters read one on the first line of an import as being for all of its names.
    const around = constructAround(source.outline(), comment);
    const headsImport = around.kind === "import" && lines.lineAt(around.start) === first;
    return lines.spanOf(first, headsImport ? lines.lastLineOf(around) : own);
  }
  return lines.spanOf(first, own + Number(/\bignore next (\d+)/.exec(body)?.[1] ?? 1));
}

/** A comment and the statement that it stands before, or the line that it ends. */
export function governedStatement(source: Source, comment: Comment): Span {
  const next = source.lines.startsLine(comment.start) && constructAfter(source.outline(), comment.end);
  return source.lines.around({ start: comment.start, end: next ? next.end : comment.end });
}

const LAYOUT_OFF =
  /^\s*((fmt|autopep8|isort): ?off|yapf: ?disable|(prettier|dprint)-ignore-start|@formatter:off)/;
const LAYOUT_ON = /^\s*((fmt|autopep8|isort): ?on|yapf: ?enable|(prettier|dprint)-ignore-end|@formatter:on)/;
const KEEPS_LAYOUT = /\b(prettier|oxfmt|dprint|deno-fmt)-ignore(?![-\w])|\bbiome-ignore format/;

/** Code that the author fenced off from other tools: it is that way on purpose. */
export const suppressedSpans = memoize((source: Source): Span[] =>
  directivesOf(source).flatMap((comment) => {
    if (KEEPS_LAYOUT.test(comment.body)) return governedStatement(source, comment);
    if (LAYOUT_OFF.test(comment.body)) {
      const end = source.comments.find(
        ({ start, body }) => start > comment.start && LAYOUT_ON.test(body),
      )?.end;
      return { start: comment.start, end: end ?? source.text.length };
    }
    return comment.body.includes("tidyline-ignore") ? [] : (governedLines(source, comment) ?? []);
  }),
);
