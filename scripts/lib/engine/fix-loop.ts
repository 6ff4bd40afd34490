import type { FileRecord } from "../../../schemas/records.ts";
import { type RuleFix, toRuleFix } from "../gate/rule-fix.ts";
import { Skipped, type Source } from "../languages/source.ts";
import { contains, DisjointSpans } from "../languages/text.ts";
import { fixingRules } from "../rules/catalogue.ts";
import { wantedMatches } from "../rules/findings.ts";
import { oldCodeTest, scopeTest } from "../rules/line-scope.ts";
import type { Rule } from "../rules/rule.ts";
import { type FixMatch, footprintOf, hasFix, type RuleMatch } from "../rules/run.ts";
import { CATEGORY } from "../rules/traits.ts";
import { optimiseLess } from "../system/v8.ts";
import type { Trace } from "../workspace/index/cross-file.ts";
import type { Project } from "../workspace/project.ts";
import type { CloneGuard } from "./clone-guard.ts";

/** Each pass makes one fix in every function, so this is only reached by rules that undo each other. */
const MAX_PASSES = 200;

/** Puts fixes to a gate, which lays the accepted ones over the tree. Says which those were. */
export type Admit = (fixes: RuleFix[]) => Promise<boolean[]>;

/** Names a match in a way that edits elsewhere in the file leave alone. */
const signatureOf = ({ lines }: Source, { rule, message, span }: RuleMatch): string =>
  [rule.name, message, lines.textOf(lines.lineAt(span.start)).trim()].join("\n");

const fixSignatureOf = (source: Source, match: FixMatch): string =>
  JSON.stringify([
    signatureOf(source, match),
    match.fix.replacements.map(({ start, end }) => source.text.slice(start, end)),
  ]);

/** The code on which a fix's proof rests: the outermost function around it. Empty for a fix that needs none. */
function provenCodeOf(source: Source, { span, fix }: FixMatch): string {
  if (!fix.needsProof) return "";
  const { constructs, root } = source.outline();
  const { start, end } = constructs.find((one) => one.kind === "function" && contains(one, span)) ?? root;
  return source.text.slice(start, end);
}

/** Comments go first: they are many and independent, and one can stand in the way of a fix to the code. */
function independent(source: Source, matches: FixMatch[]): FixMatch[] {
  const ofComments = matches.filter(({ rule }) => rule.fixes === "comments");
  const footprints = new DisjointSpans();
  return (ofComments.length > 0 ? ofComments : matches).filter(({ fix }) =>
    footprints.take(footprintOf(source, fix)),
  );
}

/** Runs the fixing rules on a file and makes their fixes, again and again, until none has more to do. */
export class FixLoop {
  readonly #project: Project;
  readonly #rules: readonly Rule[];
  readonly #guard: CloneGuard | undefined;
  /** By path, what the rules matched outside the scope before the first edit. */
  readonly #preexisting = new Map<string, Set<string>>();

  constructor(project: Project, rules: readonly Rule[] = fixingRules, guard?: CloneGuard) {
    this.#guard = guard;
    this.#project = project;
    this.#rules = rules;
  }

  /** Gives the questions on which it ended. While they get the same answers, there is nothing more to fix. */
  async run(file: FileRecord, admit: Admit): Promise<Trace> {
    const project = this.#project;
    optimiseLess();
    const refused = new Map<string, string>();
    const behindRefusals: Trace[] = [];
    for (let pass = 0; pass < MAX_PASSES; pass += 1) {
      const source = project.tree.source(file.path);
      if (source instanceof Skipped) break;
      const { result, trace } = await project.index.traced(() => this.#fixesInScope(file, source));
      const choose = (isOpen: (refusedOn: string | undefined, match: FixMatch) => boolean): FixMatch[] => {
        const open = result.filter((match) => isOpen(refused.get(fixSignatureOf(source, match)), match));
        return independent(source, this.#guard?.allowed(file, source, open) ?? open);
      };
      let chosen = choose((refusedOn) => refusedOn === undefined);
      // A proof can fail on code that a later fix removes, so it is tried again once the others are made.
      if (chosen.length === 0 && refused.size > 0)
        chosen = choose((refusedOn, match) => refusedOn !== provenCodeOf(source, match));
      if (chosen.length === 0) return [trace, ...behindRefusals].flat();
      const fixes = chosen.map((match) => toRuleFix(project, source, match));
      const { result: accepted, trace: ofGate } = await project.index.traced(() => admit(fixes));
      if (accepted.includes(false)) behindRefusals.push(ofGate);
      for (const [index, match] of chosen.entries())
        if (!accepted[index]) refused.set(fixSignatureOf(source, match), provenCodeOf(source, match));
    }
    return [];
  }

  /** Code that an edit left dead is in scope wherever it lies. */
  #fixesInScope(file: FileRecord, source: Source): FixMatch[] {
    const project = this.#project;
    const matches = wantedMatches(project, file, source, this.#rules);
    const isInDiff = scopeTest(project.tree, file, source);
    const rewritesOldCode = oldCodeTest(project.tree, file, source);
    const isInScope = (match: RuleMatch): boolean => isInDiff(match) && !rewritesOldCode(match);
    const preexisting =
      this.#preexisting.get(file.path) ??
      new Set(matches.filter((match) => !isInScope(match)).map((match) => signatureOf(source, match)));
    this.#preexisting.set(file.path, preexisting);
    const wasCaused = (match: RuleMatch): boolean =>
      match.rule.fixes === "code" &&
      !preexisting.has(signatureOf(source, match)) &&
      (match.rule.cat === CATEGORY.deadCode || !rewritesOldCode(match));
    return matches.filter(hasFix).filter((match) => isInScope(match) || wasCaused(match));
  }
}
