import { unusedExportsOf } from "../../graph/unused-exports.ts";
import { isImportedOnlyByName } from "../../graph/visibility.ts";
import { touches } from "../../languages/text.ts";
import { once } from "../../system/collections.ts";
import { code, type Rule } from "../rule.ts";

export const unusedExport: Rule = {
  name: "unused-export",
  cat: "tc-14",
  summary: "An export that nothing uses",
  explanation: `An export looks needed, so it is kept up long after its last caller has gone. The rule reports one that
    its own file does not use and that no other file names, in code, tests or prose. It never removes one.

    Left alone: a package's entry points; a Python package that is built for others; a module that is imported
    whole or re-exported with \`*\`; and one that nothing imports, which may be a script, a route or a plugin.`,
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
  check({ source, ask, file, focus }) {
    if (file.kind !== "app") return [];
    const hasOnlyKnownUsers = once(() => ask(isImportedOnlyByName, source.path));
    return unusedExportsOf(ask, source, ({ head }) => touches(focus, head) && hasOnlyKnownUsers()).map(
      ({ head, exportedAs }) => ({
        span: head,
        message: `Nothing in the repository uses the export \`${exportedAs}\``,
        advice: "Delete it, unless code outside the repository imports it.",
      }),
    );
  },
};
