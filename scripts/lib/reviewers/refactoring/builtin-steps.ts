import type { Operation } from "../../../../schemas/operations.ts";
import type { FileRecord, Finding } from "../../../../schemas/records.ts";
import type { Allowance, Step, Target } from "../../../../schemas/refactor.ts";
import type { Aim, Focus } from "../../../../schemas/refactor-plan.ts";
import { FixLoop } from "../../engine/fix-loop.ts";
import { reviewWithRules } from "../../engine/review.ts";
import { consentTo } from "../../gate/consent.ts";
import { Gate } from "../../gate/gate.ts";
import { findingOf, type RuleFix } from "../../gate/rule-fix.ts";
import { testedLanguageOf } from "../../gate/tested/languages.ts";
import type { Source } from "../../languages/source.ts";
import { fixingRules } from "../../rules/catalogue.ts";
import { importDuplicate } from "../../rules/reuse/import-duplicate.ts";
import type { Rule } from "../../rules/rule.ts";
import { hasTrait, type Trait } from "../../rules/traits.ts";
import type { Project } from "../../workspace/project.ts";
import type { TextChange } from "../../workspace/tree.ts";
import { serves } from "./focus.ts";
import { removalSteps } from "./likely-dead.ts";
import { forbiddenBy, offsetOf, scopeOf, unitsAround } from "./scope.ts";
import {
  describeDeadCode,
  describeDeadFunction,
  describeFlattening,
  describeReuse,
  type Fix,
  hasNoun,
  type Wording,
} from "./wording.ts";

const fixersOf = (trait: Trait): Rule[] => fixingRules.filter((rule) => hasTrait(rule, trait));

const DEAD_CODE = fixersOf("deletesUnused");
/** The other rules of these categories tidy one expression. They are for `clean`, and would bury a step's diff. */
const CONTROL_FLOW = fixersOf("simplifiesFlow").filter(hasNoun);
export const STEP_RULES = [...DEAD_CODE, ...CONTROL_FLOW, importDuplicate];

/** Whether a card with this focus makes a finding's fix. */
export const isFixedUnder = (focus: Focus | undefined, { rule, edits }: Finding): boolean =>
  edits !== undefined &&
  KINDS.some(({ aim, rules }) => serves(focus, aim) && rules.some(({ name }) => name === rule));

export const provingGate = (project: Project, allowances: readonly Allowance[] = []): Gate =>
  new Gate(project, { minEvidence: "proven", consent: consentTo(allowances, [importDuplicate]) });

interface Kind {
  aim: Aim;
  dimension: string;
  rung: Step["rung"];
  rules: readonly Rule[];
  /** Each finding is a step, which the user can drop. Otherwise a file's findings make one step. */
  isOneByOne: boolean;
  describe(fixes: readonly Fix[], orphans: readonly Fix[]): Wording;
}

/** In the order of the reuse ladder. */
const KINDS: Kind[] = [
  {
    aim: "dead code",
    dimension: "dead code",
    rung: "avoid",
    rules: DEAD_CODE.filter(({ name }) => name === "unused-function"),
    isOneByOne: true,
    describe: describeDeadFunction,
  },
  {
    aim: "dead code",
    dimension: "dead code",
    rung: "avoid",
    rules: DEAD_CODE,
    isOneByOne: false,
    describe: describeDeadCode,
  },
  {
    aim: "reuse",
    dimension: "reuse",
    rung: "reuse-repo",
    rules: [importDuplicate],
    isOneByOne: true,
    describe: describeReuse,
  },
  {
    aim: "flatten",
    dimension: "complexity",
    rung: "n/a",
    rules: CONTROL_FLOW,
    isOneByOne: false,
    describe: describeFlattening,
  },
];

/** The proven edits of one step. */
export interface Made {
  /** In the order in which they are made. */
  fixes: readonly Pick<Fix, "finding" | "spot">[];
  changes: TextChange[];
  operations?: Operation[];
  /** The exports that it adds, removes or changes. */
  exports?: Allowance[];
  calls?: string[];
}

export interface BuiltInStep extends Made, Wording, Pick<Kind, "dimension" | "rung"> {
  /** The same in every run on the same target. */
  key: string;
  file: string;
  line: number;
  /** It deletes what nothing in the repository uses. That cannot be proven to keep behaviour. */
  isLikelyDead?: boolean;
}

/** A function's name does not change, so the first one quoted tells its finding from the others. */
const keyOf = ({ rule, file, smell }: Finding): string => `${rule} ${file} ${/`.*?`/.exec(smell)?.[0]}`;

export const keyOfExtraction = (file: string, name: string): string => `passage ${file} ${name}`;

/** The key that drops one fix or extraction, and leaves the rest of its step. */
export function keyOfPart({ fixes, operations }: Made, finding: Finding): string | undefined {
  if (!operations) return keyOf(finding);
  const operation = operations[fixes.findIndex((fix) => fix.finding === finding)];
  return operation?.kind === "extract" ? keyOfExtraction(operation.file, operation.name) : undefined;
}

/** An `else if` chain is flat already. Taking it apart only makes it longer. */
function onlyUnchains({ rule, edits = [] }: Finding): boolean {
  const breaksIn = (side: "old_string" | "new_string"): number =>
    edits
      .map((edit) => edit[side])
      .join("")
      .split("\n").length;
  return rule === "needless-else" && breaksIn("new_string") > breaksIn("old_string");
}

export interface Restrictions {
  dropped: readonly string[];
  scopeLimits: string | undefined;
  focus: Focus | undefined;
  /** Whether to offer steps that only a person can approve. */
  mayNeedDecision: boolean;
}

/** Makes one file's steps, each on what the last one left. Only a proven fix goes into a step. */
class FileSteps {
  readonly steps: BuiltInStep[] = [];
  readonly #project: Project;
  readonly #file: FileRecord;
  readonly #gate: Gate;
  readonly #dropped: readonly string[];
  readonly #isForbidden: (name: string) => boolean;

  constructor(project: Project, file: FileRecord, { dropped, scopeLimits }: Restrictions) {
    this.#project = project;
    this.#file = file;
    this.#gate = provingGate(project);
    this.#dropped = dropped;
    this.#isForbidden = forbiddenBy(scopeLimits);
  }

  async add(kind: Kind): Promise<void> {
    const { path } = this.#file;
    if (this.#isForbidden(path)) return;
    if (!kind.isOneByOne) {
      const loop = new FixLoop(this.#project, kind.rules);
      return this.#addStep(kind, `${kind.dimension} ${path}`, (fixes) =>
        loop.run(this.#file, (offered) => this.#admit(offered, fixes)),
      );
    }
    const tried = new Set<string>();
    const findNext = (): Finding | undefined =>
      reviewWithRules(this.#project, this.#file, kind.rules).findings.find(
        (finding) => finding.edits && !tried.has(keyOf(finding)),
      );
    for (let next = findNext(); next; next = findNext()) {
      const root = next;
      tried.add(keyOf(root));
      await this.#addStep(kind, keyOf(root), (fixes) => this.#admit([root], fixes));
    }
  }

  async #addStep(kind: Kind, key: string, make: (fixes: Fix[]) => Promise<unknown>): Promise<void> {
    if (this.#dropped.includes(key)) return;
    const { tree } = this.#project;
    const { path } = this.#file;
    const before = tree.document(path);
    // With no line in scope, the loop makes only the fixes that were not there on its first look.
    const [orphaning, nowhere] = [new FixLoop(this.#project, DEAD_CODE), { ...this.#file, changed: [] }];
    await orphaning.run(nowhere, async () => []);
    const [fixes, orphans]: [Fix[], Fix[]] = [[], []];
    await make(fixes);
    if (fixes.length === 0) return;
    await orphaning.run(nowhere, (offered) => this.#admit(offered, orphans));
    const { dimension, rung, describe } = kind;
    const byLine = fixes.toSorted((a, b) => a.line - b.line);
    this.steps.push({
      ...describe(byLine, orphans),
      line: byLine[0]?.line ?? 1,
      file: path,
      key,
      dimension,
      rung,
      fixes: [...fixes, ...orphans],
      changes: [{ path, before, after: tree.document(path) }],
    });
  }

  async #admit(offered: readonly (Finding | RuleFix)[], fixes: Fix[]): Promise<boolean[]> {
    const findings = offered.map(findingOf);
    const source = this.#project.tree.parsed(this.#file.path) as Source;
    const isWanted = (finding: Finding): boolean =>
      !this.#dropped.includes(keyOf(finding)) &&
      !onlyUnchains(finding) &&
      !unitsAround(source, offsetOf(source, finding)).some(({ name }) => name && this.#isForbidden(name));
    const wanted = findings.filter(isWanted).map((finding) => this.#placed(source, finding));
    const judged = await this.#gate.judge(offered.filter((one) => isWanted(findingOf(one))));
    const accepted = wanted.filter((_, index) => !judged[index]?.held);
    fixes.push(...accepted);
    return findings.map((finding) => accepted.some((fix) => fix.finding === finding));
  }

  #placed(source: Source, finding: Finding): Fix {
    const { tree } = this.#project;
    const { file, line, rule, facts } = finding;
    const cited = offsetOf(source, finding);
    const units = unitsAround(source, cited);
    // No test can run dead code, so it counts as reached with the function or the file around it.
    const around = units.filter(({ kind }) => kind === "function")[rule === "unused-function" ? 1 : 0];
    const entry = around && testedLanguageOf(file)?.entryOf(around);
    const live = typeof facts?.entry === "number" ? facts.entry : cited;
    const offset = hasTrait(finding, "deletesUnused") ? entry : live;
    return {
      finding,
      line: tree.originOf(file, line).line,
      owner: units.find(({ name }) => name)?.name,
      spot: { file, offset: offset === undefined ? undefined : tree.originOfOffset(file, offset).offset },
    };
  }
}

/** The steps that need no model, laid over the project's tree. */
export async function builtInSteps(
  project: Project,
  target: Target,
  restrictions: Restrictions,
): Promise<BuiltInStep[]> {
  const { focus, mayNeedDecision } = restrictions;
  const files = scopeOf(project.tree, target, focus);
  // These come first, so that no step improves code which then goes.
  const steps =
    mayNeedDecision && serves(focus, "dead code") ? await removalSteps(project, files, restrictions) : [];
  for (const file of files.filter(({ path }) => project.tree.document(path))) {
    const own = new FileSteps(project, file, restrictions);
    for (const kind of KINDS) if (serves(focus, kind.aim)) await own.add(kind);
    steps.push(...own.steps);
  }
  return steps;
}
