import type { EslintMessage, EslintResults } from "../../../../schemas/foreign.ts";
import { Document, decode, editOf } from "../../workspace/document.ts";
import { type Diagnostic, type ImportContext, OUTSIDE, projectPath } from "./diagnostic.ts";

const ERROR = 2;

/** With the text that ESLint read, the gate can tell that the file has changed since. */
function lintedVersion(
  current: Document | undefined,
  linted: string | null | undefined,
): Document | undefined {
  const decoded = typeof linted === "string" ? decode(Buffer.from(linted)) : undefined;
  return decoded instanceof Document && decoded.text !== current?.text ? decoded : current;
}

function toDiagnostic(
  { leaveOut }: ImportContext,
  file: string,
  document: Document | undefined,
  { ruleId, severity, message, line, column, endLine, endColumn, fix, suggestions }: EslintMessage,
): Diagnostic {
  // Choosing between several suggestions takes a person.
  const suggestion = !fix && suggestions?.length === 1 ? suggestions[0] : undefined;
  const offered = fix ?? suggestion?.fix;
  const [start, end] = offered?.range ?? [0, 0];
  const fits = document && start >= 0 && start <= end && end <= document.text.length;
  if (offered && !fits) leaveOut("fixes that do not fit the file", `${file}:${line}`);
  return {
    tool: "eslint",
    rule: ruleId ?? undefined,
    file,
    line: line || 1,
    ...(column && { column }),
    ...(endLine && endColumn && { end_line: endLine, end_column: endColumn }),
    sev: severity === ERROR ? "high" : "medium",
    message,
    advice: suggestion?.desc,
    edits: offered && fits ? [editOf(file, document, { start, end, text: offered.text })] : undefined,
  };
}

/** ESLint counts as records do: in UTF-16 units, after the BOM. */
export const fromEslint = (results: EslintResults, context: ImportContext): Diagnostic[] =>
  results.flatMap(({ filePath, messages, source, output }) => {
    if (messages.length === 0) return [];
    const file = projectPath(context.root, filePath);
    if (!file) {
      context.leaveOut(OUTSIDE, filePath);
      return [];
    }
    const document = lintedVersion(context.tree.document(file), output ?? source);
    return messages.map((message) => toDiagnostic(context, file, document, message));
  });
