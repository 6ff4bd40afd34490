import type { FileRecord, Finding } from "../../../schemas/records.ts";
import { Skipped, type Source } from "../languages/source.ts";
import { DisjointSpans } from "../languages/text.ts";
import type { Trace } from "../project/cross-file.ts";
import type { Project } from "../project/project.ts";
import { fixingRules } from "./catalogue.ts";
import { toFinding, wantedMatches } from "./findings.ts";
import { oldCodeTest, scopeTest } from "./line-scope.ts";
import { DEAD_CODE, type Rule } from "./rule.ts";
import { claimOf, type RuleMatch } from "./run.ts";

/** Each pass makes one fix in every function, so this is only reached by rules that undo each other. */
const MAX_PASSES = 200;

/** Decides on some findings, lays the edits of those that it accepts over the tree, and says which those were. */
export type Admit = (findings: Finding[]) => Promise<boolean[]>;

/** Names a match in a way that edits elsewhere in the file leave alone. */
const signatureOf = ({ lines }: Source, { rule, message, span }: RuleMatch): string =>
  [rule.name, message, lines.textOf(lines.lineAt(span.start)).trim()].join("\n");

const fixSignatureOf = (source: Source, match: RuleMatch): string =>
  JSON.stringify([
    signatureOf(source, match),
    match.fix?.replacements.map(({ start, end }) => source.text.slice(start, end)),
  ]);

/** Comments go first: they are many and independent, and one can stand in the way of a fix to the code. */
function independent(source: Source, matches: RuleMatch[]): RuleMatch[] {
  const ofComments = matches.filter(({ rule }) => rule.fixes === "comments");
  const claims = new DisjointSpans();
  return (ofComments.length > 0 ? ofComments : matches).filter(
    ({ fix }) => fix && claims.claim(claimOf(source, fix)),
  );
}

/** Repeats the fixing rules until none has more to do. Code that an edit left dead is in scope wherever it lies. */
export class Settling {
  readonly #project: Project;
  readonly #rules: readonly Rule[];
  /** By path, what the rules matched outside the scope before the first edit. */
  readonly #preexisting = new Map<string, Set<string>>();

  constructor(project: Project, rules: readonly Rule[] = fixingRules) {
    this.#project = project;
    this.#rules = rules;
  }

  /** Gives the questions that the last pass asked about other files. */
  async settle(file: FileRecord, admit: Admit): Promise<Trace> {
    const refused = new Set<string>();
    const project = this.#project;
    let trace: Trace = [];
    for (let pass = 0; pass < MAX_PASSES; pass += 1) {
      const source = project.tree.source(file.path);
      if (source instanceof Skipped) break;
      trace = [];
      const matches = wantedMatches(project, file, source, this.#rules, { trace });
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
        (match.rule.cat === DEAD_CODE || !rewritesOldCode(match));

      const open = matches.filter(
        (match) =>
          match.fix && (isInScope(match) || wasCaused(match)) && !refused.has(fixSignatureOf(source, match)),
      );
      const chosen = independent(source, open);
      if (chosen.length === 0) break;
      const accepted = await admit(chosen.map((match) => toFinding(project, source, match)));
      for (const [index, match] of chosen.entries())
        if (!accepted[index]) refused.add(fixSignatureOf(source, match));
    }
    return trace;
  }
}
