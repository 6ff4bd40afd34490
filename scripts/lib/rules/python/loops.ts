import { mayCleanUpOnClose } from "../../graph/python/generators.ts";
import { ancestor, descendants, field, is, type Node } from "../../languages/python/ast.ts";
import { textAt } from "../../languages/python/expression-edits.ts";
import { mayBeUsedByName } from "../../languages/python/reflection.ts";
import { type Binding, type Occurrence, scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { builtinCalled, calledName } from "../../languages/python/values.ts";
import { contains } from "../../languages/text.ts";
import { type Context, doubtFromAfar } from "./shared.ts";

/** These mean something else inside a comprehension, or may not stand there. */
const TIED_TO_FUNCTION = /\b(yield|await|super|lambda)\b|:=/;

/** Whether a use of a variable is in the body of a loop that gives it a value of its own. */
const isInOwnLoop = ({ sites, scope }: Binding, use: Occurrence, except: Node): boolean =>
  use.scope === scope &&
  sites.some(({ kind, identifier }) => {
    const loop = kind === "loop" ? ancestor(identifier, "for_statement") : undefined;
    return loop && !contains(loop, except) && contains(field(loop, "body") as Node, use.identifier);
  });

/** Whether nothing outside a loop in a function can see the value that the loop gives this variable. */
export function staysInLoop(source: PythonSource, loop: Node, target: Node): boolean {
  const scopes = scopesOf(source);
  const binding = scopes.bindingOf(target);
  if (binding?.scope.kind !== "function" || binding.scope !== scopes.around(loop)) return false;
  const body = field(loop, "body") as Node;
  return (
    binding.sites.every(({ kind }) => kind !== "delete" && kind !== "declaration") &&
    binding.references.every((use) => contains(body, use.identifier) || isInOwnLoop(binding, use, loop)) &&
    !mayBeUsedByName(source, binding)
  );
}

/** Whether a `for` statement could be the clause of a comprehension, whose variables are its own. */
export function canBeClause(source: PythonSource, loop: Node): boolean {
  const targets = field(loop, "left") as Node;
  return (
    !field(loop, "alternative") &&
    !is(field(loop, "right"), "expression_list") &&
    !is(loop.parts[0], "async") &&
    !TIED_TO_FUNCTION.test(source.textOf(loop)) &&
    descendants(targets, "attribute", "subscript").length === 0 &&
    descendants(targets, "identifier").every((target) => staysInLoop(source, loop, target))
  );
}

/**
 * What speaks against making a loop a comprehension. On an error, a loop drops its iterator at once,
 * but a comprehension holds it until the handler has finished.
 */
export function doubtAboutClause(context: Context, loop: Node): string | undefined {
  const { source, ask } = context;
  const generator = descendants(field(loop, "right") as Node, "call")
    .flatMap((call) => (builtinCalled(source, call) ? [] : calledName(source, call)))
    .find((name) => ask(mayCleanUpOnClose, name));
  return generator
    ? `after an error, \`${generator}\` would clean up later`
    : doubtFromAfar(context, scopesOf(source).around(loop));
}

export const clauseOf = (source: PythonSource, loop: Node): string =>
  `for ${source.textOf(field(loop, "left"))} in ${textAt(source, field(loop, "right") as Node, "or")}`;
