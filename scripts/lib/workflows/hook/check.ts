import { type Baseline, type Gap, type HookFile, levels, reaches } from "../../../../schemas/hook.ts";
import { languageOf } from "../../languages/registry.ts";
import { compareText, groupBy } from "../../system/collections.ts";
import type { Project } from "../../workspace/project.ts";
import { isUnder } from "../../workspace/root.ts";
import { sourceTest, TurnChange, unreadableAmong } from "./change.ts";
import { type Found, type Inquiry, type Issue, merged, RULES } from "./issue.ts";
import type { SourceOptions } from "./options.ts";
import { leftOut, uncheckedLanguages } from "./unchecked.ts";

/** A module that everything imports must not make each stop a full build. */
const MAX_IMPORTERS = 500;

export interface CheckOptions extends SourceOptions {
  /** Files and folders to keep to, from the root. None means everything. */
  paths?: readonly string[];
  /** Report all that is wrong in those paths, and not only what has been brought in. */
  all?: boolean | undefined;
  /** By default, HEAD. */
  baseline?: Baseline | undefined;
}

export interface Check extends Found {
  /** The files that changed, or were named. */
  files: string[];
  /** What the change was counted from. */
  commit: string | undefined;
  /** Unlike the gaps, these will be the same at the next check. */
  unchecked: Gap[];
}

export type Filters = Pick<HookFile, "severity_filter" | "ignore_patterns" | "ignore_codes">;

async function ignoreTest(patterns: readonly string[]): Promise<(path: string) => boolean> {
  return patterns.length > 0
    ? (await import("../../workspace/config/config-file.ts")).ignoreMatcher(patterns)
    : () => false;
}

/** `2322`, `TS2322` and `typescript 2322` all name the same code. */
function isIgnoredCode({ source, code }: Issue, ignored: Filters["ignore_codes"]): boolean {
  const names = [code, `ts${code}`, `${source} ${code}`].map((name) => name?.toLowerCase());
  return ignored.some((entry) => names.includes(String(entry).toLowerCase()));
}

const rankOf = ({ severity }: Issue): number => levels.indexOf(severity);

/** Where two sources point at the same place, the one with the graver verdict speaks for both. */
function withoutEchoes(issues: readonly Issue[]): Issue[] {
  const places = groupBy(issues, ({ file, line, column }) => `${file}:${line}:${column}`);
  return [...places.values()].flatMap((here) => {
    const [first] = here.toSorted((a, b) => rankOf(a) - rankOf(b));
    const own = here.filter(({ source }) => source === first?.source);
    // An MCP server may pass on, under the same name, what a language server has said already.
    const speakers = [...new Map(own.map((issue) => [`${issue.code} ${issue.message}`, issue])).values()];
    const isEchoFixable = first?.source !== RULES && here.some(({ fixable }) => fixable);
    return isEchoFixable && speakers.length === 1
      ? speakers.map((issue) => ({ ...issue, fixable: true }))
      : speakers;
  });
}

/** Grouped by file, with the worst files first, and in each the worst issues. */
function inOrder(issues: readonly Issue[]): Issue[] {
  const sorted = issues.toSorted(
    (a, b) =>
      rankOf(a) - rankOf(b) ||
      Number(a.inImporter ?? false) - Number(b.inImporter ?? false) ||
      compareText(a.file, b.file) ||
      a.line - b.line ||
      a.column - b.column,
  );
  return [...groupBy(sorted, ({ file }) => file).values()].flat();
}

async function askSources(inquiry: Inquiry): Promise<Found> {
  const { mcp, files } = inquiry;
  const collect = await (await import("./from-servers.ts")).askServers(inquiry);
  const rules = files.some(languageOf)
    ? await (await import("./from-rules.ts")).fromRules(inquiry)
    : merged([]);
  const others = merged(
    await Promise.all([collect(), mcp ? (await import("./from-mcp.ts")).fromMcp(mcp, inquiry) : {}]),
  );
  // A server knows the project's dialect, so the parsers here speak only where there was none.
  const served = checkedFiles(others);
  const unserved = files.filter((file) => !served.has(file));
  const broken = await (await import("./from-parsers.ts")).syntaxErrorsIn(unserved, inquiry);
  // Of a file with an error, it is no news that the rules could not read it.
  const failing = new Set(
    [...others.issues, ...broken].flatMap(({ severity, file }) => (severity === "error" ? file : [])),
  );
  const gaps = rules.gaps.filter((gap) => !gap.files.every((file) => failing.has(file)));
  return merged([
    others,
    { ...rules, gaps },
    { issues: broken, checked: [{ source: RULES, files: broken.map(({ file }) => file) }] },
  ]);
}

/** A server's message can quote a string from the code. A check that finds nothing does not load the scanner. */
async function withoutTokens(issues: Issue[], { tree }: Project): Promise<Issue[]> {
  if (issues.length === 0) return issues;
  const { secretsBehind } = await import("../../reports/redaction.ts");
  return secretsBehind(issues, tree).hideIn(issues);
}

/** Collects diagnostics from every source. It stores nothing but the cache. */
export async function check(project: Project, filters: Filters, options: CheckOptions): Promise<Check> {
  const { tree, eligibility, config } = project;
  const { paths = [], baseline } = options;
  const change = options.all ? undefined : new TurnChange(project, baseline);
  const commit = change?.commit;
  if (change?.versions.size === 0) return { ...merged([]), files: [], commit, unchecked: [] };

  const [isSource, isIgnored] = [sourceTest(project), await ignoreTest(filters.ignore_patterns)];
  const isNamed = (path: string): boolean =>
    paths.length === 0 || paths.some((named) => isUnder(path, named));
  const isWanted = (path: string): boolean => !isIgnored(path) && !config.isIgnored(path);
  const isCheckable = (path: string): boolean =>
    isWanted(path) && !!tree.document(path) && !eligibility.whyIneligible(path);

  const isSetAside = (path: string): boolean =>
    eligibility.whyExcluded(path) !== undefined && !tree.snapshot.listing().excluded.has(path);

  const changed = [...(change?.versions.keys() ?? [])];
  const named = (change ? changed : tree.paths().filter(isSource)).filter(
    (path) => isNamed(path) && isWanted(path),
  );
  const files = named.filter(isCheckable);
  const isOwn = (path: string): boolean => isSource(path) && !eligibility.whyExcluded(path);
  const affected = new Set([
    ...(change?.importersOf(changed.filter(isNamed), isOwn) ?? []),
    ...(change && paths.length > 0 ? change.importersOf(changed, isOwn).filter(isNamed) : []),
  ]);
  const importers = [...affected].filter((path) => !change?.versions.has(path) && isCheckable(path));
  const beyondReach = importers.splice(MAX_IMPORTERS);

  const floor = filters.severity_filter;
  const found = await askSources({ ...options, project, change, baseline, files, importers, floor });
  const gaps: Gap[] = [
    ...found.gaps,
    ...unreadableAmong(
      project,
      named.filter((path) => !isSetAside(path)),
    ),
  ];
  if (beyondReach.length > 0 && found.checked.some(({ source }) => source !== RULES))
    gaps.push({
      source: "any source",
      files: beyondReach,
      reason: `only the nearest ${MAX_IMPORTERS} importers are`,
    });
  const issues = withoutEchoes(
    found.issues.filter(
      (issue) => reaches(issue.severity, floor) && !isIgnoredCode(issue, filters.ignore_codes),
    ),
  );
  const marked = issues.map((issue) =>
    importers.includes(issue.file) ? { ...issue, inImporter: true } : issue,
  );
  const inGaps = new Set(gaps.flatMap((gap) => gap.files));
  const answeredByMcp = new Set(
    found.checked.flatMap(({ source, files }) => (source === "mcp" ? files : [])),
  );
  return {
    unchecked: [
      ...uncheckedLanguages(
        project,
        files.filter((path) => !answeredByMcp.has(path) && !inGaps.has(path)),
      ),
      ...leftOut(
        project,
        named.filter((path) => tree.document(path) && !inGaps.has(path)),
      ),
    ],
    issues: await withoutTokens(inOrder(marked), project),
    gaps,
    checked: found.checked.filter((source) => source.files.length > 0),
    files,
    commit,
  };
}

export const checkedFiles = ({ checked }: Found): Set<string> =>
  new Set(checked.flatMap(({ files }) => files));
