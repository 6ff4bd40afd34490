import { DownloadedEvent, ReviewEvent } from "../../../../../schemas/stack.ts";
import type { StateDirectory } from "../../../../../state/directory.ts";
import { listStacks, StackStore } from "../../../../../state/stack.ts";
import { Refusal } from "../../../system/errors.ts";
import { readJsonl } from "../../../system/jsonl.ts";
import { tell, warn } from "../../../system/terminal.ts";
import { count, listSome } from "../../../system/words.ts";
import type { PageData } from "../../../web/review-shared/data.ts";
import { publishedPage, refreshPageFile } from "../page/published.ts";
import { type Stack, selectStack } from "../select.ts";
import { receive } from "./comments.ts";

/** How many of the threads, slices and files that some events mention are a stack's. */
function cluesFor(store: StackStore, events: readonly ReviewEvent[]): number {
  const page = store.readPage() as PageData | undefined;
  if (!page) return 0;
  const files = [...page.slices, ...page.since].flatMap(({ files }) => files);
  const known = new Set<string | undefined>([
    ...store.events.read().map(({ id }) => id),
    ...page.slices.map(({ slug }) => slug),
    ...files.flatMap(({ path, before, after }) => [path, before?.id, after?.id]),
  ]);
  return events
    .flatMap((event) => [
      event.id,
      "thread" in event ? event.thread : event.slice,
      ...(event.type === "comment" ? [event.path, event.anchor?.blob] : []),
    ])
    .filter((clue) => clue !== undefined && known.has(clue)).length;
}

/** For a download that does not name its stack. */
function likeliestPrefix(
  state: StateDirectory,
  prefixes: string[],
  events: readonly ReviewEvent[],
): string | undefined {
  if (prefixes.length < 2 || events.length === 0) return undefined;
  const clues = prefixes.map((prefix) => cluesFor(new StackStore(state, prefix), events));
  const best = prefixes.filter((_, index) => clues[index] === Math.max(...clues));
  if (best.length === 1) return best[0];
  throw new Refusal(
    `nothing was imported, because these comments could belong to any of ${listSome(best, 10)}. Name their stack with --prefix.`,
  );
}

function stackOf(
  state: StateDirectory,
  events: readonly DownloadedEvent[],
  chosen: string | undefined,
): Stack {
  const prefixes = listStacks(state).map(({ prefix }) => prefix);
  const [named, other] = new Set(events.flatMap(({ stack }) => stack ?? []));
  if (other !== undefined)
    throw new Refusal(
      `nothing was imported, because the file has comments on both ${named} and ${other}. Import one download at a time.`,
    );
  if (named === undefined) return selectStack(state, chosen ?? likeliestPrefix(state, prefixes, events));
  const exists = prefixes.includes(named);
  if (exists && chosen !== undefined && chosen !== named)
    throw new Refusal(
      `nothing was imported, because these comments are on ${named}, not ${chosen}. Leave out --prefix.`,
    );
  if (!exists && chosen === undefined)
    throw new Refusal(
      `nothing was imported, because these comments are on ${named}, and this repository has no such stack. If it has another name here, give that with --prefix.`,
    );
  return selectStack(state, chosen ?? named);
}

/** Adds a download, from a file or else stdin, to the stack that it was written on. */
export async function importComments(
  state: StateDirectory,
  file: string | undefined,
  prefix: string | undefined,
): Promise<Stack> {
  const { records, problems } = await readJsonl(file === undefined ? [] : [file], DownloadedEvent);
  for (const problem of problems) warn(problem);
  if (problems.length > 0)
    throw new Refusal("nothing was imported. Correct those lines, or download the comments again.");
  const stack = stackOf(state, records, prefix);
  const { store } = stack;
  publishedPage(store);
  const fresh = receive(
    store,
    records.map((record) => ReviewEvent.parse(record)),
  );
  refreshPageFile(store);
  tell(`Imported ${count(fresh.length, "new entry", "new entries")} into ${store.prefix}.`);
  return stack;
}
