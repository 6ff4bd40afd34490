import { directivesOf, suppressedSpans } from "../languages/directives.ts";
import type { ByFamily } from "../languages/language.ts";
import { commentsIn } from "../languages/layout.ts";
import { forFamilyOf } from "../languages/registry.ts";
import type { Source } from "../languages/source.ts";
import { overlaps, type Span } from "../languages/text.ts";
import { memoize } from "../system/collections.ts";
import { anyOf } from "../system/words.ts";
import { restrainedInJavaScript } from "./javascript/support/restraint.ts";
import { restrainedInPython } from "./python/restraint.ts";
import type { Fix, Match, Rule } from "./rule.ts";

const OFF_SWITCH = anyOf(
  "",
  /(?:es|ox|ts)lint[-:]disable(?![-\w])|biome-ignore-(?:all|start)|deno-lint-ignore-file/,
  /(?:ruff|flake8): ?(?:noqa|disable)|pylint: ?(?:disable(?!-)|skip-file)/,
  /eslint (?=.*\b(?:off|0)\b)/,
);
const TURNS_OFF = new RegExp(`^\\s*(?:${OFF_SWITCH.source})(.*)`, "is");
const TURNS_ON = /^\s*((es|ox|ts)lint[-:]enable|biome-ignore-end|ruff: ?enable|pylint: ?enable)/i;

interface Region extends Span {
  /** The other tool's rules that are off here; empty for all. */
  names: string[];
}

const regionsOf = memoize((source: Source): Region[] =>
  directivesOf(source).flatMap((comment) => {
    const listed = TURNS_OFF.exec(comment.body)?.[1]?.split(/\s--\s/)[0];
    if (listed === undefined || !source.lines.standsAlone(comment)) return [];
    const names: string[] = listed.match(/[A-Za-z][-\w]*/g) ?? [];
    const end = directivesOf(source).find(
      ({ start, body }) =>
        start > comment.start &&
        TURNS_ON.test(body) &&
        (/enable\s*$/.test(body) || names.some((name) => body.includes(name))),
    )?.end;
    const isForFile = /noqa|-all|-file|^\s*eslint /.test(comment.body);
    return { start: isForFile ? 0 : comment.start, end: end ?? source.text.length, names };
  }),
);

/** Code under another tool's suppression is that way on purpose. */
function isSuppressed(source: Source, { aliases = [] }: Rule, { span, fix }: Match): boolean {
  const isForRule = ({ names }: Region): boolean =>
    names.length === 0 || names.some((name) => aliases.includes(name));
  const fences = [...suppressedSpans(source), ...regionsOf(source).filter(isForRule)];
  return [span, ...(fix?.replacements ?? [])].some((touched) =>
    fences.some((fence) => overlaps(fence, touched)),
  );
}

const squeezed = (text: string): string => text.replace(/\s+/g, "");

function losesComment(source: Source, { replacements, deletesComments }: Fix): boolean {
  const replaced = replacements.flatMap((replacement) => commentsIn(source, replacement));
  if (deletesComments || replaced.length === 0) return false;
  const written = squeezed(replacements.map(({ text }) => text).join(""));
  return replaced.some(({ start, end }) => !written.includes(squeezed(source.text.slice(start, end))));
}

interface Restraint {
  restrain(source: Source, rule: Rule, match: Match): Match | undefined;
}

const RESTRAINTS: ByFamily<Restraint> = {
  javascript: { restrain: restrainedInJavaScript },
  python: { restrain: restrainedInPython },
};

/** What holds for every fix to code, so that no rule has to see to it. */
export function restrained(source: Source, rule: Rule, match: Match): Match | undefined {
  if (rule.fixes !== "code") return match;
  if (isSuppressed(source, rule, match)) return undefined;
  const kept = match.fix && losesComment(source, match.fix) ? { ...match, fix: undefined } : match;
  const ofLanguage = forFamilyOf(source.path, RESTRAINTS);
  return ofLanguage ? ofLanguage.restrain(source, rule, kept) : kept;
}
