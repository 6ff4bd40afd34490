import type { FileRecord, Finding } from "../../../../schemas/records.ts";
import type { Gate } from "../../gate/gate.ts";
import { loadParserFor } from "../../languages/registry.ts";
import { Skipped } from "../../languages/source.ts";
import { movedTo } from "../../project/citations.ts";
import type { Project } from "../../project/project.ts";
import { whyUnreviewable } from "../../reviewers/builtin.ts";
import { Settling } from "../../rules/settle.ts";
import { isAccepted } from "../../stages/outcome.ts";
import { showProgress } from "../../system/terminal.ts";

/** The same finding, with each of its lines numbered as it was before any edit. */
export function atOriginalLine({ tree }: Project, finding: Finding): Finding {
  const { file, line, end_line: last, related } = finding;
  const end = last === undefined ? undefined : tree.originOf(file, last);
  return {
    ...movedTo(finding, tree.originOf(file, line).line),
    ...(end && !end.isNew && { end_line: end.line }),
    ...(related && {
      related: related.map((place) => ({ ...place, line: tree.originOf(place.file, place.line).line })),
    }),
  };
}

async function whySkipped(project: Project, path: string): Promise<string | undefined> {
  const unreviewable = whyUnreviewable(project, path);
  if (unreviewable) return unreviewable;
  await loadParserFor(path);
  const source = project.tree.source(path);
  return source instanceof Skipped ? source.reason : undefined;
}

/** One fold of a `clean`: the edits that a gate has accepted so far, from the rules and from a model. */
export class Cleaning {
  readonly edits: Finding[] = [];
  /** The files that the rules cannot read, with the reason. */
  readonly skipped = new Map<string, string>();
  readonly gate: Gate;
  readonly #project: Project;
  readonly #files: readonly FileRecord[];
  readonly #settling: Settling;
  /** The files in which the rules may have more to do. */
  #unsettled: Set<string>;
  /** The files whose fixes depend on other files. */
  readonly #dependent = new Set<string>();

  constructor(project: Project, gate: Gate, filesForRules: readonly FileRecord[]) {
    this.#project = project;
    this.gate = gate;
    this.#files = filesForRules;
    this.#settling = new Settling(project);
    this.#unsettled = new Set(filesForRules.map(({ path }) => path));
  }

  /** Makes the built-in fixes, and gives the number of rounds that took. */
  async settle(maxRounds: number): Promise<number> {
    let rounds = 0;
    for (; rounds < maxRounds; rounds += 1) {
      const open = this.#files.filter(({ path }) => this.#unsettled.has(path));
      if (open.length === 0) break;
      this.#unsettled = new Set();
      const editsBefore = this.edits.length;
      for (const [index, file] of open.entries()) {
        await this.#settleFile(file);
        showProgress("Cleaning", index + 1, open.length);
      }
      if (this.edits.length > editsBefore) this.#unsettleDependents();
    }
    return rounds;
  }

  /** Puts a model's edits to the gate, and gives them back as judged. */
  async propose(proposals: readonly Finding[]): Promise<Finding[]> {
    const judged = await this.#judge(proposals);
    if (judged.some(isAccepted)) this.#unsettleDependents();
    return judged;
  }

  #unsettleDependents(): void {
    for (const path of this.#dependent) this.#unsettled.add(path);
  }

  async #settleFile(file: FileRecord): Promise<void> {
    const reason = await whySkipped(this.#project, file.path);
    if (reason) {
      this.skipped.set(file.path, reason);
      return;
    }
    const questions = await this.#settling.settle(file, async (findings) =>
      (await this.#judge(findings)).map(isAccepted),
    );
    if (questions.length > 0) this.#dependent.add(file.path);
    else this.#dependent.delete(file.path);
  }

  async #judge(findings: readonly Finding[]): Promise<Finding[]> {
    const judged = await this.gate.judge(findings.map((finding) => atOriginalLine(this.#project, finding)));
    for (const finding of judged.filter(isAccepted)) {
      this.edits.push(finding);
      this.#unsettled.add(finding.file);
    }
    return judged;
  }
}
