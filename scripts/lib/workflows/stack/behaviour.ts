// `tidyline compare`, applied to one slice.
import { isFullyRead } from "../../languages/registry.ts";
import { Skipped, type Source } from "../../languages/source.ts";
import type { Span } from "../../languages/text.ts";
import { secretsBehind } from "../../reports/redaction.ts";
import { memoize } from "../../system/collections.ts";
import { printable, showProgress, showStatus } from "../../system/terminal.ts";
import { clip } from "../../system/words.ts";
import type { Behaviour } from "../../web/review-shared/data.ts";
import { kindOf } from "../../workspace/paths.ts";
import { Diff } from "../compare/diff.ts";
import { type Entry, WHOLE_FILE } from "../compare/entries.ts";
import { judgeFile } from "../compare/file.ts";
import { changedPlaces } from "../compare/places.ts";
import type { History } from "./git/history.ts";
import { type TrackedChange, withRenames } from "./git/renames.ts";
import { vouchFor } from "./vouch.ts";

/** By path. */
type Verdicts = Map<string, Behaviour[]>;

/** The page and the self-review both ask. */
const knownIn = memoize((_: History) => new Map<string, Promise<Verdicts>>());

function extentOf({ text, lines }: Source, span: Span) {
  const whole = lines.around(span);
  return {
    range: { start: lines.lineAt(span.start), end: lines.lastLineOf(span) },
    otherCode: [text.slice(whole.start, span.start), text.slice(span.end, whole.end)]
      .map((part) => part.trim())
      .join("\n"),
  };
}

function withLines(entries: readonly Entry[], before: Source, after: Source): Behaviour[] {
  const places = changedPlaces(before, after);
  // The cause of a doubt about the whole file may be inside any function, so none may be folded.
  const isInDoubt = entries.some(({ name }) => name === WHOLE_FILE.name);
  return entries.map((entry) => {
    const [place, namesake] = places.filter(({ name }) => name === entry.name);
    if (!place?.spans || namesake || (isInDoubt && entry.verdict === "same")) return entry;
    const [old, current] = [extentOf(before, place.spans.before), extentOf(after, place.spans.after)];
    return old.otherCode === current.otherCode
      ? { ...entry, lines: { old: old.range, new: current.range } }
      : entry;
  });
}

async function compareFile(diff: Diff, change: TrackedChange): Promise<Behaviour[]> {
  const { path, origin } = change;
  const judged = await judgeFile(
    diff,
    { ...change, from: origin.path },
    {
      excluded: diff.current.eligibility.whyExcluded(path),
      isTypesOnly: false,
      progress: (done, total) => showProgress(`Comparing ${clip(printable(path), 30)}`, done, total),
    },
  );
  const secrets = secretsBehind([judged, { path }, { path: origin.path }], diff.old.tree, diff.current.tree);
  const entries = secrets.hideIn(judged);
  const [before, after] = [diff.old.tree.source(path), diff.current.tree.source(path)];
  return before instanceof Skipped || after instanceof Skipped ? entries : withLines(entries, before, after);
}

async function compareSlice(history: History, base: string, tip: string): Promise<Verdicts> {
  const diff = await Diff.open(history.project, { base, tip, paths: [] });
  const code = diff.changes.filter(({ path }) => isFullyRead(path) && kindOf(path) !== "test");
  await history.prepare(code);
  const verdicts: Verdicts = new Map();
  for (const change of await withRenames(history, code)) {
    const { path, origin, before, after } = change;
    if (!before || !after || before.id === after.id) continue;
    if (origin.path === path && (await vouchFor(history, base, tip, change))) continue;
    verdicts.set(path, await compareFile(diff, change));
  }
  showStatus("");
  return verdicts;
}

/** The verdicts on the code that a slice edits, apart from tests and from files that are proven as a whole. */
export function behaviourOf(history: History, base: string, tip: string): Promise<Verdicts> {
  const [known, key] = [knownIn(history), `${base} ${tip}`];
  const verdicts = known.get(key) ?? compareSlice(history, base, tip);
  known.set(key, verdicts);
  return verdicts;
}
