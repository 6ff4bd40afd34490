import type { Finding } from "../../../schemas/records.ts";
import type { Source } from "../languages/source.ts";
import { byStart, type Replacement } from "../languages/text.ts";
import { toFinding } from "../rules/findings.ts";
import type { FixMatch } from "../rules/run.ts";
import type { Project } from "../workspace/project.ts";
import type { Tree } from "../workspace/tree.ts";
import { type KnownFix, toKnownFix } from "./known-fixes.ts";

/**
 * A fix that comes straight from a rule, so the gate need neither search for its text nor recognise it.
 * It is a class so that no record from outside can pass for one.
 */
export class RuleFix {
  /** How the fix is reported. Its owner may renumber or reword it. */
  finding: Finding;
  readonly #fix: KnownFix;
  readonly #tree: Tree;
  readonly #hash: string | undefined;
  readonly #logLength: number;

  /** The tree must still be as the rule read it. */
  constructor(tree: Tree, finding: Finding, fix: KnownFix) {
    this.finding = finding;
    this.#fix = fix;
    this.#tree = tree;
    this.#hash = tree.document(finding.file)?.hash();
    this.#logLength = tree.log.length;
  }

  /** The fix at its present place. Undefined once an edit has touched its footprint, or another file. */
  follow(): KnownFix | undefined {
    const { file } = this.finding;
    const fix = this.#fix;
    const footprint = this.#tree.follow(file, fix.footprint, this.#hash);
    if (!footprint || !this.#tree.hasOnlyEdited(file, this.#logLength)) return undefined;
    const shift = footprint.start - fix.footprint.start;
    const moved = (one: Replacement): Replacement => ({
      ...one,
      start: one.start + shift,
      end: one.end + shift,
    });
    return { ...fix, footprint, replacements: fix.replacements.map(moved).sort(byStart) };
  }
}

export const toRuleFix = (project: Project, source: Source, match: FixMatch): RuleFix =>
  new RuleFix(project.tree, toFinding(project, source, match), toKnownFix(source, match));

export const findingOf = (offered: Finding | RuleFix): Finding =>
  offered instanceof RuleFix ? offered.finding : offered;
