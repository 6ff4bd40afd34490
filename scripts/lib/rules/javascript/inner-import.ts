import { ancestorOf, is, isFunction } from "../../languages/javascript/ast.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import { code } from "../rule.ts";
import { atEach, commentsAbove, hasComments, type JavaScriptRule, quoted } from "./support/matching.ts";
import { requiredFor } from "./support/unused.ts";

/** Node has these loaded before any program starts, so putting one off saves nothing. */
const EVERYDAY = /^(node:)?(fs|path|os|url|util|events|child_process)$/;

export const innerImport: JavaScriptRule = {
  name: "inner-import",
  cat: "tc-23",
  family: "javascript",
  aliases: ["global-require"],
  summary: "An everyday standard module that is imported inside a function",
  explanation: `Imports at the top show what a file depends on. Putting one off can break a cycle or speed a start, but not for
    \`fs\`, \`path\` and the like. Left alone: tests, a \`require\` with a comment, and a file that requires none of these at its top,
    since it may also run in a browser.`,
  refactoring: "Move the import",
  examples: [
    {
      file: "settings.cjs",
      before: code`
        const path = require("path");

        exports.read = (folder) => {
          const fs = require("fs");
          return fs.readFileSync(path.join(folder, "settings.json"));
        };`,
    },
  ],
  check: atEach(["VariableDeclarator"], ({ source, file }, declarator) => {
    const isEveryday = (node: typeof declarator): boolean => EVERYDAY.test(requiredFor(source, node) ?? "");
    const { id, parent } = declarator;
    if (!parent || file.kind === "test" || !isEveryday(declarator) || !ancestorOf(declarator, isFunction))
      return undefined;
    if (hasComments(source, source.lines.around(parent)) || commentsAbove(source, parent).length > 0)
      return undefined;
    // That one is for `duplicate-import`.
    if (is(id, "Identifier") && scopesOf(source).top.bindings.has(id.name)) return undefined;
    const isForNode = source.program.body.some(
      (node) => is(node, "VariableDeclaration") && node.declarations.some(isEveryday),
    );
    if (!isForNode) return undefined;
    return {
      span: parent,
      message: `${quoted(source, declarator)} is inside a function`,
      advice: "Require it at the top of the file.",
    };
  }),
};
