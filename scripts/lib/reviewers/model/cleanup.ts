import { createPatch, OMIT_HEADERS } from "diff";
import pLimit from "p-limit";
import { CleanupAnswer } from "../../../../schemas/answers.ts";
import type { Edit, FileRecord, Finding } from "../../../../schemas/records.ts";
import { loadParserFor, parserFor } from "../../languages/registry.ts";
import { haveSameTree, Skipped } from "../../languages/source.ts";
import { differingSpans } from "../../languages/text.ts";
import { DispatchError, failures, type Prompt } from "../../models/backend.ts";
import { type Model, OutOfDispatches } from "../../models/model.ts";
import { looksSecret } from "../../models/secrets.ts";
import { blocks, fenced } from "../../reports/markup.ts";
import { citationOf } from "../../rules/identity.ts";
import { categories, severityOf } from "../../rules/rubric.ts";
import { CATEGORY } from "../../rules/traits.ts";
import { allFinished } from "../../system/collections.ts";
import { readReferenceText } from "../../system/installation.ts";
import { showProgress } from "../../system/terminal.ts";
import { pastOf } from "../../workspace/git/history.ts";
import type { Project } from "../../workspace/project.ts";
import { recordPath } from "./admission.ts";
import { batchesOf, charactersFor } from "./batches.ts";
import { conventionsFor } from "./conventions.ts";
import { fileHeading, promptFor, section } from "./prompts.ts";

const UNSTATED_CATEGORY = CATEGORY.ceremony;
const MAX_DIFF_EDITS = 2000;

export interface CleanupContext {
  project: Project;
  model: Model;
  instructions: string | undefined;
}

export interface CleanupReview {
  /** Those with edits are proposals, and the others notes. */
  findings: Finding[];
  /** The files that `--max-dispatches` left no dispatch for. */
  unreviewed: FileRecord[];
  error?: DispatchError | undefined;
}

const withLineFeeds = (text: string): string => text.replaceAll("\r\n", "\n");

function describeFile(project: Project, { path, base }: FileRecord): string {
  const text = withLineFeeds(project.tree.document(path)?.text ?? "");
  if (!base) return blocks(fileHeading(path, "review all of it"), fenced(text));
  const before = pastOf(project, base).documentOf(path)?.text;
  if (before === undefined) return blocks(fileHeading(path, "new file"), fenced(text));
  // The diff would carry a key that the change has just removed.
  const diff = looksSecret(path, before)
    ? undefined
    : createPatch(path, withLineFeeds(before), text, "", "", {
        context: 3,
        maxEditLength: MAX_DIFF_EDITS,
        headerOptions: OMIT_HEADERS,
      });
  return blocks(fileHeading(path, "changed"), fenced(text), diff && ["Its diff:", fenced(diff, "diff")]);
}

function promptOn(
  { project, instructions }: CleanupContext,
  batch: { file: FileRecord; text: string }[],
): Prompt {
  const conventions = conventionsFor(
    project.tree,
    batch.map(({ file }) => file.path),
  );
  return {
    stable: section("CLEANUP CHECKLIST", readReferenceText("checklist.md"), conventions),
    variable: blocks(
      section(
        "CHANGED FILES",
        batch.map(({ text }) => text),
      ),
      section("CUSTOM INSTRUCTIONS", instructions?.trim() || "(none)"),
      section("REVIEWER PROMPT", promptFor("cleanup"), promptFor("gate")),
      section("RESPONSE FORMAT", promptFor("cleanup-format")),
    ),
  };
}

export function noteOn(
  { project, model }: CleanupContext,
  file: string,
  smell: string,
  stated: string | null = null,
): Finding {
  const cat = stated ?? UNSTATED_CATEGORY;
  return {
    cat,
    file: recordPath(project.root, file),
    line: 1,
    sev: severityOf({ cat }, project.config),
    falsifiable: false,
    grep: null,
    smell,
    principle: categories()[cat]?.principle ?? "",
    refactoring: "",
    suggested: "",
    source: model.source,
  };
}

/** The lines that an edit changes, without its context, counted from the first of its `old_string`. */
function linesChangedBy({ old_string, new_string }: Edit): [first: number, last: number] {
  const old = withLineFeeds(old_string ?? "");
  const [{ start, end }] = differingSpans(old, withLineFeeds(new_string ?? ""));
  const breaksBefore = (offset: number): number => old.slice(0, offset).split("\n").length - 1;
  return [breaksBefore(Math.min(start, old.length - 1)), breaksBefore(Math.max(start, end - 1))];
}

/** The lines of its file that a proposal changes. */
export function changedLinesOf({ line, edits }: Finding & { edits: Edit[] }): number[] {
  const [first, last] = linesChangedBy(edits[0] as Edit);
  return Array.from({ length: last - first + 1 }, (_, index) => line + index);
}

type Entry = CleanupAnswer["mechanical_edits"][number];

async function changesOnlyComments({ root, tree }: Project, entry: Entry): Promise<boolean> {
  const path = recordPath(root, entry.file);
  await loadParserFor(path);
  const before = tree.source(path);
  if (before instanceof Skipped) return false;
  const text = withLineFeeds(before.text);
  const edited = text.replace(withLineFeeds(entry.old_string), () => withLineFeeds(entry.new_string));
  const after = edited === text ? undefined : parserFor(path)?.(path, edited);
  if (!after || after instanceof Skipped) return false;
  return haveSameTree(before, after);
}

/** It is cited at the first line that it changes, rather than at its context. */
async function proposalOf(context: CleanupContext, entry: Entry): Promise<Finding> {
  const { old_string, new_string, rationale } = entry;
  const cat = entry.cat ?? ((await changesOnlyComments(context.project, entry)) ? CATEGORY.narration : null);
  const note = noteOn(context, entry.file, rationale || "An edit with no stated reason", cat);
  const { file } = note;
  const edit = { file, old_string, new_string };
  const proposal = { ...note, edits: [edit] };
  const document = context.project.tree.document(file);
  const text = withLineFeeds(document?.text ?? "");
  const start = text.indexOf(withLineFeeds(old_string));
  if (!document || start < 0) return proposal;
  const line = text.slice(0, start).split("\n").length + linesChangedBy(edit)[0];
  return { ...proposal, line, ...citationOf(note.cat, file, document.lines(), line) };
}

async function findingsIn(context: CleanupContext, answer: CleanupAnswer): Promise<Finding[]> {
  const entries = answer.mechanical_edits.filter((entry) => entry.old_string !== entry.new_string);
  return [
    ...(await Promise.all(entries.map((entry) => proposalOf(context, entry)))),
    ...answer.structural_notes.map(({ file, description, cat }) => noteOn(context, file, description, cat)),
  ];
}

/** One round's dispatches, on the files as the tree has them now. After a failure no more are started. */
export async function reviewForCleanup(
  context: CleanupContext,
  files: readonly FileRecord[],
): Promise<CleanupReview> {
  const { project, model } = context;
  const described = files.map((file) => ({ file, text: describeFile(project, file) }));
  const batches = batchesOf(described, charactersFor(model), ({ text }) => text.length);
  const errors: DispatchError[] = [];
  const unreviewed: FileRecord[] = [];
  let done = 0;
  showProgress("Asking the reviewer", done, batches.length);
  const review = async (batch: typeof described): Promise<Finding[]> => {
    try {
      return errors.length > 0
        ? []
        : await findingsIn(context, await model.ask("cleanup", promptOn(context, batch), CleanupAnswer));
    } catch (error) {
      if (error instanceof OutOfDispatches) unreviewed.push(...batch.map(({ file }) => file));
      else if (error instanceof DispatchError) errors.push(error);
      else throw error;
      return [];
    } finally {
      done += 1;
      showProgress("Asking the reviewer", done, batches.length);
    }
  };
  const limit = pLimit(model.settings.concurrency);
  const answers = await allFinished(batches.map((batch) => limit(review, batch)));
  const [error] = errors.sort((a, b) => failures.indexOf(a.failure) - failures.indexOf(b.failure));
  return { findings: answers.flat(), unreviewed, error };
}
