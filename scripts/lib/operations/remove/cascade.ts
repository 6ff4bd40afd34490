// From a note on likely dead code to the edits that remove it, with all that only it used.

import type { Edit, FileRecord, Finding } from "../../../../schemas/records.ts";
import type { Allowance } from "../../../../schemas/refactor.ts";
import { reviewWithGraph } from "../../engine/project-review.ts";
import { Program } from "../../gate/proven/linked/program.ts";
import { changeOf } from "../../gate/rails/rails.ts";
import { EVERY_NAME } from "../../graph/usage/facts.ts";
import { graphOf } from "../../graph/usage/graph.ts";
import { isUnusedFile, unusedExportsOf } from "../../graph/usage/unused-definitions.ts";
import { unusedMembersOf } from "../../graph/usage/unused-members.ts";
import { directivesOf } from "../../languages/directives.ts";
import type { ByFamily } from "../../languages/language.ts";
import { forFamilyOf, loadParserFor } from "../../languages/registry.ts";
import type { Source } from "../../languages/source.ts";
import { differingSpans } from "../../languages/text.ts";
import { missingFrom } from "../../system/collections.ts";
import { editOf } from "../../workspace/document.ts";
import { forkOf } from "../../workspace/fork.ts";
import type { Project } from "../../workspace/project.ts";
import type { TextChange } from "../../workspace/tree.ts";
import { javaScriptRemover } from "../javascript/remove.ts";
import { Refusal, refuse } from "../operator.ts";
import { pythonRemover } from "../python/remove.ts";
import { loadsAlike } from "./loading.ts";
import { Orphans } from "./orphans.ts";
import { Removal, type Removed } from "./removal.ts";
import type { Remover } from "./remover.ts";

const REMOVERS: ByFamily<Remover> = { javascript: javaScriptRemover, python: pythonRemover };

export interface Cascade {
  /** One for each file. */
  edits: Edit[];
  /** First the thing itself. Imports and re-exports are not listed. */
  removed: Removed[];
  /** What the gate must excuse. */
  allowances: Allowance[];
}

const inUse = (what: string): never => refuse(`${what} is gone, or is in use now`);

/** By rule, how to find its finding's subject again and delete it. */
const DELETIONS: Record<string, (removal: Removal, path: string, name: string) => void> = {
  "unused-export"(removal, path, name) {
    const [unused] = unusedExportsOf(removal.graph, path, (one) => one.name === name);
    removal.deleteDefinition(path, unused ?? inUse(`\`${name}\``));
  },
  "unused-method"(removal, path, name) {
    const [unused] = unusedMembersOf(
      removal.graph,
      path,
      (one) => one.name === name && one.kind !== "attribute",
    );
    removal.deleteMethod(path, unused?.member ?? inUse(`\`${name}\``));
  },
  "unused-file"(removal, path) {
    const { graph } = removal;
    const files = new Set([path]);
    for (const file of files) {
      if (!isUnusedFile(graph, file)) inUse(file);
      for (const importer of graph.entries.importersOf(file)) files.add(importer);
    }
    for (const file of files) removal.deleteFile(file);
  },
};

/** The notes in a file that `cascadeOf` can act on. */
export async function likelyDeadIn(project: Project, file: FileRecord): Promise<Finding[]> {
  await loadParserFor(file.path);
  return reviewWithGraph(project, file).filter(({ rule = "" }) => rule in DELETIONS);
}

function editFor({ path, before, after }: TextChange): Edit {
  const text = before?.text ?? "";
  if (!before || !after) return { file: path, old_string: text, new_string: null };
  // Only the lines that differ, so that the others can still be traced to the original.
  const { start, end } = before.lines().around(differingSpans(text, after.text)[0]);
  return editOf(path, before, {
    start,
    end,
    text: after.text.slice(start, after.text.length - (text.length - end)),
  });
}

const passedOnBy = ({ index }: Project, path: string): string[] =>
  (graphOf(index).factsOf(path)?.imports ?? []).flatMap(({ takes }) =>
    takes.flatMap((one) => one.exportedAs ?? []),
  );

function allowancesFor(original: Project, { project, removed }: Removal, change: TextChange): Allowance[] {
  const { path, before, after } = changeOf(project.tree, { ...change, replacements: [] });
  const [old, current] = [before?.surface.exports(), after?.surface.exports()];
  const exports = [
    ...[...(old?.keys() ?? [])].filter((name) => old?.get(name) !== current?.get(name)),
    ...missingFrom(passedOnBy(project, path), passedOnBy(original, path)).filter(
      (name) => name !== EVERY_NAME,
    ),
    ...removed.flatMap(({ file, name }) => (file === path && name ? name : [])),
  ];
  const commentsOf = (source: Source | undefined): string[] =>
    source ? directivesOf(source).map(({ body }) => body.trim()) : [];
  const [had, has] = [commentsOf(before), commentsOf(after)];
  const allow = (surface: Allowance["surface"], names: string[]): Allowance[] =>
    [...new Set(names)].map((name) => ({ file: path, surface, name }));
  return [
    ...allow("export", exports),
    ...allow("directive", [...missingFrom(has, had), ...missingFrom(had, has)]),
  ];
}

/** Changes nothing. The subject is found by its name, so the tree may have been edited since the note was made. */
export async function cascadeOf(
  project: Project,
  { rule = "", file, facts }: Finding,
): Promise<Cascade | Refusal> {
  const [remover, deletion] = [forFamilyOf(file, REMOVERS), DELETIONS[rule]];
  if (!remover || !deletion) return new Refusal(`what ${rule} reports in ${file} cannot be removed`);
  await loadParserFor(file);
  const removal = new Removal(forkOf(project), remover);
  try {
    deletion(removal, file, String(facts?.name));
    new Orphans(project, removal).deleteAll();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
  const changes = removal.project.tree.changes();
  const isDeleted = (path: string): boolean => !removal.project.tree.document(path);
  const [before, after] = [new Program(project.index), new Program(removal.project.index)];
  const disturbed = changes.find(({ path }) => !isDeleted(path) && !loadsAlike(before, after, path));
  if (disturbed)
    return new Refusal(`${disturbed.path} would load other modules, or load them in another order`);
  return {
    edits: changes.map(editFor),
    removed: removal.removed.filter((one, at) => at === 0 || !one.name || !isDeleted(one.file)),
    allowances: changes.flatMap((change) => allowancesFor(project, removal, change)),
  };
}
