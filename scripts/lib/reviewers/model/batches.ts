import type { Edit, FileRecord } from "../../../../schemas/records.ts";
import type { Model } from "../../models/model.ts";
import { isDataOrConfiguration, looksSecret } from "../../models/secrets.ts";
import { groupBy } from "../../system/collections.ts";
import { Problem } from "../../system/errors.ts";
import { figure } from "../../system/words.ts";
import type { Project } from "../../workspace/project.ts";
import { isRepository } from "../../workspace/root.ts";

const USUAL_BATCH = 10;
const LARGEST_BATCH = 12;
const CHARACTERS_A_TOKEN = 3.5;
/** One large file may take a dispatch past the budget, but not without end. */
const BUDGETS_A_FILE = 3;
const MOST_APP_FILES = 1000;
const PATH = /[^\s:,;"'`]*\.\w+/g;

export const charactersFor = ({ settings }: Model): number => settings.batchTokens * CHARACTERS_A_TOKEN;

/** Even batches of about ten, in order, each split again where it would pass the budget. */
export function batchesOf<Item>(
  items: readonly Item[],
  budget: number,
  sizeOf: (item: Item) => number,
): Item[][] {
  const count = Math.max(Math.ceil(items.length / LARGEST_BATCH), Math.round(items.length / USUAL_BATCH));
  const shareOf = (index: number): number => Math.floor((index * count) / items.length);
  const batches: Item[][] = [];
  let used = 0;
  for (const [index, item] of items.entries()) {
    const size = sizeOf(item);
    if (shareOf(index) !== shareOf(index - 1) || used + size > budget) {
      batches.push([]);
      used = 0;
    }
    batches.at(-1)?.push(item);
    used += size;
  }
  return batches;
}

/** Why no part of a file may leave the machine. */
export function whyPrivate({ root, eligibility, tree }: Project, path: string): string | undefined {
  const ineligible = eligibility.whyIneligible(path);
  const document = ineligible ? undefined : tree.document(path);
  if (!document) return ineligible ?? "no such file";
  if (looksSecret(path, document.text)) return "it looks like a secret";
  const isUntracked = (): boolean => tree.snapshot.listing().untracked.has(path) || !isRepository(root);
  return isDataOrConfiguration(path) && isUntracked() ? "it is untracked data or configuration" : undefined;
}

/** An operation's edits can reach any file. */
export const sendableEdits = (project: Project, edits: readonly Edit[]): Edit[] =>
  [...groupBy(edits, ({ file }) => file)].flatMap(([path, own]) =>
    project.tree.read(path) && whyPrivate(project, path) ? [] : own,
  );

/** A checker's message may quote the file that it names. */
export function withoutPrivateText(project: Project, message: string): string {
  const isPrivate = (path: string): boolean =>
    project.tree.paths().includes(path) && whyPrivate(project, path) !== undefined;
  return message.match(PATH)?.some(isPrivate) ? "It concerns a file that is not sent" : message;
}

export function whyUnsendable(project: Project, model: Model, path: string): string | undefined {
  const isTooLarge = (): boolean =>
    (project.tree.document(path)?.text.length ?? 0) > BUDGETS_A_FILE * charactersFor(model);
  return whyPrivate(project, path) ?? (isTooLarge() ? "too large for --batch-tokens" : undefined);
}

/** A mistyped scope should not run up a bill. */
export function requireModestScope(files: readonly FileRecord[], { settings }: Model): void {
  const appFiles = files.filter(({ kind }) => kind === "app").length;
  if (appFiles <= MOST_APP_FILES || settings.maxDispatches !== undefined) return;
  throw new Problem(
    `${figure(appFiles)} files are too many to send to a model without a limit. Name a narrower scope, or pass --max-dispatches.`,
  );
}
