import { is, keyName, type Node, type NodeOf } from "../../../languages/javascript/ast.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { type Both, onBoth } from "./both.ts";
import { loadsHarmlessly } from "./purity.ts";

type Import = NodeOf<"ImportDeclaration">;

interface Imports {
  /** In order. */
  loaded: string[];
  /** What each local name stands for. */
  names: Map<string, { origin: string; node: Node }>;
}

function importsOf(source: JavaScriptSource): Imports {
  const isValue = (specifier: Import["specifiers"][number]): boolean => {
    if (is(specifier, "ImportSpecifier") && specifier.importKind === "type") return false;
    const references = scopesOf(source).bindingOf(specifier.local)?.references ?? [];
    return references.length === 0 || references.some(({ isType }) => !isType);
  };
  const statements = source.nodes("ImportDeclaration").filter(({ importKind }) => importKind !== "type");
  const names = statements.flatMap((statement) =>
    statement.specifiers.filter(isValue).map((node) => {
      const member = is(node, "ImportSpecifier") ? keyName(node.imported) : node.type;
      return [node.local.name, { origin: `${member} ${statement.source.value}`, node }] as const;
    }),
  );
  const modules = statements
    .map((statement) => statement.source.value)
    .filter((name) => !loadsHarmlessly(name));
  return { loaded: [...new Set(modules)], names: new Map(names) };
}

/** Why the imports of two versions may not do the same. Loading a module can do anything, or fail. */
export function doubtAboutImports(sources: Both<JavaScriptSource>): string | undefined {
  const { before, after } = onBoth((side) => importsOf(sources[side]));
  if (before.loaded.join("\n") !== after.loaded.join("\n"))
    return "it changes which modules are loaded, or their order";
  for (const [name, { origin }] of after.names)
    if (before.names.get(name)?.origin !== origin) return `it imports \`${name}\`, which is not run`;
  const isStillUsed = (name: string): boolean =>
    scopesOf(sources.after)
      .referencesIn(sources.after.program, name)
      .some(({ binding, isType }) => !isType && !binding?.scope.parent);
  const lost = [...before.names.keys()].find((name) => !after.names.has(name) && isStillUsed(name));
  return lost && `\`${lost}\` is no longer imported, and is still used`;
}
