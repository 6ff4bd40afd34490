import { dottedName, is, type Node, type NodeOf } from "./ast.ts";
import { requiredBy } from "./loading.ts";
import { scopesOf } from "./scopes.ts";
import type { JavaScriptSource } from "./source.ts";

const BUILT_IN_CLASSES = /^(\w*Error|Array|Map|Set|WeakMap|Event|EventTarget|HTML\w*Element)$/;
const EMITTER_FIELDS = /^_(events|eventsCount|maxListeners)$/;

function moduleOf(source: JavaScriptSource, declaration: Node): string | undefined {
  if (is(declaration.parent, "ImportDeclaration")) return declaration.parent.source.value;
  const value = is(declaration, "VariableDeclarator") ? declaration.init : undefined;
  return requiredBy(source, is(value, "MemberExpression") ? value.object : value);
}

/** Whether a class may inherit a member of this name from code that is not in the repository. */
export function mayInheritUnseen(
  source: JavaScriptSource,
  { superClass, start }: NodeOf<"ClassDeclaration">,
  name: string,
  textOfImport: (specifier: string) => string | undefined,
): boolean {
  if (!superClass) return false;
  if (!is(superClass, "Identifier")) return true;
  const mayBeBuiltIn = !name.startsWith("_");
  const [declaration] = scopesOf(source).bindingOf(superClass)?.declarations ?? [];
  if (!declaration) return mayBeBuiltIn || !BUILT_IN_CLASSES.test(dottedName(superClass) ?? "");
  if (is(declaration, "ClassDeclaration"))
    return declaration.start >= start || mayInheritUnseen(source, declaration, name, textOfImport);
  const specifier = moduleOf(source, declaration) ?? "";
  if (/^(node:)?events$/.test(specifier)) return mayBeBuiltIn || EMITTER_FIELDS.test(name);
  const text = specifier ? (textOfImport(specifier) ?? "") : "";
  const isRenamed =
    is(declaration, "ImportSpecifier") && declaration.imported.start !== declaration.local.start;
  return isRenamed || !text.includes(`class ${superClass.name} {`) || /\bextends\b/.test(text);
}
