import { needlessExportsOf } from "../../graph/usage/needless-exports.ts";
import { spanOf, touches } from "../../languages/text.ts";
import { listSome } from "../../system/words.ts";
import { code, type ProjectRule } from "../rule.ts";

const MOST_NAMED = 40;

export const needlessExport: ProjectRule = {
  name: "needless-export",
  cat: "tc-14",
  summary: "An export that only its own file uses",
  explanation: `An export tells the reader that other files depend on the name, and hides it from simple
    checks for dead code. The rule gives one finding for a JavaScript or TypeScript file, listing the exports
    that only it uses and the re-exports that nothing imports.

    It ignores everything that \`unused-export\` does, and types that an exported definition uses.`,
  refactoring: "Narrow the interface",
  examples: [
    {
      file: "money.js",
      before: code`
        export const CENTS = 100;
        export const toCents = (amount) => Math.round(amount * CENTS);`,
      beside: {
        "main.js": code`
          import { toCents } from "./money.js";

          console.log(toCents(1.5));`,
      },
    },
  ],
  check({ graph, file, focus }) {
    const needless = needlessExportsOf(graph, file.path, (span) => touches(focus, span));
    const [first] = needless;
    if (!first) return [];
    const names = listSome(
      needless.map(({ name }) => (name === "default" ? "the default export" : `\`${name}\``)),
      MOST_NAMED,
    );
    return [
      {
        span: spanOf(first),
        message: `Nothing imports ${names} from this file`,
        advice: `Stop exporting ${needless.length > 1 ? "them" : "it"}, unless code outside the repository does.`,
      },
    ];
  },
};
