import type { ByFamily } from "../../languages/language.ts";
import { constructsIn } from "../../languages/outline.ts";
import { forFamilyOf } from "../../languages/registry.ts";
import type { Source } from "../../languages/source.ts";
import type { Match, Rule, RuleContext } from "../rule.ts";
import type { Definition, Dialect, Reuse } from "./dialect.ts";
import { javaScriptReuse } from "./javascript.ts";
import { bareName, bodyTokens, duplicateLocationsOf, keysOf } from "./locations.ts";
import { isShippedWith } from "./parts.ts";
import { pythonReuse } from "./python.ts";

export const DIALECTS: ByFamily<Dialect> = { javascript: javaScriptReuse, python: pythonReuse };

/** Shorter functions are alike by chance, unless they share a name too. `return round(x, 2)` has four. */
const FEWEST_WORDS = 4;

function reuseOf(context: RuleContext, dialect: Dialect, copy: Definition, original: Definition): Reuse {
  const reuse = dialect.reuse(context, copy, original);
  return typeof reuse === "string" || context.ask(isShippedWith, copy.source.path, original.source.path)
    ? reuse
    : "nothing here imports from that folder, so it may not be shipped with this one";
}

function matchOf(context: RuleContext, dialect: Dialect, copy: Definition): Match[] {
  const { source, ask } = context;
  const unit = constructsIn(source.outline(), copy.span).find(({ kind }) => kind === "function");
  if (!unit) return [];
  const isSubstantial =
    bodyTokens(source, unit).filter(({ kind }) => kind !== "symbol").length >= FEWEST_WORDS;
  const attempts = ask(duplicateLocationsOf, source.path, keysOf(source, unit).wording)
    .flatMap((home): Source[] => [context.sourceOf(home) ?? []].flat())
    .flatMap((home) => dialect.definitionsIn(home))
    .filter((original) => dialect.readAlike(copy, original))
    .filter((original) => isSubstantial || bareName(original.name) === bareName(copy.name))
    .map((original) => ({ original, reuse: reuseOf(context, dialect, copy, original) }));
  const best = attempts.find(({ reuse }) => typeof reuse !== "string") ?? (isSubstantial && attempts[0]);
  if (!best) return [];
  const { original, reuse } = best;
  const { path, lines } = original.source;
  const line = lines.lineAt(original.span.start);
  const message = `\`${copy.name}\` repeats \`${original.name}\` in ${path}:${line}`;
  const match = {
    span: copy.span,
    related: [{ file: path, line, end_line: lines.lastLineOf(original.span), cat: "tc-12" }],
    facts: { name: copy.name, entry: copy.entry },
    advice: `Delete \`${copy.name}\`, and import \`${original.name}\` from ${path}`,
  };
  return [
    typeof reuse === "string"
      ? { ...match, message: `${message}, but ${reuse}` }
      : { ...match, message, fix: reuse },
  ];
}

/** Not in the catalogue: which module may depend on which is a decision, so only `refactor` proposes it. */
export const importDuplicate: Rule = {
  name: "duplicate-function",
  cat: "tc-12",
  fixes: "code",
  summary: "A function that another file exports",
  explanation: "docs/refactor.md lists what must hold for the import to keep behaviour.",
  refactoring: "Reuse the existing function",
  examples: [],
  check(context) {
    const dialect = forFamilyOf(context.source.path, DIALECTS);
    return dialect?.definitionsIn(context.source).flatMap((copy) => matchOf(context, dialect, copy)) ?? [];
  },
};
