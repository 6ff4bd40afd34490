// Reports are uploaded and passed around, so none may quote a token.

import { type Edit, type Finding, hasEdits } from "../../../schemas/records.ts";
import { resultKey, type Store } from "../../../state/store.ts";
import { credentialsIn, Secrets } from "../system/secrets.ts";
import { Document } from "../workspace/document.ts";
import { openTree, type Tree } from "../workspace/tree.ts";
import { editsInWholeLines } from "./whole-lines.ts";

/** No file has this hash, so an edit that carries it can be shown, but never placed or offered. */
const NO_FILE_HASH = "redacted";

/** A result's strings, and every version of the files that it names as `file` or `path`. */
function documentsBehind(result: unknown, trees: readonly Tree[]): Document[] {
  const [strings, paths] = [new Set<string>(), new Set<string>()];
  JSON.stringify(result, (key, value: unknown) => {
    if (typeof value === "string") (key === "file" || key === "path" ? paths : strings).add(value);
    return typeof value === "object" ? value : undefined;
  });
  const versions = trees.flatMap((tree) =>
    [...paths].flatMap((path) => [tree.original(path), tree.read(path)]),
  );
  const sources = [...new Set(versions)].filter((version) => version instanceof Document);
  return [new Document([...strings].join("\n")), ...sources];
}

const textsOf = (documents: readonly Document[]): string[] => documents.map(({ text }) => text);

export const secretsBehind = (result: unknown, ...trees: Tree[]): Secrets =>
  new Secrets(textsOf(documentsBehind(result, trees)));

/** The same for a large report. The cache notes which texts have no token, and never holds one. */
export function cachedSecretsBehind(result: unknown, tree: Tree, cache: Store): Secrets {
  const documents = documentsBehind(result, [tree]);
  const credentials = documents.flatMap(({ text, hash }) => {
    const key = resultKey("has no token", hash());
    if (cache.get(key)) return [];
    const tokens = credentialsIn(text);
    if (tokens.length === 0) cache.put(key, true);
    return tokens;
  });
  return new Secrets(textsOf(documents), credentials);
}

/** A result that is only read, and whose files are in the working tree. */
export const redacted = <Result>(result: Result): Result => secretsBehind(result, openTree()).hideIn(result);

const quotes = (secrets: Secrets, edits: readonly Edit[]): boolean =>
  edits.some(({ old_string, new_string }) => secrets.areIn(`${old_string}\n${new_string}`));

/** All but the edits. `grep` must still be found in its line, so it becomes its longest harmless part. */
function redactedProse(finding: Finding, secrets: Secrets): Finding {
  const { edits, grep } = finding;
  const [longest] = secrets.partsOf(grep ?? "").sort((a, b) => b.length - a.length);
  const citation = { grep: longest || null, falsifiable: Boolean(longest) };
  return { ...secrets.hideIn(finding), ...citation, ...(edits && { edits }) };
}

/** Findings for a report to show. */
export function redactedForReport(
  findings: readonly Finding[],
  tree: Tree,
  secrets: Secrets,
): readonly Finding[] {
  if (secrets.isEmpty) return findings;
  return findings.map((finding) => {
    const prose = redactedProse(finding, secrets);
    const shown = hasEdits(finding) ? editsInWholeLines(tree, finding.edits) : [];
    if (!quotes(secrets, shown)) return prose;
    const edits = shown.map(({ file, old_string, new_string }) => ({
      file,
      old_string: secrets.hide(old_string ?? ""),
      new_string: secrets.hide(new_string ?? ""),
      file_hash: NO_FILE_HASH,
    }));
    return { ...prose, edits };
  });
}

/** Findings for a program to read. One whose edit quotes a token comes without its edits. */
export function redactedRecords(findings: readonly Finding[], tree: Tree): readonly Finding[] {
  const secrets = secretsBehind(findings, tree);
  if (secrets.isEmpty) return findings;
  return findings.map((finding) => {
    const prose = redactedProse(finding, secrets);
    const { edits = [], ...note } = prose;
    return quotes(secrets, edits) ? note : prose;
  });
}

/** For a stage in the middle of a pipe, whose edits came in with its input and must reach `apply` as they are. */
export function redactedButForEdits(findings: readonly Finding[], tree: Tree): readonly Finding[] {
  const secrets = secretsBehind(findings, tree);
  return secrets.isEmpty ? findings : findings.map((finding) => redactedProse(finding, secrets));
}
