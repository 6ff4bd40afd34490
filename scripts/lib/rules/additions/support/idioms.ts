import type { Source } from "../../../languages/source.ts";
import { overlapping, type Span } from "../../../languages/text.ts";
import { quoted, textOf } from "../../design/support/routines.ts";
import type { Match, Rule, RuleContext } from "../../rule.ts";
import { CATEGORY } from "../../traits.ts";
import { citeLines, leftBy, oneMatchFor, openingOf } from "./added.ts";

/** Code to look for, in which `NAME` stands for a name with its members, and the advice, with `$1` for a group. */
export type Idiom = [pattern: RegExp, advice: string];

const NAME = String.raw`(?<![\w.$]|[-+*/%] )[A-Za-z_$][\w$]*(?:\.[\w$]+)*(?![\w$])`;

/** After a match that ends in a name or a number, this shows that it took only the start of an operand. */
const GOES_ON = /^\w([\w.([]| [-+*/%] )/;

/** An idiom may start with a string, but not inside one. */
const isCode = (source: Source, span: Span): boolean =>
  [source.comments, source.outline().literals].every((spans) =>
    overlapping<Span>(spans, openingOf(span)).every(
      ({ start }) => start === span.start && /["']/.test(source.text.charAt(start)),
    ),
  );

/** Text that every match has, or "". Looking for it is much quicker than compiling the pattern. */
function requiredWordOf(pattern: string): string {
  let outside = pattern.replace(/\\.|\[(\\.|[^\]])*\]|NAME|\{[\d,]+\}|\w[?*]/g, "·");
  while (outside.includes("(")) outside = outside.replace(/\([^()]*\)/g, "·");
  return (outside.includes("|") ? undefined : /[A-Za-z]{3,}| && /.exec(outside)?.[0]) ?? "";
}

/**
 * One match for each idiom that the diff's lines spell out. A note needs no proof, so text is enough to go by.
 * Code that one of the rivals rewrites is left to it.
 */
export function matchIdioms(
  context: RuleContext,
  idioms: readonly Idiom[],
  rivals: readonly Rule[] = [],
): Match[] {
  const { source, focus = [] } = context;
  const added = focus.map((run) => textOf(source, run)).join("");
  return idioms.flatMap(([{ source: written }, advice]) => {
    if (!added.includes(requiredWordOf(written))) return [];
    const pattern = new RegExp(
      written.replaceAll("NAME", () => NAME),
      "gm",
    );
    const spelled = focus
      .flatMap((run) =>
        [...source.text.slice(run.start, run.end).matchAll(pattern)].map((groups) => {
          const start = run.start + groups.index;
          return { start, end: start + groups[0].length, groups };
        }),
      )
      .filter((span) => isCode(source, span) && !GOES_ON.test(source.text.slice(span.end - 1, span.end + 3)));
    const found = leftBy(context, rivals, spelled);
    const [first, ...others] = found;
    if (!first) return [];
    const elsewhere = others.length > 0 ? `, as on ${citeLines(context, others)}` : "";
    return oneMatchFor(context, CATEGORY.ceremony, found, () => ({
      message: `${quoted(source, first)} has a shorter form${elsewhere}`,
      advice: advice.replace(/\$(\d)/g, (_, group) => first.groups[Number(group)] ?? ""),
    }));
  });
}
