import type { StateDirectory } from "../../../../../state/directory.ts";
import { readServerAddress } from "../../../../../state/stack.ts";
import { isConfirmed } from "../../../web/review-shared/threads.ts";
import { branchTip } from "../git/refs.ts";
import { publishedPage } from "../page/published.ts";
import type { Stack } from "../select.ts";
import { deferredSlices, standingDeferrals } from "../sweep.ts";
import { healthAt, urlOf } from "./address.ts";
import { threadRecords } from "./comments.ts";

/** The safety lines of the published version, and whether the reviewer has confirmed each. */
function safetyOf({ store }: Stack) {
  const events = store.events.read();
  return publishedPage(store).slices.flatMap(({ slug, prose: { safety } }) =>
    safety.trim() ? { slice: slug, text: safety, confirmed: isConfirmed(events, slug, safety) } : [],
  );
}

/** Nothing here is remembered from the last command: the server is called, and the listener's process looked up. */
export async function statusOf(state: StateDirectory, stack: Stack | undefined) {
  const address = readServerAddress(state);
  const health = address && (await healthAt(address));
  const version = stack?.record.versions.at(-1);
  const source = stack?.record.source;
  const threads = stack && version ? threadRecords(stack.store) : [];
  const isListening = stack?.store.hasListener() ?? false;
  const isBehind = version && (source ? branchTip(state.root, source) : stack?.record.tip) !== version.tip;
  const gaps = stack
    ? [
        !version && "there is no page: run `tidyline stack page`",
        isBehind && `the page is behind ${source ?? "the build"}: build and publish it again`,
        !health && "no server answers: run `tidyline stack serve`",
        !isListening && "no agent waits for comments: run `tidyline stack comments --wait`",
      ].filter((gap) => typeof gap === "string")
    : ["no stack has been built: run `tidyline stack run BASE`"];
  return {
    prefix: stack?.record.prefix ?? null,
    source: source ?? null,
    version: version?.number ?? null,
    live: gaps.length === 0,
    gaps,
    server: address && health && stack ? { url: urlOf(address, stack.record.prefix), ...health } : null,
    listening: isListening,
    failing:
      stack?.record.slices.filter(({ test }) => test.status === "failed").map(({ slug }) => slug) ?? [],
    open: threads
      .filter(({ status }) => status === "open")
      .map(({ id, slice, file, line, awaits_answer, outdated, messages }) => ({
        id,
        slice,
        file,
        line,
        awaits_answer,
        outdated,
        text: messages[0]?.text ?? "",
      })),
    resolved: threads.filter(({ status }) => status === "resolved").length,
    safety: stack && version ? safetyOf(stack) : [],
    deferred: [...standingDeferrals(state), ...(stack ? deferredSlices(state.root, stack.record) : [])],
  };
}

export type Status = Awaited<ReturnType<typeof statusOf>>;
