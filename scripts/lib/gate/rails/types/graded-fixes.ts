import { type Finding, hasEdits, withoutGrade } from "../../../../../schemas/records.ts";
import type { Replacement } from "../../../languages/text.ts";
import { groupBy } from "../../../system/collections.ts";
import type { Project } from "../../../workspace/project.ts";
import { draftOf } from "../../../workspace/tree.ts";
import { heldBy } from "../../weigher.ts";
import type { TypedEdit } from "./blame.ts";
import { mayBeChecked, mayBeRead } from "./coverage.ts";
import { TypeRail } from "./rail.ts";

/** A built-in fix's edits, which all have offsets. */
export const replacementsOf = ({ edits = [] }: Finding): Replacement[] =>
  edits.map(({ offset = 0, old_string: old, new_string: text }) => ({
    start: offset,
    end: offset + (old?.length ?? 0),
    text: text ?? "",
  }));

/**
 * The type checker's rail, for built-in fixes that have passed the others. Their offsets must be those of the files
 * as the tree has them. This parses nothing, and starts the checker only for files that it would read.
 */
export async function holdTypeErrors(project: Project, graded: readonly Finding[]): Promise<Finding[]> {
  const accepted = graded.filter((one) => hasEdits(one) && !one.held && mayBeRead(project, one.file, true));
  const checks = new Map(
    accepted.map((one, index) => {
      const isChecked = one.evidence !== "inert" && mayBeChecked(project, one.file, true);
      return [one, { key: String(index), checked: isChecked ? [one.file] : [] }];
    }),
  );
  const types = new TypeRail(project, undefined);
  const holdOn = (finding: Finding) => {
    const check = checks.get(finding);
    return check && types.holdOn(check);
  };
  const editsTo = ([path, fixes]: [string, Finding[]]): TypedEdit[] =>
    fixes.map((fix, index) => ({
      ...(checks.get(fix) as Pick<TypedEdit, "key" | "checked">),
      paths: [path],
      changes: () => [
        draftOf(path, project.tree.document(path), fixes.slice(0, index + 1).flatMap(replacementsOf)),
      ],
    }));
  try {
    await types.foldUntilSound(async () => {
      const left = accepted.filter((fix) => !holdOn(fix));
      types.record([...groupBy(left, ({ file }) => file)].flatMap(editsTo));
    });
  } finally {
    await types.close();
  }
  return graded.map((finding) => {
    const hold = holdOn(finding);
    return hold ? heldBy(withoutGrade(finding), hold) : finding;
  });
}
