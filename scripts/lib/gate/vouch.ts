import type { Source } from "../languages/source.ts";
import { missingFrom } from "../system/collections.ts";
import { gradeAtSight } from "./grade.ts";
import type { Grading } from "./grading.ts";
import { gradeByProof } from "./proven/proof.ts";

export type Vouched = "inert" | "proven";

/**
 * The grade of a change that is already made, if it needs nothing to be run. A proof can rest on other
 * files, which may have changed too, so it must hold at both `ends`: the project before and after.
 */
export function vouchAt(ends: readonly Grading[], before: Source, after: Source): Vouched | undefined {
  const grades: Vouched[] = [];
  for (const end of ends) {
    const { evidence } =
      gradeAtSight({ path: after.path, before, after }, undefined, end) ?? gradeByProof(before, after, end);
    if (evidence !== "inert" && evidence !== "proven") return undefined;
    grades.push(evidence);
  }
  if (missingFrom(before.errors(), after.errors()).length > 0) return undefined;
  return grades.includes("proven") ? "proven" : "inert";
}
