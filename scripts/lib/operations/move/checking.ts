import type { Edit } from "../../../../schemas/records.ts";
import type { Module } from "../../gate/proven/linked/module.ts";
import type { Program } from "../../gate/proven/linked/program.ts";
import { relinkingOf } from "../../gate/proven/linked/proof.ts";
import type { Replacement } from "../../languages/text.ts";
import { withChanges } from "../../workspace/fork.ts";
import type { Project } from "../../workspace/project.ts";
import { draftOf } from "../../workspace/tree.ts";
import { editsTo } from "../files.ts";
import { refuse } from "../operator.ts";

/** The replacements in each file. */
export type Replacements = ReadonlyMap<string, readonly Replacement[]>;

/** Why the gate would not prove some edits to a project's top-level code. No other imports would settle a final doubt. */
export function doubtAbout(
  project: Project,
  edits: Replacements,
): { doubt: string; isFinal: boolean } | undefined {
  const drafts = [...edits].map(([path, own]) => draftOf(path, project.tree.document(path), own));
  const relinking = relinkingOf(project.index, withChanges(project, drafts).index, [...edits.keys()]);
  if (typeof relinking === "string") return { doubt: relinking, isFinal: false };
  const doubt = relinking.doubt ?? relinking.doubtAboutNames;
  return doubt ? { doubt, isFinal: relinking.isTied } : undefined;
}

export const asEdits = (project: Project, edits: Replacements): Edit[] =>
  [...edits].flatMap(([file, own]) =>
    project.tree.document(file)
      ? editsTo(project, file, own)
      : [{ file, old_string: null, new_string: own[0]?.text ?? "" }],
  );

export function moduleToEdit(program: Program, path: string): Module {
  const module = program.moduleAt(path) ?? refuse(`${path} cannot be read as code`);
  return module.obstacle ? refuse(`${path} ${module.obstacle}`) : module;
}
