import { posix } from "node:path";
import type { Move } from "../../../../schemas/operations.ts";
import type { Edit } from "../../../../schemas/records.ts";
import type { Module } from "../../gate/proven/linked/module.ts";
import { Program } from "../../gate/proven/linked/program.ts";
import { relinkingOf } from "../../gate/proven/linked/proof.ts";
import { checkAccess } from "../../gate/rails/access.ts";
import { areOfOneFamily } from "../../languages/registry.ts";
import type { Replacement } from "../../languages/text.ts";
import { Document } from "../../workspace/document.ts";
import { withChanges } from "../../workspace/fork.ts";
import type { Project } from "../../workspace/project.ts";
import { draftOf } from "../../workspace/tree.ts";
import { editsTo, sourceToEdit } from "../files.ts";
import { refuse } from "../operator.ts";
import { type Caution, MovePlan } from "./plan.ts";
import type { ModuleSyntax } from "./syntax.ts";

/** From the tidiest result to the most cautious. */
const CAUTIONS: Caution[] = [false, true].flatMap((keepsLoading) =>
  (["after imports", "at first dropped import", "before imports", "at moved code"] as const).flatMap(
    (place) => [false, true].map((leavesImporters) => ({ keepsLoading, leavesImporters, place })),
  ),
);

export type Replacements = ReadonlyMap<string, readonly Replacement[]>;

/** Why the gate would not prove some edits to a project's top-level code. */
export function doubtAbout(
  project: Project,
  edits: Replacements,
): { doubt: string; isFinal: boolean } | undefined {
  const drafts = [...edits].map(([path, own]) => draftOf(path, project.tree.document(path), own));
  const relinking = relinkingOf(project.index, withChanges(project, drafts).index, [...edits.keys()]);
  if (typeof relinking === "string") return { doubt: relinking, isFinal: false };
  return relinking.doubt ? { doubt: relinking.doubt, isFinal: relinking.isTied } : undefined;
}

export const asEdits = (project: Project, edits: Replacements): Edit[] =>
  [...edits].flatMap(([file, own]) =>
    project.tree.document(file)
      ? editsTo(project, file, own)
      : [{ file, old_string: null, new_string: own[0]?.text ?? "" }],
  );

function moduleToEdit(program: Program, path: string): Module {
  const module = program.moduleAt(path) ?? refuse(`${path} cannot be read as code`);
  return module.obstacle ? refuse(`${path} ${module.obstacle}`) : module;
}

/** Tries ever more cautious ways to make a move, and takes the first that the gate can prove. */
export function move(project: Project, { file, names, to }: Move, syntax: ModuleSyntax): Edit[] {
  sourceToEdit(project, file);
  if (names.length === 0) refuse("nothing is named to move");
  if (to === file) refuse(`the code is in ${file} already`);
  if (!areOfOneFamily(file, to))
    refuse(`${to} must be in the language of ${file}, with an ending such as ${posix.extname(file)}`);
  const inaccessible = checkAccess(project, to, undefined);
  if (inaccessible) refuse(inaccessible.reason);
  const exists = project.tree.read(to) !== undefined;
  if (exists) sourceToEdit(project, to);

  const view = exists
    ? project
    : withChanges(project, [{ path: to, before: undefined, after: new Document("") }]);
  const program = new Program(view.index);
  const plan = new MovePlan(
    view,
    program,
    syntax,
    moduleToEdit(program, file),
    moduleToEdit(program, to),
    names,
  );
  const tried = new Set<string>();
  let reason = "";
  for (const caution of CAUTIONS) {
    const edits = plan.editsWith(caution);
    const key = JSON.stringify([...edits]);
    if (tried.has(key)) continue;
    tried.add(key);
    const failure = doubtAbout(project, edits);
    if (!failure) return asEdits(project, edits);
    if (failure.isFinal) refuse(failure.doubt);
    // The plainest of the cautious ways shows best what stands in the way.
    if (caution.place === "after imports") reason = failure.doubt;
  }
  return refuse(reason);
}
