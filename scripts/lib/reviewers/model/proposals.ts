// From a cleanup answer to findings.

import type { CleanupAnswer } from "../../../../schemas/answers.ts";
import type { Operation } from "../../../../schemas/operations.ts";
import type { Edit, Finding } from "../../../../schemas/records.ts";
import { loadParserFor, parserFor } from "../../languages/registry.ts";
import { haveSameTree, Skipped } from "../../languages/source.ts";
import { applyReplacements, differingSpans, Lines, type Span, withLineFeeds } from "../../languages/text.ts";
import { citationOf } from "../../rules/identity.ts";
import { categories, severityOf } from "../../rules/rubric.ts";
import { CATEGORY } from "../../rules/traits.ts";
import { groupBy } from "../../system/collections.ts";
import { type Document, editOf } from "../../workspace/document.ts";
import type { Project } from "../../workspace/project.ts";
import { recordPath } from "./admission.ts";
import type { Excerpt } from "./context/excerpt.ts";
import { linesBetween, linesOf } from "./context/passages.ts";
import { describeOperation, type Requested, requestOf } from "./operations.ts";
import type { ModelContext } from "./second-opinion.ts";

const UNSTATED_CATEGORY = CATEGORY.ceremony;

/** The lines of a file that an edit or an operation is about. None for text that is not in the file yet. */
export interface Target {
  file: string;
  lines: number[];
}

/** What goes through the gate as one: an edit, an operation, or a group of them. */
export interface Proposal {
  /** It has the text edits. */
  finding: Finding;
  operations: Requested[];
  targets: Target[];
}

type TextEntry = CleanupAnswer["mechanical_edits"][number];
type OperationEntry = CleanupAnswer["operations"][number];

type Member = Pick<TextEntry, "rationale" | "cat" | "group"> & {
  target: Target;
  edit?: Edit;
  requested?: Requested;
};

export function noteOn(
  { project, model }: ModelContext,
  file: string,
  smell: string,
  stated: string | null = null,
): Finding {
  const cat = stated ?? UNSTATED_CATEGORY;
  return {
    cat,
    file: recordPath(project.root, file),
    line: 1,
    sev: severityOf({ cat }, project.config),
    falsifiable: false,
    grep: null,
    smell,
    principle: categories()[cat]?.principle ?? "",
    refactoring: "",
    suggested: "",
    source: model.source,
  };
}

function spansOf(part: string, text: string): Span[] {
  const spans = [];
  for (let start = text.indexOf(part); start >= 0; start = text.indexOf(part, start + 1))
    spans.push({ start, end: start + part.length });
  return spans;
}

async function changesOnlyComments({ tree }: Project, path: string, edited: string): Promise<boolean> {
  await loadParserFor(path);
  const [before, after] = [tree.parsed(path), parserFor(path)?.(path, edited)];
  if (!before || !after || after instanceof Skipped) return false;
  return haveSameTree(before, after);
}

/** An edit of just these lines, by offset. It has no context, which another edit might change first. */
function pinnedEdit(file: string, document: Document, edited: string, first: number, last: number): Edit {
  const text = withLineFeeds(document.text);
  const { start, end } = new Lines(text).spanOf(first, last);
  const written = edited.slice(start, edited.length - (text.length - end));
  return editOf(file, document, { ...document.lines().spanOf(first, last), text: written });
}

/** Text that the model saw once may be in the rest of the file again. The edit is then pinned to the place that it saw. */
async function textMember(project: Project, entry: TextEntry, batch: readonly Excerpt[]): Promise<Member> {
  const { old_string, new_string } = entry;
  const file = recordPath(project.root, entry.file);
  const member = { ...entry, edit: { file, old_string, new_string }, target: { file, lines: [] } };
  const document = project.tree.document(file);
  if (!document) return member;
  const [text, old, current] = [
    withLineFeeds(document.text),
    withLineFeeds(old_string),
    withLineFeeds(new_string),
  ];
  const [lines, matches] = [new Lines(text), spansOf(old, text)];
  const shown = batch.find(({ change }) => change.file.path === file)?.shown;
  const seen = matches.filter((match) => linesOf(lines, match).every((line) => shown?.has(line)));
  const match = seen[0] ?? matches[0];
  if (!match) return member;

  const [{ start, end }] = differingSpans(old, current);
  const changed = linesOf(lines, {
    start: match.start + Math.min(start, old.length - 1),
    end: match.start + end,
  });
  const edited = applyReplacements(text, [{ ...match, text: current }]);
  const needsPin = matches.length > 1 && seen.length === 1;
  return {
    ...member,
    cat: entry.cat ?? ((await changesOnlyComments(project, file, edited)) ? CATEGORY.narration : null),
    target: { file, lines: changed },
    ...(needsPin && {
      edit: pinnedEdit(file, document, edited, changed[0] as number, changed.at(-1) as number),
    }),
  };
}

async function linesNamedBy({ tree }: Project, operation: Operation): Promise<number[]> {
  const count = tree.document(operation.file)?.lines().count ?? 0;
  if (operation.kind === "extract") return linesBetween(operation.start, Math.min(operation.end, count));
  await loadParserFor(operation.file);
  const source = tree.parsed(operation.file);
  if (!source) return [];
  const names = "names" in operation ? operation.names : [operation.name];
  const { variables, routines } = source.symbols();
  const declared = [...variables, ...routines.map(({ construct }) => construct)].flatMap(
    ({ name = "", head }) => (head && names.includes(name) ? source.lines.lineAt(head.start) : []),
  );
  const wanted = "line" in operation ? operation.line : undefined;
  return declared.filter((line) => wanted === undefined || line === wanted);
}

async function operationMember(
  project: Project,
  { operation: named, rationale, cat, group }: OperationEntry,
): Promise<Member> {
  const requested = requestOf(project, named);
  const { operation } = requested;
  return {
    rationale: rationale || describeOperation(operation),
    cat,
    group,
    requested,
    target: { file: operation.file, lines: await linesNamedBy(project, operation) },
  };
}

/** It is cited at the first line that it changes, rather than at its context. */
function proposalOf(context: ModelContext, members: Member[]): Proposal {
  const {
    file,
    lines: [line],
  } = (members[0] as Member).target;
  const smell = members.find(({ rationale }) => rationale)?.rationale ?? "An edit with no stated reason";
  const note = noteOn(context, file, smell, members.find(({ cat }) => cat)?.cat);
  const lines = context.project.tree.document(file)?.lines();
  const edits = members.flatMap(({ edit }) => edit ?? []);
  return {
    finding: {
      ...note,
      ...(edits.length > 0 && { edits }),
      ...(lines && line && { line, ...citationOf(note.cat, file, lines, line) }),
    },
    operations: members.flatMap(({ requested }) => requested ?? []),
    targets: members.map(({ target }) => target),
  };
}

/** Operations come last, since they change the text that the other edits quote. */
export async function proposalsIn(
  context: ModelContext,
  answer: CleanupAnswer,
  batch: readonly Excerpt[],
): Promise<Proposal[]> {
  const { project } = context;
  const members = await Promise.all([
    ...answer.mechanical_edits
      .filter(({ old_string, new_string }) => old_string !== new_string)
      .map((entry) => textMember(project, entry, batch)),
    ...answer.operations.map((entry) => operationMember(project, entry)),
  ]);
  return [...groupBy(members, (member) => member.group ?? member).values()]
    .map((group) => proposalOf(context, group))
    .sort((a, b) => Number(a.operations.length > 0) - Number(b.operations.length > 0));
}
