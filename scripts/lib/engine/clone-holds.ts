import { BUILTIN, type FileRecord, type Finding } from "../../../schemas/records.ts";
import { loadParserFor } from "../languages/registry.ts";
import { fixingRules } from "../rules/catalogue.ts";
import { hasFix } from "../rules/run.ts";
import type { Project } from "../workspace/project.ts";
import { CloneGuard } from "./clone-guard.ts";
import { matchesInScope } from "./review.ts";

/** Each file takes another parse. Where more have fixes, the few that would be held hardly change the count. */
const MOST_FILES = 50;

const isReadyCodeFix = ({ source, evidence, held }: Finding): boolean =>
  source === BUILTIN && evidence === "proven" && !held;

/** Holds the fixes that `clean` leaves because two copies would differ. After a `clean`, no other fixes are left. */
export async function holdCloneFixes(
  project: Project,
  files: readonly FileRecord[],
  graded: Finding[],
): Promise<Finding[]> {
  const paths = new Set(graded.filter(isReadyCodeFix).map(({ file }) => file));
  if (paths.size > MOST_FILES) return graded;
  const guard = new CloneGuard(project, files, fixingRules);
  for (const file of files.filter(({ path }) => paths.has(path))) {
    await loadParserFor(file.path);
    const source = project.tree.parsed(file.path);
    if (source)
      guard.allowed(file, source, matchesInScope(project, file, source, fixingRules).filter(hasFix));
  }
  return graded.map((finding) => (isReadyCodeFix(finding) ? guard.explained(finding) : finding));
}
