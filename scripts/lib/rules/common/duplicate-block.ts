import { constructsIn, functionAround } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { byStart, type Span } from "../../languages/text.ts";
import { groupBy } from "../../system/collections.ts";
import { listSome } from "../../system/words.ts";
import { describeDifferences, isLarge } from "../clones/comparison.ts";
import { type Repeat, repeatsIn } from "../clones/repeats.ts";
import { linesOfCode } from "../measures.ts";
import type { Match, Rule, RuleContext } from "../rule.ts";

export const FEWEST_LINES = 5;
const FEWEST_OF_A_COPIED_FILE = 3;

function adviceFor(source: Source, span: Span): string {
  const outline = source.outline();
  if (constructsIn(outline, span).filter(({ isStatement }) => isStatement).length > 1)
    return "Move the block into one function, and call it in place of each copy.";
  return functionAround(outline, span)
    ? "Build this in one function, and call it in place of each copy."
    : "Define these entries once, and use them in place of each copy.";
}

function matchOf(context: RuleContext, { span, original, originalSource: other, comparison }: Repeat): Match {
  const { source, cite } = context;
  const line = other.lines.lineAt(original.start);
  const [first, last] = [cite(other.path, line), cite(other.path, other.lines.lastLineOf(original))];
  const range = first === last ? `line ${first}` : `lines ${first} to ${last}`;
  const place = other.path === source.path ? range : `${other.path}, ${range}`;
  return {
    span,
    related: [{ file: other.path, line, end_line: other.lines.lastLineOf(original), cat: "tc-12" }],
    facts: { large: isLarge(source, span) },
    message: `This block of ${linesOfCode(source, span)} lines repeats ${place}${describeDifferences(comparison, context)}`,
    advice: adviceFor(source, span),
  };
}

export const matchEachBlock = (context: RuleContext): Match[] =>
  repeatsIn(context, context.threshold).map((repeat) => matchOf(context, repeat));

/** A diff that copied much of another file need hear of that only once. */
function matchesOf(context: RuleContext): Match[] {
  const { source, focus } = context;
  const matches = matchEachBlock(context);
  const byFile = groupBy(matches, ({ related }) => related?.[0]?.file);
  const copied = [...byFile].filter(
    ([path, same]) => focus && path !== source.path && same.length >= FEWEST_OF_A_COPIED_FILE,
  );
  const merged = copied.map(([path, unsorted]) => {
    const same = unsorted.toSorted((a, b) => byStart(a.span, b.span));
    const lines = same.map(({ span }) => String(context.cite(source.path, source.lines.lineAt(span.start))));
    return {
      ...(same[0] as Match),
      related: same.flatMap(({ related = [] }) => related),
      message: `The blocks on lines ${listSome(lines, lines.length)} repeat code in ${path}`,
      advice: "Keep one of the two files, or move what they share to one place.",
    };
  });
  return [...merged, ...matches.filter((match) => !copied.some(([, same]) => same.includes(match)))];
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
  summary: "A block of code that is repeated elsewhere",
  explanation: `The rule finds the same code in this file or another, ignoring variable names. The block may
    be several statements, or part of one, such as an object's fields. A short block must also have the same
    literals and keys, and a long one at least half of its literals. In a diff, most of the block must be new,
    and three or more blocks from one other file are a single finding.

    It ignores imports, signatures, exported definitions, two entries of one table, and lists of similar
    statements such as log lines.`,
  refactoring: "Extract function",
  threshold: { value: FEWEST_LINES, meaning: "lines of code, at least" },
  examples: [
    {
      file: "users.js",
      before: `${loaderNamed("names")}  return rows.map((row) => row.name.trim().toLowerCase()).sort().join(", ");\n}\n`,
      beside: {
        "orders.js": `${loaderNamed("total")}  return rows.reduce((sum, row) => sum + row.price * row.count - row.rebate, 0);\n}\n`,
      },
    },
  ],
  check: matchesOf,
};
