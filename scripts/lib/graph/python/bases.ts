import { field, is, type Node, statementOf } from "../../languages/python/ast.ts";
import { decoratorsOf, onlySiteOf } from "../../languages/python/definitions.ts";
import { boundBy, importsIn } from "../../languages/python/imports.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import { PythonSource } from "../../languages/python/source.ts";
import { anyOf } from "../../system/words.ts";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import { fileOfImport } from "../resolution.ts";

/** Bases that have no private methods for a subclass to replace. */
const PLAIN_BASE =
  /^(object|(metaclass=)?(abc\.)?ABC(Meta)?|(Value|Runtime)Error|Exception|((typing|t)\.)?Generic\[.*)$/s;
const USES_COMPUTED_NAME =
  /\b(getattr|hasattr|setattr)\((self|cls|type\(self\)|self\.__class__),(?!\s*["']\w+["']\s*[,)])/;
const LISTS_OWN_METHODS = anyOf(
  "",
  /\b(dir|getmembers\w*)\((self|cls|type\(self\)|self\.__class__)[,)]/,
  /\bvars\((cls|type\(self\))|\b(cls|__class__|type\(self\))\.__dict__|__getattribute__/,
);
const MOST_STEPS = 20;

function isKnownName(index: CrossFileIndex, source: PythonSource, name: string, steps: number): boolean {
  const binding = scopesOf(source).module.bindings.get(name);
  const site = binding && onlySiteOf(binding);
  if (!site || steps > MOST_STEPS) return false;
  if (site.kind === "class")
    return hasPlainAncestry(index, source, site.identifier.parent as Node, steps + 1);
  const statement = statementOf(site.identifier);
  const imported =
    site.kind === "import"
      ? importsIn(source, statement).find((one) => boundBy(one) === site.identifier)
      : undefined;
  const path = imported && index.ask(fileOfImport, source.path, imported.module);
  const home = path ? index.sourceOf(path) : undefined;
  return home instanceof PythonSource && isKnownName(index, home, imported?.member ?? "", steps + 1);
}

/**
 * Whether every base of a class is in the repository or has no private methods, and no base, metaclass or decorator
 * finds or replaces methods by a computed name. Then a search of the repository shows every use of a private method.
 */
export function hasPlainAncestry(
  index: CrossFileIndex,
  source: PythonSource,
  owner: Node,
  steps = 0,
): boolean {
  const code = source.textOf(owner);
  if (LISTS_OWN_METHODS.test(code) || USES_COMPUTED_NAME.test(code)) return false;
  if (!decoratorsOf(source, owner).every((decorator) => /^@(dataclasses\.)?dataclass\b/.test(decorator)))
    return false;
  return (field(owner, "superclasses")?.children ?? []).every((base) => {
    const name = is(base, "subscript") ? (base.children[0] as Node) : base;
    const binding = scopesOf(source).bindingOf(name);
    const isImported = binding?.sites.every(({ kind }) => kind === "import") ?? true;
    if (isImported && PLAIN_BASE.test(source.textOf(base))) return true;
    return binding?.scope.kind === "module" && isKnownName(index, source, binding.name, steps);
  });
}
