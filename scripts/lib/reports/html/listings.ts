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
import { differingLines, numbers, type Passage } from "./copies.ts";
import type { Code, Listing, Row } from "./data.ts";

const CONTEXT = 3;
const MOST_CITED_LINES = 30;
const MOST_RELATED = 3;
const FILES_KEPT_COLOURED = 32;
const MAX_EDIT_LENGTH = 1000;
const KINDS: Record<string, Row["kind"]> = { "+": "added", "-": "removed", " ": "same" };

const linesOf = (text: string): string[] => (text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/));

const isCopy = ({ cat }: Related): boolean => cat === CATEGORY.duplicate;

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
    const cited = this.#cited(finding);
    const others = (finding.related ?? [])
      .filter(({ file, line }) => file !== finding.file || line !== finding.line)
      .map((place, index) => {
        const passage = index < MOST_RELATED ? this.#passageAt(place) : undefined;
        const isComparable = cited && passage && isCopy(place) && place.end_line !== undefined;
        const [here, there] = isComparable ? differingLines(cited, passage) : [[], []];
        return { here, listing: this.#related(place, passage, there) };
      });
    const differing = others.flatMap(({ here }) => here);
    const own = hasEdits(finding)
      ? this.#edits(finding.edits, placementsOf(this.#tree, finding))
      : this.#code(finding, cited, differing);
    return [...own, ...others.map(({ listing }) => listing)];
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

  /** Of a long passage, only its start and the lines that differ from its copy. A gap says what is left out. */
  #quote(path: string, { lines, first, last }: Passage, differing: readonly number[]): Row[] {
    const marked = new Set(differing);
    const isNearMark = (line: number): boolean =>
      numbers(line - 1, line + 1).some((near) => marked.has(near));
    const isLong = last - first >= MOST_CITED_LINES + CONTEXT;
    const shown = numbers(
      Math.max(1, first - CONTEXT),
      isLong ? last : Math.min(last + CONTEXT, lines.count),
    ).filter((line) => !isLong || line < first + MOST_CITED_LINES || isNearMark(line));
    return shown.flatMap((line, index) => {
      const kind = line >= first && line <= last ? "cited" : "same";
      const row = this.#row(marked.has(line) ? "differs" : kind, path, line);
      const lastHidden = (shown[index + 1] ?? last + 1) - 1;
      return lastHidden > line
        ? [row, gap(`${count(lastHidden - line, "more line")}, to line ${lastHidden}`)]
        : row;
    });
  }

  #cited(finding: Finding): Passage | undefined {
    const lines = citedDocument(this.#tree, finding) && this.#quotable(finding.file)?.lines();
    if (!lines) return undefined;
    const { start, end } = rangeOf(finding, lines);
    return { lines, first: start.line, last: end.line };
  }

  #passageAt({ file, line, end_line: end = line }: Related): Passage | undefined {
    const lines = this.#quotable(file)?.lines();
    if (!lines || line > lines.count) return undefined;
    return { lines, first: line, last: Math.min(Math.max(line, end), lines.count) };
  }

  #code({ file: path, grep }: Finding, cited: Passage | undefined, differing: readonly number[]): Listing[] {
    if (cited) return [{ role: "code", path, rows: this.#quote(path, cited, differing) }];
    const rows = coloured(path, linesOf(grep ?? "")).map((code): Row => ({ kind: "cited", code }));
    return grep ? [{ role: "code", path, rows }] : [];
  }

  #related(place: Related, passage: Passage | undefined, differing: readonly number[]): Listing {
    const { file: path, line, end_line: end } = place;
    const rows = passage ? this.#quote(path, passage, differing) : [];
    // A model, another tool and an older release say only where a copy starts.
    if (passage && isCopy(place) && end === undefined && line + CONTEXT < passage.lines.count)
      rows.push(gap("The finding does not say where this copy ends"));
    return { role: isCopy(place) ? "copy" : "related", path, line, rows };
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
