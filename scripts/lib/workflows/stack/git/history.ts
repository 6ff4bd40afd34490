import { git } from "../../../system/git.ts";
import { type Edit, linesOf } from "../../../web/review-shared/data.ts";
import { decode } from "../../../workspace/document.ts";
import { type Entry, type GitChange, SUBMODULE } from "../../../workspace/git/changes.ts";
import { GitObjects } from "../../../workspace/git/git-objects.ts";

const PLAIN_DIFF = [
  "--no-color",
  "--no-ext-diff",
  "--no-textconv",
  "--text",
  "--histogram",
  "--indent-heuristic",
];
const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

export interface Line {
  number: number;
  text: string;
}

/** Reads files as commits have them, and the lines in which they differ. */
export class History extends GitObjects {
  readonly #edits = new Map<string, Edit[]>();

  /** Empty where there is no file, and undefined for one that is binary or too large. */
  textOf(entry: Entry | undefined): string | undefined {
    if (!entry) return "";
    if (entry.mode === SUBMODULE) return `Subproject commit ${entry.id}\n`;
    const bytes = this.bytesOf(entry.id);
    const document = bytes && decode(bytes);
    return document && "wholeText" in document ? document.wholeText : undefined;
  }

  /** None when either side is not text. */
  editsOf({ before, after }: Pick<GitChange, "before" | "after">, { ignoresSpaces = false } = {}): Edit[] {
    const key = `${before?.id} ${after?.id} ${ignoresSpaces}`;
    const edits =
      this.#edits.get(key) ?? this.#compare(before, after, ignoresSpaces ? ["--ignore-all-space"] : []);
    this.#edits.set(key, edits);
    return edits;
  }

  linesChangedBy(change: GitChange): { added: Line[]; removed: Line[] } {
    const pick = (entry: Entry | undefined, spanOf: (edit: Edit) => [number, number]): Line[] => {
      const lines = linesOf(this.textOf(entry) ?? "");
      return this.editsOf(change)
        .map(spanOf)
        .flatMap(([at, length]) =>
          lines.slice(at, at + length).map((text, index) => ({ number: at + index + 1, text })),
        );
    };
    return {
      added: pick(change.after, ({ newAt, added }) => [newAt, added]),
      removed: pick(change.before, ({ oldAt, removed }) => [oldAt, removed]),
    };
  }

  #compare(before: Entry | undefined, after: Entry | undefined, flags: string[]): Edit[] {
    const [old, current] = [this.textOf(before), this.textOf(after)];
    if (old === undefined || current === undefined || old === current) return [];
    if (!before || !after || [before.mode, after.mode].includes(SUBMODULE))
      return [{ oldAt: 0, removed: linesOf(old).length, newAt: 0, added: linesOf(current).length }];
    const args = [
      "diff",
      ...PLAIN_DIFF,
      ...flags,
      "--unified=0",
      "--inter-hunk-context=0",
      before.id,
      after.id,
    ];
    const patch = git(this.root, args, { env: { ...process.env, GIT_DIFF_OPTS: undefined } }).toString();
    return patch.split("\n").flatMap((line) => {
      const [header, oldLine, removed = "1", newLine, added = "1"] = HUNK.exec(line) ?? [];
      if (!header) return [];
      // An empty side names the line before it.
      const indexOf = (number: string | undefined, length: string) =>
        Number(number) - (length === "0" ? 0 : 1);
      return {
        oldAt: indexOf(oldLine, removed),
        removed: Number(removed),
        newAt: indexOf(newLine, added),
        added: Number(added),
      };
    });
  }
}
