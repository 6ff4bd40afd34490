import { isBuiltin } from "node:module";
import { is, type Node, type NodeOf, siblingsOf } from "../../languages/javascript/ast.ts";
import { type Binding, isConstant, scopeChain } from "../../languages/javascript/bindings.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { removeStatements, withEdges } from "../../languages/javascript/statements.ts";
import { indentAt, indentUnit, isOneLine } from "../../languages/layout.ts";
import { spanOf } from "../../languages/text.ts";
import { compareText, groupBy } from "../../system/collections.ts";
import { code, type Match } from "../rule.ts";
import {
  type Context,
  commentsAbove,
  fitsAt,
  fixOf,
  hasComments,
  type JavaScriptRule,
} from "./support/matching.ts";
import { requiredFor } from "./support/unused.ts";

type Import = NodeOf<"ImportDeclaration">;

const namedIn = ({ specifiers }: Import): Node[] => specifiers.filter((one) => is(one, "ImportSpecifier"));
const defaultsIn = ({ specifiers }: Import): Node[] =>
  specifiers.filter((one) => is(one, "ImportDefaultSpecifier"));

const isCommented = (source: JavaScriptSource, node: Node): boolean =>
  hasComments(source, source.lines.around(node));

const canMerge = (source: JavaScriptSource, node: Import): boolean =>
  node.specifiers.length > 0 &&
  node.specifiers.every((specifier) => !is(specifier, "ImportNamespaceSpecifier")) &&
  // `import type A, { B }` is an error.
  !(node.importKind === "type" && defaultsIn(node).length > 0) &&
  node.attributes.length === 0 &&
  !node.phase &&
  !isCommented(source, node);

/** The names of both, in the layout of the one that has braces, and in order if the first was. */
function namesOf(source: JavaScriptSource, first: Import, second: Import): string {
  const [old = [], added = []] = [first, second].map((one) =>
    namedIn(one).map((name) => source.textOf(name)),
  );
  const keyOf = (name: string): string => name.replace(/^type\s+/, "").toLowerCase();
  const sorted = (names: string[]): string[] => names.toSorted((a, b) => compareText(keyOf(a), keyOf(b)));
  const names = sorted(old).join() === old.join() ? sorted([...old, ...added]) : [...old, ...added];
  const model = old.length > 0 ? first : second;
  const head = [...defaultsIn(first), ...defaultsIn(second)]
    .map((name) => `${source.textOf(name)}, `)
    .join("");
  const pad = /\{\S/.test(source.textOf(model)) ? "" : " ";
  const line = `${head}{${pad}${names.join(", ")}${pad}}`;
  if (
    isOneLine(source, model) &&
    fitsAt(source, first.start, `import ${line} from ${source.textOf(first.source)};`)
  )
    return line;
  const lineBreak = source.lines.breakAt(first.start) + indentAt(source, first.start);
  const indent = source.outline().constructs.some(({ kind }) => kind === "function")
    ? indentUnit(source)
    : "  ";
  return `${head}{${names.map((name) => `${lineBreak}${indent}${name},`).join("")}${lineBreak}}`;
}

function doubtAbout(source: JavaScriptSource, first: Import, second: Import): string | undefined {
  const module = first.source.value;
  const between = source.program.body.filter(({ start }) => first.start < start && start < second.start);
  if (first.importKind === "type" || isBuiltin(module)) return undefined;
  if (!between.every((node) => is(node, "ImportDeclaration")))
    return `the code in between may load ${module} afresh`;
  if (!source.isTypeScript) return undefined;
  const mixesDefault = [first, second].some((one) => namedIn(one).length === 0);
  if (mixesDefault && !/^(\.|react$)/.test(module))
    return "compiled to CommonJS, one statement sees only the module's own properties";
  // The compiler drops an import that no value uses, so the module may load only at the second.
  const loadsAtFirst = first.specifiers.some(({ local }) =>
    scopesOf(source)
      .bindingOf(local)
      ?.references.some(({ isType, identifier }) => !isType && !is(identifier.parent, "ExportSpecifier")),
  );
  return loadsAtFirst || between.length === 0 ? undefined : `${module} would load sooner`;
}

function mergeOf({ source }: Context, first: Import, second: Import): Match | undefined {
  const span = spanOf(first, second);
  const isInOtherScript = source.textOf(span).includes("</script");
  if (defaultsIn(first).length + defaultsIn(second).length > 1 || isInOtherScript) return undefined;
  if (commentsAbove(source, second).length > 0) return undefined;
  const keyword = first.importKind === "type" ? "import type" : "import";
  const merged = {
    start: first.start,
    end: first.source.start,
    text: `${keyword} ${namesOf(source, first, second)} from `,
  };
  const removal = removeStatements(source, second, second);
  return {
    span: second,
    message: `\`${first.source.value}\` is imported twice`,
    advice: "Merge the two statements.",
    fix: removal && {
      replacements: [merged, removal],
      footprint: withEdges(first, second),
      doubt: doubtAbout(source, first, second),
    },
  };
}

const isLoading = (source: JavaScriptSource, statement: Node): boolean =>
  is(statement, "ImportDeclaration") ||
  (is(statement, "ExpressionStatement") && Boolean(statement.directive)) ||
  (is(statement, "VariableDeclaration") &&
    statement.declarations.every((one) => requiredFor(source, one) !== undefined));

/** The `const` at the top of the file that an inner one hides, if it has its value before any other code runs. */
function outerTwinOf(source: JavaScriptSource, { name, scope }: Binding): Node | undefined {
  const scopes = scopesOf(source);
  const outer = [...scopeChain(scope)]
    .slice(1)
    .find(({ bindings }) => bindings.has(name))
    ?.bindings.get(name);
  if (outer?.scope !== scopes.top || outer.kind !== "const" || !isConstant(outer)) return undefined;
  const [declarator] = outer.declarations;
  const earlier = source.program.body.filter(({ end }) => end <= declarator.start);
  return earlier.every((statement) => isLoading(source, statement)) ? declarator : undefined;
}

/** `const fs = require("fs")` in a function, when the file has the same. */
function repeatedRequire(
  { source, file }: Context,
  declarator: NodeOf<"VariableDeclarator">,
): Match | undefined {
  const { id, init, parent } = declarator;
  const module =
    is(init, "CallExpression") && is(id, "Identifier") ? requiredFor(source, declarator) : undefined;
  if (!module || !isBuiltin(module) || !is(parent, "VariableDeclaration") || parent.declarations.length > 1)
    return undefined;
  const binding = scopesOf(source).bindingOf(id);
  // A test requires a module again to get its mock.
  if (binding?.kind !== "const" || !isConstant(binding) || file.kind === "test") return undefined;
  const twin = outerTwinOf(source, binding);
  if (
    !twin ||
    source.textOf(twin).replace(/["'\s]/g, "") !== source.textOf(declarator).replace(/["'\s]/g, "")
  )
    return undefined;
  const isUsedEarly = binding.references.some(({ identifier }) => identifier.start < parent.end);
  if (isUsedEarly || siblingsOf(parent)?.length === 1 || isCommented(source, parent)) return undefined;
  return {
    span: parent,
    message: `\`${module}\` is already required at the top of the file`,
    advice: "Remove the second `require`.",
    fix: fixOf(removeStatements(source, parent, parent), {
      footprint: spanOf(twin, withEdges(parent, parent)),
      doubt: `a test may replace ${module} after this file has loaded`,
    }),
  };
}

function check(context: Context): Match[] {
  const { source } = context;
  const imports = source.nodes("ImportDeclaration").filter(({ parent }) => is(parent, "Program"));
  const merges = [
    ...groupBy(imports, ({ source: from, importKind }) => `${importKind} ${from.value}`).values(),
  ]
    .filter((group) => group.length > 1)
    .map((group) => group.filter((node) => canMerge(source, node)))
    .flatMap(([first, second]) => (first && second && mergeOf(context, first, second)) || []);
  const declarators = source.text.includes("require(") ? source.nodes("VariableDeclarator") : [];
  return [...merges, ...declarators.flatMap((declarator) => repeatedRequire(context, declarator) ?? [])];
}

export const duplicateImport: JavaScriptRule = {
  name: "duplicate-import",
  cat: "tc-23",
  fixes: "code",
  family: "javascript",
  aliases: ["no-duplicate-imports", "no-duplicates"],
  summary: "Two statements that import from one module",
  explanation: `One statement shows everything that the file takes from a module. The fix is unproven if the
    module could load at a different time. \`import type\`, namespace imports, and imports with comments or
    attributes are not merged.

    The rule also reports a function's \`require\` of a Node module that the top of the file already loads.
    Removing it is unproven, because it might fetch a test's mock.`,
  refactoring: "Merge the imports",
  examples: [
    {
      file: "assets.js",
      before: code`
        import { basename } from "node:path";
        import { extname } from "node:path";

        export const stemOf = (file) => basename(file, extname(file));`,
      after: code`
        import { basename, extname } from "node:path";

        export const stemOf = (file) => basename(file, extname(file));`,
    },
  ],
  check,
};
