// `audit` and `clean` on JavaScript and TypeScript, beside Biome, ESLint and oxlint.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { installPackages } from "../servers/install.ts";
import { CHECKOUT, emptyRepository, newFolder, Project } from "../support/project.ts";
import { javaScriptCorpus, linesOf } from "./corpus.ts";
import { coldTidyline, cost, inTurns, report, tidyline } from "./cost.ts";

const ONE_FILE = "rxjs/internal/Observable.ts";
const ESLINT_CONFIG = `import js from "@eslint/js";
import ts from "typescript-eslint";
export default [js.configs.recommended, ...ts.configs.recommended];`;

const packages = installPackages(
  "oxlint@1.99.0",
  "eslint@10.17.0",
  "@eslint/js@10.0.1",
  "typescript-eslint@8.77.0",
  "typescript@5.9.3",
);
const settings = new Project({ "eslint.config.mjs": ESLINT_CONFIG });
symlinkSync(packages, settings.path("node_modules"));

const ranToTheEnd = (code) => code === 0 || code === 1;
const peer = (project, home, name, ...args) =>
  cost(project, [join(home, ".bin", name), ...args], ranToTheEnd);
const oxlint = (project, path) => peer(project, packages, "oxlint", path);

const corpus = javaScriptCorpus();
const audit = ["audit", "--out", join(newFolder(), "plan.md")];
console.log(`effect, rxjs and webpack: ${linesOf(corpus)} lines`);

const [cold, biome] = inTurns(
  3,
  () => coldTidyline(corpus, ...audit),
  () => peer(corpus, join(CHECKOUT, "node_modules"), "biome", "lint", "effect", "rxjs", "webpack"),
);
report("cold audit", cold, "Biome", biome, 3.5);
const { seconds, elapsed } = coldTidyline(corpus, ...audit);
report("its wall time", elapsed, "its CPU time", seconds, 0.6);
const eslint = peer(corpus, packages, "eslint", "--config", settings.path("eslint.config.mjs"), ".");
report("cold audit", cold, "ESLint", eslint.seconds);

const [repeat, whole] = inTurns(
  9,
  () => tidyline(corpus, ...audit),
  () => oxlint(corpus, "."),
);
report("repeated audit", repeat, "oxlint", whole, 2);

const original = corpus.read(ONE_FILE);
let edits = 0;
const [afterEdit, wholeAgain] = inTurns(
  9,
  () => {
    edits += 1;
    corpus.write({ [ONE_FILE]: `${original}\n// Return the total\nexport const added = () => ${edits};\n` });
    return tidyline(corpus, ...audit);
  },
  () => oxlint(corpus, "."),
);
report("audit after one edit", afterEdit, "oxlint", wholeAgain, 4);

const alone = emptyRepository({ "Observable.ts": original });
const [single, inFreshCorpus, inCorpus, oneFile] = inTurns(
  21,
  () => tidyline(alone, "clean", "--dry-run"),
  () => coldTidyline(corpus, "clean", "--dry-run"),
  () => tidyline(corpus, "clean", "--dry-run"),
  () => oxlint(alone, "Observable.ts"),
);
report("clean --dry-run, one file alone", single, "oxlint", oneFile, 3);
report("clean --dry-run, one changed file in the corpus", inCorpus, "oxlint", oneFile, 5);
report("the same, with no cache", inFreshCorpus, "oxlint", oneFile, 5);
