import { dirname, join, resolve } from "node:path";
import type { Meta } from "../../../../../schemas/stack.ts";
import { FORMAT } from "../../../../../schemas/stored.ts";
import { hashOf } from "../../../system/hash.ts";
import { writeOutput } from "../../../system/output.ts";
import { Secrets } from "../../../system/secrets.ts";
import { warn } from "../../../system/terminal.ts";
import type { Comparison, PageCommit, PageData, PageSlice } from "../../../web/review-shared/data.ts";
import { type Commit, changesBetween, commitsIn, commitsTouching } from "../../../workspace/git/changes.ts";
import { behaviourOf } from "../behaviour.ts";
import { proseFrom } from "../build/meta.ts";
import { type SelfReview, selfReview } from "../check/check.ts";
import { metaBeside, PAGE_FILE, readMeta } from "../files.ts";
import type { History } from "../git/history.ts";
import { branchTip, findCommit, short } from "../git/refs.ts";
import type { Stack } from "../select.ts";
import { chainOf } from "./chain.ts";
import { canTakePage } from "./destination.ts";
import { Diffs } from "./diffs.ts";
import { pageHtml } from "./html.ts";
import { changesSince, tracesFrom } from "./versions.ts";

const VERSIONS_COMPARED = 20;

export interface PageOptions {
  meta: Meta;
  title?: string | undefined;
  out: string;
}

export interface Published {
  version: number;
  file: string;
  review: SelfReview;
}

const shown = ({ id, subject, body, author, date }: Commit): PageCommit => ({
  id,
  subject,
  body,
  author,
  date,
});

async function describeSlices(
  history: History,
  diffs: Diffs,
  { record }: Stack,
  meta: Meta,
): Promise<PageSlice[]> {
  const { root } = history;
  const chain = chainOf(root, meta.slices, record);
  if (chain.length < record.slices.length)
    warn(`the page shows only ${chain.length} of the ${record.slices.length} slices that were built.`);
  const origins = commitsIn(root, "--no-merges", `${record.base}..${record.tip}`);
  const slices: PageSlice[] = [];
  for (const { meta, built, base } of chain) {
    const files = await diffs.between(base, built.commit);
    const verdicts = await behaviourOf(history, base, built.commit);
    slices.push({
      slug: meta.slug,
      label: meta.label || meta.slug,
      branch: built.branch,
      prose: proseFrom(meta),
      test: built.test,
      deferred: built.deferred,
      commits: commitsIn(root, `${base}..${built.commit}`).map(shown),
      origins: commitsTouching(origins, changesBetween(root, base, built.commit)).map(shown),
      files: files.map((file) => ({ ...file, behaviour: verdicts.get(file.path) })),
    });
  }
  return slices;
}

/** Writes the page, and gives it to the server. It is a new version only if it shows something new. */
export async function publish(history: History, stack: Stack, options: PageOptions): Promise<Published> {
  const { store, record } = stack;
  const { prefix, baseName, base, tip, source } = record;
  const diffs = new Diffs(history);
  const slices = await describeSlices(history, diffs, stack, options.meta);
  if (source && branchTip(history.root, source) !== tip)
    warn(`${source} has moved since the build, so the page is of an older tip.`);
  const review = await selfReview(history, options.meta.slices, record.slicesFile);
  const title = options.title ?? record.title ?? source ?? short(tip);

  const digest = hashOf([title, tip, slices.map(({ test, files, ...rest }) => [rest, test.status])]);
  const last = record.versions.at(-1);
  const version =
    last?.digest === digest
      ? last
      : { number: (last?.number ?? 0) + 1, base, tip, at: new Date().toISOString(), digest };
  const earlier = record.versions.filter((one) => one !== version);
  const events = store.events.read();
  const isRecent = (number: number): boolean => version.number - number <= VERSIONS_COMPARED;
  const commented = new Set(events.flatMap((event) => (event.type === "comment" ? event.version : [])));
  const traced = earlier
    .filter(({ number }) => isRecent(number) || commented.has(number))
    // Git prunes a commit that was amended away long ago.
    .filter((one) => findCommit(history.root, one.tip))
    .reverse();
  const since: Comparison[] = [];
  for (const one of traced)
    if (isRecent(one.number)) since.push(await changesSince(history, diffs, one, version));
  const traces = await tracesFrom(history, diffs, traced, version);
  const secrets = new Secrets([...Object.values(diffs.texts), JSON.stringify(slices)]);
  const page: PageData = {
    format: FORMAT,
    key: hashOf([history.root, prefix, (earlier[0] ?? version).at]).slice(0, 16),
    prefix,
    title,
    version: version.number,
    baseName,
    source,
    tip,
    slices: secrets.hideIn(slices),
    selfReview: secrets.hideIn({ line: review.line, remarks: review.remarks }),
    since,
    traces,
    texts: secrets.hideIn(diffs.texts),
    images: diffs.images,
  };
  const file = resolve(options.out);
  writeOutput(file, pageHtml({ page, events, isServed: false }));
  store.savePage(JSON.stringify(page));
  store.save({
    ...record,
    title: options.title ?? record.title,
    pageFile: file,
    versions: [...earlier, version],
  });
  return { version: version.number, file, review };
}

/** After a rebuild, to where the page was last written. */
export function publishAgain(history: History, stack: Stack): Promise<Published> {
  const { pageFile, slicesFile } = stack.record;
  const out = pageFile && canTakePage(pageFile) ? pageFile : join(dirname(slicesFile), PAGE_FILE);
  return publish(history, stack, { meta: readMeta(metaBeside(slicesFile)), out });
}
