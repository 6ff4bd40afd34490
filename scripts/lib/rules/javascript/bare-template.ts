import { dottedName, is, type Node, type NodeOf } from "../../languages/javascript/ast.ts";
import { quoteOf } from "../../languages/javascript/habits.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { spanOf } from "../../languages/text.ts";
import { memoize } from "../../system/collections.ts";
import { code, type Match } from "../rule.ts";
import { atEach, type Context, fixOf, type JavaScriptRule, quoted } from "./support/matching.ts";

/** What a string would have to escape, and the escapes that only a template needs. */
const NEEDS_BACKTICKS = /["'\r\n\u2028\u2029]|\\[`${]/;
/** Bundlers and test runners read or rewrite these calls' arguments as they are written. */
const READS_SOURCE = /^require\b|^(jest|vi)\.|InlineSnapshot$/;

const isBare = (source: JavaScriptSource, node: NodeOf<"TemplateLiteral">): boolean =>
  node.expressions.length === 0 && !NEEDS_BACKTICKS.test(source.textOf(node));

/** This many templates with no placeholder are a style, as in a table of code, unless strings far outnumber them. */
const HABIT = 10;

const prefersQuotes = memoize((source: JavaScriptSource): boolean => {
  const strings = source.nodes("Literal").filter(({ value }) => typeof value === "string").length;
  const templates = source
    .nodes("TemplateLiteral")
    .filter(({ expressions }) => expressions.length === 0).length;
  return strings > (templates < HABIT ? templates : 4 * templates);
});

/** Elsewhere it may be tagged, become a directive, or be one of several lines that are quoted alike. */
function standsAlone(source: JavaScriptSource, { parent }: Node): boolean {
  if (!is(parent, "CallExpression", "NewExpression"))
    return is(parent, "VariableDeclarator", "AssignmentExpression", "ReturnStatement", "Property");
  const { callee } = parent;
  const name = dottedName(callee) ?? (is(callee, "MemberExpression") ? source.textOf(callee.property) : "");
  return !READS_SOURCE.test(name);
}

function matchAt({ source }: Context, node: NodeOf<"TemplateLiteral">): Match | undefined {
  if (!isBare(source, node) || !standsAlone(source, node) || !prefersQuotes(source)) return undefined;
  // A comment such as `/* html */` tells editors and formatters the template's language.
  if (/\*\/\s*$/.test(source.text.slice(Math.max(node.start - 4, 0), node.start))) return undefined;
  const quote = quoteOf(source);
  return {
    span: node,
    message: `The template ${quoted(source, { start: node.start + 1, end: node.end - 1 })} has no placeholder`,
    advice: "Use quotes, or add the placeholder that was meant.",
    fix: fixOf(
      { ...spanOf(node), text: quote + source.textOf(node).slice(1, -1) + quote },
      { footprint: node },
    ),
  };
}

export const bareTemplate: JavaScriptRule = {
  name: "bare-template",
  cat: "tc-23",
  fixes: "code",
  family: "javascript",
  aliases: ["quotes", "noUnusedTemplateLiteral"],
  summary: "A template literal with no placeholder",
  explanation: `Backticks make the reader look for a placeholder that is not there. The fix uses the file's
    usual quotation marks.

    Backticks are kept around quotation marks and line breaks, in a list or a concatenation, and in a file
    that prefers them.`,
  refactoring: "Use a plain string",
  examples: [
    {
      file: "migrate.js",
      before: 'import { log } from "./log.js";\n\nlog(`Migration started`);\nlog("Reading tables");\n',
      after: code`
        import { log } from "./log.js";

        log("Migration started");
        log("Reading tables");`,
    },
  ],
  check: atEach(["TemplateLiteral"], matchAt),
};
