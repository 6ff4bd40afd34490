import type { Operation } from "../../../../schemas/operations.ts";
import type { Edit, Finding } from "../../../../schemas/records.ts";
import type { Step } from "../../../../schemas/refactor.ts";
import type { Spot } from "../../gate/tested/demands.ts";
import { groupBy } from "../../system/collections.ts";
import { count, listSome } from "../../system/words.ts";

/** One accepted fix, placed in the file as it was before any. */
export interface Fix {
  finding: Finding;
  line: number;
  /** The function or class that it is in. */
  owner: string | undefined;
  /** What a test has to run to reach it. */
  spot: Spot;
}

export interface Wording {
  diagnosis: string;
  action: string;
}

/** By rule, one of what it finds. */
const NOUNS: Record<string, [one: string, several?: string]> = {
  "collapsible-if": ["`if` that holds only another", "`if`s that hold only another"],
  "commented-out-code": ["block of commented-out code", "blocks of commented-out code"],
  "constant-condition": ["constant condition"],
  "guard-clause": ["`if` around the real work", "`if`s around the real work"],
  "lonely-if": ["`else` that holds only an `if`", "`else`s that hold only an `if`"],
  "needless-bool": ["boolean spelled out", "booleans spelled out"],
  "needless-else": ["needless `else`"],
  "needless-temp": ["variable that is only returned", "variables that are only returned"],
  "nested-ternary": ["nested ternary", "nested ternaries"],
  "repeated-guard": ["repeated check"],
  "rethrow-only-catch": ["handler that only throws again", "handlers that only throw again"],
  "trailing-return": ["trailing `return`"],
  "unreachable-code": ["unreachable block"],
  "unused-catch-binding": ["unused name for a caught error", "unused names for caught errors"],
  "unused-function": ["unused function"],
  "unused-import": ["unused import"],
  "unused-local": ["unused local"],
};

export const hasNoun = ({ name }: { name: string }): boolean => name in NOUNS;

const BY_NAME = ["unused-function", "unused-import", "unused-local"];

const nameIn = ({ finding }: Fix): string => /`.*?`/.exec(finding.smell)?.[0] ?? finding.smell;

function tally(fixes: readonly Fix[]): string {
  const parts = [...groupBy(fixes, ({ finding }) => finding.rule ?? "")].map(([rule, own]) => {
    const amount = count(own.length, ...(NOUNS[rule] ?? [`case of ${rule}`, `cases of ${rule}`]));
    return BY_NAME.includes(rule) ? `${amount} (${listSome([...new Set(own.map(nameIn))], 4)})` : amount;
  });
  return listSome(parts, parts.length);
}

const diagnosisOf = (fixes: readonly Fix[]): string =>
  fixes.length > 1 ? tally(fixes) : (fixes[0]?.finding.smell ?? "");

const withOrphans = (action: string, orphans: readonly Fix[]): string =>
  orphans.length > 0 ? `${action}, with what that orphans: ${tally(orphans)}` : action;

export const describeDeadFunction = (fixes: readonly Fix[], orphans: readonly Fix[]): Wording => ({
  diagnosis: diagnosisOf(fixes),
  action: withOrphans(`Delete ${listSome(diagnosisOf(fixes).match(/`.*?`/g) ?? [])}`, orphans),
});

export function describeDeadCode(fixes: readonly Fix[], orphans: readonly Fix[]): Wording {
  const [rule = "", other] = new Set(fixes.map(({ finding }) => finding.rule));
  const [one, several = `${one}s`] = (!other && NOUNS[rule]) || ["dead code", "dead code"];
  const what =
    !other && BY_NAME.includes(rule)
      ? listSome(fixes.map(nameIn), 4)
      : `the ${fixes.length === 1 ? one : several}`;
  return { diagnosis: diagnosisOf(fixes), action: withOrphans(`Delete ${what}`, orphans) };
}

export const describeReuse = (fixes: readonly Fix[], orphans: readonly Fix[]): Wording => ({
  diagnosis: diagnosisOf(fixes),
  action: `${fixes[0]?.finding.suggested}${orphans.length > 0 ? `; that orphans ${tally(orphans)}` : ""}`,
});

export function describeFlattening(fixes: readonly Fix[], orphans: readonly Fix[]): Wording {
  const owners = new Set(fixes.map(({ owner }) => (owner ? `\`${owner}\`` : "the module's own code")));
  return {
    diagnosis: diagnosisOf(fixes),
    action: withOrphans(`Simplify the control flow of ${listSome([...owners], 4)}`, orphans),
  };
}

export const listNames = (names: readonly string[], most = 4): string =>
  listSome(
    names.map((name) => `\`${name}\``),
    most,
  );

export function describeOperation(operation: Operation): string {
  switch (operation.kind) {
    case "rename":
      return `Rename \`${operation.name}\` to \`${operation.to}\``;
    case "inline":
      return `Inline \`${operation.name}\``;
    case "extract": {
      const { start, end, name } = operation;
      return `Extract ${start === end ? `line ${start}` : `lines ${start}-${end}`} into \`${name}\``;
    }
    case "move":
      return `Move ${listNames(operation.names, 6)} to ${operation.to}`;
    case "merge":
      return `Make ${listNames(operation.names)} share one body, \`${operation.name}\``;
  }
}

export const rungOf = ({ kind }: Operation): Step["rung"] => (kind === "inline" ? "avoid" : "n/a");

/** A step's edits, in the form that the gate takes. */
export const findingFor = (action: string, file: string, edits: Edit[]): Finding => ({
  cat: "tc-23",
  file,
  line: 1,
  sev: "low",
  falsifiable: false,
  grep: null,
  smell: "",
  principle: "",
  refactoring: "",
  suggested: action,
  edits,
});
