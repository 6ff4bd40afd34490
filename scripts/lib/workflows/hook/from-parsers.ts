import type { SyntaxProblem } from "../../languages/language.ts";
import { languageOf, loadParserFor } from "../../languages/registry.ts";
import { Skipped } from "../../languages/source.ts";
import { Document } from "../../workspace/document.ts";
import type { Tree } from "../../workspace/tree.ts";
import { mayBeFlow } from "./flow.ts";
import { type Inquiry, type Issue, RULES } from "./issue.ts";

const PARSE_FAILURE = /^does not parse \(line (\d+): (.*)\)$/s;

async function firstSyntaxError(
  tree: Tree,
  path: string,
  document: Document,
): Promise<SyntaxProblem | undefined> {
  const strictly = languageOf(path)?.firstSyntaxError;
  if (strictly) return strictly(document.text);
  await loadParserFor(path);
  const source = tree.parse(path, document);
  const [, line, message] = (source instanceof Skipped && PARSE_FAILURE.exec(source.reason)) || [];
  return message ? { line: Number(line), message } : undefined;
}

/** For files that no server has read. One that did not parse before may be in a dialect, or a template. */
export async function syntaxErrorsIn(
  paths: readonly string[],
  { project: { tree }, change }: Inquiry,
): Promise<Issue[]> {
  const issues: Issue[] = [];
  for (const file of paths.filter(languageOf)) {
    const [now, before] = [tree.document(file), change?.versions.get(change.originOf(file))];
    const error = now && (await firstSyntaxError(tree, file, now));
    if (
      !error ||
      mayBeFlow(tree, file) ||
      (before instanceof Document && (await firstSyntaxError(tree, file, before)))
    )
      continue;
    issues.push({ file, column: 1, severity: "error", source: RULES, code: "syntax", ...error });
  }
  return issues;
}
