// The rules that read the graph. They need no syntax tree, so they can also report on a manifest.

import type { FileRecord, Finding } from "../../../schemas/records.ts";
import { graphOf } from "../graph/usage/graph.ts";
import { conventionsOfManifest } from "../graph/usage/languages.ts";
import { projectRules } from "../rules/dead/index.ts";
import { isWanted, toFinding, withoutDismissed } from "../rules/findings.ts";
import { changedSpans } from "../rules/line-scope.ts";
import { isSilenced } from "../rules/silence.ts";
import { fileRecord, isAudited, isManifest, whyNotAudited } from "../workspace/paths.ts";
import type { Project } from "../workspace/project.ts";

export function reviewWithGraph(project: Project, file: FileRecord): Finding[] {
  const { config, eligibility, index, tree } = project;
  const { path } = file;
  const document = tree.document(path);
  if (!document || eligibility.whyIneligible(path)) return [];
  const context = { graph: graphOf(index), file, focus: changedSpans(tree, file) };
  const matches = projectRules
    .filter((rule) => isWanted(rule, file, config))
    .flatMap((rule) => rule.check(context).map((match) => ({ ...match, rule })));
  if (matches.length === 0) return [];
  const source = document.text.includes("tidyline-ignore") ? index.sourceOf(path) : undefined;
  const cited = { path, text: document.text, lines: document.lines() };
  const heard = matches.filter(
    ({ span, rule }) => !source || !isSilenced(source, span.start, rule.name, rule.cat),
  );
  return withoutDismissed(config, cited, heard).map((match) => toFinding(project, cited, match));
}

/** The manifests that are not among some files, although all the source code beside and under them is. */
export function manifestsCoveredBy(
  { tree, eligibility }: Project,
  files: readonly FileRecord[],
): FileRecord[] {
  if (files.some(({ changed }) => changed)) return [];
  const listed = new Set(files.map(({ path }) => path));
  const isCovered = (manifest: string): boolean => {
    const folder = manifest.replace(/[^/]+$/, "");
    const isLeftOut = (path: string): boolean =>
      path.startsWith(folder) &&
      !listed.has(path) &&
      isAudited(path) &&
      !eligibility.whyExcluded(path) &&
      tree.read(path) !== undefined;
    return files.some(({ path }) => path.startsWith(folder)) && !tree.paths().some(isLeftOut);
  };
  return tree
    .paths()
    .filter(
      (path) => isManifest(path) && conventionsOfManifest(path) && !listed.has(path) && !whyNotAudited(path),
    )
    .filter(isCovered)
    .map(fileRecord);
}
