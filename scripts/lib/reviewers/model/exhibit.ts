import type { Finding } from "../../../../schemas/records.ts";
import { Hold } from "../../gate/hold.ts";
import { place } from "../../gate/placement.ts";
import { hasWord } from "../../graph/mentions.ts";
import { type ConstructKind, enclosing, isUnit } from "../../languages/outline.ts";
import { loadParserFor } from "../../languages/registry.ts";
import type { Source } from "../../languages/source.ts";
import { editLines } from "../../reports/edit-lines.ts";
import { blocks, fenced } from "../../reports/markup.ts";
import { categoryName } from "../../reports/report.ts";
import { editsInWholeLines } from "../../reports/whole-lines.ts";
import type { Project } from "../../workspace/project.ts";
import type { Tree } from "../../workspace/tree.ts";
import { sendableEdits, withoutPrivateText } from "./batches.ts";
import { listingOf } from "./context/listing.ts";
import {
  linesBetween,
  linesOf,
  openersOf,
  passageAround,
  type Quote,
  windowAround,
} from "./context/passages.ts";
import { quoted, relatedCode } from "./context/related.ts";

const WINDOW_LINES = 20;
const NEARBY_LINES = 3;
const LONGEST_PASSAGE = 200;
const LONGEST_UNIT = 400;
const MOST_USES = 12;
const DECLARING: ConstructKind[] = ["function", "class", "member", "declaration", "assignment"];
const LINE_WIDTH = 400;
const MOST_EDIT_LINES = 200;
const CITED_CHARACTERS = 8000;

function linesEditedIn(tree: Tree, { file, edits = [] }: Finding): number[] {
  const placements = place(tree, edits);
  const own = placements instanceof Hold ? undefined : placements.find(({ path }) => path === file);
  const lines = own?.before?.lines();
  return own && lines ? own.replacements.flatMap((span) => linesOf(lines, span)) : [];
}

function editsShown(project: Project, { edits = [], file }: Finding): string[] {
  const lines = editLines(editsInWholeLines(project.tree, sendableEdits(project, edits)), file);
  const shown = lines.length > MOST_EDIT_LINES ? [...lines.slice(0, MOST_EDIT_LINES), " …"] : lines;
  return shown.length > 0 ? ["#### Its edits", fenced(shown.join("\n"), "diff")] : [];
}

async function placesCited({ tree }: Project, { related = [] }: Finding): Promise<Quote[]> {
  for (const { file } of related) await loadParserFor(file);
  return related.flatMap(({ file, line }) => {
    const [lines, source] = [tree.document(file)?.lines(), tree.parsed(file)];
    if (!lines || line > lines.count) return [];
    const passage = source ? passageAround(source, line, 2 * WINDOW_LINES) : [];
    return { path: file, lines: [...windowAround(lines, line, NEARBY_LINES), ...passage] };
  });
}

/** A finding on a function or class rests on all of it, and one on a field or variable on its uses. */
function linesAboutDeclaration(source: Source, line: number): number[] {
  const { lines } = source;
  const declared = source
    .outline()
    .constructs.find(
      ({ kind, name, head, start }) =>
        name && DECLARING.includes(kind) && lines.lineAt(head?.start ?? start) === line,
    );
  if (!declared) return [];
  if (isUnit(declared)) return linesOf(lines, declared).slice(0, LONGEST_UNIT);
  if (enclosing(declared, "function")) return [];
  return linesBetween(1, lines.count)
    .filter((one) => hasWord(lines.textOf(one), declared.name as string))
    .slice(0, MOST_USES)
    .flatMap((one) => windowAround(lines, one, NEARBY_LINES));
}

async function codeBehind(project: Project, finding: Finding): Promise<string[]> {
  const { file, line } = finding;
  const document = project.tree.document(file);
  if (!document) return [];
  await loadParserFor(file);
  const [lines, source] = [document.lines(), project.tree.parsed(file)];
  const edited = linesEditedIn(project.tree, finding);
  const subject = new Set([line, ...edited, ...(source ? passageAround(source, line, LONGEST_PASSAGE) : [])]);
  const shown = new Set([
    ...subject,
    ...(source ? linesAboutDeclaration(source, line) : []),
    ...windowAround(lines, line, WINDOW_LINES),
    ...edited.flatMap((one) => windowAround(lines, one, NEARBY_LINES)),
    ...openersOf(lines, line, source),
  ]);
  const isNews = (quote: Quote): boolean => quote.path !== file || quote.lines.some((one) => !shown.has(one));
  return [
    fenced(listingOf(lines, { shown, width: LINE_WIDTH })),
    ...editsShown(project, finding),
    quoted(
      project,
      "Other places that it cites",
      (await placesCited(project, finding)).filter(isNews),
      CITED_CHARACTERS,
    ),
    relatedCode(project, [{ path: file, lines: subject, seen: shown }]),
  ];
}

/** A finding, its edits and the code that it rests on, for another reviewer to judge. */
export async function exhibitOf(project: Project, finding: Finding): Promise<string> {
  const { file, line, cat, sev, smell, principle, refactoring, suggested, changes_behaviour, refusal } =
    finding;
  const record = {
    file,
    line,
    cat: `${cat} ${categoryName(cat)}`,
    sev,
    smell,
    principle,
    refactoring,
    suggested,
    changes_behaviour,
    tidyline: refusal && withoutPrivateText(project, refusal),
  };
  return blocks(fenced(JSON.stringify(record, null, 1), "json"), await codeBehind(project, finding));
}
