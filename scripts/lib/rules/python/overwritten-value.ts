import {
  armsOf,
  bodyOf,
  field,
  is,
  type Node,
  plainAssignment,
  statementOf,
} from "../../languages/python/ast.ts";
import { bodyCompletes } from "../../languages/python/flow.ts";
import { isConstant } from "../../languages/python/purity.ts";
import { commentsAbove, removeStatements } from "../../languages/python/removal.ts";
import { type Binding, scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { mayRejectSplit } from "../../languages/python/type-checks.ts";
import { contains } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import { type Context, doubtFromAfar, fixOf, hasComments, type PythonRule, quoted } from "./shared.ts";

const isMentionedIn = (node: Node | undefined, { sites, references }: Binding): boolean =>
  node !== undefined && [...sites, ...references].some(({ identifier }) => contains(node, identifier));

/** The values that these statements give a variable, if one of them is certain to come before any use. */
function valuesGiven(statements: Node[], binding: Binding): Node[] | undefined {
  const first = statements.find((statement) => isMentionedIn(statement, binding));
  const { target, value } = plainAssignment(first) ?? {};
  if (target && value)
    return binding.sites.some(({ identifier }) => identifier === target) && !isMentionedIn(value, binding)
      ? [value]
      : undefined;
  const arms = first && is(first, "if_statement") ? armsOf(first) : [];
  if (!is(arms.at(-1), "else_clause") || arms.some((arm) => isMentionedIn(field(arm, "condition"), binding)))
    return undefined;
  const leaves = (arm: Node): boolean =>
    !bodyCompletes(arm) && !bodyOf(arm).some((one) => isMentionedIn(one, binding));
  const values = arms.map((arm) => (leaves(arm) ? [] : valuesGiven(bodyOf(arm), binding)));
  return values.includes(undefined) ? undefined : (values as Node[][]).flat();
}

const isPlaceholder = (source: PythonSource, value: Node): boolean =>
  isConstant(source, value) || /^(\[\]|\{\})$/.test(source.textOf(value));

function matchFor(context: Context, binding: Binding): Match | undefined {
  const { source } = context;
  const [site, second] = binding.sites;
  if (binding.scope.kind !== "function" || site?.kind !== "assignment" || !second) return undefined;
  const statement = statementOf(site.identifier);
  const { target, value } = plainAssignment(statement) ?? {};
  if (target !== site.identifier || !value || !isPlaceholder(source, value)) return undefined;
  // A handler or a closure may read the first value, when the statement that replaces it fails or has yet to run.
  const block = statement.parent as Node;
  const isNear = binding.references.every((use) =>
    use.scope.kind !== "function"
      ? contains(block, use.identifier)
      : use.scope === binding.scope && contains(block, use.identifier),
  );
  const values = valuesGiven(
    block.children.filter(({ start }) => start > statement.start),
    binding,
  );
  if (!isNear || !values || binding.references.length === 0 || mayRejectSplit(source, target, values))
    return undefined;
  if (hasComments(source, statement) || commentsAbove(source, statement).length > 0) return undefined;
  return {
    span: statement,
    message: `${quoted(source, statement)} is overwritten before anything reads it`,
    advice: "Remove the first assignment.",
    fix: fixOf([removeStatements(source, [statement])], {
      needsProof: true,
      doubt: doubtFromAfar(context, binding.scope),
    }),
  };
}

export const overwrittenValue: PythonRule = {
  name: "overwritten-value",
  cat: "tc-23",
  family: "python",
  fixes: "code",
  summary: "A first value that every path replaces",
  explanation: `An initial value suggests that it is sometimes used. It never is if the next statement to
    mention the variable assigns it, or is an \`if\` that assigns it in every branch. The fix is [made only if
    it is proven](proofs.md#built-in-fixes).

    The assignment is kept if it has an annotation or a comment, or a type checker infers the variable's type
    from it.`,
  refactoring: "Remove dead code",
  examples: [
    {
      file: "search.py",
      before: code`
        def search(store, query):
            rows = []
            if query:
                rows = store.find(query)
            else:
                rows = store.recent()
            show(rows)`,
      after: code`
        def search(store, query):
            if query:
                rows = store.find(query)
            else:
                rows = store.recent()
            show(rows)`,
    },
  ],
  check: (context) =>
    scopesOf(context.source)
      .bindings()
      .flatMap((binding) => matchFor(context, binding) ?? []),
};
