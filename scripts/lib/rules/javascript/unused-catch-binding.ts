import { newestEdition } from "../../graph/javascript/edition.ts";
import { is } from "../../languages/javascript/ast.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { memoize } from "../../system/collections.ts";
import { code } from "../rule.ts";
import { atEach, fixOf, hasComments, type JavaScriptRule } from "./support/matching.ts";
import { UNUSED_ALIASES } from "./support/unused.ts";

const EDITION_WITH_BARE_CATCH = 2019;
const UNUSED_ON_PURPOSE = /^(_|ignore|expected)/i;

/** Code that is written for old engines cannot have `catch {`, which came in ES2019. */
const isModern = memoize(
  (source: JavaScriptSource): boolean =>
    source.isTypeScript ||
    source.program.sourceType === "module" ||
    source.nodes("VariableDeclaration").some(({ kind }) => kind !== "var") ||
    source.nodes("ArrowFunctionExpression", "ClassDeclaration", "TemplateLiteral", "AwaitExpression").length >
      0,
);

export const unusedCatchBinding: JavaScriptRule = {
  name: "unused-catch-binding",
  cat: "tc-14",
  fixes: "code",
  family: "javascript",
  aliases: [...UNUSED_ALIASES, "prefer-optional-catch-binding"],
  summary: "A caught error that is named and never used",
  explanation: `\`catch {\` shows at once that the error is not used. The name is kept in ES5 files, and in
    packages that support Node 9 or lint for ES2018 or older. Names such as \`ignored\` and \`_error\` are
    kept too.`,
  refactoring: "Remove dead code",
  examples: [
    {
      file: "settings.js",
      before: code`
        export function parseSettings(text) {
          try {
            return JSON.parse(text);
          } catch (error) {
            return {};
          }
        }`,
      after: code`
        export function parseSettings(text) {
          try {
            return JSON.parse(text);
          } catch {
            return {};
          }
        }`,
    },
  ],
  check: atEach(["CatchClause"], ({ source, ask, skipUglyFixes }, { start, param, body }) => {
    const binding = is(param, "Identifier") ? scopesOf(source).bindingOf(param) : undefined;
    if (!binding || binding.references.length > 0 || binding.isDynamic || !isModern(source)) return undefined;
    const head = { start: start + "catch".length, end: body.start };
    if (skipUglyFixes && (UNUSED_ON_PURPOSE.test(binding.name) || hasComments(source, head)))
      return undefined;
    if (ask(newestEdition, source.path) < EDITION_WITH_BARE_CATCH) return undefined;
    return {
      span: binding.identifiers[0],
      message: `The caught \`${binding.name}\` is never used`,
      advice: "Write `catch {`, or use the error.",
      fix: fixOf({ ...head, text: /\s*$/.exec(source.textOf(head))?.[0] ?? "" }, { footprint: head }),
    };
  }),
};
