import { changedContract, changesTypesOfProps } from "../../languages/components/contract.ts";
import { frameworkOf } from "../../languages/components/framework.ts";
import { languageOf } from "../../languages/registry.ts";
import { Skipped, type Source } from "../../languages/source.ts";
import { groupBy } from "../../system/collections.ts";
import { Document } from "../../workspace/document.ts";
import { kindOf } from "../../workspace/paths.ts";
import type { Draft, Tree } from "../../workspace/tree.ts";
import type { ChangedCode, Decision, Mutant, Side } from "../sharpness/goals.ts";
import type { Step } from "../step.ts";
import { changedSpans, type Versions } from "./changed-spans.ts";
import { type TestedLanguage, testedLanguageOf } from "./languages.ts";
import { type ProbedFile, probedFile } from "./probed-file.ts";
import { type Target, WHOLE_FILE } from "./regions.ts";

/** A place for a probe, in one version of a file. */
export interface Site {
  file: ProbedFile;
  target: Target;
}

/** A mutant of one version of a file. */
export interface Slip {
  file: ProbedFile;
  side: Side;
  mutant: Mutant;
}

/**
 * What the tests have to do for an edit to be `tested`: run all that it removes and all that it writes, take
 * each changed decision every way, and notice slips.
 */
export interface Demand extends Record<Side, Site[]> {
  key: string;
  /** Absent when it is enough that the code runs. */
  slips?: Slip[];
}

/** A character of a file as it was before any edit; without an offset, the file. */
export interface Spot {
  file: string;
  offset?: number | undefined;
}

/** Asks only that the code at a spot ran, and not all that is in it. */
export function demandAt(tree: Tree, key: string, spots: readonly Spot[]): Demand {
  const before = spots.flatMap(({ file: path, offset }): Site[] => {
    const document = tree.original(path);
    const file = document instanceof Document ? probedFile(tree, path, document) : undefined;
    if (!file) return [];
    const [target = WHOLE_FILE] =
      offset === undefined ? [] : file.map.regionsOf({ start: offset, end: offset + 1 });
    return [{ file, target }];
  });
  return { key, before, after: [] };
}

/** What one draft adds to its edit's demand. */
type Part = Required<Omit<Demand, "key">>;

const NO_CODE = "it changes nothing that a test can run";

function whyUntestable(tree: Tree, { path, before, after }: Draft): string | undefined {
  if (!languageOf(path))
    return "Tidyline cannot parse this language, so it cannot see whether a test runs the edit";
  if (!testedLanguageOf(path))
    return "test coverage can be measured only in JavaScript, TypeScript and Python";
  if (kindOf(path) === "test") return "tests are no evidence for an edit to themselves";
  const [old, current] = [before, after].map((document) => {
    const source = document && tree.parse(path, document);
    return source instanceof Skipped ? undefined : source;
  });
  if (frameworkOf(path) && !(old && current)) return "test coverage cannot be measured in a template";
  const contract =
    changedContract(old, current) ?? (changesTypesOfProps(old, current) && "a type that props may depend on");
  if (contract) return `it changes ${contract}, where test coverage cannot be measured`;
  return old?.fingerprint() === current?.fingerprint() ? NO_CODE : undefined;
}

/** One file's drafts, in order. */
class History {
  readonly #language: TestedLanguage;
  readonly #drafts: readonly Draft[];
  readonly #versions: Versions[];
  /** As it was before the first draft, and as it is after the last. */
  readonly #files: Record<Side, ProbedFile | undefined>;

  constructor(tree: Tree, path: string, drafts: readonly Draft[]) {
    const sourceOf = (document = new Document("")): Source => tree.parse(path, document) as Source;
    const fileOf = (document: Document | undefined) => document && probedFile(tree, path, document);
    // `whyUntestable` has turned away the other languages.
    this.#language = testedLanguageOf(path) as TestedLanguage;
    this.#drafts = drafts;
    this.#versions = drafts.map(({ before, after }) => ({
      before: sourceOf(before),
      after: sourceOf(after),
    }));
    this.#files = { before: fileOf(drafts[0]?.before), after: fileOf(drafts.at(-1)?.after) };
  }

  demandOf(draft: Draft): Part {
    const changedOn = (side: Side): ChangedCode => ({
      source: (this.#versions.at(side === "before" ? 0 : -1) as Versions)[side],
      spans: changedSpans(this.#language, this.#versions, this.#drafts.indexOf(draft), side),
    });
    const changed = { before: changedOn("before"), after: changedOn("after") };
    const goals = this.#language.goalsOf(changed);
    const sitesOn = (side: Side): Site[] => {
      const file = this.#files[side];
      if (!file) return [];
      const regions = changed[side].spans.flatMap((span) => file.map.regionsOf(span));
      const targetOf = (decision: Decision): Target =>
        decision.kind === "reach" ? file.map.regionAround(decision) : decision;
      const targets = new Set([...regions, ...goals[side].decisions.map(targetOf)]);
      return [...targets].map((target) => ({ file, target }));
    };
    const slipsOn = (side: Side): Slip[] => {
      const file = this.#files[side];
      return file ? goals[side].mutants.map((mutant) => ({ file, side, mutant })) : [];
    };
    return {
      before: sitesOn("before"),
      after: sitesOn("after"),
      slips: [...slipsOn("after"), ...slipsOn("before")],
    };
  }
}

/** For each provisional step, what it demands of the tests, or else why they cannot speak for it. */
export function demandsOf(
  tree: Tree,
  steps: readonly Step[],
): { demands: Demand[]; untestable: Map<string, string> } {
  const draftsByPath = groupBy(
    steps.flatMap(({ drafts }) => drafts),
    ({ path }) => path,
  );
  const histories = new Map<string, History>();
  const demandOf = (draft: Draft): Part => {
    const { path } = draft;
    const history = histories.get(path) ?? new History(tree, path, draftsByPath.get(path) ?? []);
    histories.set(path, history);
    return history.demandOf(draft);
  };
  const demands: Demand[] = [];
  const untestable = new Map<string, string>();
  for (const { keys, provisional } of steps.filter((step) => step.provisional.length > 0)) {
    const [key = ""] = keys;
    const why = provisional.map((draft) => whyUntestable(tree, draft)).find(Boolean);
    const parts = why ? [] : provisional.map(demandOf);
    if (why || parts.some(({ before, after }) => before.length + after.length === 0)) {
      untestable.set(key, why ?? NO_CODE);
      continue;
    }
    demands.push({
      key,
      before: parts.flatMap(({ before }) => before),
      after: parts.flatMap(({ after }) => after),
      slips: parts.flatMap(({ slips }) => slips),
    });
  }
  return { demands, untestable };
}
