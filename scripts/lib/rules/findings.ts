import { BUILTIN, type Edit, type FileRecord, type Finding } from "../../../schemas/records.ts";
import { isInTestCode, type Source } from "../languages/source.ts";
import { memoize } from "../system/collections.ts";
import { type Config, settingsFor } from "../workspace/config/config.ts";
import { linterTurnsOff } from "../workspace/config/linters/turned-off.ts";
import { isBenchmark } from "../workspace/paths.ts";
import type { Project } from "../workspace/project.ts";
import { citationOf, findingId, twinsOf } from "./identity.ts";
import { categories, severityOf } from "./rubric.ts";
import type { Rule } from "./rule.ts";
import { type RuleMatch, type RunOptions, runRules } from "./run.ts";
import { isSilenced } from "./silence.ts";
import { hasTrait } from "./traits.ts";

export function isWanted(
  rule: Pick<Rule, "cat" | "onlyInDiff"> & { name?: string },
  file: FileRecord,
  config: Config,
): boolean {
  const isProduct = file.kind === "app" && !isBenchmark(file.path);
  const readsTests = !rule.onlyInDiff && hasTrait(rule, "appliesToTests");
  return (isProduct || readsTests) && !settingsFor(config, rule.cat, rule.name).isOff;
}

/** All that a finding needs of its file, which need not be parsed. */
type CitedFile = Pick<Source, "path" | "text" | "lines">;

const citedOffset = (match: RuleMatch): number => match.at ?? match.span.start;

/** What the rules match in a file, less what the user turned off here or in a linter, silenced or dismissed. */
export function wantedMatches(
  project: Project,
  file: FileRecord,
  source: Source,
  rules: readonly Rule[],
  options?: RunOptions,
): RuleMatch[] {
  const { config } = project;
  const wanted = rules.filter((rule) => isWanted(rule, file, config));
  // An entry for the rule itself outranks what another linter is told.
  const isOffInLinter = memoize(
    ({ name, aliases }: Rule): boolean =>
      aliases !== undefined &&
      !Object.hasOwn(config.rules, name) &&
      project.index.ask(linterTurnsOff, file.path, aliases),
  );
  const matches = runRules(project, file, source, wanted, options).filter(
    (match) =>
      !isOffInLinter(match.rule) &&
      !isSilenced(source, citedOffset(match), match.rule.name, match.rule.cat) &&
      (hasTrait(match.rule, "appliesToTests") || !isInTestCode(source, match.span)),
  );
  return withoutDismissed(config, source, matches);
}

export function withoutDismissed(
  config: Config,
  { path, lines }: CitedFile,
  matches: RuleMatch[],
): RuleMatch[] {
  const dismissed = new Set(config.dismissed);
  if (dismissed.size === 0) return matches;
  const isDismissed = (rule: Rule, line: number): boolean =>
    dismissed.has(findingId(rule.name, path, lines, line));
  const lineOf = (match: RuleMatch): number => lines.lineAt(citedOffset(match));
  const silenced = new Set(matches.filter((match) => isDismissed(match.rule, lineOf(match))));
  // An id counts the equal lines above it, so fixing one of those would lift a dismissal.
  const pinned = new Set(
    [...silenced].flatMap((match) => twinsOf(lines, lineOf(match)).filter((line) => line < lineOf(match))),
  );
  return matches
    .filter((match) => !silenced.has(match))
    .map((match) => (pinned.has(lineOf(match)) ? { ...match, fix: undefined } : match));
}

export function toFinding({ config, tree }: Project, source: CitedFile, match: RuleMatch): Finding {
  const { rule, span, facts, related, fix } = match;
  const { path: file, lines, text } = source;
  const offset = citedOffset(match);
  const [line, lastLine] = [lines.lineAt(offset), lines.lastLineOf(span)];
  const edits = fix?.replacements.map(
    ({ start, end, text: written }): Edit => ({
      file,
      old_string: text.slice(start, end),
      new_string: written,
      offset: start,
      file_hash: tree.document(file)?.hash() ?? "",
    }),
  );
  return {
    cat: rule.cat,
    file,
    line,
    sev: severityOf({ cat: rule.cat, rule: rule.name, ...(facts && { facts }) }, config),
    ...citationOf(rule.name, file, lines, line),
    smell: match.message,
    principle: categories()[rule.cat]?.principle ?? "",
    refactoring: rule.refactoring,
    suggested: match.advice,
    rule: rule.name,
    source: BUILTIN,
    ...(facts && { facts }),
    column: offset - lines.startOf(line) + 1,
    end_line: lastLine,
    end_column: span.end - lines.startOf(lastLine) + 1,
    ...(related?.length && { related }),
    ...(edits && { edits }),
  };
}
