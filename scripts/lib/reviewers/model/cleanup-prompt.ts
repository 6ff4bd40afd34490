import type { Finding } from "../../../../schemas/records.ts";
import { isFullyRead } from "../../languages/registry.ts";
import type { Prompt } from "../../models/backend.ts";
import { counterexampleOf } from "../../reports/counterexample.ts";
import { changedLines } from "../../reports/edit-lines.ts";
import { blocks, fenced } from "../../reports/markup.ts";
import { readReferenceText } from "../../system/installation.ts";
import { clip } from "../../system/words.ts";
import type { Project } from "../../workspace/project.ts";
import { sendableEdits, withoutPrivateText } from "./batches.ts";
import type { Excerpt } from "./context/excerpt.ts";
import { relatedCode } from "./context/related.ts";
import { conventionsFor } from "./conventions.ts";
import { promptFor, section } from "./prompts.ts";

const EDIT_LINES_SHOWN = 6;
const LINE_WIDTH = 240;

/** A proposal that was held, skipped or refused. */
export interface Setback {
  round: number;
  finding: Finding;
}

function describeSetback(project: Project, { round, finding }: Setback): string {
  const { file, smell, edits = [], held, reason = "", refusal } = finding;
  // The tests' own words have times and paths, which would make each run's prompt another.
  const why = held === "tests" ? "it fails the tests" : reason;
  const lines = [
    ...changedLines(sendableEdits(project, edits)).slice(0, EDIT_LINES_SHOWN),
    withoutPrivateText(project, refusal ? `Tidyline ${refusal}` : `Not made: ${why}`),
    ...counterexampleOf(finding),
  ];
  return [`Round ${round}, ${file}: ${smell}`, ...lines].map((line) => clip(line, LINE_WIDTH)).join("\n  ");
}

/** The five sections of one dispatch. */
export function cleanupPrompt(
  project: Project,
  batch: readonly Excerpt[],
  setbacks: readonly Setback[],
  instructions: string | undefined,
): Prompt {
  const paths = batch.map(({ change }) => change.file.path);
  const related = relatedCode(
    project,
    batch.map(({ change, shown, outline }) => ({
      path: change.file.path,
      lines: change.added,
      seen: new Set([...shown, ...outline]),
    })),
  );
  const earlier = setbacks
    .filter(({ finding }) => paths.includes(finding.file))
    .map((setback) => describeSetback(project, setback));
  return {
    stable: section(
      "CLEANUP CHECKLIST",
      readReferenceText("checklist.md"),
      conventionsFor(project.tree, paths),
    ),
    variable: blocks(
      section(
        "CHANGED FILES",
        promptFor("listing"),
        batch.map(({ text }) => text),
        related && [promptFor("related"), related],
        earlier.length > 0 ? [promptFor("setbacks"), fenced(earlier.join("\n\n"))] : [],
      ),
      section("CUSTOM INSTRUCTIONS", instructions?.trim() || "(none)"),
      section("REVIEWER PROMPT", promptFor("cleanup"), promptFor("gate")),
      section(
        "RESPONSE FORMAT",
        promptFor("cleanup-format"),
        paths.some(isFullyRead) ? promptFor("operations") : "",
      ),
    ),
  };
}
