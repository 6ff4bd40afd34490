import type * as Sarif from "sarif";
import type { Finding } from "../../../schemas/records.ts";
import type { Lines } from "../languages/text.ts";
import { rulesByName } from "../rules/catalogue.ts";
import { severityOf } from "../rules/rubric.ts";
import type { Rule } from "../rules/rule.ts";
import { groupBy } from "../system/collections.ts";
import { gitAnswer } from "../system/git.ts";
import { packageVersion } from "../system/installation.ts";
import { warn } from "../system/terminal.ts";
import { clip, figure } from "../system/words.ts";
import { NO_CONFIG } from "../workspace/config/config.ts";
import { currentCommit, NO_COMMIT } from "../workspace/git/uncommitted.ts";
import { findRoot, isRepository } from "../workspace/root.ts";
import type { Tree } from "../workspace/tree.ts";
import {
  citedDocument,
  fingerprinter,
  messageOf,
  type OfferedChange,
  offeredFix,
  type Point,
  pathOf,
  type Range,
  rangeOf,
} from "./annotation.ts";
import { explanationOf } from "./explanation.ts";
import { gapsIn } from "./gaps.ts";
import { lineHashOf } from "./line-hash.ts";
import { originOf, whyEmpty } from "./origin.ts";
import { categoryName, principleOf, type Report, type ReportContext, ruleName } from "./report.ts";

const LEVELS = { high: "error", medium: "warning", low: "note" } as const;
/** GitHub's limits. */
const LONGEST_DESCRIPTION = 1024;
const MOST_RESULTS = 25_000;
const RESULTS_KEPT = 5000;

/** Even in plain text, SARIF reads `{0}` as a placeholder and `[a](b)` as a link. */
function message(text: string): Sarif.Message {
  const unlinked = text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text;
  return { text: unlinked.replace(/[{}]/g, "$&$&") };
}

const artifactAt = (file: string): Sarif.ArtifactLocation => ({
  uri: pathOf(file).toWellFormed().split("/").map(encodeURIComponent).join("/"),
});

const locationOf = (file: string, region?: Sarif.Region): Sarif.Location => ({
  physicalLocation: { artifactLocation: artifactAt(file), region },
});

const regionOf = ({ start, end }: Range): Sarif.Region => ({
  startLine: start.line,
  startColumn: start.column,
  endLine: end.line,
  endColumn: end.column,
});

/** After a final line break comes the start of a line that has no text. */
function pointAt(text: string, lines: Lines, offset: number): Point {
  if (offset === text.length && text.endsWith("\n")) return { line: lines.count + 1, column: 1 };
  const line = lines.lineAt(offset);
  return { line, column: offset - lines.startOf(line) + 1 };
}

function changeOf({ path, before, replacements }: OfferedChange): Sarif.ArtifactChange {
  const at = (offset: number): Point => pointAt(before.text, before.lines(), offset);
  return {
    artifactLocation: artifactAt(path),
    replacements: replacements.map(({ start, end, text }) => ({
      deletedRegion: regionOf({ start: at(start), end: at(end) }),
      insertedContent: { text },
    })),
  };
}

function resultOf(tree: Tree, finding: Finding, fingerprint: string): Sarif.Result {
  const { file, line, cat, source, evidence, held, related, refactoring } = finding;
  const document = citedDocument(tree, finding);
  const region = document ? regionOf(rangeOf(finding, document.lines())) : { startLine: line };
  const fix = offeredFix(tree, finding);
  return {
    ruleId: ruleName(finding),
    level: LEVELS[finding.sev],
    message: message(messageOf(finding)),
    locations: [locationOf(file, region)],
    relatedLocations: related?.map((other, index) => ({
      id: index + 1,
      ...locationOf(other.file, { startLine: other.line }),
      message: message(categoryName(other.cat)),
    })),
    partialFingerprints: {
      "tidyline/v1": fingerprint,
      // The only one that GitHub reads.
      primaryLocationLineHash: (document && lineHashOf(document, line)) ?? fingerprint,
    },
    fixes: fix && [{ description: message(refactoring || "Fix"), artifactChanges: fix.map(changeOf) }],
    properties: { cat, source, evidence, held },
  };
}

function builtInRule(variants: [Rule, ...Rule[]]): Sarif.ReportingDescriptor {
  const [{ name, cat, summary, explanation }] = variants;
  const [firstParagraph = summary] = explanation.trim().split(/\n\s*\n/);
  const help = explanationOf(variants);
  return {
    id: name,
    shortDescription: { text: summary },
    fullDescription: { text: clip(firstParagraph, LONGEST_DESCRIPTION) },
    help: { text: help, markdown: help },
    defaultConfiguration: { level: LEVELS[severityOf({ cat, rule: name }, NO_CONFIG)] },
    properties: { tags: ["maintainability", cat] },
  };
}

/** Of a model's finding, or another tool's, only the category is known. */
const otherRule = (id: string, cat: string): Sarif.ReportingDescriptor => ({
  id,
  shortDescription: { text: id === cat ? categoryName(cat) : clip(id, LONGEST_DESCRIPTION) },
  fullDescription: { text: principleOf(cat) },
  help: { text: principleOf(cat) },
  properties: { tags: ["maintainability", cat] },
});

function rulesOf(findings: readonly Finding[]): Sarif.ReportingDescriptor[] {
  const others = [...groupBy(findings, ruleName)].flatMap(([name, [first]]) =>
    first && !rulesByName.has(name) ? otherRule(name, first.cat) : [],
  );
  return [...[...rulesByName.values()].map(builtInRule), ...others];
}

function invocationOf(context: ReportContext): Sarif.Invocation {
  const warning = (text: string): Sarif.Notification => ({ level: "warning", message: message(text) });
  const gaps = gapsIn(context.coverage).map(({ path, reason }) => ({
    ...warning(`Not reviewed: ${reason}`),
    locations: [locationOf(path)],
  }));
  const emptyScope = context.coverage?.files_reviewed === 0 ? [warning(whyEmpty(context))] : [];
  return { executionSuccessful: true, toolExecutionNotifications: [...gaps, ...emptyScope] };
}

/** SARIF names a commit only together with its repository. A remote's URL can hold a password, which is left out. */
function provenance(): Sarif.VersionControlDetails[] | undefined {
  const root = findRoot();
  const remote = isRepository(root) ? gitAnswer(root, ["config", "remote.origin.url"]) : undefined;
  const url = URL.parse(remote?.replace(/^([^/:]+):(?!\/\/)\/?/, "ssh://$1/") ?? "");
  const revisionId = url?.host && currentCommit(root);
  if (!url || !revisionId || revisionId === NO_COMMIT) return undefined;
  return [{ repositoryUri: `${url.protocol}//${url.host}${url.pathname}`, revisionId }];
}

/** SARIF 2.1.0, as GitHub's code scanning takes it. */
export const sarif: Report = async (findings, context) => {
  if (findings.length > MOST_RESULTS)
    warn(
      `GitHub refuses SARIF with over ${figure(MOST_RESULTS)} results. To upload it, report on less at a time.`,
    );
  else if (findings.length > RESULTS_KEPT)
    warn(
      `GitHub keeps only the ${figure(RESULTS_KEPT)} most severe of these ${figure(findings.length)} results. To see all, report on less at a time.`,
    );
  const tree = await context.openTree();
  const fingerprintOf = fingerprinter();
  const log: Sarif.Log = {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "Tidyline", semanticVersion: packageVersion(), rules: rulesOf(findings) } },
        columnKind: "utf16CodeUnits",
        invocations: context.coverage && [invocationOf(context)],
        versionControlProvenance: provenance(),
        // Not `automationDetails`: with that set, GitHub's upload action ignores the user's `category`.
        properties: originOf(context),
        results: findings.map((finding) => resultOf(tree, finding, fingerprintOf(finding))),
      },
    ],
  };
  return `${JSON.stringify(log)}\n`;
};
