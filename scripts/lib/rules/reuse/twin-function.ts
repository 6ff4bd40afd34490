import { fileNamingCallers } from "../../graph/caller-names.ts";
import { MIN_TOKENS } from "../../graph/clones/facts.ts";
import { contentOf, isLayout } from "../../graph/clones/shapes.ts";
import { commentsIn } from "../../languages/layout.ts";
import { type Construct, constructsIn, functionAround } from "../../languages/outline.ts";
import { forFamilyOf } from "../../languages/registry.ts";
import type { Source } from "../../languages/source.ts";
import { contains } from "../../languages/text.ts";
import { type Token, tokensIn } from "../../languages/tokens.ts";
import { firstIndexWhere, groupBy } from "../../system/collections.ts";
import { literalPattern } from "../../system/words.ts";
import { unitsIn } from "../measures.ts";
import { code, type Match, type Rule, type RuleContext } from "../rule.ts";
import type { Definition, Dialect } from "./dialect.ts";
import { DIALECTS } from "./import-duplicate.ts";
import { bodyTokens } from "./locations.ts";

const signatureOf = (source: Source, { head, start, body }: Construct): Token[] =>
  tokensIn(source, { start: head?.end ?? start, end: body?.start ?? start }).filter(
    (token) => !isLayout(token),
  );

const isMember = (tokens: Token[], at: number): boolean =>
  tokens[at - 1]?.text === "." && tokens[at - 2]?.text !== ".";

/** A function's text, types included, with its own variables numbered. */
function wordingOf(source: Source, unit: Construct): string {
  const { variables } = source.symbols();
  const firstFrom = (offset: number): number =>
    firstIndexWhere(variables, ({ head }) => head.start >= offset);
  const own = variables.slice(firstFrom(unit.start), firstFrom(unit.end));
  const names = [unit.name, ...own.map(({ name }) => name)];
  return [...signatureOf(source, unit), ...bodyTokens(source, unit)]
    .map((token, at, tokens) =>
      token.kind === "name" && !isMember(tokens, at) && names.includes(token.text)
        ? names.indexOf(token.text)
        : contentOf(token),
    )
    .join(" ");
}

/** The file's top-level functions that are worded alike. Most are told apart by their outline alone. */
function twinsIn(source: Source): Construct[][] {
  const outline = source.outline();
  const several = (units: Construct[], keyOf: (unit: Construct) => unknown): Construct[][] =>
    [...groupBy(units, keyOf).values()].filter((group) => group.length > 1);
  const outlineOf = (unit: Construct): string =>
    constructsIn(outline, unit.body ?? unit)
      .filter(({ kind }) => kind !== "docstring")
      .map(({ kind, name }) =>
        kind === "call" && name?.includes(".") ? name.slice(name.lastIndexOf(".")) : kind,
      )
      .join();
  return several(
    unitsIn(outline.root).filter(({ kind, name }) => kind === "function" && name),
    outlineOf,
  )
    .map((group) => group.filter((unit) => bodyTokens(source, unit).length >= MIN_TOKENS.identicalAtTopLevel))
    .flatMap((group) => several(group, (unit) => bodyTokens(source, unit).length))
    .flatMap((group) => several(group, (unit) => wordingOf(source, unit)));
}

/** Whether code may run after the copy is defined and before the kept one is. */
function mayRunBetween({ source, span }: Definition, kept: Definition, definitions: Definition[]): boolean {
  if (kept.span.start < span.start) return false;
  const outline = source.outline();
  return constructsIn(outline, { start: span.end, end: kept.span.end }).some((construct) => {
    const owner = functionAround(outline, construct);
    if (owner?.body && contains(owner.body, construct)) return false;
    return (
      construct.kind === "call" ||
      !definitions.some((one) => contains(one.span, construct) || contains(construct, one.span))
    );
  });
}

function losesComment({ source, span }: Definition, kept: Definition): boolean {
  const said = new Set(commentsIn(source, kept.span).map(({ body }) => body.trim()));
  return commentsIn(source, span).some(({ body }) => !said.has(body.trim()));
}

/** The one that was there before the diff stays, then an exported one, then the first. */
function inOrderOfKeeping({ source, past }: RuleContext, twins: Construct[]): Construct[] {
  const before = past()?.documentOf(source.path)?.text ?? "";
  const isOld = ({ name = "" }: Construct): number =>
    Number(new RegExp(`(?<![\\w$])${literalPattern(name)}(?![\\w$])`).test(before));
  const isExported = ({ name = "" }: Construct): number => Number(source.surface.exports().has(name));
  return twins.toSorted((a, b) => isOld(b) - isOld(a) || isExported(b) - isExported(a));
}

function matchesOf(context: RuleContext, dialect: Dialect, twins: Construct[]): Match[] {
  const { source, cite } = context;
  const definitions = dialect.definitionsIn(source);
  const [first, ...others] = inOrderOfKeeping(context, twins);
  const kept = definitions.find(({ name }) => name === first?.name);
  if (!first || !kept) return [];
  const line = source.lines.lineAt((first.head ?? first).start);
  return others.flatMap((unit) => {
    const copy = definitions.find(({ name }) => name === unit.name);
    if (!copy || copy === kept || losesComment(copy, kept) || mayRunBetween(copy, kept, definitions))
      return [];
    const fix = dialect.merge(context, copy, kept);
    if (!fix || context.ask(fileNamingCallers, source.path)) return [];
    return {
      span: unit,
      at: unit.head?.start,
      related: [{ file: source.path, line, end_line: source.lines.lastLineOf(first), cat: "tc-12" }],
      message: `\`${copy.name}\` repeats \`${kept.name}\` on line ${cite(source.path, line)}`,
      advice: `Delete \`${copy.name}\`, and call \`${kept.name}\` instead.`,
      fix: { footprint: source.outline().root, ...fix },
    };
  });
}

export const twinFunction: Rule = {
  name: "twin-function",
  cat: "tc-12",
  fixes: "code",
  summary: "A private function that its file already has under another name",
  explanation: `Two top-level functions in one file have the same types and code, apart from variable names.
    The private one is deleted, and its callers call the other. In a diff, the new one is deleted.

    The fix is made only if the copy is used solely in direct calls, has no comment of its own, and is not
    named in another file, a string or a comment. It must not log, and no code in the program may read its
    callers' names. The other function must be visible and already defined at each call. Other pairs are left
    to \`duplicate-function\`.`,
  refactoring: "Reuse the existing function",
  examples: [
    {
      file: "prices.js",
      before: code`
        function round(value) {
          return Math.round((value + Number.EPSILON) * 100) / 100;
        }

        function roundTax(tax) {
          return Math.round((tax + Number.EPSILON) * 100) / 100;
        }

        export const total = (net, tax) => round(net) + roundTax(tax);`,
      after: code`
        function round(value) {
          return Math.round((value + Number.EPSILON) * 100) / 100;
        }

        export const total = (net, tax) => round(net) + round(tax);`,
    },
  ],
  check(context) {
    const dialect = forFamilyOf(context.source.path, DIALECTS);
    return dialect ? twinsIn(context.source).flatMap((twins) => matchesOf(context, dialect, twins)) : [];
  },
};
