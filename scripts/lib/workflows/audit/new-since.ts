import { BUILTIN, type Finding } from "../../../../schemas/records.ts";
import { type RuleReview, reviewFiles } from "../../reviewers/builtin.ts";
import { groupBy, missingFrom } from "../../system/collections.ts";
import { addedLines } from "../../workspace/git/changed-lines.ts";
import { earlierVersions, renamesSince, withUntracked } from "../../workspace/git/history.ts";
import { fileRecord } from "../../workspace/paths.ts";
import { type Project, viewOf } from "../../workspace/project.ts";
import { withVersions } from "../../workspace/snapshot.ts";

const likenessOf = ({ rule, cat, grep }: Finding): string => `${rule ?? cat}\n${grep}`;

/** Leaves out the findings that a commit already had, wherever their lines or their file have moved. */
export async function onlyNewSince(
  commit: string,
  findings: Finding[],
  project: Project,
): Promise<Finding[]> {
  const versions = withUntracked(project, earlierVersions(project.root, [commit]));
  const renames = renamesSince(project, versions);
  const earlier = viewOf(project, withVersions(project.tree.snapshot, versions));
  const byPath = [...groupBy(findings, ({ file }) => file)];
  const reviews = await reviewFiles(
    earlier,
    byPath.map(([path]) => fileRecord(renames.get(path) ?? path)),
  );
  const fresh = new Set<Finding>();
  for (const [index, [path, current]] of byPath.entries()) {
    const { path: oldPath, findings: old } = reviews[index] as RuleReview;
    const added = new Set(
      addedLines(earlier.tree.document(oldPath)?.text ?? "", project.tree.document(path)?.text ?? ""),
    );
    const surplus = groupBy(
      missingFrom(old.map(likenessOf), current.filter(({ source }) => source === BUILTIN).map(likenessOf)),
      (likeness) => likeness,
    );
    // Of several findings that read alike, the new ones are those on new lines.
    for (const finding of current.toSorted((a, b) => Number(added.has(b.line)) - Number(added.has(a.line)))) {
      // The commit had no model's review to compare with.
      const isNew =
        finding.source === BUILTIN ? surplus.get(likenessOf(finding))?.pop() : added.has(finding.line);
      if (isNew) fresh.add(finding);
    }
  }
  return findings.filter((finding) => fresh.has(finding));
}
