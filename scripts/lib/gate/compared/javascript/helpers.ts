import { filesMentioning } from "../../../graph/mentions.ts";
import { is, isFunction, type Node } from "../../../languages/javascript/ast.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { contains } from "../../../languages/text.ts";
import type { Project } from "../../../workspace/project.ts";
import { type Both, SIDES } from "./both.ts";
import { definitionOfHelper, type Helper } from "./callers.ts";
import { type Definition, memberMeantBy, mentionsOf } from "./definitions.ts";
import { isSelfContained } from "./purity.ts";

/** The language and its hosts look for these on any object. */
const CALLED_BY_NAME = /^(toJSON|toString|valueOf|then|next|return|handleEvent|inspect)$/;

/** Whether code that runs while the file loads may reach a constant before that has its value. */
function mayBeUsedEarly(source: JavaScriptSource, { value, member }: Definition): boolean {
  if (is(value, "FunctionDeclaration") || is(value.parent, "MethodDefinition")) return false;
  const scopes = scopesOf(source);
  const runsOnLoad = (node: Node): boolean => {
    for (let outer = node.parent; outer; outer = outer.parent)
      if (isFunction(outer) && !is(outer.parent, "CallExpression", "NewExpression")) return false;
    return true;
  };
  return scopes.references.some(({ identifier, binding, isType }) => {
    const [declaration] = binding?.declarations ?? [];
    const isCode = is(declaration, "VariableDeclarator")
      ? isFunction(declaration.init)
      : binding?.kind === "function" || binding?.kind === "class";
    const isEarly = identifier.start < value.start && (!member || contains(member.owner, identifier));
    return (
      isCode && isEarly && !isType && !is(identifier.parent, "ExportSpecifier") && runsOnLoad(identifier)
    );
  });
}

/** Why comparing the functions that use a private definition does not settle a change to it. */
export function doubtAboutHelper(
  project: Project,
  sources: Both<JavaScriptSource>,
  helper: Helper,
): string | undefined {
  const any = definitionOfHelper(helper);
  if (
    any.member &&
    (CALLED_BY_NAME.test(any.name) ||
      (helper.before && any.member.owner.superClass && !any.name.startsWith("#")))
  )
    return "code outside the class may call it";
  for (const side of SIDES) {
    const [source, definition] = [sources[side], helper[side]];
    const mentions = mentionsOf(source, any);
    if (!definition) {
      if (mentions.length > 0)
        return `the ${side === "before" ? "old" : "new"} code uses that name without defining it`;
    } else if (!isFunction(definition.value) && !isSelfContained(source, definition))
      return "its value is computed when the file is loaded";
    else if (side === "after" && mayBeUsedEarly(source, definition))
      return "code that runs earlier may need it";
    else if (
      definition.member &&
      !mentions.every((node) => is(node, "MemberExpression") && memberMeantBy(source, node))
    )
      return "it is used on other objects than `this`";
  }
  // TypeScript's `private` does not stop a test from calling or replacing a method.
  const isOpen = helper.before?.member && !any.name.startsWith("#");
  const others = isOpen ? filesMentioning.answer(project.index, sources.before.path, any.key.split(".")) : [];
  return others?.length === 0 ? undefined : "another file may use it";
}
