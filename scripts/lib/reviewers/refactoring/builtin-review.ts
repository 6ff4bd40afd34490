import {
  type Card,
  needsImplementer,
  type Objection,
  type PlannedFile,
  type Report,
  type Review,
} from "../../../../schemas/refactor.ts";
import { runRules } from "../../rules/run.ts";
import { missingFrom } from "../../system/collections.ts";
import { count } from "../../system/words.ts";
import type { Document } from "../../workspace/document.ts";
import { fileRecord } from "../../workspace/paths.ts";
import type { Project } from "../../workspace/project.ts";
import type { TextChange } from "../../workspace/tree.ts";
import { STEP_RULES } from "./builtin-steps.ts";
import { duplicationBetween } from "./duplication.ts";
import {
  brokenWiring,
  type Fault,
  lostFromPublicApi,
  newCycles,
  rewordedStrings,
  type Versions,
} from "./wiring.ts";

export const lineCount = (document: Document | undefined): number =>
  document?.text ? document.lines().count : 0;

export function actionOf({ before, after }: TextChange): PlannedFile["action"] {
  if (!before) return "create";
  return after ? "change" : "delete";
}

export const netLines = (changes: readonly TextChange[]): number =>
  changes.reduce((sum, { before, after }) => sum + lineCount(after) - lineCount(before), 0);

/** Whether code only went, names and paths changed, or imports came. Layout counts for nothing. */
function isMechanical({ before, after }: Versions, path: string): boolean {
  const constructsOf = ({ tree }: Project): string[] => {
    const source = tree.parsed(path);
    const kinds = source?.outline().constructs.map(({ kind }) => kind) ?? [];
    return kinds.filter((kind) => !["import", "declaration", "other"].includes(kind));
  };
  const required =
    after.tree
      .parsed(path)
      ?.text.match(/\brequire\(/g)
      ?.map(() => "call" as const) ?? [];
  return missingFrom([...constructsOf(before), ...required], constructsOf(after)).length === 0;
}

export function sizeOf(
  versions: Versions,
  card: Card,
  { path, before, after }: TextChange,
): Report["changes"][number]["size"] {
  if (lineCount(after) <= card.max_lines) return "within";
  if (card.decisions.some(({ kind, file }) => kind === "size-waiver" && file === path)) return "waived";
  const isByRules = card.steps.every(
    (step) => !needsImplementer(step) || step.files.every((file) => file.path !== path),
  );
  return lineCount(before) > card.max_lines && (isByRules || isMechanical(versions, path))
    ? "exempt"
    : "over";
}

const fixesLeft = (project: Project, paths: readonly string[]): number =>
  paths.flatMap((path) => {
    const source = project.tree.parsed(path);
    return source ? runRules(project, fileRecord(path), source, STEP_RULES).filter(({ fix }) => fix) : [];
  }).length;

const graded = (severity: Objection["severity"], faults: Fault[]): Objection[] =>
  faults.map((fault) => ({ severity, ...fault }));

/** The two verdicts, as far as they can be computed. Whether a model's step is simpler is for a model to say. */
export function reviewBuiltIn(versions: Versions, card: Card): Review {
  const { before, after } = versions;
  const changes = after.tree.changes();
  const paths = changes.map(({ path }) => path);
  const hasJudgement = card.steps.some(needsImplementer);
  const breaks = [
    ...brokenWiring(versions),
    ...newCycles(versions),
    ...lostFromPublicApi(versions, card),
    ...rewordedStrings(versions, card),
  ];
  const oversized = changes
    .filter((change) => sizeOf(versions, card, change) === "over")
    .map(({ path, after: document }) => ({
      file: path,
      description: `it has ${lineCount(document)} lines, over the limit of ${card.max_lines}, and the card has no waiver`,
    }));
  const { removed, added } = duplicationBetween(before, after);
  const isBetter =
    hasJudgement ||
    card.steps.some(({ operations }) => operations) ||
    removed > 0 ||
    netLines(changes) < 0 ||
    fixesLeft(after, paths) < fixesLeft(before, paths);
  const setbacks = [
    // Deleting dead code can leave two functions alike that were so already.
    hasJudgement && added > 0 && `the change adds ${count(added, "duplicate line")}`,
    !isBetter && "the change leaves the code no simpler",
  ].flatMap((description) => (description ? { file: "", description } : []));
  return {
    behaviour_kept: breaks.length === 0,
    simpler: setbacks.length === 0,
    findings: [...graded("critical", breaks), ...graded("important", [...oversized, ...setbacks])],
  };
}
