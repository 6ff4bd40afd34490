#!/usr/bin/env node
import { Finding } from "../schemas/records.ts";
import { main } from "./lib/cli/command.ts";
import { noCacheOption } from "./lib/cli/options.ts";
import { type ReviewerFlags, withModel, withReviewerFlags } from "./lib/cli/reviewer-flags.ts";
import { asStage, emit, filterCommand, type StageFlags, withJsonOutput } from "./lib/cli/stage.ts";
import { ARTIFACTS } from "./lib/stages/artifacts.ts";
import { challenge } from "./lib/stages/challenge.ts";
import { readRecords } from "./lib/stages/validate-records.ts";
import { Refusal } from "./lib/system/errors.ts";
import { toJsonl } from "./lib/system/jsonl.ts";
import { tell } from "./lib/system/terminal.ts";
import { openProject } from "./lib/workspace/project.ts";

const program = filterCommand("challenge", "tidyline challenge findings.jsonl | tidyline render");

main(
  withReviewerFlags(withJsonOutput(program).addOption(noCacheOption())).action(
    (inputs: string[], flags: StageFlags & ReviewerFlags & { cache: boolean }) =>
      asStage("challenge", flags, async (pipe) => {
        const findings = await readRecords(inputs, Finding);
        const project = await openProject(flags);
        const { verdicts, surviving, result } = await withModel(
          flags,
          project,
          (model) => challenge(findings, { project, model }),
          pipe?.run,
        );
        pipe?.save(ARTIFACTS.challenged, await toJsonl(verdicts));
        for (const { cat, file, line, verdict, verdict_reason } of verdicts) {
          if (verdict !== "KEEP") tell(`${cat} @ ${file}:${line} ${verdict}: ${verdict_reason}`);
        }
        tell(`challenge: ${result}`);
        await emit(surviving, pipe);
        if (result === "FAIL")
          throw new Refusal("too many of the findings are wrong. Review the files again, with --no-cache.");
      }),
  ),
);
