import { type Lookalikes, type Place, repeatedBlocks, searchIn } from "../../graph/clones/search.ts";
import { constructsIn } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { contains, overlaps, type Span } from "../../languages/text.ts";
import { tokensIn } from "../../languages/tokens.ts";
import { compare, describeDifferences, sharesLogic } from "../clones/comparison.ts";
import { functionClones } from "../clones/functions.ts";
import { linesOfCode } from "../measures.ts";
import type { Match, Rule, RuleContext } from "../rule.ts";

const MIN_LIST_LENGTH = 6;

interface Repeat {
  span: Span;
  original: Place;
}

/** Runs of statements that overlap, here and in the original, are one repeated block. */
function longestRepeats(lookalikes: Lookalikes[]): Repeat[] {
  const repeats: Repeat[] = [];
  for (const { originals, ...span } of lookalikes.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = repeats.at(-1);
    if (!last || !overlaps(last.span, span)) {
      if (originals[0]) repeats.push({ span, original: { ...originals[0] } });
      continue;
    }
    const next = originals.find(
      (place) => place.path === last.original.path && overlaps(place, last.original),
    );
    if (!next || span.end <= last.span.end || next.end <= last.original.end) continue;
    last.span.end = span.end;
    last.original.end = next.end;
  }
  return repeats;
}

/** Exports cannot move into a function, and a form or two over and over is a list of fields. */
function isLogic(source: Source, span: Span): boolean {
  const statements = constructsIn(source.outline(), span).filter(({ isStatement }) => isStatement);
  const formOf = (statement: Span): string =>
    tokensIn(source, statement)
      .map(({ kind, text }) => (kind === "symbol" || kind === "keyword" ? text : kind))
      .join(" ");
  const isList = statements.length >= MIN_LIST_LENGTH && new Set(statements.map(formOf)).size <= 2;
  return !isList && !/^export /m.test(source.text.slice(span.start, span.end));
}

function matchOf(context: RuleContext, { span, original }: Repeat): Match | undefined {
  const { source, sourceOf, cite } = context;
  const other = sourceOf(original.path);
  const lines = linesOfCode(source, span);
  if (!other || !isLogic(source, span)) return undefined;
  const comparison = compare({ source, span }, { source: other, span: original });
  if (!comparison || !sharesLogic(comparison)) return undefined;
  const line = other.lines.lineAt(original.start);
  const range = `${cite(other.path, line)} to ${cite(other.path, other.lines.lastLineOf(original))}`;
  const place = other.path === source.path ? `lines ${range}` : `${other.path}, lines ${range}`;
  return {
    span,
    related: [{ file: other.path, line, cat: "tc-12" }],
    message: `This block of ${lines} lines repeats ${place}${describeDifferences(comparison, context)}`,
    advice: "Move the block into one function, and call it from both places.",
  };
}

const loaderNamed = (name: string): string => `export async function ${name}(client, id) {
  const started = Date.now();
  const response = await client.get("/records", { id, retries: 3, timeout: 5000 });
  if (!response.ok) {
    client.log.warn("request failed", response.status);
    throw new Error(response.statusText);
  }
  const body = await response.json();
  client.metrics.record("fetch", Date.now() - started);
  const rows = body.items.filter((item) => item.active);
`;

export const duplicateBlock: Rule = {
  name: "duplicate-block",
  cat: "tc-12",
  summary: "A run of statements that stands elsewhere too",
  explanation: `The same statements in the same order, names aside, in this file or another. A list of like
    statements, such as log lines, is not counted, nor are exported definitions, or blocks in which most of the
    literals differ.`,
  refactoring: "Extract function",
  threshold: { value: 8, meaning: "lines of code, at least" },
  examples: [
    {
      file: "users.js",
      before: `${loaderNamed("names")}  return rows.map((row) => row.name.trim().toLowerCase()).sort().join(", ");\n}\n`,
      beside: {
        "orders.js": `${loaderNamed("total")}  return rows.reduce((sum, row) => sum + row.price * row.count - row.rebate, 0);\n}\n`,
      },
    },
  ],
  check(context) {
    const { source, file, focus, ask, threshold } = context;
    if (focus && ask(repeatedBlocks, source.path, searchIn(file, focus)).length === 0) return [];
    // A repeat can go on beyond the diff, so from here on the whole file counts.
    const lookalikes = ask(repeatedBlocks, source.path, searchIn(file));
    if (lookalikes.length === 0) return [];
    const wholeCopies = functionClones({ ...context, focus: undefined }).map(({ copy }) => copy);
    // A copied function has a finding of its own, so the block must be long enough without it.
    const linesOfCopiesIn = (span: Span): number =>
      wholeCopies
        .filter((copy) => contains(span, copy))
        .reduce((sum, copy) => sum + linesOfCode(source, copy), 0);
    return longestRepeats(lookalikes.filter((span) => !wholeCopies.some((copy) => contains(copy, span))))
      .filter(({ span }) => linesOfCode(source, span) - linesOfCopiesIn(span) >= threshold)
      .flatMap((repeat) => matchOf(context, repeat) ?? []);
  },
};
