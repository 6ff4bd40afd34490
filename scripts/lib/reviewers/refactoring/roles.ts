import { posix } from "node:path";
import type * as z from "zod/mini";
import type { Finding } from "../../../../schemas/records.ts";
import {
  type Card,
  type Objection,
  Review,
  type Target,
  type TargetMap,
} from "../../../../schemas/refactor.ts";
import { AnalystAnswer, ImplementerAnswer, MapperAnswer } from "../../../../schemas/refactor-answers.ts";
import type { Terms } from "../../../../schemas/refactor-plan.ts";
import { isPublicFile, resolvedExportsOf } from "../../graph/exports.ts";
import type { Model } from "../../models/model.ts";
import { looksSecret } from "../../models/secrets.ts";
import { unifiedDiff } from "../../reports/diff.ts";
import { blocks, fenced } from "../../reports/markup.ts";
import { plain } from "../../system/terminal.ts";
import { nearest, readJson } from "../../workspace/config/manifests.ts";
import { kindOf } from "../../workspace/paths.ts";
import type { Project } from "../../workspace/project.ts";
import { whyPrivate, whyUnsendable } from "../model/batches.ts";
import { conventionsFor } from "../model/conventions.ts";
import { fileHeading, numbered, promptFor, section } from "../model/prompts.ts";
import { isFixedUnder } from "./builtin-steps.ts";
import { focusOf } from "./focus.ts";

const ATTEMPTS = 2;
const MOST_NEIGHBOURS = 40;
const EDITING_ROLES = ["analyst", "implementer"];

const json = (value: unknown): string => fenced(JSON.stringify(value), "json");

/** Without the state of git, so that an unrelated file does not make the same question a new one. */
const mapSection = ({ commit, dirty, ...map }: TargetMap): string => section("MAP", json(map));

/** What a model needs of a card. The diffs are in the files that it is shown. */
const briefOf = ({ diagnoses, steps, files, surfaces, non_goals }: Card) => ({
  diagnoses,
  steps: steps.map(({ diff, operations, calls, ...step }) => step),
  files,
  surfaces,
  non_goals,
});

/** What the ladder's middle rungs could use: the exports of the files nearby, and the installed packages. */
function reusable(project: Project, { files }: Target): object {
  const { tree, index } = project;
  const folders = new Set(files.map((path) => posix.dirname(path)));
  const exports = tree
    .paths()
    .filter(
      (path) => folders.has(posix.dirname(path)) && posix.extname(path) === posix.extname(files[0] ?? ""),
    )
    .filter((path) => !files.includes(path) && kindOf(path) === "app" && !whyPrivate(project, path))
    .slice(0, MOST_NEIGHBOURS)
    .map((path) => [path, [...resolvedExportsOf(index, path).keys()].join(", ")]);
  const manifest = nearest(tree, files[0] ?? "", "package.json");
  const dependencies = Object.keys(Object((manifest && readJson(tree, manifest).dependencies) || {}));
  return { exports: Object.fromEntries(exports), dependencies };
}

/** A model in each of the four roles, on one target. A dispatch that fails in passing is tried once more. */
export class Roles {
  readonly #project: Project;
  readonly #model: Model;
  readonly #target: Target;
  readonly #terms: Terms;

  constructor(project: Project, model: Model, target: Target, terms: Terms) {
    this.#project = project;
    this.#model = model;
    this.#target = target;
    this.#terms = terms;
  }

  map(map: TargetMap) {
    return this.#ask("mapper", MapperAnswer, [mapSection(map), this.#numbered(this.#target.files)]);
  }

  /** `seen` is what the rules found in this dimension. */
  analyse(dimension: string, map: TargetMap, seen: readonly Finding[]) {
    const { builtin, goal } = this.#terms;
    const focus = goal === undefined ? undefined : focusOf(this.#project.tree, this.#target, goal);
    const hints = seen
      .filter(({ file, related = [] }) =>
        [file, ...related.map((one) => one.file)].every((path) => !whyPrivate(this.#project, path)),
      )
      .map((finding) => ({
        file: finding.file,
        line: finding.line,
        smell: finding.smell,
        has_builtin_fix: builtin && isFixedUnder(focus, finding),
      }));
    return this.#ask("analyst", AnalystAnswer, [
      section("DIMENSION", dimension),
      mapSection(map),
      section("WHAT COULD BE REUSED", json(reusable(this.#project, this.#target))),
      section("WHAT THE RULES FOUND", json(hints)),
      this.#numbered(this.#target.files),
    ]);
  }

  /** Without a step, the task is to answer the objections. */
  implement(card: Card, step: string | undefined, objections: readonly Objection[], cycle: number) {
    const public_files = card.files
      .filter(({ path, action }) => action === "change" && isPublicFile(this.#project.index, path))
      .map(({ path }) => path);
    return this.#ask("implementer", ImplementerAnswer, [
      section("CARD", json({ ...briefOf(card), public_files })),
      section(
        "TASK",
        step ? `Carry out step ${step}.` : "Every step is carried out. Fix what the objections name.",
      ),
      objections.length > 0 ? section(`OBJECTIONS (fix cycle ${cycle})`, json(objections)) : "",
      step ? "" : this.#diff(),
      this.#numbered(card.files.map(({ path }) => path)),
    ]);
  }

  review(card: Card, evidence: object) {
    return this.#ask("refactor-review", Review, [
      section("CARD", json(briefOf(card))),
      section("EVIDENCE", json(evidence)),
      this.#diff(),
    ]);
  }

  #canSend(path: string): boolean {
    return !whyUnsendable(this.#project, this.#model, path);
  }

  #diff(): string {
    const { tree } = this.#project;
    const changes = tree
      .changes()
      .filter(({ path, before, after }) =>
        [before, after].every((version) => !looksSecret(path, version?.text ?? "")),
      );
    return section("DIFF FROM THE BASELINE", fenced(unifiedDiff(changes, plain), "diff"));
  }

  #numbered(paths: readonly string[]): string {
    const shown = paths.flatMap((path) => {
      const document = this.#canSend(path) ? this.#project.tree.document(path) : undefined;
      return document ? blocks(fileHeading(path), numbered(document.lines())) : [];
    });
    return section("FILES", shown);
  }

  #ask<Answer>(role: string, schema: z.ZodMiniType<Answer>, parts: string[]): Promise<Answer> {
    const { files, symbol } = this.#target;
    const { goal, scopeLimits, maxLines } = this.#terms;
    const request = {
      files,
      symbol,
      goal: goal ?? null,
      scope_limits: scopeLimits ?? null,
      max_lines: maxLines,
    };
    const stable = blocks(
      promptFor("refactor"),
      promptFor(role),
      EDITING_ROLES.includes(role) ? promptFor("operations") : "",
      conventionsFor(this.#project.tree, files),
    );
    return this.#model.ask(
      role,
      { stable, variable: blocks(section("REQUEST", json(request)), parts) },
      schema,
      ATTEMPTS,
    );
  }
}
