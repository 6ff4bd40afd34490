import type { Source } from "../../languages/source.ts";
import type { Variable } from "../../languages/symbols.ts";
import { code, type Rule } from "../rule.ts";

const MEANINGLESS =
  /^_?(foo|bar|baz|stuff|things?|do_?(it|stuff|things?|something)|my_?(var|func|function|obj|data))\d*$/i;
const VAGUE = /^_?((tmp|temp|val|obj|arr|lst|var)\d*|(data|result|res|value|item|info|list|str)\d)$/;
/** Without the letters that habit has given a meaning: counters, coordinates, the terms of a formula. */
const CLIPPED = /^[dlostv]\d?$/;
const SERIES_LINES = 20;

/** The longest stretch over which a reader has to remember what it holds. */
function longestGap({ lines }: Source, { head, uses }: Variable): number {
  const mentions = [head, ...uses].map(({ start }) => lines.lineAt(start)).sort((a, b) => a - b);
  return mentions.reduce((gap, line, at) => Math.max(gap, line - (mentions[at - 1] ?? line)), 0);
}

/** The `d` of `a`, `b`, `c` and `d` is told from the others by its place in the row. */
function continuesSeries(source: Source, { name, head }: Variable): boolean {
  const before = [1, 2].map((back) => String.fromCharCode(name.charCodeAt(0) - back) + name.slice(1));
  const line = source.lines.lineAt(head.start);
  const isJustAbove = (other: Variable): boolean =>
    other.head.start < head.start && line - source.lines.lineAt(other.head.start) <= SERIES_LINES;
  const { variables } = source.symbols();
  return before.every((letter) => variables.some((other) => other.name === letter && isJustAbove(other)));
}

function reachOf(source: Source, variable: Variable, threshold: number): string | undefined {
  const { name, kind, exportedAs, uses } = variable;
  if (kind !== "variable" && kind !== "function") return undefined;
  const isVague = MEANINGLESS.test(name) || VAGUE.test(name);
  if (exportedAs === name && isVague && (kind === "function" || MEANINGLESS.test(name))) return "is exported";
  // A name that is given one value after another is a scratch variable, whose reach is short each time.
  if (
    (!isVague && !CLIPPED.test(name)) ||
    uses.some(({ action, members }) => action === "write" && members.length === 0)
  )
    return undefined;
  const gap = longestGap(source, variable);
  return gap >= threshold && !continuesSeries(source, variable)
    ? `is used ${gap} lines after it was last seen`
    : undefined;
}

export const vagueName: Rule = {
  name: "vague-name",
  cat: "tc-09",
  summary: "A vague or abbreviated name that is used far from its declaration",
  explanation: `\`tmp\`, \`data2\` or \`d\` is clear enough on the next line, but not a screen later or in
    another file.

    The rule ignores parameters, loop variables, series such as \`a\` to \`d\`, and the usual letters for
    counters, coordinates and formulas.`,
  refactoring: "Rename",
  threshold: { value: 50, meaning: "lines between two mentions, at least" },
  examples: [
    {
      file: "orders.js",
      before: code`
        export function doStuff(orders) {
          return orders.filter((order) => order.isPaid);
        }`,
    },
  ],
  check: ({ source, threshold, file }) =>
    source.symbols().variables.flatMap((variable) => {
      const reach = reachOf(source, variable, threshold);
      if (!reach) return [];
      return {
        span: variable.head,
        facts: { exported: file.kind === "app" && variable.exportedAs !== undefined },
        message: `\`${variable.name}\` says little, and ${reach}`,
        advice: `Name it for what it ${variable.kind === "function" ? "does" : "holds"}.`,
      };
    }),
};
