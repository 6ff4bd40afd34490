import { isTakenFromModule } from "../../graph/python/reach.ts";
import {
  ancestor,
  descendants,
  field,
  is,
  type Node,
  plainAssignment,
  siblingOf,
  statementOf,
} from "../../languages/python/ast.ts";
import { isPure, isPureAnnotation } from "../../languages/python/purity.ts";
import { mayBeUsedByName } from "../../languages/python/reflection.ts";
import {
  leavesOnlyPass,
  neighbourhoodOf,
  removeStatements,
  startWithComments,
} from "../../languages/python/removal.ts";
import { type Binding, type Site, scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { givesPlainValue } from "../../languages/python/values.ts";
import { namesCommand } from "../commands.ts";
import { code, type Fix, type Match } from "../rule.ts";
import { outsideReaderOf } from "./outside-readers.ts";
import {
  type Context,
  checkFirst,
  doubtFromAfar,
  fixOf,
  isKeptOnPurpose,
  isPrivate,
  type PythonRule,
  quoted,
} from "./shared.ts";

const DISCARDS = /^(unused|dummy|ignored?$)/;

/** The value that a statement of its own assigns to this variable alone. */
function valueAt({ identifier, kind }: Site): Node | undefined {
  const value = field(identifier.parent, "right");
  const isAlone =
    kind === "assignment" &&
    is(identifier.parent?.parent, "expression_statement") &&
    !is(value, "assignment");
  return isAlone ? value : undefined;
}

/** A variable keeps its value alive. That is nothing when the value is a literal, or another variable always has it. */
function holdsNothingAlive(source: PythonSource, value: Node): boolean {
  return descendants(value, "identifier").every((identifier) => {
    const binding = scopesOf(source).bindingOf(identifier);
    return !binding || binding.sites.every((site) => site === binding.sites[0] && !isInLoop(site));
  });
}

function isInLoop({ identifier, scope }: Site): boolean {
  const loop = ancestor(identifier, "for_statement", "while_statement");
  return loop !== undefined && loop.start >= scope.node.start;
}

/** Whether two assignments are codes or flags of one series: named alike, or counting up. */
function areInSeries(source: PythonSource, statements: (Node | undefined)[]): boolean {
  const [first, second] = statements.map(plainAssignment);
  const isCode = (value: Node): boolean => is(value, "integer", "binary_operator", "unary_operator");
  if (!first || !second || !isCode(first.value) || !isCode(second.value)) return false;
  const stemOf = (target: Node): string | undefined => /[^_]+/.exec(source.textOf(target))?.[0];
  const numberOf = (value: Node): number => Number(source.textOf(value).replace(/^1 *<</, ""));
  const [low, high] = [numberOf(first.value), numberOf(second.value)];
  return stemOf(first.target) === stemOf(second.target) || high === low + 1 || high === low * 2;
}

/** One of a table of at least three codes or flags, which is only useful when it is complete. */
function isInTable(source: PythonSource, statement: Node): boolean {
  const [previous, next] = [siblingOf(statement, -1), siblingOf(statement, 1)];
  const run = [previous && siblingOf(previous, -1), previous, statement, next, next && siblingOf(next, 1)];
  const links = [0, 1, 2, 3].map((index) => areInSeries(source, run.slice(index, index + 2)));
  return links.some((link, index) => link && links[index + 1]);
}

function isUnused({ source, ask, skipUglyFixes }: Context, binding: Binding): boolean {
  const { name, scope, sites, references } = binding;
  if (references.length > 0 || !sites.every((site) => site.scope === scope && valueAt(site))) return false;
  if (scope.kind === "function") {
    const discards = DISCARDS.test(name) && sites.some((site) => !isPure(source, valueAt(site) as Node));
    const saysUnused = skipUglyFixes ? name.startsWith("_") || discards : name.startsWith("__");
    return !saysUnused && !mayBeUsedByName(source, binding);
  }
  if (scope.kind !== "module" || !isPrivate(name) || mayBeUsedByName(source, binding)) return false;
  const isConstant = (site: Site): boolean =>
    isPure(source, valueAt(site) as Node) && isPureAnnotation(source, field(site.identifier.parent, "type"));
  if (
    !sites.every(isConstant) ||
    (skipUglyFixes && sites.some(({ identifier }) => isInTable(source, statementOf(identifier))))
  )
    return false;
  return !ask(isTakenFromModule, source.path, name);
}

/** A call that is there only for its result would puzzle the reader alone on a line. */
function isCommand(source: PythonSource, value: Node): boolean {
  const callee = field(value, "function");
  const name = source.textOf(field(callee, "attribute") ?? callee);
  return is(value, "await") || (/^[a-z_]/.test(name) && name !== "set" && namesCommand(name));
}

function removalAt(context: Context, site: Site, binding: Binding): Fix | undefined {
  const { source, skipUglyFixes } = context;
  const doubt = doubtFromAfar(context, binding.scope);
  const statement = statementOf(site.identifier);
  const values = binding.sites.map((other) => valueAt(other) as Node);
  if (values.every((value) => isPure(source, value) && holdsNothingAlive(source, value))) {
    if (skipUglyFixes && leavesOnlyPass([statement])) return undefined;
    const removal = removeStatements(source, [statement], startWithComments(source, statement));
    return fixOf([removal], { footprint: neighbourhoodOf(statement), deletesComments: true, doubt });
  }
  const value = valueAt(site) as Node;
  if (!is(value, "call", "await") || (skipUglyFixes && !isCommand(source, value))) return undefined;
  const isPlain = values.every((other) => givesPlainValue(source, other));
  return {
    replacements: [{ start: statement.start, end: value.start, text: "" }],
    doubt: isPlain ? doubt : "without the variable, the value may be finalized sooner",
  };
}

function unusedAssignments(context: Context, binding: Binding): Match[] {
  const { source, skipUglyFixes, file } = context;
  if (!isUnused(context, binding)) return [];
  const { sites } = binding;
  if (skipUglyFixes && sites.some(({ identifier }) => isKeptOnPurpose(source, statementOf(identifier))))
    return [];
  const site =
    sites.find(({ identifier }) => !leavesOnlyPass([statementOf(identifier)])) ?? (sites[0] as Site);
  const reader = outsideReaderOf(context, binding);
  const fix = reader ? undefined : removalAt(context, site, binding);
  // A test often makes an object only to see that it can be made, or to keep it alive.
  if (file.kind === "test" && (!fix || fix.doubt)) return [];
  const value = valueAt(site) as Node;
  const mayAct = !isPure(source, value) && descendants(value, "call", "await").length > 0;
  const advice = mayAct
    ? `Remove only the variable, or use it. Keep ${quoted(source, value)} unless it can neither act nor raise.`
    : "Remove the variable, or use it.";
  return [
    {
      span: statementOf(site.identifier),
      message: `${quoted(source, site.identifier)} is assigned and never read`,
      advice: reader ? checkFirst(reader) : advice,
      fix,
    },
  ];
}

export const unusedLocal: PythonRule = {
  name: "unused-local",
  cat: "tc-14",
  family: "python",
  fixes: "code",
  aliases: ["F841", "F", "W0612", "unused-variable"],
  summary: "A local variable or private constant that nothing reads",
  explanation: `An assignment that nothing reads is a leftover, or a sign that something was forgotten. It is
    removed if its value has no side effects. If the value is a call whose name suggests an action, only the
    variable is removed. That fix is unproven unless the function is in this file and returns a plain value,
    because the variable may keep a temporary file or a lock alive.

    The rule ignores unpacking, which checks a length, locals that start with \`_\`, and names that
    \`locals()\`, \`eval\` or a string may reach. It also ignores a module's \`_constant\` that another file
    names, or that is part of a series.`,
  refactoring: "Remove unused variable",
  examples: [
    {
      file: "batches.py",
      before: code`
        def first_batch(records, size):
            limit = 500
            return records[:size]`,
      after: code`
        def first_batch(records, size):
            return records[:size]`,
    },
  ],
  check: (context) =>
    scopesOf(context.source)
      .bindings()
      .flatMap((binding) => unusedAssignments(context, binding)),
};
