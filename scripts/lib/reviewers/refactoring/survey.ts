import { type FileRecord, type Finding, hasEdits } from "../../../../schemas/records.ts";
import type { Aside, Target } from "../../../../schemas/refactor.ts";
import { reviewWithRules } from "../../engine/review.ts";
import { frameworkOf } from "../../languages/components/framework.ts";
import { rules } from "../../rules/catalogue.ts";
import { importDuplicate } from "../../rules/reuse/import-duplicate.ts";
import { nearDuplicate } from "../../rules/reuse/near-duplicate.ts";
import { CATEGORY } from "../../rules/traits.ts";
import { groupBy } from "../../system/collections.ts";
import type { Project } from "../../workspace/project.ts";
import { provingGate } from "./builtin-steps.ts";
import { differencesOf } from "./duplication.ts";
import { scopeOf } from "./scope.ts";

/** The categories that a refactor can do something about, most rewarding first. */
const DIMENSIONS: Record<string, string[]> = {
  reuse: [CATEGORY.duplicate],
  "dead code": [CATEGORY.commentedOutCode, CATEGORY.deadCode],
  complexity: [
    CATEGORY.godFunction,
    CATEGORY.nestedPyramid,
    CATEGORY.redundantGuard,
    CATEGORY.compactOverClear,
    CATEGORY.ceremony,
  ],
  indirection: [CATEGORY.overAbstraction],
  naming: [CATEGORY.badName],
};
const CATEGORIES = Object.values(DIMENSIONS).flat();

const RULES = rules.filter(({ cat }) => CATEGORIES.includes(cat));

export const dimensionOf = ({ cat }: Finding): string =>
  Object.keys(DIMENSIONS).find((dimension) => DIMENSIONS[dimension]?.includes(cat)) ?? "";

/** What is too long is a matter of structure too. */
export const bearsOn = (dimension: string, finding: Finding): boolean =>
  dimensionOf(finding) === dimension || (dimension === "structure" && finding.cat === CATEGORY.godFunction);

/** Of two findings on one line the first is kept: the rule that imports can say why it does not. */
function findingsIn(project: Project, file: FileRecord): Finding[] {
  const found = [[importDuplicate], RULES, [nearDuplicate]].flatMap(
    (some) => reviewWithRules(project, file, some).findings,
  );
  return [...groupBy(found, ({ cat, line }) => `${cat} ${line}`).values()].flatMap(([first]) => first ?? []);
}

/** What the rules see in a target as the tree has it now, by dimension. */
export const survey = (project: Project, target: Target): Finding[] =>
  scopeOf(project.tree, target)
    .flatMap((file) => findingsIn(project, file))
    .sort((a, b) => CATEGORIES.indexOf(a.cat) - CATEGORIES.indexOf(b.cat));

/** What the built-in steps have left, and why. A fix that could be made was dropped or forbidden by the user. */
export async function leftAlone(project: Project, target: Target): Promise<Aside[]> {
  const asides: Aside[] = [];
  for (const finding of await provingGate(project).preview(survey(project, target))) {
    const { file, line, smell } = finding;
    const whyNoImport = frameworkOf(file)
      ? "no built-in step adds an import to a component"
      : "only an exact copy of another file's exported function can be imported";
    const whyNoFix = finding.facts?.identical ? whyNoImport : "";
    const reason = hasEdits(finding) ? finding.reason : whyNoFix;
    if (reason === undefined) continue;
    const differences = differencesOf(project.tree, finding);
    const seen = differences.length > 0 ? smell.replace(/, but .*/s, ", but differs (-there +here):") : smell;
    const text = reason ? `${seen}, but ${reason.replace(/; --min-evidence.*/, "")}` : seen;
    asides.push({ file, line: project.tree.originOf(file, line).line, text, differences });
  }
  return asides;
}
