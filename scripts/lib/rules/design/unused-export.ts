import { audienceOf } from "../../graph/visibility.ts";
import { anatomyOf } from "../../languages/anatomies.ts";
import type { Variable } from "../../languages/anatomy.ts";
import { constructAround } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { contains, touches } from "../../languages/text.ts";
import { code, type Rule } from "../rule.ts";
import { isNamedElsewhere } from "./support/routines.ts";

/** A decorator may register what it is put on, and Python's frameworks read variables and subclasses by convention. */
function mayBeFound(source: Source, variable: Variable): boolean {
  const definition = constructAround(source.outline(), variable.head);
  if (source.text[definition.start] === "@" || variable.isOpen()) return true;
  if (!source.path.endsWith(".py")) return false;
  const isSubclass = anatomyOf(source).classes.some(
    (one) => contains(one.head, variable.head) && one.bases.length > 0,
  );
  return variable.kind === "variable" || isSubclass || source.text.includes("__all__");
}

const isCandidate = ({ exportedAs = "default", kind, uses }: Variable): boolean =>
  exportedAs !== "default" && uses.length === 0 && ["function", "class", "variable"].includes(kind);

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
  check(context) {
    const { source, ask, file, focus } = context;
    const variables = file.kind === "app" ? anatomyOf(source).variables : [];
    const candidates = variables.filter((variable) => isCandidate(variable) && touches(focus, variable.head));
    if (candidates.length === 0 || ask(audienceOf, source.path) !== "importers") return [];
    return candidates
      .filter(
        (variable) => !mayBeFound(source, variable) && !isNamedElsewhere(context, variable.exportedAs ?? ""),
      )
      .map(({ head, exportedAs }) => ({
        span: head,
        message: `Nothing in the repository uses the export \`${exportedAs}\``,
        advice: "Delete it, unless code outside the repository imports it.",
      }));
  },
};
