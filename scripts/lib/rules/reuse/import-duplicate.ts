import { posix } from "node:path";
import { languageOf } from "../../languages/registry.ts";
import type { Source } from "../../languages/source.ts";
import { overlaps } from "../../languages/text.ts";
import { similarFunctions } from "../../project/clones.ts";
import { defineQuery } from "../../project/cross-file.ts";
import { linksFrom } from "../../project/imports.ts";
import { filesMentioning } from "../../project/mentions.ts";
import { isAudited, kindOf } from "../../project/paths.ts";
import type { Match, Rule, RuleContext } from "../rule.ts";
import type { Definition, Dialect } from "./dialect.ts";
import { javaScriptReuse } from "./javascript.ts";
import { pythonReuse } from "./python.ts";

const DIALECTS: Record<string, Dialect> = { javascript: javaScriptReuse, python: pythonReuse };

const isProductCode = defineQuery(
  "product-code",
  (index, path: string) =>
    kindOf(path) === "app" && isAudited(path) && !index.eligibility.whyIneligible(path),
);

const stepsBetween = (from: string, to: string): number =>
  posix.relative(posix.dirname(from), to).split("/").length;

/** The clone index leaves out very short functions, so those are also sought by name and among the imports. */
function likelyHomes({ source, ask }: RuleContext, copy: Definition, lookalikes: string[]): string[] {
  const { path } = source;
  const imported = ask(linksFrom, path).flatMap(({ to }) => to ?? []);
  const namesakes = ask(filesMentioning, path, [copy.name.replace(/^_+(?=.)/, "")]) ?? [];
  const others = [...lookalikes, ...namesakes].sort((a, b) => stepsBetween(path, a) - stepsBetween(path, b));
  return [...new Set([...imported, ...others])].filter(
    (other) =>
      other !== path && languageOf(other)?.family === languageOf(path)?.family && ask(isProductCode, other),
  );
}

function matchOf(context: RuleContext, dialect: Dialect, copy: Definition, homes: string[]): Match[] {
  const attempts = homes
    .flatMap((home): Source[] => [context.sourceOf(home) ?? []].flat())
    .flatMap((source) => dialect.definitionsIn(source))
    .filter((original) => dialect.readAlike(copy, original))
    .map((original) => ({ original, reuse: dialect.reuse(context, copy, original) }));
  const best = attempts.find(({ reuse }) => typeof reuse !== "string") ?? attempts[0];
  if (!best) return [];
  const { original, reuse } = best;
  const { path, lines } = original.source;
  const line = lines.lineAt(original.span.start);
  const message = `\`${copy.name}\` repeats \`${original.name}\` in ${path}:${line}`;
  const match = {
    span: copy.span,
    related: [{ file: path, line, cat: "tc-12" }],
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
    const { source, ask } = context;
    const dialect = DIALECTS[languageOf(source.path)?.family ?? ""];
    const lookalikes = ask(similarFunctions, source.path, true);
    return (dialect?.definitionsIn(source) ?? []).flatMap((copy) => {
      const places = lookalikes
        .filter((own) => overlaps(own, copy.span))
        .flatMap(({ originals }) => originals);
      const homes = likelyHomes(
        context,
        copy,
        places.map(({ path }) => path),
      );
      return matchOf(context, dialect as Dialect, copy, homes);
    });
  },
};
