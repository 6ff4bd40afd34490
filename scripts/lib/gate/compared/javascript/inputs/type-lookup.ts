import { fileOfImport } from "../../../../graph/resolution.ts";
import { is, keyName, type Node } from "../../../../languages/javascript/ast.ts";
import type { Binding } from "../../../../languages/javascript/bindings.ts";
import { scopesOf } from "../../../../languages/javascript/scopes.ts";
import { JavaScriptSource } from "../../../../languages/javascript/source.ts";
import type { Project } from "../../../../workspace/project.ts";

/** Enough for a function's own types, and a bound on the search through a large barrel file. */
const MOST_FILES = 40;

export interface Declared {
  source: JavaScriptSource;
  declarations: readonly Node[];
}

/** Follows imports to the declarations in other files of the repository. They are only read. */
export class DeclarationFinder {
  readonly #project: Project;
  readonly #sources = new Map<string, JavaScriptSource | undefined>();

  constructor(project: Project) {
    this.#project = project;
  }

  find(
    source: JavaScriptSource,
    binding: Binding | undefined,
    seen = new Set<unknown>(),
  ): Declared | undefined {
    const [declaration] = binding?.declarations ?? [];
    const statement = declaration?.parent;
    if (!is(statement, "ImportDeclaration")) return binding && { source, declarations: binding.declarations };
    if (is(declaration, "ImportNamespaceSpecifier")) return undefined;
    const name = is(declaration, "ImportSpecifier") ? keyName(declaration.imported) : "default";
    return this.#exportOf(source, statement.source.value, name ?? "", seen);
  }

  #open(from: JavaScriptSource, specifier: string): JavaScriptSource | undefined {
    const { index, tree } = this.#project;
    const path = fileOfImport.answer(index, from.path, specifier);
    if (path && !this.#sources.has(path) && this.#sources.size < MOST_FILES) {
      const source = tree.source(path);
      this.#sources.set(path, source instanceof JavaScriptSource ? source : undefined);
    }
    return this.#sources.get(path ?? "");
  }

  #exportOf(
    from: JavaScriptSource,
    specifier: string,
    name: string,
    seen: Set<unknown>,
  ): Declared | undefined {
    const source = this.#open(from, specifier);
    if (!source || seen.has(source)) return undefined;
    seen.add(source);
    const scopes = scopesOf(source);
    const own = scopes.top.bindings.get(name);
    if (own?.isExported) return this.find(source, own, seen);
    for (const node of source.program.body) {
      if (is(node, "ExportDefaultDeclaration") && name === "default")
        return (
          this.find(source, scopes.bindingOf(node.declaration), seen) ?? {
            source,
            declarations: [node.declaration],
          }
        );
      const listed =
        is(node, "ExportNamedDeclaration") &&
        node.specifiers.find(({ exported }) => keyName(exported) === name);
      if (listed && node.source)
        return this.#exportOf(source, node.source.value, keyName(listed.local) ?? "", seen);
      if (listed) return this.find(source, scopes.bindingOf(listed.local), seen);
    }
    for (const node of source.nodes("ExportAllDeclaration")) {
      const found = node.exported ? undefined : this.#exportOf(source, node.source.value, name, seen);
      if (found) return found;
    }
    return undefined;
  }
}
