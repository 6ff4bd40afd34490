import { moduleSystemOf } from "../../graph/resolution.ts";
import type { Definition } from "../../graph/usage/facts.ts";
import type { Graph } from "../../graph/usage/graph.ts";
import { orphansOf, type UnusedDefinition, unusedExportsOf } from "../../graph/usage/unused-definitions.ts";
import { spanOf, touches } from "../../languages/text.ts";
import { listSome } from "../../system/words.ts";
import { code, type Match, type ProjectRule } from "../rule.ts";

const MOST_NAMED = 6;

const quoted = (definitions: readonly Definition[]): string =>
  listSome(
    definitions.map(({ name }) => `\`${name}\``),
    MOST_NAMED,
  );

function matchFor(graph: Graph, path: string, { definition, partners, exports }: UnusedDefinition): Match {
  const { name } = definition;
  const group = [definition, ...partners.map((partner) => partner.definition)];
  const orphans = orphansOf(graph, path, group);
  const noun = moduleSystemOf(path).exposesAllNames ? definition.kind : "export";
  const subject = name === "default" ? "the default export" : `the ${noun} \`${name}\``;
  const isTakenByUnusedFile = exports.some((one) =>
    [...graph.entries.importersOf(one.path)].some(
      (importer) => !graph.entries.isReached(importer) && graph.mayTake(importer, one),
    ),
  );
  const unused =
    partners.length > 0
      ? `${quoted(group)} only use each other`
      : `${isTakenByUnusedFile ? "Only unused files use" : "Nothing in the repository uses"} ${subject}`;
  const homes = [path, ...partners.map((partner) => partner.path)];
  const barrels = [...new Set(exports.map((one) => one.path))].filter(
    (file) => !homes.includes(file) && (moduleSystemOf(file).offersImports?.(file) ?? true),
  );
  const passedOn = barrels.length > 0 ? ` and its re-export in ${listSome(barrels)}` : "";
  return {
    span: spanOf(definition),
    message: orphans.length > 0 ? `${unused}, and nothing else uses ${quoted(orphans)}` : unused,
    advice: `Delete it${passedOn}, unless code outside the repository imports it.`,
    facts: { name },
  };
}

export const unusedExport: ProjectRule = {
  name: "unused-export",
  cat: "tc-14",
  summary: "An export that nothing uses",
  explanation: `An export looks needed, so it is maintained long after its last caller has gone. The rule
    follows aliases and re-exports, and reports an export that no file uses, not even its own. A use in a test
    counts, but one in an unused file does not. \`refactor\` can remove the export, and any code that only it
    used.

    It ignores what an [entry point](dead-code.md#entry-points) exports, such as a library's API, and modules
    that are passed around as values. It also ignores names that a setting, a template or a string may refer
    to, or that a decorator or base class may register.`,
  refactoring: "Remove dead code",
  examples: [
    {
      file: "money.js",
      before: code`
        export const toCents = (amount) => Math.round(amount * 100);
        export const toDollars = (cents) => cents / 100;`,
      beside: {
        "main.js": code`
          import { toCents } from "./money.js";

          console.log(toCents(1.5));`,
      },
    },
  ],
  check({ graph, file: { path }, focus }) {
    const unused = unusedExportsOf(graph, path, (definition) => touches(focus, definition));
    // Of several in one file that only use each other, the first speaks for all.
    const isFirst = ({ partners }: UnusedDefinition, at: number): boolean =>
      !unused
        .slice(0, at)
        .some(({ definition }) => partners.some((partner) => partner.definition === definition));
    return unused.filter(isFirst).map((one) => matchFor(graph, path, one));
  },
};
