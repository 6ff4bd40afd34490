import { commentsIn, isOneLine } from "../../languages/layout.ts";
import {
  ancestor,
  field,
  is,
  type Node,
  plainAssignment,
  returnedBy,
  siblingOf,
  statementOf,
  withoutParentheses,
} from "../../languages/python/ast.ts";
import { fitsLine } from "../../languages/python/block-edits.ts";
import { mayBeNamedFromAfar } from "../../languages/python/named-in-text.ts";
import { isConstant } from "../../languages/python/purity.ts";
import { isOpenToReflection } from "../../languages/python/reflection.ts";
import { type Binding, type Site, scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { code, type Match } from "../rule.ts";
import { type Context, doubtFromAfar, type PythonRule, quoted } from "./shared.ts";

const EMPTY_NAME =
  /^_?([a-z]|res|results?|ret|ret_?val|rv|final(_result)?|return_val(ue)?|to_return|val|value|out|output|te?mp|data|obj|resp|response|ans|answer|outcome)\d?$/;

/** The two sides of `name = value`, also with an annotation that repeats the function's return type. */
function assignmentIn(source: PythonSource, statement: Node): { target: Node; value: Node } | undefined {
  const [assignment] = statement.children;
  const type = is(assignment, "assignment") ? field(assignment, "type") : undefined;
  if (!type) return plainAssignment(statement);
  const [target, value] = [field(assignment, "left"), field(assignment, "right")];
  const promised = field(ancestor(statement, "function_definition"), "return_type");
  // An annotation is how a value of type `Any` is returned under strict mypy, so only a display goes without.
  const isDisplay = /^(list|set|dictionary|tuple)(_comprehension)?$|^string$/.test(value?.type ?? "");
  const constructs = source.textOf(field(value, "function")) === source.textOf(type);
  const isSame = source.textOf(type) === source.textOf(promised) && (isDisplay || constructs);
  return target && value && isSame ? { target, value } : undefined;
}

/** The identifier in the `return name` that directly follows `name = value`. */
function returnedAfter(source: PythonSource, { identifier, kind }: Site): Node | undefined {
  const statement = statementOf(identifier);
  if (kind !== "assignment" || assignmentIn(source, statement)?.target !== identifier) return undefined;
  const next = siblingOf(statement, 1);
  const returned = returnedBy(next) && withoutParentheses(returnedBy(next) as Node);
  return source.textOf(returned) === source.textOf(identifier) ? returned : undefined;
}

/** Any other read, such as in a `finally` or a closure, would see the assignment. An earlier object would live on. */
function isOnlyReturned(source: PythonSource, { scope, sites, references }: Binding): boolean {
  if (scope.kind !== "function" || references.length > sites.length) return false;
  const others = sites.filter((site) => !returnedAfter(source, site));
  const setsConstant = ({ identifier }: Site): boolean => {
    const assignment = plainAssignment(statementOf(identifier));
    return assignment?.target === identifier && isConstant(source, assignment.value);
  };
  return (
    sites.length - others.length === references.length &&
    sites.every((site) => site.scope === scope) &&
    others.every(setsConstant) &&
    !isOpenToReflection(source, scope)
  );
}

/** A name explains nothing if it is generic, or if the function or the call already says it. */
function explains(source: PythonSource, { name, scope }: Binding, value: Node): boolean {
  const callee = field(is(value, "await") ? value.children[0] : value, "function");
  const owner = source.textOf(field(scope.node, "name"));
  const type = source.textOf(field(value.parent, "type")).replace(/(?=[A-Z])/g, " ");
  const called = source.textOf(field(callee, "attribute") ?? callee);
  const said = `${owner} ${type} ${called}`.toLowerCase();
  const words = new Set(said.match(/[a-z\d]+/g));
  return (
    !EMPTY_NAME.test(name) &&
    !name
      .toLowerCase()
      .split("_")
      .every((word) => words.has(word))
  );
}

/** A `finally` or an `__exit__` runs after the `return`, and may find the variable by its name. */
function doubtOf(context: Context, binding: Binding, statement: Node): string | undefined {
  const around = ancestor(statement, "try_statement", "with_statement", "function_definition");
  if (around === binding.scope.node) return undefined;
  const doubt = doubtFromAfar(context, binding.scope);
  return (
    doubt ?? (mayBeNamedFromAfar(context.source, binding.name) ? "a template names the variable" : undefined)
  );
}

function inline(context: Context, binding: Binding, { identifier }: Site): Match | undefined {
  const { source, skipUglyFixes } = context;
  const statement = statementOf(identifier);
  const { value } = assignmentIn(source, statement) as { value: Node };
  const span = { start: statement.start, end: (siblingOf(statement, 1) as Node).end };
  const text = `return ${is(value, "yield") ? `(${source.textOf(value)})` : source.textOf(value)}`;
  if (skipUglyFixes) {
    const hasComments =
      commentsIn(source, source.lines.around(span)).length > commentsIn(source, value).length;
    const [firstLine = ""] = text.split(/\r?\n/);
    // Lines aligned under an opening bracket would no longer be.
    const isAligned =
      !isOneLine(source, value) &&
      !/([([{]|"""|''')\\?$/.test(firstLine) &&
      value.start - statement.start !== "return ".length;
    if (
      hasComments ||
      isAligned ||
      explains(source, binding, value) ||
      !fitsLine(source, span.start, firstLine)
    )
      return undefined;
  }
  return {
    span,
    message: `${quoted(source, identifier)} is assigned only to be returned`,
    advice: `Return ${quoted(source, value)} directly.`,
    fix: { replacements: [{ ...span, text }], doubt: doubtOf(context, binding, statement) },
  };
}

export const needlessTemp: PythonRule = {
  name: "needless-temp",
  cat: "tc-23",
  family: "python",
  fixes: "code",
  aliases: ["RET504", "RET"],
  summary: "A variable that is assigned and at once returned",
  explanation: `A name such as \`result\` adds nothing to \`return\`.

    The variable is kept if other code reads it, it is global or nonlocal, its annotation differs from the
    return type, or its name explains the value.`,
  refactoring: "Inline variable",
  examples: [
    {
      file: "names.py",
      before: code`
        def roster(names):
            result = ", ".join(names)
            return result`,
      after: code`
        def roster(names):
            return ", ".join(names)`,
    },
  ],
  check: (context) =>
    scopesOf(context.source)
      .bindings()
      .filter((binding) => isOnlyReturned(context.source, binding))
      .flatMap((binding) =>
        binding.sites
          .filter((site) => returnedAfter(context.source, site))
          .flatMap((site) => inline(context, binding, site) ?? []),
      ),
};
