// No list has every tool that reads comments. But people write sentences and code, while a comment for a tool
// looks like a tag, a key or one of a pair. This file tells those by their shape.
import { groupBy, memoize } from "../system/collections.ts";
import { anyOf } from "../system/words.ts";
import type { Comment, Source } from "./source.ts";

/** These open or close a stretch of code, or mark a place in it. */
const BOUNDARY = anyOf(
  "",
  // Preprocessors: `#ifdef H5`, `/// #if DEBUG`, `@endif`, `IFTRUE_isWeb`, `removeIf(production)`.
  /^\/? ?(#!?|[@%$])(if(n?def)?|el(se ?)?if|else|end\w*|exclude|(end)?region)\b(?!\.)/,
  /^#(IF(N?DEF)?|ELSE|ELIF|ENDIF)\b|^(IF|FI)(TRUE|DEBUG)\w*$|^(end[A-Z]|remove)\w*If\([^()]*\)$/,
  // Snippets: `develblock:start`, `tag::setup[]`, `ANCHOR_END: setup`, `[START setup]`, `--8<-- [start:setup]`.
  /^@?[\w-]+:(start|begin|end|stop)\b(?![.(])|^(start|begin|end|stop):\S+$|^\w+::[\w.-]+\[\]$/,
  /^ANCHOR(_END)?:|^\[(START|END|BEGIN)[\w-]*( [\w.-]+)?\]$|^-+8<-+|^-+cut[\w-]*-+$|^@@@\w/,
  /^(snippet|docs?|example)[-_](start|begin|end)\b|^\[\[\[|^\]\]\]$|^(! ?)?\[[\w-]+[-_][\w-]+\]$/,
  // Cells, in every notebook that is saved as a script.
  /^%%|^In ?\[[ \d]*\]|^(COMMAND -{5,}|(PARAMETERS )?(CELL|METADATA|MARKDOWN) \*{5,})$|^<(code|markdown)cell>/,
);

/** One name, such as `highlight-next-line` or `PLOP_INJECT_IMPORT`, with a part that says where or what. */
const ONE_NAME = /^[@$_]*[a-z][a-z\d]*([-_:]+[a-z\d]+)+_*$/i;
const PLACE = /(^|[-_:@])(begin|inject|insert|needle|marker|placeholder|snippet|here|highlight)([-_:]|$)/i;
const EDGE = /^\W*(start|end)[-:](?!to-|of-|up$)|^(START|END)_|[-:](start|end)$|_(START|END)_*$/;

const INSTRUCTION = anyOf(
  "",
  // A sigil: `#| echo: false`, `#include "a.js"`, `{{imports}}`, `<% end %>`, `[!code ++]`, `$Id$`, a callout.
  /^\| ?[\w-]+(:|$)|^#(define|undef|include|pragma|set|put)\s|^(\{\{.*\}\}|\{%.*%\}|<%.*%>|<<[\w -]+>>)$/,
  /^\[!\w|^\$[A-Z]\w+(:.*)?\$$|^\^\?|^(<\d+>|\(\d+\)!)$/,
  // A tool's name and an order or a setting: `knip-ignore`, `skipcq: JS-0001`, `renovate: datasource=npm`.
  /^@?[a-z][\w-]*(-|: ?)(ignore|disable|enable|skip|expect|suppress)([-:=[ ]|$)|^[a-z][\w-]*: ?(off|on)$/,
  /^[a-z][\w.-]*: ?([\w-]+=[\w"']|[A-Z]+-?[A-Z]?\d{3,}\b)|^(sphinx|mkdocs)_gallery_\w+|^doctest: ?[-+]/,
  // Text for translation: keys that no call spells out, and notes that are copied to translators.
  /^([\w$]+\.)*(\$?tc?|_{1,2}|N_|[a-z]*gettext\w*|translate|marker)\(["'`][^()]*\);?$/,
  /^(i18n|l10n|i18next|lingui|xgettext)([-:]|$)|^([Tt]ranslators|TRANSLATORS|L10N|I18N):/,
  // A schema that a generator collects.
  /(^|\n)\s*(@(openapi|swagger|asyncapi|api[A-Z]\w+)\b|@api \{|#swagger\.)/,
);

/** `@inject` and `<snippet>` are tags, unless they are part of some commented-out code. */
const TAG = /^(@[a-z][\w-]*(\s|$|:)|<\/?[a-z][\w:.-]*( [^<>]*)?>$)/;
const PROSE_TAG = /^@(todo|fixme|param|returns?|note|see|author|desc(ription)?)\b/i;

/** `html` in a block comment tells formatters and compilers the language of the string after it. */
const NAMES_LANGUAGE = /^\/\*\s*[\w-]+\s*\*\/\s*`/;

const PAIR_WORD =
  /(?<![a-z])(START|BEGIN|END|STOP)(?![a-z])|^\W*(start|begin|end)(?![a-z])|\b(start|begin|end)\W*$/;

const NOTEBOOK_HEADER = /^\W*(\w+( \w+)? notebook source|-+\s+# +jupyter:)/i;
const CELL_CONTENT = /^(MAGIC|DBTITLE|META)\b|^[-+]( |$)|^[%!]\w/;
/** Sphinx-Gallery ends a cell at twenty `#`, and prints the comments under them. */
const GALLERY_RULER = /^#{19,}$/;
const GALLERY_TITLE = /^(#.*\s+)*r?"""\s*(\.\. _.*\s+)?(=+\r?\n)?.+\r?\n={3,}\s/;

const isNotebook = memoize(({ text }: Source): boolean => NOTEBOOK_HEADER.test(text.slice(0, 200)));
const isGalleryPage = memoize(
  ({ path, text }: Source): boolean =>
    /(^|\/)plot_[^/]*\.py$|(examples?|tutorials?|galler(y|ies))(_source)?\/.*\.py$/.test(path) &&
    GALLERY_TITLE.test(text.slice(0, 1000)),
);

/** Those that differ from another only in saying where something starts or ends: `BEGIN routes`, `END routes`. */
function pairedComments(source: Source): Comment[] {
  const halves = source.comments.filter(
    ({ style, body }) => style !== "doc" && !body.includes("\n") && PAIR_WORD.test(body),
  );
  const byName = groupBy(halves, ({ body }) => body.replace(PAIR_WORD, "").replace(/\W|_|\bof\b/gi, ""));
  const closes = ({ body }: Comment): boolean => /end|stop/i.test(PAIR_WORD.exec(body)?.[0] ?? "");
  return [...byName.values()].filter((group) => group.some(closes) && !group.every(closes)).flat();
}

function isBoundary(source: Source, { body, style }: Comment): boolean {
  const text = body.trim();
  if (style !== "doc" && ONE_NAME.test(text) && (PLACE.test(text) || EDGE.test(text))) return true;
  return BOUNDARY.test(text) || (GALLERY_RULER.test(text) && isGalleryPage(source));
}

/** In order, the comments whose meaning lies in which code stands before and after them. */
export const boundariesOf = memoize((source: Source): Comment[] => {
  const paired = new Set(pairedComments(source));
  return source.comments.filter((comment) => paired.has(comment) || isBoundary(source, comment));
});

/** Line comments, one right under another. */
function runsOf({ comments, lines }: Source): Comment[][] {
  const runs: Comment[][] = [];
  for (const comment of comments) {
    const previous = runs.at(-1)?.at(-1);
    const continues =
      previous?.style === "line" &&
      comment.style === "line" &&
      lines.lineAt(comment.start) === lines.lineAt(previous.start) + 1 &&
      [previous, comment].every((one) => lines.standsAlone(one));
    if (continues) runs.at(-1)?.push(comment);
    else runs.push([comment]);
  }
  return runs;
}

function markersIn(source: Source, run: Comment[]): Comment[] {
  const opening = run[0]?.body.trim() ?? "";
  const isProseCell = /^%%.*\[(markdown|md|raw)\]/.test(opening);
  if (isProseCell || ((opening.startsWith("%%") || GALLERY_RULER.test(opening)) && isGalleryPage(source)))
    return run;
  const isAmongCode = (): boolean => run.length > 1 && run.some(({ body }) => /[(){};=]/.test(body));
  return run.filter(({ body, style, start, end }) => {
    const text = body.trim();
    if (INSTRUCTION.test(text) || (isNotebook(source) && CELL_CONTENT.test(text))) return true;
    if (style === "block" && NAMES_LANGUAGE.test(source.text.slice(start, end + 20))) return true;
    return style !== "doc" && TAG.test(text) && !PROSE_TAG.test(text) && !isAmongCode();
  });
}

/** The comments that are shaped for a tool to read. */
export const markersOf = memoize(
  (source: Source): ReadonlySet<Comment> =>
    new Set([...boundariesOf(source), ...runsOf(source).flatMap((run) => markersIn(source, run))]),
);
