import { governedStatement } from "../languages/directives.ts";
import type { Source } from "../languages/source.ts";
import type { Span } from "../languages/text.ts";
import { memoize } from "../system/collections.ts";
import { rulesByName } from "./catalogue.ts";

const IGNORE = /^\s*tidyline-ignore(?![-\w])([-\w \t,]*)/;

/** Words up to the first that starts a reason. A misspelt rule silences nothing, rather than everything. */
function namesIn(listed: string): string[] {
  const words: string[] = listed.match(/[-\w]+/g) ?? [];
  const reasonAt = words.findIndex((word) => !/\w-\w/.test(word) && !rulesByName.has(word));
  return reasonAt < 0 ? words : words.slice(0, reasonAt);
}

interface Silence extends Span {
  /** Rules and categories; empty for all. */
  names: string[];
}

const silencesIn = memoize((source: Source): Silence[] =>
  source.comments.flatMap((comment) => {
    const listed = IGNORE.exec(comment.body)?.[1];
    return listed === undefined ? [] : { ...governedStatement(source, comment), names: namesIn(listed) };
  }),
);

/** Whether a `tidyline-ignore` comment covers an offset for this rule or category. */
export const isSilenced = (source: Source, offset: number, ...names: string[]): boolean =>
  silencesIn(source).some(
    (silence) =>
      silence.start <= offset &&
      offset < silence.end &&
      (silence.names.length === 0 || names.some((name) => silence.names.includes(name))),
  );
