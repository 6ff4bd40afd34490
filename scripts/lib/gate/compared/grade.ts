import { doubtBesidesCode, type Grade, type ParsedChange } from "../grade.ts";
import type { Grading } from "../grading.ts";
import { Hold } from "../hold.ts";
import { checkStrings, checkSurfaces, type Excuses } from "../rails/surfaces.ts";
import { OTHER_CODE } from "./comparer.ts";
import { unitsBetween } from "./units.ts";

interface Circumstances {
  excuses: Excuses | undefined;
  /** Whether the edit changes no other file. */
  isAlone: boolean;
}

/** An approved card may reword a message or change a signature, and that difference is wanted. */
const usesExcuse = (change: ParsedChange, excuses: Excuses | undefined): boolean =>
  excuses !== undefined &&
  (checkSurfaces({ ...change, isBuiltIn: false }) !== undefined ||
    (checkStrings(change) !== undefined && checkStrings(change, excuses) === undefined));

/** Runs both versions of an edit that has only the `unproven` grade so far. */
export async function gradeByComparing(
  change: ParsedChange,
  unproven: Grade,
  grading: Grading,
  { excuses, isAlone }: Circumstances,
): Promise<Grade | Hold> {
  const { before, after } = change;
  if (!before || !after || usesExcuse(change, excuses)) return unproven;
  const units = await unitsBetween(grading.project, before, after);
  if (!units?.length) return unproven;
  let doubt: string | undefined;
  for (const { name, compare } of units) {
    const comparison = await compare();
    const subject = name === OTHER_CODE ? "the top-level code" : `\`${name}\``;
    if (comparison.verdict === "unknown") doubt ??= `${subject} could not be compared: ${comparison.reason}`;
    if (comparison.verdict !== "differs") continue;
    // Each file is run by itself, so work that moved to another one looks like a difference.
    if (isAlone) return new Hold("differs", `${subject} would behave differently`, comparison.counterexample);
    doubt ??= `${subject} differs, unless the edits to the other files make up for it`;
  }
  doubt = doubtBesidesCode(before, after, grading) ?? doubt;
  return doubt ? { evidence: "unproven", doubt } : { evidence: "compared" };
}
