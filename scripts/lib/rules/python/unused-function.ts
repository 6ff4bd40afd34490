import { isMethodReached, isTakenFromModule } from "../../graph/python/reach.ts";
import {
  ancestor,
  bodyOf,
  descendants,
  field,
  isStringStatement,
  type Node,
  siblingOf,
  statementOf,
} from "../../languages/python/ast.ts";
import { headerOf } from "../../languages/python/block-edits.ts";
import { hasClassCell } from "../../languages/python/class-cell.ts";
import { decoratorsOf } from "../../languages/python/definitions.ts";
import { stringsNaming } from "../../languages/python/named-in-text.ts";
import { hasPureSignature } from "../../languages/python/purity.ts";
import { mayBeUsedByName, readsMembersByName } from "../../languages/python/reflection.ts";
import {
  leavesOnlyPass,
  neighbourhoodOf,
  removeStatements,
  startWithComments,
} from "../../languages/python/removal.ts";
import { type Binding, scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { byStart, contains } from "../../languages/text.ts";
import { groupBy, memoize } from "../../system/collections.ts";
import { listSome } from "../../system/words.ts";
import { code, type Match } from "../rule.ts";
import {
  type Context,
  doubtFromAfar,
  fixOf,
  isKeptOnPurpose,
  isPrivate,
  type PythonRule,
  quoted,
  type Surroundings,
} from "./shared.ts";

const LARGEST_CYCLE = 6;
const FOR_OTHERS = /\b(for test(s|ing)|debugging|(called|used) (by|from)|backwards? compat\w*)\b/i;
/** Private by their spelling, yet called by libraries that never name the class. */
const HOOK =
  /^_(asdict|replace|make|fields|repr_\w+|ipython_\w+|get_\w*_?html|sa_\w+|serialize|dispatch|listMethods|methodHelp|as_parameter\w*)$/;

const TRANSLATES = /(^|\.)(N?_|\w*gettext\w*)$/;
const ONLY_WRAPS =
  /^@(\w+\.)?(staticmethod|classmethod|(cached_)?property|(lru_)?cache|(async)?contextmanager)\b/;

const attributesByName = memoize(
  (source: PythonSource): Map<string, Node[]> =>
    groupBy(source.nodes("attribute", "keyword_argument", "keyword_pattern"), (node) =>
      source.textOf(field(node, "attribute") ?? node.children[0]),
    ),
);

/** The `def` that alone binds a name, when running it does nothing else. A decorator may register it. */
function definitionOf(source: PythonSource, { sites: [site, other], scope }: Binding): Node | undefined {
  const definition = site?.kind === "function" && !other ? site.identifier.parent : undefined;
  if (!definition || !hasPureSignature(source, definition)) return undefined;
  const isHarmless = (decorator: string): boolean =>
    scope.kind === "class" &&
    /^@(static|class)method$/.test(decorator) &&
    scopesOf(source).isBuiltin(decorator.slice(1), definition);
  return decoratorsOf(source, definition).every(isHarmless) ? definition : undefined;
}

/** A base class, a metaclass or a class decorator may call a method by a name that this code never spells. */
function isHiddenMethod({ source, ask }: Surroundings, { scope }: Binding, name: string): boolean {
  const owner = source.textOf(field(scope.node, "name"));
  const isPlain =
    /^(\((object)?\))?$/.test(source.textOf(field(scope.node, "superclasses"))) &&
    decoratorsOf(source, scope.node).every((decorator) => /^@(dataclasses\.)?dataclass\b/.test(decorator));
  if (!isPlain || HOOK.test(name) || /Mixin|Base/i.test(owner) || readsMembersByName(source)) return false;
  const uses = scopesOf(source).lookUp(owner, scope)?.references ?? [];
  if (uses.some(({ identifier }) => identifier.parent?.field === "superclasses")) return false;
  return !ask(isMethodReached, source.path, owner, name);
}

/** A protocol or an abstract class of the file may ask for a method that nothing calls. */
const isDemanded = (source: PythonSource, { name, scope }: Binding): boolean =>
  source
    .nodes("class_definition")
    .some(
      (other) =>
        other !== scope.node &&
        /Protocol|ABC/.test(source.textOf(field(other, "superclasses"))) &&
        scopesOf(source).openedBy(other).bindings.has(name),
    );

/** Doctest, Sphinx and xgettext find what a function holds whether or not anything calls it. */
function isReadByTool(source: PythonSource, definition: Node): boolean {
  const callees = descendants(definition, "call").map((call) => source.textOf(field(call, "function")));
  const onlyListsMessages = callees.length > 0 && callees.every((callee) => TRANSLATES.test(callee));
  return onlyListsMessages || />>>|:meta public:/.test(source.textOf(definition));
}

/** Whether only identifiers in this file could reach a function. */
function isHidden(context: Surroundings, binding: Binding, definition: Node): boolean {
  const { source, ask } = context;
  const { scope } = binding;
  const name = source.textOf(field(definition, "name"));
  if (mayBeUsedByName(source, binding) || isReadByTool(source, definition)) return false;
  if (scope.kind === "function") return true;
  if (stringsNaming(source, name).some((text) => !isStringStatement(statementOf(text)))) return false;
  if (scope.kind === "class")
    return (
      !isDemanded(source, binding) &&
      isHiddenMethod(context, binding, name) &&
      (name === binding.name || isHiddenMethod(context, binding, binding.name))
    );
  return !ask(isTakenFromModule, source.path, name);
}

function usesOf(source: PythonSource, binding: Binding, definition: Node): Node[] {
  const names = new Set([binding.name, source.textOf(field(definition, "name"))]);
  const attributes =
    binding.scope.kind === "function"
      ? []
      : [...names].flatMap((name) => attributesByName(source).get(name) ?? []);
  return [...binding.references.map(({ identifier }) => identifier), ...attributes];
}

/** Whether a private function that nothing here calls may be called all the same: a decorator or a base may do it. */
export function mayBeCalledUnseen(surroundings: Surroundings, binding: Binding): boolean {
  const { source } = surroundings;
  const [site] = binding.sites;
  const definition = site?.kind === "function" ? site.identifier.parent : undefined;
  if (!definition || usesOf(source, binding, definition).length > 0) return false;
  const isRegistered = decoratorsOf(source, definition).some((decorator) => !ONLY_WRAPS.test(decorator));
  return isRegistered || !isHidden(surroundings, binding, definition);
}

/** Whether its docstring or a comment says that it is for callers that cannot be seen. */
function isKeptForOthers(source: PythonSource, definition: Node): boolean {
  const [first] = bodyOf(definition);
  const docstring = first && isStringStatement(first) ? source.textOf(first) : "";
  return FOR_OTHERS.test(docstring) || isKeptOnPurpose(source, statementOf(definition), headerOf(definition));
}

/** A function and all that use it, when nothing outside them uses any: itself alone, or a cycle. */
function closedGroup(
  source: PythonSource,
  first: Binding,
  candidates: Map<Node, Binding>,
): Node[] | undefined {
  const group = new Set([definitionOf(source, first) as Node]);
  for (const member of group) {
    for (const use of usesOf(source, candidates.get(member) as Binding, member)) {
      if ([...group].some((known) => contains(known, use))) continue;
      let user = ancestor(use, "function_definition");
      while (user && candidates.get(user)?.scope !== first.scope)
        user = ancestor(user, "function_definition");
      if (!user || group.add(user).size > LARGEST_CYCLE) return undefined;
    }
  }
  const isUsedByAnother = (member: Node): boolean =>
    usesOf(source, candidates.get(member) as Binding, member).some((use) => !contains(member, use));
  return group.size === 1 || [...group].every(isUsedByAnother) ? [...group] : undefined;
}

/** Neighbours go as one run, so that the blank lines around them are counted once. */
function runsOf(statements: Node[]): Node[][] {
  const runs: Node[][] = [];
  for (const statement of statements.toSorted(byStart)) {
    const run = runs.at(-1);
    if (run && run.at(-1) === siblingOf(statement, -1)) run.push(statement);
    else runs.push([statement]);
  }
  return runs;
}

function check(context: Context): Match[] {
  const { source, skipUglyFixes } = context;
  const candidates = new Map<Node, Binding>();
  for (const binding of scopesOf(source).bindings()) {
    const definition =
      (binding.scope.kind === "function" || isPrivate(binding.name)) && definitionOf(source, binding);
    if (definition) candidates.set(definition, binding);
  }
  return [...candidates].flatMap(([definition, binding]) => {
    const group = closedGroup(source, binding, candidates);
    if (!group || group.some(({ start }) => start < definition.start)) return [];
    if (skipUglyFixes && group.some((member) => isKeptForOthers(source, member))) return [];
    if (!group.every((member) => isHidden(context, candidates.get(member) as Binding, member))) return [];
    if (binding.scope.kind === "function" && group.some((member) => hasClassCell(source, member))) return [];
    const runs = runsOf(group.map(statementOf));
    if (skipUglyFixes && runs.some(leavesOnlyPass)) return [];
    const removals = runs.map((run) =>
      removeStatements(source, run, startWithComments(source, run[0] as Node)),
    );
    const footprint = group.length === 1 ? neighbourhoodOf(statementOf(definition)) : source.root;
    const names = listSome(group.map((member) => quoted(source, field(member, "name"))));
    return {
      span: statementOf(definition),
      at: definition.start,
      message: group.length === 1 ? `Nothing calls ${names}` : `${names} only call each other`,
      advice: "Remove the dead code, or call it.",
      fix: fixOf(removals, {
        footprint,
        deletesComments: true,
        doubt: doubtFromAfar(context, binding.scope),
      }),
    };
  });
}

export const unusedFunction: PythonRule = {
  name: "unused-function",
  cat: "tc-14",
  family: "python",
  fixes: "code",
  aliases: ["W0238", "unused-private-member"],
  summary: "A private or nested function that nothing calls",
  explanation: `The function is removed, and then so is any code that only it used. Calls from itself or from
    other dead code do not count as uses.

    It is kept if it has a decorator or a doctest, or may be reached through a string, \`globals()\` or
    another file. A method is also kept if its class has a base or a subclass, or \`getattr\` is used with a
    computed name. The fix is unproven if related code lists members or inspects stack frames.`,
  refactoring: "Remove dead code",
  examples: [
    {
      file: "config.py",
      before: code`
        import shlex


        def _split(line):
            return shlex.split(line)


        def parse(text):
            return text.splitlines()`,
      after: code`
        def parse(text):
            return text.splitlines()`,
    },
  ],
  check,
};
