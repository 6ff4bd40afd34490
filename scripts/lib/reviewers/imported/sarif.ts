import { fileURLToPath } from "node:url";
import type {
  ArtifactLocation,
  Region,
  Sarif,
  SarifFix,
  SarifResult,
  SarifRule,
  SarifRun,
} from "../../../../schemas/foreign.ts";
import type { Edit } from "../../../../schemas/records.ts";
import { Problem } from "../../system/errors.ts";
import { clip } from "../../system/words.ts";
import { editOf } from "../../workspace/document.ts";
import { type Diagnostic, type ImportContext, OUTSIDE, projectPath } from "./diagnostic.ts";
import { spanOfRegion, unitOf } from "./sarif-regions.ts";

const SEVERITIES = { error: "high", warning: "medium", note: "low", none: "low" } as const;
const REASON_LENGTH = 200;
const HAS_SCHEME = /^[a-z][a-z\d+.-]*:/i;

type RunContext = ImportContext & { run: SarifRun };
type ResultContext = RunContext & { hashes: Map<string | undefined, string> };

function uriOf(run: SarifRun, location: ArtifactLocation): string | undefined {
  let { uri, uriBaseId } = location.uri ? location : (run.artifacts?.[location.index ?? -1]?.location ?? {});
  const bases = new Map(Object.entries(run.originalUriBaseIds ?? {}));
  while (uri && uriBaseId && !HAS_SCHEME.test(uri)) {
    const base = bases.get(uriBaseId);
    bases.delete(uriBaseId);
    [uri, uriBaseId] = [(base?.uri?.replace(/\/?$/, "/") ?? "") + uri, base?.uriBaseId];
  }
  return uri ?? undefined;
}

function fileOf({ root, run }: RunContext, location: ArtifactLocation): string | undefined {
  const uri = uriOf(run, location);
  const path = uri && pathOf(uri);
  return path && projectPath(root, path);
}

function pathOf(uri: string): string | undefined {
  try {
    return HAS_SCHEME.test(uri) ? fileURLToPath(uri) : decodeURIComponent(uri);
  } catch {
    // Some tools do not encode their paths, and `100%.py` is then no URI.
    return HAS_SCHEME.test(uri) ? undefined : uri;
  }
}

/** All or none: half a fix is a broken program. */
function editsOf(context: RunContext, { artifactChanges }: SarifFix): Edit[] | undefined {
  const edits = artifactChanges.flatMap(({ artifactLocation, replacements }) => {
    const file = fileOf(context, artifactLocation);
    // Positions in a notebook count from the start of a cell.
    const document = file && !file.endsWith(".ipynb") ? context.tree.document(file) : undefined;
    return replacements.map(({ deletedRegion, insertedContent }) => {
      const span = document && spanOfRegion(document, deletedRegion, unitOf(context.run));
      if (!file || !span || insertedContent?.binary) return undefined;
      return editOf(file, document, { ...span, text: insertedContent?.text ?? "" });
    });
  });
  return edits.length > 0 && edits.every((edit) => edit !== undefined) ? edits : undefined;
}

function placeOf(
  { tree, run }: RunContext,
  file: string,
  region: Region,
): Pick<Diagnostic, "line" | "column" | "end_line" | "end_column"> {
  const document = tree.document(file);
  const span = document && spanOfRegion(document, region, unitOf(run));
  if (!span) return { line: region.startLine || 1 };
  const lines = document.lines();
  const [line, lastLine] = [lines.lineAt(span.start), lines.lastLineOf(span)];
  return {
    line,
    column: span.start - lines.startOf(line) + 1,
    end_line: lastLine,
    end_column: span.end - lines.startOf(lastLine) + 1,
  };
}

/** In SARIF, `{0}` stands for an argument, and a brace itself is written twice. */
function messageOf(message: SarifResult["message"], rule?: SarifRule): string {
  const template = message.text ?? rule?.messageStrings?.[message.id ?? ""]?.text ?? message.id ?? "";
  return template.replace(/\{\{|\}\}|\{(\d+)\}/g, (whole, index?: string) =>
    index ? (message.arguments?.[Number(index)] ?? whole) : whole.charAt(0),
  );
}

const isReported = ({ kind, baselineState, suppressions }: SarifResult): boolean =>
  kind !== "pass" &&
  kind !== "notApplicable" &&
  baselineState !== "absent" &&
  !suppressions?.some(({ status }) => (status ?? "accepted") === "accepted");

/** The hash of each file as the tool read it, where it says. */
const hashesOf = (context: RunContext): ResultContext["hashes"] =>
  new Map(
    (context.run.artifacts ?? []).flatMap(({ location, hashes }) =>
      location && hashes?.["sha-256"] ? [[fileOf(context, location), hashes["sha-256"].toLowerCase()]] : [],
    ),
  );

/** A snippet is the region or the lines around it, and tools differ in the white space that they keep. */
function snippetHolds({ tree }: RunContext, file: string, { startLine, snippet }: Region): boolean {
  const [quoted = ""] = snippet?.text?.split(/\r?\n/, 1) ?? [];
  const lines = tree.document(file)?.lines();
  if (!startLine || !lines) return true;
  return startLine <= lines.count ? lines.textOf(startLine).includes(quoted.trim()) : quoted === "";
}

function toDiagnostic(context: ResultContext, result: SarifResult): Diagnostic | undefined {
  const { name: tool, rules } = context.run.tool.driver;
  const rule = rules?.[result.ruleIndex ?? -1] ?? rules?.find(({ id }) => id === result.ruleId);
  const { artifactLocation, region } = result.locations?.[0]?.physicalLocation ?? {};
  const file = artifactLocation && fileOf(context, artifactLocation);
  if (!file) {
    const uri = artifactLocation && uriOf(context.run, artifactLocation);
    context.leaveOut(uri ? OUTSIDE : "results that name no file", uri ?? result.ruleId ?? tool);
    return undefined;
  }
  const place = placeOf(context, file, region ?? {});
  const [fix] = result.fixes ?? [];
  const edits = fix && editsOf(context, fix);
  const isStale =
    fix &&
    (!snippetHolds(context, file, region ?? {}) ||
      edits?.some(({ file, file_hash }) => (context.hashes.get(file) ?? file_hash) !== file_hash));
  if (isStale) context.leaveOut("fixes to files that have changed since the report", `${file}:${place.line}`);
  else if (fix && !edits)
    context.leaveOut("fixes that cannot be placed with certainty", `${file}:${place.line}`);
  return {
    tool,
    rule: result.ruleId ?? rule?.id,
    file,
    ...place,
    sev: SEVERITIES[result.level ?? rule?.defaultConfiguration?.level ?? "warning"],
    message: messageOf(result.message, rule),
    advice: fix?.description ? messageOf(fix.description, rule) : undefined,
    edits: isStale ? undefined : edits,
  };
}

/** Says that the tool failed, if it did, with the first error that it gave. */
function failureOf({ tool, invocations }: SarifRun): string | undefined {
  const failed = invocations?.find(({ executionSuccessful }) => executionSuccessful === false);
  if (!failed) return undefined;
  const said = [failed.toolExecutionNotifications, failed.toolConfigurationNotifications].flatMap(
    (notifications) => notifications ?? [],
  );
  const { message } = said.find(({ level }) => level === "error") ?? said[0] ?? {};
  return `${tool.driver.name} failed${message ? ` (${clip(messageOf(message), REASON_LENGTH)})` : ""}`;
}

export function fromSarif(name: string, { runs }: Sarif, context: ImportContext): Diagnostic[] {
  const failures = runs.flatMap((run) => failureOf(run) ?? []);
  // No findings from a tool that failed would read as a clean result.
  if (failures.length > 0 && !runs.some(({ results }) => results?.length))
    throw new Problem(`${name} has no results, because ${failures[0]}. Run that tool again.`);
  for (const failure of failures) context.leaveOut(`whatever was not checked when ${failure}`, name);
  return runs.flatMap((run) => {
    const own = { ...context, run, hashes: hashesOf({ ...context, run }) };
    return (run.results ?? []).filter(isReported).flatMap((result) => toDiagnostic(own, result) ?? []);
  });
}
