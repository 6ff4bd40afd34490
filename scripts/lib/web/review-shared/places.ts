// Shared with the page's own code, so it uses nothing of Node's.
import type { Anchor } from "../../../../schemas/stack.ts";
import { follow, type LineRange } from "./anchors.ts";
import { linesOf, type PageData, type Trace } from "./data.ts";

/** What a comment was written on. */
export interface Target {
  slice: string;
  path?: string | undefined;
  anchor?: Anchor | undefined;
  /** Absent in a draft that an earlier release stored. */
  version?: number;
}

/** Where that is in one version. */
export interface Place {
  /** The first slice takes what has lost its own. */
  slice: string;
  path: string | undefined;
  /** For lines that were rewritten or deleted, what stands in their place. */
  lines: (LineRange & Pick<Anchor, "side" | "blob">) | undefined;
  isOutdated: boolean;
}

type Successor = Pick<Trace, "to"> & Partial<Pick<Trace, "edits">>;

function ownerOf(path: string | undefined, { slices }: PageData) {
  for (const { slug, files } of slices) {
    const file = files.find((one) => one.path === path);
    if (file) return { slug, file };
  }
  return undefined;
}

/** The place of a whole slice or file. */
function placeWithoutLines(slice: string, path: string | undefined, page: PageData): Place {
  const owner = ownerOf(path, page);
  if (owner) return { slice: owner.slug, path, lines: undefined, isOutdated: false };
  const isKept = page.slices.some(({ slug }) => slug === slice);
  return {
    slice: isKept ? slice : (page.slices[0]?.slug ?? slice),
    path,
    lines: undefined,
    isOutdated: !isKept || path !== undefined,
  };
}

/** What an anchor's file has become. A file that was split has several. */
function successorsOf(path: string, { side, blob }: Anchor, page: PageData): Successor[] {
  const current = ownerOf(path, page)?.file[side === "old" ? "before" : "after"]?.id;
  if (current === blob) return [{ to: { path, blob }, edits: [] }];
  const traces = (page.traces ?? []).filter(
    (trace) => trace.side === side && trace.from.path === path && trace.from.blob === blob,
  );
  return traces.length > 0 || !current ? traces : [{ to: { path, blob: current } }];
}

function placeOfLines(slice: string, path: string, anchor: Anchor, page: PageData): Place {
  const places = successorsOf(path, anchor, page).map(({ to, edits }): Place => {
    const place = placeWithoutLines(slice, to.path, page);
    const text = linesOf(page.texts[to.blob] ?? "");
    if (text.length === 0) return { ...place, isOutdated: true };
    const { isOutdated, ...range } =
      to.blob === anchor.blob ? { ...anchor, isOutdated: false } : follow(anchor, text, edits);
    const lines = { side: anchor.side, blob: to.blob, start: range.start, end: range.end };
    return { ...place, lines, isOutdated: isOutdated || place.isOutdated };
  });
  const best = places.find(({ isOutdated }) => !isOutdated) ?? places[0];
  return best ?? { ...placeWithoutLines(slice, path, page), isOutdated: true };
}

export function placeOf({ slice, path, anchor, version = Infinity }: Target, page: PageData): Place {
  if (path !== undefined && anchor) return placeOfLines(slice, path, anchor, page);
  const trace = ownerOf(path, page)?.file.after
    ? undefined
    : page.traces?.find((one) => one.side === "new" && one.from.path === path && one.version >= version);
  return placeWithoutLines(slice, trace?.to.path ?? path, page);
}
