import { DebateAnswer } from "../../../../schemas/answers.ts";
import type { Finding } from "../../../../schemas/records.ts";
import type { Challenged } from "../../../../schemas/verdicts.ts";
import { DispatchError } from "../../models/backend.ts";
import { blocks, fenced } from "../../reports/markup.ts";
import { UNVERIFIED_REWRITE } from "../../reports/report.ts";
import { allFinished } from "../../system/collections.ts";
import { warn } from "../../system/terminal.ts";
import { count } from "../../system/words.ts";
import { citationHolds } from "../../workspace/citations.ts";
import { whyPrivate } from "./batches.ts";
import { exhibitOf } from "./exhibit.ts";
import { promptFor, section } from "./prompts.ts";
import { isJudgement, type ModelContext } from "./second-opinion.ts";

const MOST_PERCENT_DEBATED = 15;
const MOST_WORDS = 40;
const ATTEMPTS = 2;
const SIDES = ["A", "B"];

type Stand = DebateAnswer | undefined;

const asData = (value: unknown): string => fenced(JSON.stringify(value, null, 1), "json");

async function standOf(
  { project, model }: ModelContext,
  finding: Challenged,
  side: string,
  earlier: object | undefined,
): Promise<Stand> {
  const { verdict, verdict_reason, rewrite_reason } = finding;
  const variable = blocks(
    section("FINDING", await exhibitOf(project, finding)),
    section(
      "SO FAR",
      asData({ why_no_rewrite: rewrite_reason, tentative_verdict: verdict, because: verdict_reason }),
    ),
    earlier && section("FIRST ROUND", asData(earlier)),
    `You are reviewer ${side}.`,
  );
  try {
    const answer = await model.ask(
      "debate",
      { stable: promptFor("debate"), variable },
      DebateAnswer,
      ATTEMPTS,
    );
    return { ...answer, reason: answer.reason.trim().split(/\s+/).slice(0, MOST_WORDS).join(" ") };
  } catch (error) {
    if (!(error instanceof DispatchError)) throw error;
    warn(`a debater of ${finding.file}:${finding.line} failed: ${error.message}.`);
    return undefined;
  }
}

function settled({ project }: ModelContext, finding: Challenged, stands: Stand[]): Challenged {
  const [a, b] = stands;
  const supported = stands.filter(
    (stand) =>
      stand?.line &&
      stand.quote?.trim() &&
      citationHolds(project.tree, { ...finding, line: stand.line, grep: stand.quote.trim() }),
  );
  const kept = finding.verdict === "REVISE" ? "REVISE" : "KEEP";
  const wonBy = (winner: Stand, debate: string): Challenged => ({
    ...finding,
    verdict: winner?.verdict === "DROP" ? "DROP" : kept,
    verdict_reason: winner?.reason || "the debate did not refute it",
    debate,
  });
  // A side that did not answer has not lost.
  if (!a || !b) return wonBy(undefined, "tie");
  if (a.verdict === b.verdict) return wonBy(a, "agreement");
  return supported.length === 1 ? wonBy(supported[0], "citation") : wonBy(undefined, "tie");
}

async function debate(context: ModelContext, finding: Challenged): Promise<Challenged> {
  const first = await allFinished(SIDES.map((side) => standOf(context, finding, side, undefined)));
  const [a, b] = first;
  if (!a || !b || a.verdict === b.verdict) return settled(context, finding, first);
  const second = SIDES.map((side, index) =>
    standOf(context, finding, side, { yours: first[index], the_other: first[1 - index] }),
  );
  return settled(context, finding, await allFinished(second));
}

/** Judged on the finding as it was before the challenger had its say. */
export const needsDebate = (finding: Finding): boolean =>
  isJudgement(finding) && finding.sev === "high" && finding.suggested === UNVERIFIED_REWRITE;

/** Settles the pending verdicts, as many as the cap allows. The rest stay tentative. */
export async function holdDebates(
  verdicts: readonly Challenged[],
  isPending: (index: number) => boolean,
  context: ModelContext,
): Promise<Challenged[]> {
  const pending = verdicts.filter(
    ({ file }, index) => isPending(index) && !whyPrivate(context.project, file),
  );
  const held = pending.slice(0, Math.floor((verdicts.length * MOST_PERCENT_DEBATED) / 100));
  if (held.length < pending.length) {
    warn(
      `over ${MOST_PERCENT_DEBATED}% of the findings would be debated, so no debate was started on ${count(pending.length - held.length, "finding")}.`,
    );
  }
  return allFinished(
    verdicts.map(async (finding) => {
      if (held.includes(finding)) return debate(context, finding);
      return pending.includes(finding) ? { ...finding, debate: "DEBATE_PENDING" } : finding;
    }),
  );
}
