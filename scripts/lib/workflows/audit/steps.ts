import type { Run } from "../../../../state/runs.ts";
import { painterFor, showStatus } from "../../system/terminal.ts";

const STEPS = [
  "discover",
  "load rules",
  "review",
  "collect",
  "classify",
  "verify",
  "render",
  "challenge",
  "plan",
] as const;
export type Step = (typeof STEPS)[number];

/** Records a finished step. On a terminal it is ticked off, with the next one under it. */
export function tick(run: Run, step: Step): void {
  run.completeStep(step);
  const paint = painterFor(process.stderr);
  const next = STEPS[STEPS.indexOf(step) + 1];
  showStatus(`${paint("green", "✓")} ${step}\n${next ? paint("dim", `· ${next}`) : ""}`);
}
