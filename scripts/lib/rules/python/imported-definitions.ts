import { isUsedElsewhere } from "../../graph/python/loaders.ts";
import { fileOfModule } from "../../graph/python/modules.ts";
import { field, is, type Node, statementOf } from "../../languages/python/ast.ts";
import { boundBy, type Imported, importsIn } from "../../languages/python/imports.ts";
import { type Binding, scopesOf } from "../../languages/python/scopes.ts";
import { PythonSource } from "../../languages/python/source.ts";
import { isStandardName } from "../../languages/python/standard-library.ts";
import type { Surroundings } from "./shared.ts";

// What an import takes from another module of the repository can show that it is there for a host.

export function importOf(source: PythonSource, { sites }: Binding): Imported | undefined {
  const site = sites.find(({ kind }) => kind === "import");
  return (
    site && importsIn(source, statementOf(site.identifier)).find((one) => boundBy(one) === site.identifier)
  );
}

interface Definition {
  home: PythonSource;
  binding: Binding;
}

/** Follows a name through the modules that only pass it on, as far as they are in the repository. */
function definitionOf(
  surroundings: Surroundings,
  { module, member }: Imported,
  seen = new Set<string>(),
): Definition | undefined {
  const { source, ask, sourceOf } = surroundings;
  const path = ask(fileOfModule, source.path, module);
  const home = path === null || seen.has(path) ? undefined : sourceOf(path);
  if (member === undefined || !(home instanceof PythonSource)) return undefined;
  const binding = scopesOf(home).module.bindings.get(member);
  const passed = binding && importOf(home, binding);
  const origin = passed && definitionOf({ ...surroundings, source: home }, passed, seen.add(home.path));
  return origin ?? (binding && { home, binding });
}

/** The calls and decorators that give a name its value. */
const makersOf = ({ sites }: Binding): Node[] =>
  sites.flatMap(({ identifier: { parent } }) => {
    if (parent?.field === "definition")
      return statementOf(parent).children.flatMap((child) => (is(child, "decorator") ? child.children : []));
    const value = field(parent, "right");
    return value && is(value, "call") ? value : [];
  });

function isFromStandard({ home, binding }: Definition, maker: Node): boolean {
  const [name = ""] = home.textOf(maker).split(/\W/);
  const own = binding.scope.bindings.get(name);
  if (!own) return scopesOf(home).isBuiltin(name, maker);
  return isStandardName(importOf(home, own)?.module.split(".")[0] ?? "");
}

/** pytest finds test cases and fixtures among a module's names, and a fixture that applies itself is never named. */
export function mayBeCollected(surroundings: Surroundings, imported: Imported): boolean {
  if (imported.member === undefined) return false;
  const binding = definitionOf(surroundings, imported)?.binding;
  if (!/^_*[a-z]/.test(imported.member))
    return binding?.sites.some(({ identifier }) => field(identifier.parent, "superclasses")) === true;
  return !binding || makersOf(binding).length > 0 || binding.sites.some(({ kind }) => kind === "import");
}

/** Hosts search a module for objects of their own type, as Flask does for an application and Celery for a task. */
export function mayBeFoundByType(surroundings: Surroundings, imported: Imported): boolean {
  const definition = definitionOf(surroundings, imported);
  return (
    definition !== undefined &&
    makersOf(definition.binding).some((maker) => !isFromStandard(definition, maker))
  );
}

/** A public definition that no other code uses was written for something that finds it through this import. */
export function isOnlyWayToDefinition(surroundings: Surroundings, imported: Imported): boolean {
  const { source, ask } = surroundings;
  const definition = definitionOf(surroundings, imported);
  if (!definition || /^_[^_]/.test(definition.binding.name)) return false;
  const { home, binding } = definition;
  return binding.references.length === 0 && !ask(isUsedElsewhere, source.path, home.path, binding.name);
}
