import { ancestorOf, is, isFunction, type Node, stringValue } from "../../languages/javascript/ast.ts";
import { requiredBy } from "../../languages/javascript/loading.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { explainLateImport } from "../late-imports.ts";
import { code, type Match } from "../rule.ts";
import { type Context, commentsAbove, hasComments, type JavaScriptRule, quoted } from "./support/matching.ts";

/** Node has these loaded before any program starts, so putting one off saves nothing. */
const EVERYDAY = /^(node:)?(fs|fs\/promises|path|os|url|util|events|child_process)$/;

function moduleLoadedBy(source: JavaScriptSource, node: Node): string | undefined {
  if (is(node, "ImportDeclaration", "ImportExpression")) return stringValue(node.source);
  return is(node, "CallExpression") && is(node.callee, "Identifier") && node.callee.name === "require"
    ? requiredBy(source, node)
    : undefined;
}

function matchAt(source: JavaScriptSource, load: Node): Match[] {
  const line = source.lines.around(load);
  const start = line.start + source.textOf(line).search(/\S/);
  if (hasComments(source, line) || explainLateImport(commentsAbove(source, { start, end: load.end })))
    return [];
  // That one is for `duplicate-import`.
  const id = is(load, "CallExpression") && is(load.parent, "VariableDeclarator") ? load.parent.id : undefined;
  if (is(id, "Identifier") && scopesOf(source).top.bindings.get(id.name)?.kind === "const") return [];
  return [
    {
      span: load,
      message: `${quoted(source, load)} is inside a function`,
      advice: "Import it once, at the top of the file.",
    },
  ];
}

function check({ source, file }: Context): Match[] {
  if (file.kind === "test" || !/\b(require|import)\(/.test(source.text)) return [];
  const loads = source
    .nodes("ImportDeclaration", "ImportExpression", "CallExpression")
    .filter((node) => EVERYDAY.test(moduleLoadedBy(source, node) ?? ""));
  const inner = loads.filter((load) => ancestorOf(load, isFunction));
  const isForNode = loads.some(
    (load) => !inner.includes(load) && !(is(load, "ImportDeclaration") && load.importKind === "type"),
  );
  return isForNode ? inner.flatMap((load) => matchAt(source, load)) : [];
}

export const innerImport: JavaScriptRule = {
  name: "inner-import",
  cat: "tc-23",
  family: "javascript",
  aliases: ["global-require"],
  summary: "An everyday standard module that is imported inside a function",
  explanation: `Imports at the top show what a file depends on. Delaying one can break a cycle or speed up the
    start, but not for modules such as \`fs\` and \`path\`. The rule ignores tests, and imports with an
    explanatory comment. It also ignores a file with no such import at the top, which may run in a browser
    too.`,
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
  check,
};
