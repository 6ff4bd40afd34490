import type { Source } from "../../../languages/source.ts";
import { blocks, fenced } from "../../../reports/markup.ts";
import { compareText, groupBy } from "../../../system/collections.ts";
import { printable } from "../../../system/terminal.ts";
import type { CrossFileIndex } from "../../../workspace/index/cross-file.ts";
import type { Project } from "../../../workspace/project.ts";
import { whyPrivate } from "../batches.ts";
import { callersOf, inTurns } from "./callers.ts";
import { definitionsUsed } from "./definitions.ts";
import { listingOf } from "./listing.ts";
import { lookalikesOf } from "./lookalikes.ts";
import type { Quote } from "./passages.ts";

const LINE_WIDTH = 160;
/** The room for each kind grows with the number of files, up to this many. */
const MOST_SHARES = 4;

interface Kind {
  title: string;
  /** For one file. */
  characters: number;
  find(index: CrossFileIndex, source: Source, lines: ReadonlySet<number>): Quote[];
}

const KINDS: Kind[] = [
  { title: "Declarations that it uses", characters: 1200, find: definitionsUsed },
  { title: "Some of its callers", characters: 600, find: callersOf },
  { title: "Existing code that resembles it", characters: 1600, find: lookalikesOf },
];

/** The lines of a file that are being judged, and all of its lines that the prompt has already. */
export interface Subject {
  path: string;
  lines: ReadonlySet<number>;
  seen: ReadonlySet<number>;
}

/** Every quote from another file passes through here, so that none comes from a file that must stay on the machine. */
export function quoted(project: Project, title: string, quotes: readonly Quote[], room = Infinity): string {
  const taken = new Map<string, Set<number>>();
  let left = room;
  for (const { path, lines } of quotes) {
    const text = project.tree.document(path)?.lines();
    const fresh = lines.filter((line) => !taken.get(path)?.has(line));
    const size = fresh.reduce((sum, line) => sum + Math.min(text?.textOf(line).length ?? 0, LINE_WIDTH), 0);
    if (size > left || (!taken.has(path) && whyPrivate(project, path))) continue;
    left -= size;
    taken.set(path, new Set([...(taken.get(path) ?? []), ...fresh]));
  }
  const listings = [...taken]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([path, shown]) => {
      const text = project.tree.document(path)?.lines();
      return text
        ? `${printable(path)}\n${listingOf(text, { shown, width: LINE_WIDTH, marksGaps: false })}`
        : [];
    });
  return listings.length > 0 ? blocks(`#### ${title}`, fenced(listings.join("\n\n"))) : "";
}

/** What the graph knows about some code, beyond what the prompt has. Its parsers must be loaded. */
export function relatedCode(project: Project, subjects: readonly Subject[]): string {
  const byPath = groupBy(subjects, ({ path }) => path);
  const isNews = ({ path, lines }: Quote): boolean =>
    lines.some((line) => !byPath.get(path)?.some(({ seen }) => seen.has(line)));
  return blocks(
    KINDS.map(({ title, characters, find }) => {
      const found = subjects.map(({ path, lines }) => {
        const source = project.tree.parsed(path);
        return source ? find(project.index, source, lines).filter(isNews) : [];
      });
      const shares = Math.min(found.filter((quotes) => quotes.length > 0).length, MOST_SHARES);
      return quoted(project, title, inTurns(found), characters * shares);
    }),
  );
}
