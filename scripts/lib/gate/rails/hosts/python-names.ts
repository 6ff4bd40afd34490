import { isTakenFromModule } from "../../../graph/python/reach.ts";
import { ancestor, field, type Node } from "../../../languages/python/ast.ts";
import { mayBeEvaluated } from "../../../languages/python/evaluated-text.ts";
import { isCertainlyNamed, isNamedAsCode, isNamedAsTable } from "../../../languages/python/named-in-text.ts";
import { isAwaitedAsType } from "../../../languages/python/reflection.ts";
import { type Binding, type Scope, scopesOf } from "../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../languages/python/source.ts";
import { loadEffectOf } from "../../../rules/python/import-effects.ts";
import { importOf } from "../../../rules/python/imported-definitions.ts";
import { outsideReaderOf } from "../../../rules/python/outside-readers.ts";
import type { Surroundings } from "../../../rules/python/shared.ts";
import { mayBeCalledUnseen } from "../../../rules/python/unused-function.ts";
import { isOfferedToOthers } from "../../../rules/python/unused-import.ts";
import { groupBy, once } from "../../../system/collections.ts";
import { withChanges } from "../../../workspace/fork.ts";
import { fileRecord } from "../../../workspace/paths.ts";
import type { Project } from "../../../workspace/project.ts";
import type { Draft } from "../../../workspace/tree.ts";
import type { Excuses } from "../surfaces.ts";

/** The names of the definitions around a node, by which it is matched up with its other version. */
export function placeOf(source: PythonSource, node: Node): string {
  const outer = ancestor(node, "function_definition", "class_definition");
  return `${outer ? placeOf(source, outer) : ""}.${source.textOf(field(node, "name"))}`;
}

const isNamedScope = ({ kind }: Scope): boolean => ["module", "class", "function"].includes(kind);

/** The variables that are gone from a module, a class or a function that is still there. */
function lostBindings(before: PythonSource, after: PythonSource): Binding[] {
  const scopes = scopesOf(after);
  const kept = groupBy([after.root, ...after.nodes("function_definition", "class_definition")], (node) =>
    placeOf(after, node),
  );
  return scopesOf(before)
    .bindings()
    .filter(({ name, scope }) => {
      const versions = isNamedScope(scope) ? kept.get(placeOf(before, scope.node)) : undefined;
      return versions?.every((node) => !scopes.openedBy(node).bindings.has(name));
    });
}

const surroundingsOf = ({ index: { ask, sourceOf } }: Project, source: PythonSource): Surroundings => ({
  source,
  file: fileRecord(source.path),
  ask,
  sourceOf,
});

function readerOf(surroundings: Surroundings, after: PythonSource, binding: Binding): string | undefined {
  const { source, ask } = surroundings;
  const { name, scope, references } = binding;
  const isRead = references.length > 0;
  const imported = importOf(source, binding);
  if (mayBeCalledUnseen(surroundings, binding)) return "a decorator, a base class or another file";
  if (scope.kind === "class") return undefined;
  const isQueried =
    (!imported && mayBeEvaluated(source, binding)) || (!isRead && isNamedAsTable(after, name));
  if (isQueried) return "a query or a formula";
  if (isAwaitedAsType(source, binding)) return "a forward reference";
  if (scope.kind === "module") {
    if (isNamedAsCode(after, name) && !isRead) return "a quoted type or other text";
    if (ask(isTakenFromModule, source.path, name)) return "another file";
    if (imported && !isRead && isOfferedToOthers(surroundings, imported, binding))
      return "whatever loads this module";
  }
  if (imported && isCertainlyNamed(after, name)) return "a quoted type, a doctest or `__all__`";
  if (imported && !isRead && loadEffectOf(surroundings, imported) === "likely")
    return "code that needs its module loaded";
  return outsideReaderOf(surroundings, binding);
}

/** A name that the edit removes or renames, though something may still read it. */
export function lostName(
  project: Project,
  before: PythonSource,
  after: PythonSource,
  excuses: Excuses,
  others: readonly Draft[],
): string | undefined {
  const together = once(() => withChanges(project, others));
  for (const binding of lostBindings(before, after)) {
    const readerIn = (view: Project) => readerOf(surroundingsOf(view, before), after, binding);
    let reader = excuses("export", binding.name) ? undefined : readerIn(project);
    if (reader && others.length > 0) reader = readerIn(together());
    if (reader) return `the name \`${binding.name}\` in ${before.path}, which ${reader} may read`;
  }
  return undefined;
}
