// The built-in rules delete a comment only when they can show that it says nothing. A reviewer may delete any
// other, unless it plainly says something that code cannot. This file knows what that looks like.
import type { Source } from "../../languages/source.ts";
import { anyOf } from "../../system/words.ts";
import type { CommentBlock } from "./blocks.ts";
import { isCode } from "./code-like.ts";
import { FINITE_VERB, NEGATION } from "./prose.ts";
import { lexicon } from "./vocabulary.ts";

/** A label such as `TODO` or `Note:` covers the rest of its paragraph. */
const LABEL = /\b(TODO|FIXME|XXX|HACK|NOTE|NB|WARNING|IMPORTANT)\b|^(note|nb|warning|caution|important):/i;
const PARAGRAPH_BREAK = /\n\s*\n|\n(?=\s*@\w)/;
const SENTENCE_BREAK = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc)\.)\s+|\n(?=\s*(?:[-*•]|\d+[.)])\s)/;
const COMMENT_IN_CODE = /(?:^|\s)(?:\/\/|#|\/\*)\s(.*)/;

/** Words in a condition or a quotation describe the code, as in "Skip if it is not set". */
const CONDITION = /\b(if|whether|when|unless|while|check that|sure|ensure|verify)\b[^,;:()—]*/gi;
const QUOTED = /`[^`]*`|"[^"]*"/g;
const IDLE_SO = /\bso( far|\W*$)|\bif so\b/g;
const PROSE_WORD = /(?<![\w.$-])[a-z]+(?![\w(-])/g;

/** Wordings that the lexicon's single words do not cover, by what they give. */
const PHRASES: Record<string, RegExp> = {
  "a tag that a tool may read": anyOf(
    "",
    /^@(?!(param|arg|argument|returns?|description|summary|file|fileoverview)\b)\w|\{@link/,
    /^[a-z][\w-]*[-:] ?(ignore|disable|enable|skip|off|on)([-:=]|$)/,
  ),
  "a licence":
    /\b(licen[cs]e[ds]? (is|at|for|file|terms)|(the|MIT|BSD|Apache|public) licen[cs]e|warrant(y|ies)|hereby)\b/i,
  "a link": anyOf(
    "",
    /\w:\/\/|\bwww\.|#\d{2,}\b|\b(RFC|PEP|CVE|ADR|GH|gh|bpo)\b|\b(?!UTF|SHA|ISO|AES)[A-Z]{2,}-\d{2,}\b/,
    /(^|[(,;:—-] ?)([Ss]ee|[Cc]f\.?) \S|\b([Aa]dapted|[Cc]opied|[Pp]orted|[Tt]aken) from\b/,
  ),
  "a task":
    /\b(for now|in production|in (a|the) (real|future)|not (yet )?implemented|remove (this )?(when|once|after))\b/i,
  "a warning": anyOf(
    "i",
    /\b(note|nb|warn(ing)?|critical|caution|security|safety|perf|optimi[sz]ation|invariant)\s*:|^note\b|\bnote that\b/,
    /\b(do not|don['’]t) (?!have|exist|match)|\b(in sync|sync with|on purpose|by design|order matters|side.effects?)\b/,
    /\b(race|deadlock|leaks?|injection|attacks?|circular|atomic(ally)?|idempotent|best.effort)\b/,
  ),
  "a reason": anyOf(
    "i",
    /\b(instead of|in case|in order to|no longer|no need|needed (by|for|to)|required (by|for|to)|requires)\b/,
    /(?<!\b(?:check|verify|ensure|sure) )\b(that|which) (require|need|support|expect|lack|depend)s?\b/,
    /\b(ha(s|ve) to|we (need|want)|backwards?.compat\w*|or else|as (it|they|we|this|that))\b/,
    /\bfor (better|performance|speed|safety|security|efficiency|consistency)\b|\bneeds (to|an?|the|it|this|before)\b/,
    /\w,? to (allow|reduce|keep|ensure|preserve|protect|stop|guarantee|satisfy|work around|stay|limit|let)\b/,
  ),
  "a limit": anyOf(
    "i",
    /\b(at most|up to \d|no (more|less|fewer) than|only (works|supports?|valid)|(zero|one|[01]).(based|indexed))\b/,
    /\bin (ms|(milli|micro|nano)?seconds|minutes|bytes|cents|pixels|radians|degrees|utc)\b|^(ms|seconds|bytes)$/,
    /^\d[\d.,]* ?(ms|s|sec\w*|min\w*|hours?|days?|[kmg]i?b)\b|\b(python|node|v) ?[<>=@]* ?\d+[.+]/,
  ),
  "an order": /\b(before|until) (\w+ing|we|it|any\w*)\b|\beven (if|when|after|with|on)\b/i,
  "an example":
    /\be\.g\b|\bi\.e\b|\bfor (example|instance)\b|^(example|usage|sample)s?: \S|["')\]] ?(->|=>|→) ?["'[({\d]/i,
  "a shape": anyOf(
    "i",
    /\b(shape|format|layout|schema|structure|looks like)s?( is|:) +\S|^[\w.]+ (->|=>|→) \S+$/,
    /^([\w. ]+(:|->|→) ?)?[([{][^()]*,[^()]*[)\]}]$/,
  ),
};

const HEDGE = /\b(may|can|could|already|truly|actually)\b/i;
/** These have a verb or a negation, and still only describe: "Rows that are empty", "No match found". */
const DESCRIPTION =
  /\b(that|which|who|where|what|how)\b.*|\bis (used|responsible) \w+|\b(has )?no\b|\bnot (found|set)\b|\bwe are \w+ing\b/gi;
/** Three words in brackets, or four after a dash. Shorter ones are labels, as in "(newest first)". */
const ASIDE = /\s\((?!if )[^\s()]+( [^\s()]+){2}|^[^@].*\s[-–—]+( \S+){4}/;

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

export const remarksInCode = ({ lines }: CommentBlock): string[] =>
  lines.flatMap((line) => COMMENT_IN_CODE.exec(line)?.[1]?.trim() ?? []);

/** The parts of a comment that can go one at a time. Of commented-out code, they are the comments in it. */
export function sentencesOf(source: Source, block: CommentBlock): string[] {
  if (block.style !== "doc" && isCode(source, block)) return remarksInCode(block);
  return block.lines
    .join("\n")
    .split(PARAGRAPH_BREAK)
    .map((paragraph) => paragraph.trim())
    .flatMap((text) => (text.startsWith("@") || LABEL.test(text) ? text : text.split(SENTENCE_BREAK)))
    .map(oneLine)
    .filter(Boolean);
}

/** Narration commands or labels. A sentence that states, denies or remarks tells what the code does not. */
function statesFact(prose: string): boolean {
  const statement = prose.replace(CONDITION, " ").replace(DESCRIPTION, " ");
  return ASIDE.test(prose) || [FINITE_VERB, NEGATION, HEDGE].some((pattern) => pattern.test(statement));
}

/** What a sentence plainly gives, such as "a reason". Undefined when it may be narration. */
export function substanceOf(sentence: string): string | undefined {
  const prose = sentence.replace(QUOTED, "code");
  const words = prose.toLowerCase().replace(IDLE_SO, "").match(PROSE_WORD) ?? [];
  return (
    Object.entries(PHRASES).find(([, pattern]) => pattern.test(sentence))?.[0] ??
    words.map((word) => lexicon().weighty.get(word)).find(Boolean) ??
    (statesFact(prose) ? "a fact" : undefined)
  );
}
