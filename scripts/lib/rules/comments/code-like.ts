import type { Source } from "../../languages/source.ts";
import type { CommentBlock } from "./blocks.ts";

/** Much prose parses: `cleanup`, `note: later`, `x in y`. Code has a call, an assignment or a keyword's shape. */
const STATEMENT_SHAPES = [
  /^(await |yield |new |del(ete)? )?[\w$.?[\]'"]+\(/,
  /^[\w$.[\]'"]+(, [\w.]+)* (\+|-|\*|\/|\|\||\?\?)?= \S/,
  /^(export )?(const|let|var) [\w${[]/,
  /^(export )?(default )?(async )?(function\b|def \w+\(|class \w+.*[{:]$|interface \w+|type \w+ =)/,
  /^(import ["'{*]|import \w+.* from ["']|from [\w.]+ import \S|export [{*])/,
  /^(if|for|while|switch) ?\(|^(if|for|while|with) .+:$|^(try|else|finally) ?[{:]$/,
  /^(return|throw|raise|assert)\b.*([;)\]]$|\w\()/,
];

/** A fragment such as `import os` is only taken for code among lines that clearly are. */
const hasStatementShape = (line: string): boolean =>
  STATEMENT_SHAPES.some((shape) => shape.test(line.trim()));

export function withoutMargin(lines: readonly string[]): string {
  const margin = lines.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  );
  return lines.map((line) => line.slice(margin)).join("\n");
}

export const isCode = (source: Source, { lines }: Pick<CommentBlock, "lines">): boolean =>
  lines.some(hasStatementShape) && source.parsesAsCode(withoutMargin(lines));

/** Cheaper than parsing, for rules that only need to stay away from code. */
export const mayBeCode = ({ lines }: CommentBlock): boolean => lines.some(hasStatementShape);
