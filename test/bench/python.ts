// `audit` on Python's standard library, beside Ruff and pylint.
import { join } from "node:path";
import { wholeStandardLibrary } from "../ecosystem/sources.ts";
import { installPylint, installRuff } from "../linters/install.ts";
import { newFolder } from "../support/project.ts";
import { linesOf, sourcesOf } from "./corpus.ts";
import { coldTidyline, cost, inTurns, report } from "./cost.ts";

const [ruff, pylint, library] = [installRuff(), installPylint(), wholeStandardLibrary()];
console.log(`Python's standard library: ${linesOf(library)} lines`);

const [cold, ofRuff] = inTurns(
  3,
  () => coldTidyline(library, "audit", "--out", join(newFolder(), "plan.md")),
  () => cost(library, [ruff, "check", "--no-cache", "--exit-zero", "src"]),
);
report("cold audit", cold, "Ruff", ofRuff, 35);
const command = ["env", `PYTHONPATH=${pylint}`, "python3", "-m", "pylint", "--exit-zero", "--persistent=n"];
report("cold audit", cold, "pylint", cost(library, [...command, ...sourcesOf(library)]).seconds);
