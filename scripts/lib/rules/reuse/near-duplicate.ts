import { diffArrays } from "diff";
import { shapeOf } from "../../graph/clones/shapes.ts";
import type { Source } from "../../languages/source.ts";
import type { Routine } from "../../languages/symbols.ts";
import type { Token } from "../../languages/tokens.ts";
import type { Match, Rule, RuleContext } from "../rule.ts";
import { importDuplicate } from "./import-duplicate.ts";
import { bareName, bodyTokens, duplicateLocationsOf, keysOf } from "./locations.ts";

const FEWEST_TOKENS = 10;
const MOST_DIFFERING_SHARE = 0.2;

const freeFunctionsIn = (source: Source): Routine[] =>
  source.symbols().routines.filter(({ variable }) => variable?.isTopLevel);

const isShared = ({ variable }: Routine): boolean => variable?.exportedAs !== undefined;

function looseKeysOf(source: Source, { construct }: Routine): string[] {
  const { skeleton, name } = keysOf(source, construct);
  return [skeleton, name];
}

const gistOf = (tokens: Token[]): string[] =>
  tokens.map(({ kind, text }, at) => (kind === "name" ? shapeOf(tokens, at) : text.replace(/["']/g, "")));

/** Another string or constant makes another function. Another number, sign or method is how a copy drifts. */
function differsInOneDetail(own: Token[], other: Token[]): boolean {
  const [ours, theirs] = [gistOf(own), gistOf(other)];
  const [at = -1, another] = ours.flatMap((text, index) => (text === theirs[index] ? [] : index));
  const isDetail = own[at]?.kind === "number" || own[at]?.kind === "symbol" || own[at - 1]?.text === ".";
  return own.length === other.length && another === undefined && isDetail;
}

function isNear(own: Token[], other: Token[], areNamesakes: boolean): boolean {
  if (!areNamesakes) return differsInOneDetail(own, other);
  const maxEditLength = Math.floor((own.length + other.length) * MOST_DIFFERING_SHARE);
  return (diffArrays(gistOf(own), gistOf(other), { maxEditLength })?.length ?? 0) > 1;
}

function matchOf({ source, ask, sourceOf }: RuleContext, copy: Routine): Match[] {
  if (bodyTokens(source, copy.construct).length < FEWEST_TOKENS) return [];
  const keys = looseKeysOf(source, copy);
  const locations = new Set(keys.flatMap((key) => ask(duplicateLocationsOf, source.path, key)));
  for (const home of [...locations].flatMap((path) => sourceOf(path) ?? [])) {
    const original = freeFunctionsIn(home).find(
      (one) =>
        isShared(one) &&
        looseKeysOf(home, one).some((key) => keys.includes(key)) &&
        isNear(
          bodyTokens(source, copy.construct),
          bodyTokens(home, one.construct),
          bareName(one.name) === bareName(copy.name),
        ),
    );
    if (!original) continue;
    const line = home.lines.lineAt((original.construct.head ?? original).start);
    return [
      {
        span: copy,
        at: copy.construct.head?.start,
        related: [{ file: home.path, line, end_line: home.lines.lastLineOf(original), cat: "tc-12" }],
        facts: { identical: false },
        message: `\`${copy.name}\` repeats \`${original.name}\` in ${home.path}:${line}, but not exactly`,
        advice: "Decide whether the difference is meant.",
      },
    ];
  }
  return [];
}

/** A private function that is nearly an exported one. An audit leaves these out when they are short. */
export const nearDuplicate: Rule = {
  name: importDuplicate.name,
  cat: "tc-12",
  summary: "A function that another file nearly exports",
  explanation: "It is never replaced, since the difference may be meant.",
  refactoring: importDuplicate.refactoring,
  examples: [],
  check: (context) =>
    freeFunctionsIn(context.source)
      .filter((one) => !isShared(one))
      .flatMap((copy) => matchOf(context, copy)),
};
