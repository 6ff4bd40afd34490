import pLimit from "p-limit";
import { CleanupAnswer } from "../../../../schemas/answers.ts";
import type { FileRecord, Finding } from "../../../../schemas/records.ts";
import { loadParserFor } from "../../languages/registry.ts";
import { DispatchError, failures } from "../../models/backend.ts";
import { OutOfDispatches } from "../../models/model.ts";
import { allFinished } from "../../system/collections.ts";
import { showProgress } from "../../system/terminal.ts";
import { batchesOf, charactersFor } from "./batches.ts";
import { cleanupPrompt, type Setback } from "./cleanup-prompt.ts";
import { type Excerpt, excerptOf } from "./context/excerpt.ts";
import { changeTo, isBookkeeping } from "./context/file-change.ts";
import { noteOn, type Proposal, proposalsIn } from "./proposals.ts";
import type { ModelContext } from "./second-opinion.ts";

export interface CleanupContext extends ModelContext {
  instructions: string | undefined;
}

interface Said {
  proposals: Proposal[];
  notes: Finding[];
}

export interface CleanupReview extends Said {
  /** The files that `--max-dispatches` left no dispatch for. */
  unreviewed: FileRecord[];
  error?: DispatchError | undefined;
}

/** The user's instructions may be about any file, and any part of a document. */
const hasInstructions = ({ instructions }: CleanupContext): boolean => Boolean(instructions?.trim());

export const isWorthADispatch = (context: CleanupContext, file: FileRecord): boolean =>
  hasInstructions(context) || !isBookkeeping(changeTo(context.project, file));

/** A file that is not worth a dispatch goes along with the last batch. */
async function batchesFor(context: CleanupContext, files: readonly FileRecord[]): Promise<Excerpt[][]> {
  const { project, model } = context;
  for (const { path } of files) await loadParserFor(path);
  const excerpts = files.map((file) =>
    excerptOf(project.tree, changeTo(project, file), hasInstructions(context)),
  );
  const main = excerpts.filter(({ change }) => isWorthADispatch(context, change.file));
  const batches = batchesOf(main, charactersFor(model), ({ text }) => text.length);
  batches.at(-1)?.push(...excerpts.filter((excerpt) => !main.includes(excerpt)));
  return batches;
}

/** One round's dispatches, on the files as the tree has them now. After a failure no more are started. */
export async function reviewForCleanup(
  context: CleanupContext,
  files: readonly FileRecord[],
  setbacks: readonly Setback[],
): Promise<CleanupReview> {
  const { project, model, instructions } = context;
  const batches = await batchesFor(context, files);
  const errors: DispatchError[] = [];
  const unreviewed: FileRecord[] = [];
  let done = 0;
  showProgress("Asking the reviewer", done, batches.length);
  const review = async (batch: Excerpt[]): Promise<Said[]> => {
    try {
      if (errors.length > 0) return [];
      const prompt = cleanupPrompt(project, batch, setbacks, instructions);
      const answer = await model.ask("cleanup", prompt, CleanupAnswer);
      const notes = answer.structural_notes.map(({ file, description, cat }) =>
        noteOn(context, file, description, cat),
      );
      return [{ proposals: await proposalsIn(context, answer, batch), notes }];
    } catch (error) {
      if (error instanceof OutOfDispatches) unreviewed.push(...batch.map(({ change }) => change.file));
      else if (error instanceof DispatchError) errors.push(error);
      else throw error;
      return [];
    } finally {
      done += 1;
      showProgress("Asking the reviewer", done, batches.length);
    }
  };
  const limit = pLimit(model.settings.concurrency);
  const said = (await allFinished(batches.map((batch) => limit(review, batch)))).flat();
  const [error] = errors.sort((a, b) => failures.indexOf(a.failure) - failures.indexOf(b.failure));
  return {
    proposals: said.flatMap(({ proposals }) => proposals),
    notes: said.flatMap(({ notes }) => notes),
    unreviewed,
    error,
  };
}
