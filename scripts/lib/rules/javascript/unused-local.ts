import {
  dottedName,
  is,
  isFunction,
  keyName,
  type Node,
  type NodeOf,
  siblingsOf,
  withoutTypes,
} from "../../languages/javascript/ast.ts";
import type { Binding, Reference } from "../../languages/javascript/bindings.ts";
import { MISREAD_AT_START } from "../../languages/javascript/expressions.ts";
import { terminatorOf } from "../../languages/javascript/habits.ts";
import { isPlainProperty } from "../../languages/javascript/loading.ts";
import { isPure } from "../../languages/javascript/purity.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { movedTo, removeStatements, rewriteStatements } from "../../languages/javascript/statements.ts";
import { indentAt } from "../../languages/layout.ts";
import { contains } from "../../languages/text.ts";
import { namesCommand } from "../commands.ts";
import { code, type Fix } from "../rule.ts";
import { type Context, fixOf, type JavaScriptRule, quoted } from "./support/matching.ts";
import { doubted, removeDeclarations } from "./support/removal.ts";
import {
  definesFunction,
  removeDeclarator,
  removeFromList,
  requiredFor,
  UNUSED_ALIASES,
  unlessHostMayUse,
  unusedBindings,
} from "./support/unused.ts";

type Declarator = NodeOf<"VariableDeclarator">;

const RUNS_CODE = [
  "CallExpression",
  "NewExpression",
  "TaggedTemplateExpression",
  "ImportExpression",
  "AwaitExpression",
  "YieldExpression",
] as const;
const ASKING_VERB =
  /^(get|find|is|has|to|calc|calculate|compute|count|format|parse|build|make|extract|estimate|generate|read|use|stat)([A-Z]|$)/;
const BUILT_IN_QUERIES = new Set(
  `map flat flatMap filter reduce slice at includes indexOf lastIndexOf some every keys values entries from fromEntries
  split join concat trim trimStart trimEnd padStart padEnd repeat replace replaceAll substring charAt charCodeAt match
  startsWith endsWith normalize stringify resolve dirname basename extname relative fileURLToPath existsSync homedir cwd
  now random floor ceil round trunc sqrt pow min max abs querySelector querySelectorAll createElement`.split(
    /\s+/,
  ),
);

/** Whether a function of this file, whatever it is called, does something besides working out its result. */
function visiblyActs(source: JavaScriptSource, callee: Node): boolean {
  const scopes = scopesOf(source);
  const [declaration] = scopes.bindingOf(callee)?.declarations ?? [];
  if (!declaration || !definesFunction(declaration)) return false;
  const reachesOut = ({ binding, identifier, isWrite }: Reference): boolean =>
    binding ? isWrite && !contains(declaration, binding.identifiers[0]) : identifier.name === "console";
  return scopes.referencesIn(declaration).some(reachesOut);
}

/** Whether a value is there for what it does, and so makes sense alone on a line. */
function isCommand(source: JavaScriptSource, node: Node): boolean {
  if (!is(node, "CallExpression")) return is(node, "AwaitExpression");
  const { callee } = node;
  const name = is(callee, "MemberExpression")
    ? keyName(callee.property, callee.computed)
    : dottedName(callee);
  if (name === undefined || !/^[a-z_#]/.test(name)) return false;
  const isValidityCheck = name === "parse" && is(node.parent?.parent?.parent?.parent, "TryStatement");
  if (isValidityCheck || visiblyActs(source, callee)) return true;
  return !ASKING_VERB.test(name) && !BUILT_IN_QUERIES.has(name) && namesCommand(name);
}

/** The value of a declaration, if it runs code that may act or throw. No fix deletes that. */
function callIn(source: JavaScriptSource, declaration: Node): Node | undefined {
  const init = is(declaration, "VariableDeclarator") ? declaration.init : undefined;
  if (!init || isPure(source, init)) return undefined;
  return source.nodes(...RUNS_CODE).some((node) => contains(init, node)) ? init : undefined;
}

/** Without it, a branch or loop would be left with nothing to do. */
function fillsBlock({ parent: statement }: Declarator): boolean {
  if (!is(statement, "VariableDeclaration") || statement.declarations.length > 1) return false;
  const block = statement.parent;
  return is(block, "BlockStatement") && block.body.length === 1 && !isFunction(block.parent);
}

/** Such a declaration is there for the compiler to check. */
function checksTypes({ file }: Context, { id, init }: Declarator): boolean {
  if (is(init, "TSSatisfiesExpression")) return true;
  if (file.kind === "test" && /\.[cm]?tsx?$/.test(file.path) && init)
    return Boolean(id.typeAnnotation) || !is(init, "Literal");
  return (
    Boolean(id.typeAnnotation) && init !== null && is(withoutTypes(init), "Identifier", "MemberExpression")
  );
}

function isLocal(
  context: Context,
  { kind, name, identifiers, declarations: [declaration] }: Binding,
): boolean {
  if (identifiers.length > 1 || name.startsWith("_")) return false;
  if (is(declaration, "TSInterfaceDeclaration", "TSTypeAliasDeclaration")) {
    const mayAssert = "typeAnnotation" in declaration && is(declaration.typeAnnotation, "TSTypeReference");
    return !mayAssert && context.file.kind === "app" && is(declaration.parent, "Program");
  }
  if (
    kind === "using" ||
    !is(declaration, "VariableDeclarator") ||
    !siblingsOf(declaration.parent ?? declaration)
  )
    return false;
  const { id, init } = declaration;
  if (definesFunction(declaration) || requiredFor(context.source, declaration) !== undefined) return false;
  const isPlain =
    is(id, "Identifier") ||
    (is(id, "ObjectPattern") && init !== null && id.properties.every(isPlainProperty));
  return isPlain && !checksTypes(context, declaration);
}

function keepOnlyValue(source: JavaScriptSource, { parent, init }: Declarator): Fix | undefined {
  if (!init || !is(parent, "VariableDeclaration") || parent.declarations.length > 1) return undefined;
  const text = movedTo(source, init, indentAt(source, parent.start));
  if (MISREAD_AT_START.test(text)) return undefined;
  return fixOf(rewriteStatements(source, parent, parent, [text + terminatorOf(source, parent)]));
}

function fixFor(
  context: Context,
  { identifiers: [name], declarations: [declaration], references }: Binding,
): Fix | undefined {
  const { source } = context;
  const store = references.at(-1)?.identifier.parent?.parent;
  if (is(store, "ExpressionStatement") && is(declaration, "VariableDeclarator"))
    return fixOf(removeStatements(source, store, store));
  if (!is(declaration, "VariableDeclarator")) return removeDeclarations(context, declaration);
  const { id, init } = declaration;
  const call = callIn(source, declaration);
  if (is(id, "ObjectPattern")) {
    if (call && id.properties.length === 1) return undefined;
    const fix =
      id.properties.length > 1
        ? removeFromList(context, id.properties, name.parent ?? name)
        : removeDeclarator(context, declaration);
    return doubted(fix, `reading \`${name.name}\` may run code or throw`);
  }
  const removal =
    context.skipUglyFixes && fillsBlock(declaration) ? undefined : removeDeclarator(context, declaration);
  if (!init || isPure(source, init)) return removal;
  if (!context.skipUglyFixes || isCommand(source, init)) return keepOnlyValue(source, declaration);
  return call ? undefined : doubted(removal, `${quoted(source, init)} may have an effect or throw`);
}

function adviceFor({ source }: Context, { declarations: [declaration] }: Binding): string {
  const call = callIn(source, declaration);
  return call
    ? `Remove only the variable, or use it. Keep ${quoted(source, call)} unless it can neither act nor throw.`
    : "Remove it, or use it if that was the intent.";
}

export const unusedLocal: JavaScriptRule = {
  name: "unused-local",
  cat: "tc-14",
  fixes: "code",
  family: "javascript",
  aliases: UNUSED_ALIASES,
  summary: "A variable or type that nothing uses",
  explanation: `The declaration is removed if its value has no side effects. If the value is awaited, or is a
    call whose name suggests an action, or a \`parse\` in a \`try\`, only the variable is removed. Any other call that
    may act or throw is only reported, as is a declaration that is alone in its branch. Any other removal is unproven. A counter or
    flag that is never read is removed with its assignments.

    The rule ignores names that start with \`_\`, \`using\` declarations, names beside a rest element or in an
    array pattern, declarations that only check a type, and anything that \`eval\` can see.`,
  refactoring: "Remove dead code",
  examples: [
    {
      file: "pages.js",
      before: code`
        export function pageCount(rows, size) {
          const maxPages = 250;
          return Math.ceil(rows.length / size);
        }`,
      after: code`
        export function pageCount(rows, size) {
          return Math.ceil(rows.length / size);
        }`,
    },
  ],
  check: (context) =>
    unusedBindings(context, (binding) => isLocal(context, binding)).map((binding) =>
      unlessHostMayUse(context, binding, {
        span: binding.identifiers[0],
        message: `\`${binding.name}\` is never ${binding.references.some(({ isWrite }) => isWrite) ? "read" : "used"}`,
        advice: adviceFor(context, binding),
        fix: fixFor(context, binding),
      }),
    ),
};
