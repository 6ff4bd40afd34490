import { stripVTControlCharacters } from "node:util";
import type * as z from "zod/mini";
import { EslintResults, Sarif } from "../../../schemas/foreign.ts";
import { validate } from "../../../schemas/primitives.ts";
import type { Finding } from "../../../schemas/records.ts";
import { type Diagnostic, type ImportContext, toFinding } from "../reviewers/imported/diagnostic.ts";
import { fromEslint } from "../reviewers/imported/eslint.ts";
import { fromSarif } from "../reviewers/imported/sarif.ts";
import { appendTo, groupBy } from "../system/collections.ts";
import { Problem } from "../system/errors.ts";
import { type NamedInput, textOf } from "../system/input.ts";
import { count, listSome } from "../system/words.ts";
import type { Config } from "../workspace/config/config.ts";
import type { Tree } from "../workspace/tree.ts";

const FORMATS = "Give it SARIF, the output of `eslint --format json`, or a unified diff.";

export interface Imported {
  findings: Finding[];
  warnings: string[];
}

function parseJson(name: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Problem(`${name} is not one JSON value (${(error as Error).message}). ${FORMATS}`);
  }
}

/** In a diff that is not coloured, an escape code belongs to a line of code, and comes after that line's mark. */
const withoutColour = (text: string): string =>
  `\n${text}`.includes("\n\u001b[") ? stripVTControlCharacters(text) : text;

async function diagnosticsIn({ name, bytes }: NamedInput, context: ImportContext): Promise<Diagnostic[]> {
  const saved = textOf(bytes);
  if (saved === undefined)
    throw new Problem(`${name} is not UTF-8 text, nor UTF-16 with a byte order mark. ${FORMATS}`);
  const text = withoutColour(saved);
  if (text.trim() === "") return [];
  if (!/^\s*(\{|\[\s*[{\]])/.test(text)) {
    const { fromPatch } = await import("../reviewers/imported/patch.ts");
    const hunks = fromPatch(text, context);
    if (!hunks) throw new Problem(`${name} is not in a format that \`import\` reads. ${FORMATS}`);
    return hunks;
  }
  const report = parseJson(name, text);
  const readAs = <Report>(format: string, schema: z.ZodMiniType<Report>): Report => {
    const { data, problem } = validate(schema, report);
    if (problem !== undefined) throw new Problem(`${name} is not ${format} (${problem}). ${FORMATS}`);
    return data;
  };
  return Array.isArray(report)
    ? fromEslint(readAs("ESLint's JSON", EslintResults), context)
    : fromSarif(name, readAs("SARIF", Sarif), context);
}

/** A linter gives one fix to every diagnostic that it resolves, and an insertion must not be made twice. */
function withEachFixOnce(findings: readonly Finding[]): Finding[] {
  const seen = new Set<string>();
  return findings.map((finding) => {
    const { edits, ...rest } = finding;
    const key = JSON.stringify(edits);
    if (edits && seen.has(key)) return rest;
    seen.add(key);
    return finding;
  });
}

function joinByFile(findings: readonly Finding[]): Finding[] {
  return [...groupBy(findings, ({ file }) => file).values()].flatMap((own) => {
    const [first, ...others] = own.filter(({ edits }) => edits);
    if (!first || others.length === 0) return own;
    const edits = [first, ...others].flatMap((finding) => finding.edits ?? []);
    const smell = `${first.smell}, and ${count(others.length, "more change")} in this file`;
    return [{ ...first, smell, edits }, ...own.filter((finding) => !finding.edits)];
  });
}

/** Turns other tools' reports into findings, for the gate to judge. */
export async function importReports(
  inputs: readonly NamedInput[],
  { root, tree, config }: { root: string; tree: Tree; config: Config },
  { byFile }: { byFile?: boolean },
): Promise<Imported> {
  const leftOut = new Map<string, string[]>();
  const context: ImportContext = { root, tree, leaveOut: (kind, place) => appendTo(leftOut, kind, place) };
  const reports: Diagnostic[][] = [];
  for (const input of inputs) reports.push(await diagnosticsIn(input, context));
  const dismissed = new Set<string | undefined>(config.dismissed);
  const all = reports.flat().map((diagnostic) => toFinding(tree, diagnostic));
  const findings = withEachFixOnce(all).filter(({ id }) => !dismissed.has(id));
  return {
    findings: byFile ? joinByFile(findings) : findings,
    warnings: [...leftOut].map(([kind, places]) => `left out ${kind}: ${listSome([...new Set(places)], 3)}`),
  };
}
