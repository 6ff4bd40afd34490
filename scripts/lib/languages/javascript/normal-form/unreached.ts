import type { Term } from "../../normal-form.ts";
import { ancestorOf, dottedName, hasNode, is, isFunction, type Node } from "../ast.ts";
import { canComplete } from "../flow.ts";
import { scopesOf } from "../scopes.ts";
import type { JavaScriptSource } from "../source.ts";

/** Node finds a CommonJS module's named exports in its text, and packagers the files that it needs. */
const READ_BY_LOADERS = ["exports", "module", "require"];
/** Vitest lifts these to the top of the file, from anywhere in it. */
const LIFTED_CALL = /^(vi|vitest|jest)\.(mock|unmock|hoisted)$/;

const awaitsAtTopLevel = (source: JavaScriptSource): boolean =>
  source
    .nodes("AwaitExpression", "ForOfStatement")
    .some((node) => (is(node, "AwaitExpression") || node.await) && !ancestorOf(node, isFunction));

/** For each import, whether a value uses it. TypeScript leaves out the others, and their modules never load. */
function importsInUse(source: JavaScriptSource): boolean[] {
  const isUsed = (local: Node): boolean =>
    scopesOf(source)
      .bindingOf(local)
      ?.references.some(({ isType }) => !isType) ?? false;
  return source
    .nodes("ImportDeclaration", "TSImportEqualsDeclaration")
    .map((node) =>
      is(node, "ImportDeclaration") ? node.specifiers.some(({ local }) => isUsed(local)) : isUsed(node.id),
    );
}

/** What a file does by having some code at all. The rest of the normal form drops code that never runs. */
export function effectsOfPresence(source: JavaScriptSource, keepsImports: boolean): Term {
  const scopes = scopesOf(source);
  const usesOf = (name: string): number =>
    scopes.referencesIn(source.program, name).filter(({ binding }) => !binding).length;
  const lifted = source
    .nodes("CallExpression")
    .filter(({ callee }) => LIFTED_CALL.test(dottedName(callee) ?? ""));
  return JSON.stringify([
    awaitsAtTopLevel(source),
    READ_BY_LOADERS.map(usesOf),
    lifted.length,
    source.isTypeScript && !keepsImports && importsInUse(source),
  ]);
}

/** TypeScript infers a return type from every `return` and `yield`, whether or not it can run. */
export function infersReturnTypeAt(source: JavaScriptSource, node: Node): boolean {
  const owner = source.isTypeScript ? ancestorOf(node, isFunction) : undefined;
  return owner !== undefined && !owner.returnType;
}

/** The statements of a block that never run, and still shape their function's type. */
export function unreachedResults(source: JavaScriptSource, statements: readonly Node[]): Node[] {
  const last = statements.findIndex((statement) => !canComplete(statement));
  const givesResult = (node: Node): boolean => is(node, "ReturnStatement", "YieldExpression");
  return (last < 0 ? [] : statements.slice(last + 1)).filter(
    (node) => infersReturnTypeAt(source, node) && hasNode(node, givesResult, (inner) => !isFunction(inner)),
  );
}
