import { loadsQuietly } from "../../../graph/javascript/loading.ts";
import { compilerSettings } from "../../../graph/javascript/tsconfig.ts";
import { isDirective, isTypedDoc } from "../../../languages/directives.ts";
import {
  ancestorOf,
  hasNode,
  is,
  isFunction,
  type Node,
  namesIn,
  neighbourOf,
} from "../../../languages/javascript/ast.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import { statementSpan } from "../../../languages/javascript/seams.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { removeStatements, withEdges } from "../../../languages/javascript/statements.ts";
import { globalNameOf } from "../../../languages/javascript/values.ts";
import { commentsIn } from "../../../languages/layout.ts";
import type { Comment } from "../../../languages/source.ts";
import { contains, type Replacement, type Span, spanOf } from "../../../languages/text.ts";
import type { Fix } from "../../rule.ts";
import { type Context, commentAfter, commentsAbove } from "./matching.ts";
import { shapesReturnType } from "./types.ts";

const REMINDER =
  /\b(TODO|FIXME|XXX|HACK)\b|\b[Kk]e(ep|pt)\b.*\b(for|until)\b|[Dd]o not (remove|delete)|\b([Dd]isabled|[Tt]emporarily)\b.*\b(until|because|due|while)\b/;
const STANDS_BY_ITSELF = /@(typedef|callback|import|file|fileoverview|module|packageDocumentation)\b/;
/** Vitest moves these calls to the top of the file, from any depth, so they run even in dead code. */
const HOISTED_MOCK = /\b(vi|vitest)\s*\.\s*(mock|unmock|hoisted)\b/;

/** A run of statements, with the comments that can only be about it. */
function withOwnComments(source: JavaScriptSource, first: Node, last: Node): Span {
  const { lines } = source;
  const bare = statementSpan(source, first, last);
  const { end } = commentAfter(source, bare) ?? bare;
  if (!lines.endsLine(end)) return bare;
  const next = neighbourOf(last, 1);
  const headsGroup = next !== undefined && lines.lineAt(next.start) === lines.lastLineOf(bare) + 1;
  const names = is(first, "VariableDeclaration")
    ? first.declarations.flatMap(({ id }) => namesIn(id))
    : namesIn("id" in first ? first.id : null);
  const isNamedBy = ({ body }: Comment): boolean =>
    names.some(({ name }) => body.split(/[^\w$]/).includes(name));
  const isOwn = (comment: Comment): boolean =>
    (comment.style === "doc" || !headsGroup || isNamedBy(comment)) &&
    (isTypedDoc(comment) || !isDirective(source, comment)) &&
    !STANDS_BY_ITSELF.test(comment.body) &&
    !comment.body.includes("====");
  const above = commentsAbove(source, first);
  const mayHeadFile =
    first === source.program.body[0] && !(isFunction(first) && above.at(-1)?.style === "doc");
  const own = mayHeadFile ? [] : above.slice(above.findLastIndex((comment) => !isOwn(comment)) + 1);
  return { start: (own.findLast(({ style }) => style === "doc") ?? own[0] ?? first).start, end };
}

/** TypeScript drops an import that no value uses, so deleting the last use stops the module from loading. */
function importsAtStake({ source, ask }: Context, dead: Span): { name: string; isLast: boolean }[] {
  if (!source.isTypeScript) return [];
  const scopes = scopesOf(source);
  const used = scopes
    .referencesIn(dead)
    .flatMap(({ binding, isType }) => (binding?.kind === "import" && !isType ? binding : []));
  return [...new Set(used.map(({ declarations: [specifier] }) => specifier.parent))].flatMap(
    (declaration) => {
      if (!is(declaration, "ImportDeclaration")) return { name: "an imported module", isLast: true };
      const name = declaration.source.value;
      if (ask(loadsQuietly, source.path, name) || ask(compilerSettings, source.path).unusedImports === "kept")
        return [];
      const isUsedElsewhere = declaration.specifiers.some(({ local }) =>
        scopes
          .bindingOf(local)
          ?.references.some(({ identifier, isType }) => !isType && !contains(dead, identifier)),
      );
      return { name, isLast: !isUsedElsewhere };
    },
  );
}

/** The fix that makes a replacement in order to drop the code in `dead`. */
export function deletionOf(
  context: Context,
  dead: Span,
  replacement: Replacement | undefined,
  footprint?: Span,
): Fix | undefined {
  const { source, skipUglyFixes } = context;
  if (!replacement || HOISTED_MOCK.test(source.text.slice(dead.start, dead.end))) return undefined;
  if (skipUglyFixes && commentsIn(source, replacement).some(({ body }) => REMINDER.test(body)))
    return undefined;
  const imports = importsAtStake(context, dead);
  const lost = imports.find(({ isLast }) => isLast);
  const reliedOn = imports.length > 0 ? { start: 0, end: source.text.length } : footprint;
  return {
    replacements: [replacement],
    deletesComments: true,
    doubt: lost && `${lost.name} would no longer be loaded, and may do something when it is`,
    ...(reliedOn && { footprint: reliedOn }),
  };
}

export const doubted = (fix: Fix | undefined, doubt: string | false | undefined): Fix | undefined =>
  fix && doubt ? { ...fix, doubt } : fix;

export const removalOf = (source: JavaScriptSource, first: Node, last: Node): Replacement | undefined =>
  removeStatements(source, first, last, withOwnComments(source, first, last));

/** Deletes declarations that nothing uses. No other code matters to that, so the footprint is narrow. */
export const removeDeclarations = (context: Context, first: Node, last = first): Fix | undefined =>
  deletionOf(context, spanOf(first, last), removalOf(context.source, first, last), withEdges(first, last));

/** Node finds a CommonJS module's named exports in its text, and packagers the files that it needs. */
const READ_BY_TOOLS = /^(exports|module\.exports|require)$/;

/** Code that never runs can still declare a name or an export, or make its module asynchronous. */
function actsWithoutRunning(source: JavaScriptSource, statement: Node, dead: Span): boolean {
  const scopes = scopesOf(source);
  const acts = (node: Node): boolean => {
    if (is(node, "AwaitExpression") || (is(node, "ForOfStatement") && node.await))
      return !ancestorOf(node, isFunction);
    if (is(node, "YieldExpression")) return source.isTypeScript;
    if (READ_BY_TOOLS.test(globalNameOf(source, node) ?? "")) return true;
    const binding = scopes.referenceOf(node) ? undefined : scopes.bindingOf(node);
    if (!binding) return false;
    const names = [...binding.identifiers, ...binding.references.map(({ identifier }) => identifier)];
    const isGlobal = binding.scope === scopes.top && scopes.topLevel === "script";
    return binding.isDynamic || binding.isExported || isGlobal || names.some((name) => !contains(dead, name));
  };
  return hasNode(statement, acts, (node) => !is(node, "BlockStatement") || !isFunction(node.parent));
}

/** The fix that makes a replacement in order to drop statements that never run. */
export function dropDeadCode(
  context: Context,
  statements: Node[],
  replacement: Replacement | undefined,
): Fix | undefined {
  const [first] = statements;
  if (!first) return deletionOf(context, { start: 0, end: 0 }, replacement);
  const dead = spanOf(first, statements.at(-1));
  if (statements.some((statement) => actsWithoutRunning(context.source, statement, dead))) return undefined;
  return doubted(
    deletionOf(context, dead, replacement),
    shapesReturnType(context, first, dead) && "the function's inferred return type may change",
  );
}
