import type { Source } from "../languages/source.ts";
import { DisjointSpans, type Replacement, type Span } from "../languages/text.ts";
import { fixingRules } from "../rules/catalogue.ts";
import type { Rule } from "../rules/rule.ts";
import { type FixMatch, footprintOf, hasFix, runRules } from "../rules/run.ts";
import { once } from "../system/collections.ts";
import { fileRecord } from "../workspace/paths.ts";
import type { Project } from "../workspace/project.ts";

export interface KnownFix {
  changesCode: boolean;
  replacements: Replacement[];
  footprint: Span;
  doubt: string | undefined;
  needsProof: boolean;
}

export const toKnownFix = (source: Source, { rule, fix }: FixMatch): KnownFix => ({
  changesCode: rule.fixes === "code",
  replacements: fix.replacements,
  footprint: footprintOf(source, fix),
  doubt: fix.doubt,
  needsProof: fix.needsProof === true,
});

const keyOf = ({ start, end, text }: Replacement): string => `${start}-${end}:${text}`;

const merge = (a: KnownFix, b: KnownFix): KnownFix => ({
  changesCode: a.changesCode || b.changesCode,
  replacements: [...a.replacements, ...b.replacements],
  footprint: {
    start: Math.min(a.footprint.start, b.footprint.start),
    end: Math.max(a.footprint.end, b.footprint.end),
  },
  doubt: a.doubt ?? b.doubt,
  needsProof: a.needsProof || b.needsProof,
});

/** Recognises an edit from outside as a built-in fix, by running the rules on the version of the file that it edits. */
export class KnownFixes {
  readonly source: Source;
  readonly #byRule: Map<Rule, () => Map<string, KnownFix>>;

  constructor(project: Project, source: Source, moreRules: readonly Rule[] = []) {
    this.source = source;
    const index = (rule: Rule): Map<string, KnownFix> => {
      const matches = runRules(project, fileRecord(source.path), source, [rule]).filter(hasFix);
      const fixes = matches.map((match) => toKnownFix(source, match));
      return new Map(
        fixes.flatMap((fix) => fix.replacements.map((replacement) => [keyOf(replacement), fix])),
      );
    };
    this.#byRule = new Map([...fixingRules, ...moreRules].map((rule) => [rule, once(() => index(rule))]));
  }

  /**
   * The fix that makes exactly these replacements, or the independent ones that `dedup` merged into
   * them. `likelyRule` is the rule that the edit names, and is run first.
   */
  making(replacements: readonly Replacement[], likelyRule: string | undefined): KnownFix | undefined {
    const rules = [...this.#byRule.keys()].sort(
      (a, b) => Number(b.name === likelyRule) - Number(a.name === likelyRule),
    );
    const unexplained = new Set(replacements.map(keyOf));
    if (unexplained.size < replacements.length) return undefined;
    const footprints = new DisjointSpans();
    const parts: KnownFix[] = [];
    for (const key of unexplained) {
      const fix = this.#owning(key, rules, unexplained);
      if (!fix || !footprints.take(fix.footprint)) return undefined;
      for (const replacement of fix.replacements) unexplained.delete(keyOf(replacement));
      parts.push(fix);
    }
    const whole = parts.reduce(merge);
    // Another tool's edit that only looks like such a fix may still find evidence of another kind.
    return whole.needsProof && !rules.some(({ name }) => name === likelyRule) ? undefined : whole;
  }

  #owning(key: string, rules: Rule[], available: ReadonlySet<string>): KnownFix | undefined {
    for (const rule of rules) {
      const fix = this.#byRule.get(rule)?.().get(key);
      if (fix?.replacements.every((replacement) => available.has(keyOf(replacement)))) return fix;
    }
    return undefined;
  }

  /** The text that the comment rules would delete. */
  noise(): Span[] {
    const ofComments = fixingRules.filter(({ fixes }) => fixes === "comments");
    return ofComments.flatMap((rule) =>
      [...(this.#byRule.get(rule)?.().values() ?? [])].flatMap((fix) => fix.replacements),
    );
  }
}
