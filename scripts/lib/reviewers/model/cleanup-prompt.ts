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
const LINE_WIDTH = 300;
/** With its quotes. Generated strings are mostly this short, and no password is. */
const LONGEST_PLAIN_LITERAL = 5;
const DOUBLE_QUOTED = /"[^"]*"/g;
const QUOTED = /"[^"]*"|'[^']*'/g;
/** Advice for the user, which a reviewer cannot act on. */
const FLAG_HINT = /; --[\w -]+ would let it through$/;

/** A proposal that was held, skipped or refused. */
export interface Setback {
  round: number;
  finding: Finding;
}

/** A type error or a generated input can quote a string from any file, so only those of this one are passed on. */
function explanationOf(project: Project, finding: Finding): string[] {
  const { file, held, reason = "", refusal } = finding;
  // The tests' own words have times and paths, which would make each run's prompt another.
  if (held === "tests") return ["Not made: it fails the tests"];
  const text = project.tree.document(file)?.text ?? "";
  const ownOnly = (literal: string): string =>
    literal.length <= LONGEST_PLAIN_LITERAL || text.includes(literal.slice(1, -1)) ? literal : '"…"';
  const why = refusal ? `Tidyline ${refusal}` : `Not made: ${reason.replace(DOUBLE_QUOTED, ownOnly)}`;
  return [
    withoutPrivateText(project, why.replace(FLAG_HINT, "")),
    ...counterexampleOf(finding).map((line) => line.replace(QUOTED, ownOnly)),
  ];
}

function describeSetback(project: Project, { round, finding }: Setback): string {
  const { file, smell, edits = [] } = finding;
  const lines = [
    `Round ${round}, ${file}: ${smell}`,
    ...changedLines(sendableEdits(project, edits)).slice(0, EDIT_LINES_SHOWN),
    ...explanationOf(project, finding),
  ];
  return lines.map((line) => clip(line, LINE_WIDTH)).join("\n  ");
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
