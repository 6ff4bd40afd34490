import { BUILTIN, type FileRecord, type Finding } from "../../../../schemas/records.ts";
import { consentTo } from "../../gate/consent.ts";
import { Gate } from "../../gate/gate.ts";
import { Refusal } from "../../operations/operator.ts";
import { type Cascade, cascadeOf, likelyDeadIn } from "../../operations/remove/cascade.ts";
import { listSome } from "../../system/words.ts";
import type { Project } from "../../workspace/project.ts";
import type { BuiltInStep, Restrictions } from "./builtin-steps.ts";
import { forbiddenBy } from "./scope.ts";
import { findingFor } from "./wording.ts";

const MOST_NAMED = 8;

const keyOf = ({ rule, file, facts }: Finding): string => `${rule} ${file} ${facts?.name ?? ""}`;

function actionOf({ file: home }: Finding, { removed }: Cascade): string {
  const [first, ...orphans] = removed.map(({ file, name }) =>
    name ? `\`${name}\`${file === home ? "" : ` in ${file}`}` : file,
  );
  return `Delete ${first}${orphans.length > 0 ? `, with what that orphans: ${listSome(orphans, MOST_NAMED)}` : ""}`;
}

async function removalOf(
  project: Project,
  note: Finding,
  isForbidden: (name: string) => boolean,
): Promise<BuiltInStep | undefined> {
  const { tree } = project;
  const cascade = await cascadeOf(project, note);
  if (cascade instanceof Refusal) return undefined;
  const { edits, removed, allowances } = cascade;
  const paths = [...new Set(edits.map(({ file }) => file))];
  if ([...paths, ...removed.flatMap(({ name }) => name ?? [])].some(isForbidden)) return undefined;

  const action = actionOf(note, cascade);
  const finding = { ...findingFor(action, note.file, edits), source: BUILTIN };
  const originals = paths.map((path) => tree.document(path));
  const gate = new Gate(project, { minEvidence: "unproven", consent: consentTo(allowances, []) });
  const [judged] = await gate.judge([finding]);
  if (judged?.held) return undefined;
  return {
    key: keyOf(note),
    file: note.file,
    line: note.line,
    dimension: "dead code",
    rung: "avoid",
    diagnosis: note.smell,
    action,
    isLikelyDead: true,
    fixes: [{ finding, spot: { file: note.file, offset: undefined } }],
    changes: paths.map((path, at) => ({ path, before: originals[at], after: tree.document(path) })),
    exports: allowances,
  };
}

/** A step for each thing in these files that is likely dead, with all that it orphans, laid over the project's tree. */
export async function removalSteps(
  project: Project,
  files: readonly FileRecord[],
  { dropped, scopeLimits }: Restrictions,
): Promise<BuiltInStep[]> {
  const notes: Finding[] = [];
  for (const file of files)
    for (const note of await likelyDeadIn(project, file))
      notes.push({ ...note, line: project.tree.originOf(note.file, note.line).line });
  const steps: BuiltInStep[] = [];
  for (const note of notes.filter((one) => !dropped.includes(keyOf(one)))) {
    const step = await removalOf(project, note, forbiddenBy(scopeLimits));
    if (step) steps.push(step);
  }
  return steps;
}
