import * as z from "zod/mini";
import { BUILTIN, type Finding } from "../../../../schemas/records.ts";
import { DispatchError } from "../../models/backend.ts";
import type { BatchQuestion, Model } from "../../models/model.ts";
import { blocks } from "../../reports/markup.ts";
import { CATEGORY } from "../../rules/traits.ts";
import { allFinished } from "../../system/collections.ts";
import { showProgress, warn } from "../../system/terminal.ts";
import { count } from "../../system/words.ts";
import type { Project } from "../../workspace/project.ts";
import { batchesOf, charactersFor, whyPrivate } from "./batches.ts";
import { exhibitOf } from "./exhibit.ts";
import { promptFor, section } from "./prompts.ts";

const ATTEMPTS = 2;

export interface ModelContext {
  project: Project;
  model: Model;
}

export interface Question<Answer, Opinion> {
  role: string;
  answer: z.ZodMiniType<Answer>;
  opinion: z.ZodMiniType<Opinion>;
  opinionsIn(answer: Answer): Opinion[];
}

/** What rules and tools find is fact. No model gets to overrule it, so neither can a planted instruction. */
export const isJudgement = ({ source, cat }: Finding): boolean =>
  source !== BUILTIN && cat !== CATEGORY.diagnostic;

/** Puts findings to fresh reviewers, in batches. One that got no answer is not in the result. */
export async function secondOpinions<Answer, Opinion extends { number: number }>(
  { project, model }: ModelContext,
  findings: readonly Finding[],
  { role, answer, opinion, opinionsIn }: Question<Answer, Opinion>,
): Promise<Map<Finding, Opinion>> {
  const stable = promptFor(role);
  // Null stands for a finding that an answer passed over. Asking again would pay for it twice.
  const question: BatchQuestion<Answer, { opinion: Opinion | null }> = {
    role,
    answer,
    part: z.object({ opinion: z.nullable(opinion) }),
    split(said, files) {
      const given = opinionsIn(said);
      return files.map((_, index) => ({ opinion: given.find(({ number }) => number === index + 1) ?? null }));
    },
  };
  const opinions = new Map<Finding, Opinion>();
  const open = [];
  for (const finding of findings.filter(({ file }) => !whyPrivate(project, file))) {
    const exhibit = await exhibitOf(project, finding);
    const subject = [stable, exhibit];
    const known = model.recallPart(question, subject);
    if (known?.opinion) opinions.set(finding, known.opinion);
    if (!known) open.push({ finding, exhibit, name: finding.file, subject });
  }

  const batches = batchesOf(open, charactersFor(model), ({ exhibit }) => exhibit.length);
  let done = 0;
  await allFinished(
    batches.map(async (batch) => {
      const variable = section(
        "FINDINGS",
        batch.map(({ exhibit }, index) => blocks(`### Finding ${index + 1}`, exhibit)),
      );
      try {
        const parts = await model.askBatch(question, { stable, variable }, batch, ATTEMPTS);
        for (const [index, { finding }] of batch.entries()) {
          const own = parts[index]?.opinion;
          if (own) opinions.set(finding, own);
        }
      } catch (error) {
        if (!(error instanceof DispatchError)) throw error;
        warn(`the ${role} of ${count(batch.length, "finding")} failed: ${error.message}.`);
      }
      done += 1;
      showProgress(`Asking for the ${role}`, done, batches.length);
    }),
  );
  return opinions;
}
