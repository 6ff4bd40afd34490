import * as z from "zod/mini";
import { FileReviewAnswer, Reported } from "../../../../schemas/answers.ts";
import type { FileRecord, Finding } from "../../../../schemas/records.ts";
import { DispatchError } from "../../models/backend.ts";
import { type BatchQuestion, FILE_REVIEW, type Model } from "../../models/model.ts";
import { Refusal } from "../../operations/operator.ts";
import { blocks, fenced } from "../../reports/markup.ts";
import { findingId } from "../../rules/identity.ts";
import { categories } from "../../rules/rubric.ts";
import { CATEGORY } from "../../rules/traits.ts";
import { once } from "../../system/collections.ts";
import { readReferenceText } from "../../system/installation.ts";
import { citationHolds } from "../../workspace/citations.ts";
import type { Project } from "../../workspace/project.ts";
import { isWelcome, nearChangeTest, recordPath } from "./admission.ts";
import { whyPrivate, whyUnsendable } from "./batches.ts";
import { conventionsFor } from "./conventions.ts";
import { editsFor, requestOf } from "./operations.ts";
import { fileHeading, numbered, promptFor, section } from "./prompts.ts";

const ATTEMPTS = 2;

/** By path, why the challenge rejected an earlier review. */
export type Objections = Record<string, string[]>;

export interface FileReviewContext {
  project: Project;
  model: Model;
  objections?: Objections | undefined;
}

export interface ModelReview {
  path: string;
  findings: Finding[];
  hallucinations: number;
  /** Why the model did not review the file. */
  unreviewed?: string;
}

/** What a model said of one file. `strays` counts its batch's findings in files that were not sent. */
const Said = z.object({ reported: z.array(Reported), strays: z.int() });
type Said = z.infer<typeof Said>;

const standingOrders = once(() =>
  blocks(
    readReferenceText("principles.md"),
    readReferenceText("checklist.md"),
    section("TASK", promptFor("file-review"), promptFor("operations"), promptFor("gate")),
  ),
);

function describeFile(
  { project, objections = {} }: FileReviewContext,
  { path, kind, changed }: FileRecord,
): string {
  const lines = project.tree.document(path)?.lines();
  const ranges = changed?.map((range) => range.join("-")).join(", ");
  const remarks = [kind === "test" && "a test", changed && `review only lines ${ranges || "near deletions"}`];
  const earlier = Object.hasOwn(objections, path) ? objections[path] : undefined;
  return blocks(
    fileHeading(path, remarks.filter(Boolean).join("; ")),
    lines && numbered(lines),
    earlier && [promptFor("objections"), fenced(earlier.join("\n"))],
  );
}

/** Answers are kept by file, so that a change to one file, or to how they are batched, costs only that file. */
const subjectOf = (context: FileReviewContext, file: FileRecord): unknown => [
  standingOrders(),
  conventionsFor(context.project.tree, [file.path]),
  describeFile(context, file),
];

const questionIn = ({ root }: Project): BatchQuestion<z.infer<typeof FileReviewAnswer>, Said> => ({
  role: FILE_REVIEW,
  answer: FileReviewAnswer,
  part: Said,
  split({ findings }, paths) {
    const all = findings.map((finding) => ({ ...finding, file: recordPath(root, finding.file) }));
    const strays = all.filter(({ file }) => !paths.includes(file)).length;
    return paths.map((path, index) => ({
      reported: all.filter(({ file }) => file === path),
      strays: index === 0 ? strays : 0,
    }));
  },
});

function dispatch(context: FileReviewContext, files: FileRecord[]): Promise<Said[]> {
  const { project, model } = context;
  const paths = files.map(({ path }) => path);
  const prompt = {
    stable: standingOrders(),
    variable: blocks(
      conventionsFor(project.tree, paths),
      section(
        "FILES",
        files.map((file) => describeFile(context, file)),
      ),
    ),
  };
  const items = files.map((file) => ({ name: file.path, subject: subjectOf(context, file) }));
  return model.askBatch(questionIn(project), prompt, items, ATTEMPTS);
}

/** A finding's edits and operations are made all or none, and none if one of them is in another file. */
async function fixOf(project: Project, reported: Reported): Promise<Pick<Finding, "edits" | "refusal">> {
  const { file } = reported;
  const edits = reported.edits.map((edit) => ({ ...edit, file: recordPath(project.root, edit.file) }));
  const operations = reported.operations.map((named) => requestOf(project, named));
  const isUsable =
    edits.every((edit) => edit.file === file && edit.old_string !== edit.new_string) &&
    operations.every(({ operation }) => operation.file === file);
  const outcome = isUsable ? await editsFor(project, edits, operations) : [];
  if (outcome instanceof Refusal) return { refusal: outcome.reason };
  return outcome.length > 0 ? { edits: outcome } : {};
}

/** Undefined when its citation does not hold. */
async function toFinding(
  { project, model }: FileReviewContext,
  reported: Reported,
): Promise<Finding | undefined> {
  const { cat, file, line, sev, falsifiable, smell, principle, refactoring, suggested } = reported;
  const grep = (falsifiable && reported.grep?.trim()) || null;
  const lines = project.tree.document(file)?.lines();
  const finding = {
    cat,
    file,
    line,
    sev,
    falsifiable,
    grep,
    // Reports go on from it, and add their own full stop.
    smell: smell.replace(/(?<=[^.])\.\s*$/, ""),
    principle: principle || (categories()[cat]?.principle ?? ""),
    refactoring,
    suggested,
  };
  if (!lines || falsifiable !== (grep !== null) || !citationHolds(project.tree, finding)) return undefined;
  const related = reported.related
    .map((place) => ({ file: recordPath(project.root, place.file), line: place.line, cat }))
    .filter(
      (place) =>
        !whyPrivate(project, place.file) && citationHolds(project.tree, { ...finding, ...place, grep: null }),
    );
  const changesBehaviour = reported.changes_behaviour ?? cat === CATEGORY.silentFailure;
  return {
    ...finding,
    id: findingId(cat, file, lines, line),
    source: model.source,
    ...(related.length > 0 && { related }),
    ...(await fixOf(project, reported)),
    ...(changesBehaviour && { changes_behaviour: true }),
  };
}

async function admit(
  context: FileReviewContext,
  file: FileRecord,
  { reported, strays }: Said,
): Promise<ModelReview> {
  const cited = (await Promise.all(reported.map((one) => toFinding(context, one)))).flatMap(
    (one) => one ?? [],
  );
  const findings = [];
  for (const finding of cited) if (await isWelcome(context.project, file, finding)) findings.push(finding);
  const isNearChange = once(() => nearChangeTest(context.project.tree, file));
  return {
    path: file.path,
    findings: findings.filter(({ line }) => isNearChange()(line)),
    hallucinations: strays + reported.length - cited.length,
  };
}

/** A model's review of each file in a batch, in at most one dispatch and its repeat. */
export async function reviewWithModel(
  context: FileReviewContext,
  batch: readonly FileRecord[],
): Promise<ModelReview[]> {
  const { project, model } = context;
  const outcomes = new Map<string, Said | string | undefined>(
    batch.map((file) => [
      file.path,
      whyUnsendable(project, model, file.path) ??
        model.recallPart(questionIn(project), subjectOf(context, file)),
    ]),
  );
  const open = batch.filter(({ path }) => !outcomes.get(path));
  try {
    const said = open.length > 0 ? await dispatch(context, open) : [];
    for (const [index, { path }] of open.entries()) outcomes.set(path, said[index]);
  } catch (error) {
    if (!(error instanceof DispatchError)) throw error;
    for (const { path } of open) outcomes.set(path, `the reviewer failed: ${error.message}`);
  }
  const reviews = [];
  for (const file of batch) {
    const outcome = outcomes.get(file.path) ?? "";
    reviews.push(
      typeof outcome === "string"
        ? { path: file.path, findings: [], hallucinations: 0, unreviewed: outcome }
        : await admit(context, file, outcome),
    );
  }
  return reviews;
}
