import type { Plan } from "../../../../schemas/refactor-plan.ts";
import { redacted } from "../../reports/redaction.ts";
import { describePlan } from "../../reports/refactor/card.ts";
import { askLine, painterFor, tell } from "../../system/terminal.ts";
import { listSome } from "../../system/words.ts";
import type { ApproveFix } from "./implementation.ts";
import type { Adjustment } from "./planning.ts";

const WORDS = {
  approve: /^(y|yes|ap(p(r(o(ve?)?)?)?)?)$/,
  adjust: /^ad(j(u(st?)?)?)?$/,
  decline: /^(n|no|d|decline)$/,
};
type Choice = keyof typeof WORDS;

/** No answer is taken for granted. Closing the input declines. */
async function askToChoose(choices: readonly Choice[]): Promise<Choice> {
  const question = `${choices.map((choice) => ({ approve: "approve (y)", adjust: "adjust", decline: "decline (n)" })[choice]).join(", ")}?`;
  for (;;) {
    const answer = await askLine(question.replace(/^a/, "A"));
    const choice =
      answer === undefined ? "decline" : choices.find((one) => WORDS[one].test(answer.toLowerCase()));
    if (choice) return choice;
  }
}

export const stepIdsIn = (text: string): string[] =>
  text
    .toUpperCase()
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((id) => id.replace(/^(?=\d)/, "S"));

export function showPlan({ targets }: Plan): void {
  const { stderr } = process;
  const page = describePlan(redacted(targets.map(({ result }) => result)), painterFor(stderr), {
    width: stderr.columns,
  });
  stderr.write(`\n${page}\n\n`);
}

export async function askAboutPlan({ isAdjusted }: Plan): Promise<"approve" | "decline" | Adjustment> {
  const choice = await askToChoose(isAdjusted ? ["approve", "decline"] : ["approve", "adjust", "decline"]);
  if (choice !== "adjust") return choice;
  const drop = stepIdsIn((await askLine("Steps to drop, such as S2 (Enter for none):")) ?? "");
  const goal = await askLine("A new goal (Enter to keep it):");
  return { drop, terms: goal ? { goal } : {} };
}

export const askAboutFix: ApproveFix = async (paths, objections) => {
  for (const { description } of objections) tell(`To fix: ${description}`);
  tell(`The fix needs ${listSome(paths, paths.length)}, outside the card.`);
  return (await askToChoose(["approve", "decline"])) === "approve";
};
