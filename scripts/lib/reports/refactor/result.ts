import type {
  Card,
  RefactorResult,
  Report,
  Status,
  TargetMap,
  TargetResult,
  Validation,
} from "../../../../schemas/refactor.ts";
import { type Paint, printable, type Style } from "../../system/terminal.ts";
import { count, listSome } from "../../system/words.ts";
import { addAsides, addCard, addHeading, placeOf, stepRemarks } from "./card.ts";
import { Page, signedLines } from "./page.ts";

const STYLES: Record<Status, Style> = {
  PASS: "green",
  PASS_WITH_WARNINGS: "yellow",
  NO_CHANGE: "green",
  NEEDS_CLARIFICATION: "yellow",
  BLOCKED: "red",
  ERROR: "red",
};

const SIZES = {
  within: "",
  exempt: "; it was already over the size limit",
  waived: "; over the size limit, as you allowed",
  over: "; over the size limit",
};

const TAGS = {
  created: "created",
  "edited-from-clean": "edited",
  "edited-over-pre-existing": "edited on top of uncommitted changes",
};

function describeValidation({ result, command, before, after, reached }: Validation): string {
  if (!before || !after) return result;
  const run = ({ exit_code, tests_passed }: typeof before): string =>
    `exit ${exit_code ?? "none"}, ${tests_passed === null ? "number of tests unknown" : `${count(tests_passed, "test")} passed`}`;
  const runs =
    run(before) === run(after)
      ? `${run(after)}, before and after`
      : `before, ${run(before)}; after, ${run(after)}`;
  const reach =
    result === "passed"
      ? `; they reached ${reached ? "the change" : "only some of the change, or none"}`
      : "";
  return `${result}: \`${command}\`, ${runs}${reach}`;
}

type ReportedChange = Report["changes"][number];

function describeChange({ path, action, tag, lines_before, lines_after, size }: ReportedChange): string {
  if (action === "delete")
    return `${path}: deleted${tag === "edited-over-pre-existing" ? ", with its uncommitted changes" : ""}`;
  const from = action === "create" ? "" : `${lines_before} to `;
  return `${path}: ${TAGS[tag]}, ${from}${count(lines_after, "line")}${SIZES[size]}`;
}

function addReport(page: Page, card: Card, map: TargetMap | null, report: Report): void {
  const { changes, steps, net_lines, duplicate_lines, validation, review, fix_cycles } = report;
  const yesOrNo = (verdict: boolean): string => (verdict ? "yes" : "NO");
  page
    .field(
      "Diagnosis",
      card.diagnoses.map((one) => `${one.id} ${placeOf(one, map)} ${one.text}`),
    )
    .field(
      "Steps",
      steps.map(({ id, action, rung, evidence }) => `${id} ${action} (${stepRemarks(rung, evidence)})`),
    )
    .field("Changes", changes.map(describeChange))
    .field("Net", [
      `${signedLines(net_lines)}; duplicate lines: ${duplicate_lines.removed} removed, ${duplicate_lines.added} added`,
    ])
    .field("Tests", [describeValidation(validation)])
    .field("Review", [
      `behaviour kept: ${yesOrNo(review.behaviour_kept)}; simpler: ${yesOrNo(review.simpler)}; ${count(fix_cycles, "round")} of fixes`,
      ...review.findings
        .filter(({ severity }) => severity !== "minor")
        .map(({ severity, file, description }) => `${severity}: ${file} ${description}`),
    ])
    .field("Approval", [
      report.approved_by === "user" ? "given for this card" : "by --auto-approve, so nobody was asked",
    ])
    .field("Model", [report.dispatch]);
}

function addTarget(page: Page, result: TargetResult, isOneOfSeveral: boolean): void {
  const { target, status, warnings, reason, next, map, card, report } = result;
  if (!isOneOfSeveral) page.field("Warning", warnings, "yellow");
  if (target) addHeading(page, target, map);

  page
    .gap()
    .field("Status", [isOneOfSeveral && status], STYLES[status])
    .field("Warning", isOneOfSeveral ? warnings : [], "yellow");
  if (card && report) addReport(page, card, map, report);
  if (card && card.steps.length === 0) addAsides(page, card, map);
  if (report) page.field("Note", card?.disclosures.filter((text) => !warnings.includes(text)) ?? []);
  page.field("Reason", [reason]).field("Next", [next]);
}

/** The status, then a card or a report for each target, and last the state of the tree. */
export function describeResult(
  result: RefactorResult,
  paint: Paint,
  width: number | undefined,
  wasShown: boolean,
): string {
  const { status, plan_hash, run, reason, next, written, targets } = result;
  const page = new Page(paint, width).raw(paint(STYLES[status], status));
  for (const target of targets) {
    const waiting = !target.report && !target.reason && target.card;
    if (!waiting) addTarget(page, target, targets.length > 1);
    if (!waiting || wasShown) continue;
    addHeading(page, target.target, target.map);
    addCard(page, waiting, target.map);
  }
  if (targets.length > 1 || reason) page.gap();
  page
    .field("Reason", [reason])
    .field("Plan hash", [reason && plan_hash])
    .field("Next", next?.split("\n") ?? []);
  const isBlocked = targets.some((target) => target.status === "BLOCKED" && target.report);
  const files = `${listSome(written.map(printable))} changed, and not committed${isBlocked ? ", although the review objects" : ""}.`;
  page.field(
    "Result",
    written.length > 0 ? [files, `To take it back: tidyline undo ${run}`] : ["Tidyline changed no file."],
  );
  return page.toString();
}
