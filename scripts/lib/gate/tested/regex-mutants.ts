import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { differingSpans, overlaps, type Span } from "../../languages/text.ts";
import type { ChangedCode, Mutant } from "../sharpness/goals.ts";

const PIECE = /\\.|\[(?:\\.|[^\]\\])*\]|\(\?|[*+?]\??|\{[\d,]+\}|./g;
const SLIPS: Record<string, string> = { "^": "", $: "", "\\b": "", "?": "", "+": "", "*": "+" };
const MATCHES_NOTHING = "/(?!)/";

const patternsIn = ({ source, spans }: ChangedCode<JavaScriptSource>): Span[] =>
  source.nodes("Literal").filter((node) => "regex" in node && spans.some((span) => overlaps(node, span)));

/** The pattern with one anchor, repetition or flag of its changed part lost. */
function weakened(pattern: string, changed: Span): string[] {
  const flagsStart = pattern.lastIndexOf("/") + 1;
  return [...pattern.matchAll(PIECE)].flatMap(({ index: start, 0: piece }) => {
    const end = start + piece.length;
    const slip = start >= flagsStart ? "" : SLIPS[piece];
    if (slip === undefined || !overlaps(changed, { start, end })) return [];
    return pattern.slice(0, start) + slip + pattern.slice(end);
  });
}

/** Only the tests can speak for a changed regular expression, so only they need its mutants. */
export function regexMutants(
  own: ChangedCode<JavaScriptSource>,
  other: ChangedCode<JavaScriptSource>,
): Mutant[] {
  const counterparts = patternsIn(other).map(({ start, end }) => other.source.text.slice(start, end));
  return patternsIn(own).flatMap(({ start, end }, index) => {
    const pattern = own.source.text.slice(start, end);
    if (counterparts.includes(pattern)) return [];
    const [changed] = differingSpans(pattern, counterparts[index] ?? "");
    return [
      ...weakened(pattern, changed).map((text): Mutant => ({ start, end, text, kind: "value" })),
      { start, end, text: MATCHES_NOTHING, kind: "operator" },
    ];
  });
}
