import type { Finding } from "../../../schemas/records.ts";
import { byStart } from "../languages/text.ts";
import type { Secrets } from "../system/secrets.ts";
import { printable } from "../system/terminal.ts";
import type { Document } from "../workspace/document.ts";
import type { Tree } from "../workspace/tree.ts";
import {
  citedDocument,
  messageOf,
  type OfferedChange,
  offeredFix,
  type Point,
  pathOf,
  rangeOf,
} from "./annotation.ts";
import { type Report, ruleName } from "./report.ts";
import { type RewrittenLines, rewrittenLines } from "./whole-lines.ts";

const SEVERITIES = { high: "ERROR", medium: "WARNING", low: "INFO" } as const;

/** With no columns, it is whole lines and includes the last. */
interface LineRange {
  start: { line: number; column?: number };
  end?: { line: number; column?: number };
}

const bomBefore = ({ hasBom }: Document, line: number): string => (hasBom && line === 1 ? "\ufeff" : "");

function inBytes(document: Document, { line, column }: Point): Point {
  const before = document
    .lines()
    .textOf(line)
    .slice(0, column - 1);
  const bytes = Buffer.byteLength(bomBefore(document, line) + before, document.isUtf8 ? "utf8" : "latin1");
  return { line, column: bytes + 1 };
}

function placeOf(tree: Tree, finding: Finding): LineRange {
  const document = citedDocument(tree, finding);
  if (!document) return { start: { line: finding.line } };
  const { start, end } = rangeOf(finding, document.lines());
  return { start: inBytes(document, start), end: inBytes(document, end) };
}

/** No text means no line at all, so a lone blank line, or BOM, can only be said with a neighbour. */
function linesToSuggest({ before, replacements }: OfferedChange): RewrittenLines {
  const own = rewrittenLines(before, replacements);
  if (!/^(\r?\n|\ufeff)$/.test(bomBefore(before, own.first) + own.text)) return own;
  const lines = before.lines();
  const start = lines.startOf(own.last < lines.count ? own.last + 1 : own.first - 1);
  return rewrittenLines(before, [...replacements, { start, end: start, text: "" }].sort(byStart));
}

/** A reader accepts suggestions one by one, so all of a fix's replacements make a single one. */
function suggestionOf(change: OfferedChange): { range: LineRange; text: string } {
  const { first, last, text } = linesToSuggest(change);
  return {
    range: { start: { line: first }, end: { line: last } },
    text: bomBefore(change.before, first) + text.replace(/\r?\n$/, ""),
  };
}

function diagnosticOf(tree: Tree, finding: Finding, secrets: Secrets): object {
  const [change, inOtherFile] = offeredFix(tree, finding) ?? [];
  const [message, path] = [messageOf(finding), pathOf(finding.file)];
  const suggestion = change?.path === finding.file && !inOtherFile ? suggestionOf(change) : undefined;
  return {
    message,
    // What reviewdog prints on a terminal, where it would otherwise print this record.
    original_output: `${printable(path)}:${finding.line}: ${message.split("\n", 1)} (${printable(ruleName(finding))})`,
    location: { path, range: placeOf(tree, finding) },
    severity: SEVERITIES[finding.sev],
    source: { name: "tidyline" },
    code: { value: ruleName(finding) },
    // A suggestion repeats the lines between its changes, and redacting those would overwrite the token.
    ...(suggestion && !secrets.areIn(suggestion.text) && { suggestions: [suggestion] }),
  };
}

/** reviewdog's diagnostics, one a line. */
export const rdjsonl: Report = async (findings, { openTree, secrets }) => {
  const tree = await openTree();
  return findings.map((finding) => `${JSON.stringify(diagnosticOf(tree, finding, secrets))}\n`).join("");
};
