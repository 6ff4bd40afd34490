import type { Inline } from "../../../../../schemas/operations.ts";
import type { Edit } from "../../../../../schemas/records.ts";
import { is, isCallee, isFunction, type Node } from "../../../languages/javascript/ast.ts";
import type { Binding } from "../../../languages/javascript/bindings.ts";
import type { ClassMember } from "../../../languages/javascript/receiver.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import type { Replacement } from "../../../languages/text.ts";
import type { Project } from "../../../workspace/project.ts";
import { editsTo } from "../../files.ts";
import { refuse } from "../../operator.ts";
import { declarationNamed, isMember, memberName, mentionsOfPrivate } from "../declarations.ts";
import { checkUnknownElsewhere } from "../names.ts";
import { lineOf, scriptToEdit } from "../source.ts";
import { inlineFunction } from "./function.ts";
import { inlineVariable } from "./variable.ts";

const UNUSED = "nothing uses it. `tidyline clean` deletes unused code";

function inlineMethod(project: Project, source: JavaScriptSource, member: ClassMember): Replacement[] {
  const { key, value } = member;
  if (!is(member, "MethodDefinition") || member.kind !== "method" || !isFunction(value))
    refuse("only a variable, a function or a method can be inlined");
  const uses = mentionsOfPrivate(source, member).flatMap((one) => (one === key ? [] : (one.parent as Node)));
  checkUnknownElsewhere(project, source, memberName(member));
  return uses.length > 0 ? inlineFunction(source, value, member, uses) : refuse(UNUSED);
}

function inlineBinding(source: JavaScriptSource, binding: Binding): Replacement[] {
  const {
    references,
    identifiers,
    declarations: [declaration],
  } = binding;
  if (binding.isExported) refuse("it is exported, so other files may use it");
  const isFunctionDeclaration = binding.kind === "function" && isFunction(declaration);
  if (!isFunctionDeclaration && !is(declaration, "VariableDeclarator"))
    refuse(identifiers[1] ? "it has overloads" : "only a variable, a function or a method can be inlined");
  const change = identifiers[1] ?? references.find(({ isWrite }) => isWrite)?.identifier;
  if (change) refuse(`it gets another value on ${lineOf(source, change)}`);
  const typeUse = references.find(({ isType }) => isType);
  if (typeUse) refuse(`a type on ${lineOf(source, typeUse.identifier)} refers to it`);
  const uses = references.map(({ identifier }) => identifier);
  if (uses.length === 0) refuse(UNUSED);
  if (!is(declaration, "VariableDeclarator")) return inlineFunction(source, declaration, declaration, uses);
  if (!is(declaration.id, "Identifier")) refuse("it is one part of a destructuring pattern");
  const value = declaration.init ?? refuse("its declaration gives it no value");
  return isFunction(value) && uses.some(isCallee)
    ? inlineFunction(source, value, declaration, uses)
    : inlineVariable(source, binding, declaration, value);
}

export function inline(project: Project, { file, name, line }: Inline): Edit[] {
  const source = scriptToEdit(project, file);
  const declaration = declarationNamed(source, name, line);
  const replacements = isMember(declaration)
    ? inlineMethod(project, source, declaration)
    : inlineBinding(source, declaration);
  return editsTo(project, file, replacements);
}
