import { structuredPatch } from "diff";
import { type Edit, type Finding, hasEdits, type Related } from "../../../../schemas/records.ts";
import type { Placement } from "../../gate/placement.ts";
import { looksSecret } from "../../models/secrets.ts";
import { CATEGORY } from "../../rules/traits.ts";
import { groupBy } from "../../system/collections.ts";
import { count } from "../../system/words.ts";
import type { Document } from "../../workspace/document.ts";
import type { Tree } from "../../workspace/tree.ts";
import { citedDocument, placementsOf, rangeOf } from "../annotation.ts";
import { editLines } from "../edit-lines.ts";
import { rewrittenLines } from "../whole-lines.ts";
import { coloured } from "./colours.ts";
import type { Code, Listing, Row } from "./data.ts";

const CONTEXT = 3;
const MOST_CITED_LINES = 30;
const MOST_RELATED = 3;
const FILES_KEPT_COLOURED = 32;
const MAX_EDIT_LENGTH = 1000;
const KINDS: Record<string, Row["kind"]> = { "+": "added", "-": "removed", " ": "same" };

const numbers = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

const linesOf = (text: string): string[] => (text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/));

const gap = (text = ""): Row => ({ kind: "gap", code: [text] });

/** With only the record to go by, there are no line numbers and no lines around. */
function recordedEdits(edits: readonly Edit[]): Listing[] {
  return [...groupBy(edits, ({ file }) => file)].map(([path, own]) => {
    const marked = editLines(own, path);
    const codes = coloured(
      path,
      marked.map((line) => line.slice(1)),
    );
    const rows = marked.map((line, index) => ({
      kind: KINDS[line.charAt(0)] ?? "same",
      code: codes[index] ?? [],
    }));
    return { role: "edit", path, rows };
  });
}

/** The code that the report shows for each finding. It quotes only that, never a whole file. */
export class Listings {
  readonly #tree: Tree;
  /** A file is coloured from its start, so that a quote which begins inside a comment is right too. */
  readonly #colours = new Map<string, Code[]>();
  readonly #holdsSecret = new Map<string, boolean>();

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  of(finding: Finding): Listing[] {
    const placements = placementsOf(this.#tree, finding);
    const own = hasEdits(finding) ? this.#edits(finding.edits, placements) : this.#cited(finding);
    const length = (finding.end_line ?? finding.line) - finding.line;
    const related = (finding.related ?? [])
      .filter(({ file, line }) => file !== finding.file || line !== finding.line)
      .map((other, index) =>
        this.#related(other, finding.cat === CATEGORY.duplicate ? length : 0, index < MOST_RELATED),
      );
    return [...own, ...related];
  }

  /** A report is passed around, so the lines beside a finding must not carry a key along. */
  #quotable(path: string): Document | undefined {
    const document = this.#tree.document(path);
    if (!this.#holdsSecret.has(path)) this.#holdsSecret.set(path, looksSecret(path, document?.text ?? ""));
    return this.#holdsSecret.get(path) ? undefined : document;
  }

  #row(kind: Row["kind"], path: string, line: number): Row {
    const codes = this.#colours.get(path) ?? coloured(path, linesOf(this.#tree.document(path)?.text ?? ""));
    this.#colours.delete(path);
    this.#colours.set(path, codes);
    const [oldest = path] = this.#colours.keys();
    if (this.#colours.size > FILES_KEPT_COLOURED) this.#colours.delete(oldest);
    return { kind, line, code: codes[line - 1] ?? [] };
  }

  #quote(path: string, document: Document, first: number, last: number): Row[] {
    const isCut = last - first >= MOST_CITED_LINES + CONTEXT;
    const end = isCut ? first + MOST_CITED_LINES - 1 : Math.min(last + CONTEXT, document.lines().count);
    const rows = numbers(Math.max(1, first - CONTEXT), end).map((line) =>
      this.#row(line >= first && line <= last ? "cited" : "same", path, line),
    );
    return isCut ? [...rows, gap(`${count(last - end, "more line")}, to line ${last}`)] : rows;
  }

  #cited(finding: Finding): Listing[] {
    const { file: path, grep } = finding;
    const document = citedDocument(this.#tree, finding) && this.#quotable(path);
    if (document) {
      const { start, end } = rangeOf(finding, document.lines());
      return [{ role: "code", path, rows: this.#quote(path, document, start.line, end.line) }];
    }
    const rows = coloured(path, linesOf(grep ?? "")).map((code): Row => ({ kind: "cited", code }));
    return grep ? [{ role: "code", path, rows }] : [];
  }

  #related({ file: path, line }: Related, length: number, isQuoted: boolean): Listing {
    const lineCount = isQuoted ? (this.#quotable(path)?.lines().count ?? 0) : 0;
    // Where a copy ends is not recorded, so only its first line is marked.
    const last = Math.min(line + Math.min(Math.max(length, CONTEXT), MOST_CITED_LINES - 1), lineCount);
    const shown = line <= lineCount ? numbers(Math.max(1, line - CONTEXT), last) : [];
    const rows = shown.map((at) => this.#row(at === line ? "cited" : "same", path, at));
    return { role: "related", path, line, rows };
  }

  #edits(edits: readonly Edit[], placements: Placement[] | undefined): Listing[] {
    return [...groupBy(edits, ({ file }) => file)].flatMap(([path, own]): Listing[] => {
      const placement = placements?.find((placed) => placed.path === path);
      const document = placement && !placement.deletesFile && this.#quotable(path);
      const rows = document && this.#diff(document, placement);
      return rows ? [{ role: "edit", path, rows }] : recordedEdits(own);
    });
  }

  #diff(document: Document, { path, replacements }: Placement): Row[] | undefined {
    const lines = document.lines();
    const { first, last, text } = rewrittenLines(document, replacements);
    const [from, to] = [Math.max(1, first - CONTEXT), Math.min(last + CONTEXT, lines.count)];
    const slice = (a: number, b: number): string =>
      document.text.slice(lines.startOf(a), lines.startOf(b + 1));
    const after = slice(from, first - 1) + text + slice(last + 1, to);
    const options = { context: CONTEXT, maxEditLength: MAX_EDIT_LENGTH };
    const written = coloured(path, linesOf(text));
    return structuredPatch("", "", slice(from, to), after, "", "", options)?.hunks.flatMap((hunk, index) => {
      let [old, current] = [from + hunk.oldStart - 1, from + hunk.newStart - 1];
      const rows = hunk.lines.flatMap((marked): Row[] => {
        const kind = KINDS[marked.charAt(0)];
        if (!kind) return [];
        const row =
          kind === "added"
            ? { kind, code: written[current - first] ?? [marked.slice(1)] }
            : this.#row(kind, path, old);
        if (kind !== "added") old += 1;
        if (kind !== "removed") current += 1;
        return [row];
      });
      return index > 0 ? [gap(), ...rows] : rows;
    });
  }
}
