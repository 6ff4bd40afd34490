import type { Node } from "../../languages/python/ast.ts";
import { isOpenToReflection } from "../../languages/python/reflection.ts";
import { leavesOnlyPass, removeItem, removeStatements } from "../../languages/python/removal.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { contains } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import { atEach, type Context, fixOf, hasComments, type PythonRule, quoted } from "./shared.ts";

function isNeedless(source: PythonSource, name: Node): boolean {
  const scopes = scopesOf(source);
  const [scope, binding] = [scopes.around(name), scopes.bindingOf(name)];
  if (!binding || scope.kind !== "function" || !scope.parent || isOpenToReflection(source, scope))
    return false;
  for (let outer = scope.parent; outer.parent; outer = outer.parent)
    if (outer.kind !== "class" && (outer.bindings.has(binding.name) || outer.declared.has(binding.name)))
      return false;
  return binding.sites.every(
    ({ kind, identifier }) => kind === "declaration" || !contains(scope.node, identifier),
  );
}

function matchAt({ source }: Context, statement: Node): Match | undefined {
  const names = statement.children;
  const name = names.find((one) => isNeedless(source, one));
  if (!name || leavesOnlyPass([statement]) || hasComments(source, statement)) return undefined;
  return {
    span: name,
    message: `The function declares ${quoted(source, name)} global and never assigns it`,
    advice: "Remove the declaration.",
    fix: fixOf([names.length > 1 ? removeItem(source, name, names) : removeStatements(source, [statement])]),
  };
}

export const needlessGlobal: PythonRule = {
  name: "needless-global",
  cat: "tc-23",
  family: "python",
  fixes: "code",
  aliases: ["PLW0602", "F824", "W0602", "global-variable-not-assigned"],
  summary: "A `global` for a name that the function never assigns",
  explanation: `Reading a module-level variable, or changing the object in it, needs no \`global\`, and the
    declaration suggests an assignment that is not there. It is kept if an enclosing function has a variable
    of that name.`,
  refactoring: "Remove the declaration",
  examples: [
    {
      file: "cache.py",
      before: code`
        cache = {}


        def forget(key):
            global cache
            cache.pop(key)`,
      after: code`
        cache = {}


        def forget(key):
            cache.pop(key)`,
    },
  ],
  check: atEach(["global_statement"], matchAt),
};
