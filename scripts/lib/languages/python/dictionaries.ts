import { field, is, type Node, statementOf, withoutParentheses } from "./ast.ts";
import { type Binding, type Site, scopesOf } from "./scopes.ts";
import type { PythonSource } from "./source.ts";
import { builtinCalled } from "./values.ts";

const STANDARD_DICTIONARY = /^(collections\.)?(defaultdict|OrderedDict|Counter)$/;

/** Whether a name, or the one that a chain of attributes starts at, is only ever imported from this module. */
export function comesFrom(source: PythonSource, node: Node, module: string): boolean {
  if (is(node, "attribute")) return comesFrom(source, node.children[0] as Node, module);
  const sites = scopesOf(source).bindingOf(node)?.sites ?? [];
  const isImport = ({ kind, identifier }: Site): boolean => {
    const from = field(statementOf(identifier), "module_name") ?? identifier.parent;
    return kind === "import" && !is(identifier.parent, "aliased_import") && source.textOf(from) === module;
  };
  return sites.length > 0 && sites.every(isImport);
}

function makesDictionary(source: PythonSource, node: Node): boolean {
  if (is(node, "dictionary", "dictionary_comprehension") || builtinCalled(source, node) === "dict")
    return true;
  const callee = is(node, "call") ? field(node, "function") : undefined;
  return (
    !!callee && STANDARD_DICTIONARY.test(source.textOf(callee)) && comesFrom(source, callee, "collections")
  );
}

/** Another file can assign a module's variable before a function reads it. A name in capitals is taken to be constant. */
const mayBeReplaced = (source: PythonSource, { scope, name }: Binding, use: Node): boolean =>
  scope.kind === "module" &&
  (source.nodes("wildcard_import").length > 0 ||
    (name !== name.toUpperCase() && scopesOf(source).around(use) !== scope));

/** Whether a value is certainly one of the standard dictionaries. Annotations count for nothing. */
export function isCertainlyDictionary(source: PythonSource, expression: Node): boolean {
  const node = withoutParentheses(expression);
  if (source.textOf(node) === "os.environ") return comesFrom(source, node, "os");
  const binding = scopesOf(source).bindingOf(node);
  if (!binding) return makesDictionary(source, node);
  if (mayBeReplaced(source, binding, node)) return false;
  return binding.sites.every(({ kind, identifier: { parent } }) =>
    kind === "assignment"
      ? makesDictionary(source, field(parent, "right") as Node)
      : kind === "declaration" || (kind === "parameter" && is(parent, "dictionary_splat_pattern")),
  );
}
