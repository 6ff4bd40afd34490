import { ClaimAnswer, type Slice } from "../../../../../schemas/stack.ts";
import { DispatchError } from "../../../models/backend.ts";
import type { Model } from "../../../models/model.ts";
import { looksSecret } from "../../../models/secrets.ts";
import { blocks, fenced } from "../../../reports/markup.ts";
import { fileHeading, promptFor, section } from "../../../reviewers/model/prompts.ts";
import { allFinished } from "../../../system/collections.ts";
import { Problem } from "../../../system/errors.ts";
import { clip } from "../../../system/words.ts";
import { linesOf } from "../../../web/review-shared/data.ts";
import { commitsTouching, type GitChange } from "../../../workspace/git/changes.ts";
import { isLockfile } from "../../../workspace/paths.ts";
import { assign } from "../build/assign.ts";
import { proseFrom } from "../build/meta.ts";
import type { Branch } from "./branch.ts";

const ROLE = "stack-claim";
const CHARACTERS_A_TOKEN = 3;
const CONTEXT = 2;
const ATTEMPTS = 2;
const TITLE_LENGTH = 72;

function exhibitOf({ history }: Branch, change: GitChange, room: number): string {
  const [before, after] = [history.textOf(change.before), history.textOf(change.after)];
  const status = (!change.before && "new") || (!change.after && "deleted") || "changed";
  if (
    before === undefined ||
    after === undefined ||
    isLockfile(change.path) ||
    looksSecret(change.path, before + after)
  )
    return fileHeading(change.path, `${status}, not shown`);
  const [old, current] = [linesOf(before), linesOf(after)];
  const marked = (mark: string, lines: string[], from: number, to: number): string[] =>
    lines.slice(Math.max(0, from), to).map((line) => mark + line);
  const diff = history
    .editsOf(change)
    .flatMap(({ oldAt, removed, newAt, added }) => [
      "@@",
      ...marked(" ", current, newAt - CONTEXT, newAt),
      ...marked("-", old, oldAt, oldAt + removed),
      ...marked("+", current, newAt, newAt + added),
    ])
    .join("\n");
  const remark = diff.length > room ? `${status}, cut short` : status;
  return blocks(fileHeading(change.path, remark), fenced(diff.slice(0, room).toWellFormed(), "diff"));
}

/**
 * Has a model word each slice. It has no say in which files a slice takes, and in the `kept` slices, which a
 * person may have edited, it fills in only what is empty.
 */
export function withDraftedClaims(
  slices: readonly Slice[],
  branch: Branch,
  model: Model,
  kept: readonly Slice[],
): Promise<Slice[]> {
  const { taken } = assign(slices, branch.files);
  const draft = async (slice: Slice, index: number): Promise<Slice> => {
    if (slice.claim) return slice;
    const changes = taken[index] ?? [];
    const room = Math.floor((model.settings.batchTokens * CHARACTERS_A_TOKEN) / changes.length);
    const messages = commitsTouching(branch.commits, changes).map(({ subject, body }) =>
      blocks(subject, clip(body, 400)),
    );
    const variable = blocks(
      section("COMMITS", fenced(messages.slice(-20).join("\n\n"))),
      section(
        "FILES",
        changes.map((change) => exhibitOf(branch, change, room)),
      ),
    );
    const { title, lane, ...prose } = await model
      .ask(ROLE, { stable: promptFor(ROLE), variable }, ClaimAnswer, ATTEMPTS)
      .catch((error) => {
        if (!(error instanceof DispatchError)) throw error;
        throw new Problem(`no claim for ${slice.slug}: ${error.message}. Try again, or without --reviewer.`);
      });
    if (kept.some(({ slug }) => slug === slice.slug))
      return { ...slice, ...proseFrom(slice, { ...prose, lane: lane ?? "" }) };
    return {
      ...slice,
      ...prose,
      title: clip(title.replaceAll("\0", ""), TITLE_LENGTH) || slice.title,
      lane: lane ?? slice.lane,
    };
  };
  return allFinished(slices.map(draft));
}
