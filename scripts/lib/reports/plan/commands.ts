import type { Finding } from "../../../../schemas/records.ts";
import { isOutlineOnly, languageOf } from "../../languages/registry.ts";
import { selectionFlags } from "../../rules/selection.ts";
import { pathArgument } from "../../system/words.ts";
import type { ReportScope } from "../report.ts";

/** A command that keeps to the reviewed paths and rules. */
function scoped(name: string, flags: string[], scope: ReportScope = { paths: [] }): string {
  const paths = scope.paths.includes("") ? [] : scope.paths;
  return ["tidyline", name, ...paths.map(pathArgument), ...flags, ...selectionFlags(scope)].join(" ");
}

function flagsFor(lines: ReportScope["lines"]): string[] {
  if (lines?.kind !== "base") return [`--${lines?.kind ?? "all"}`];
  return ["--base", /^\w[\w./~^-]*$/.test(lines.ref) ? lines.ref : `'${lines.ref.replaceAll("'", "'\\''")}'`];
}

export const cleanCommand = (scope?: ReportScope): string => scoped("clean", flagsFor(scope?.lines), scope);
export const auditCommand = (scope?: ReportScope): string => scoped("audit", [], scope);

/** The function, class or variable that a rule's message starts with. */
export const subjectOf = ({ smell }: Finding): string | undefined =>
  /^`(#?[\p{L}\p{N}_$]+)`/u.exec(smell)?.[1];

type Arguments = (file: string, name: string | undefined) => string | undefined;

const wholeFile: Arguments = (file) => pathArgument(file);
const byName: Arguments = (file, name) => pathArgument(name ? `${file}:${name}` : file);
const inline: Arguments = (file, name) => name && `${pathArgument(file)} --inline '${name}'`;

/** By rule: what to give `refactor`. None has a line number, since lines shift as the plan is carried out. */
const REFACTOR_ARGUMENTS: Record<string, Arguments> = {
  "long-function": byName,
  "complex-function": byName,
  "deep-nesting": byName,
  "duplicate-function": wholeFile,
  "unused-export": wholeFile,
  "unused-method": wholeFile,
  "unused-file": wholeFile,
  "forwarding-wrapper": inline,
  "pure-alias": inline,
};

/** The command that starts on a finding with no model, if there is one. */
export function commandFor(finding: Finding): string | undefined {
  const { rule = "", file } = finding;
  if (!Object.hasOwn(REFACTOR_ARGUMENTS, rule) || !languageOf(file) || isOutlineOnly(file)) return undefined;
  const given = REFACTOR_ARGUMENTS[rule]?.(file, subjectOf(finding));
  return given && `tidyline refactor ${given}`;
}
