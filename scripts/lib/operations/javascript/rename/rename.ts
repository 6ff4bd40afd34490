import type { Rename } from "../../../../../schemas/operations.ts";
import type { Edit } from "../../../../../schemas/records.ts";
import { is, isAnonymousDefinition, isCallee, keyName } from "../../../languages/javascript/ast.ts";
import { type Binding, type Name, scopeChain } from "../../../languages/javascript/bindings.ts";
import { type ClassMember, classOf } from "../../../languages/javascript/receiver.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { type Replacement, spanOf } from "../../../languages/text.ts";
import type { Project } from "../../../workspace/project.ts";
import { editsTo } from "../../files.ts";
import { refuse } from "../../operator.ts";
import { declarationNamed, isMember, memberName, mentionsOfPrivate } from "../declarations.ts";
import { checkMemberName, checkUnknownElsewhere, checkVariableName, replaceName } from "../names.ts";
import { lineOf, scriptToEdit } from "../source.ts";
import { renameInComments, renameInDocs } from "./comments.ts";

/** Refuses a name that would hide another variable from its uses, or be hidden by one. */
function checkFree(source: JavaScriptSource, { scope, references, identifiers }: Binding, to: string): void {
  const scopes = scopesOf(source);
  const around = [...scopeChain(scope)];
  const starts = [...references.map((use) => use.scope), ...identifiers.map((one) => scopes.scopeAt(one))];
  const passed = starts.flatMap((start) => [...scopeChain(start)].filter((one) => !around.includes(one)));
  // A function's parameters and the top of its body cannot share a name.
  const { node } = scope;
  const body = "params" in node && "body" in node && node.body ? scopes.scopeAt(node.body) : undefined;
  const parameters = is(node, "BlockStatement") && scope.holdsVars ? scope.parent : undefined;
  const rival = [scope, body, parameters, ...passed].map((one) => one?.bindings.get(to)).find(Boolean);
  const hidden = scopes
    .referencesIn(node, to)
    .find(({ binding }) => !binding || around.includes(binding.scope));
  const taken = rival?.identifiers[0] ?? hidden?.identifier;
  if (taken) refuse(`the name \`${to}\` is already used on ${lineOf(source, taken)}`);
}

/** An import or an export keeps the name by which other modules know it. */
function renamed(source: JavaScriptSource, identifier: Name, to: string): Replacement {
  const { parent } = identifier;
  if (is(identifier, "JSXIdentifier") && !is(parent, "JSXMemberExpression") && /^[a-z]/.test(to))
    refuse(`${lineOf(source, identifier)} uses it as a component, whose name must start with a capital`);
  if (!is(parent, "ImportSpecifier", "ExportSpecifier")) return replaceName(identifier, to);
  const isImport = is(parent, "ImportSpecifier");
  const outer = isImport ? parent.imported : parent.exported;
  const names = keyName(outer) === to ? [to] : [source.textOf(outer), to];
  const span = isImport ? spanOf(outer, identifier) : spanOf(identifier, outer);
  return { ...span, text: (isImport ? names : names.toReversed()).join(" as ") };
}

/** All that changes in a variable's own file. */
export function replacementsFor(source: JavaScriptSource, binding: Binding, to: string): Replacement[] {
  checkVariableName(to);
  checkFree(source, binding, to);
  const names = [...binding.identifiers, ...binding.references.map(({ identifier }) => identifier)];
  return [...names.map((name) => renamed(source, name, to)), ...renameInDocs(source, binding, to)];
}

function renameMember(
  project: Project,
  source: JavaScriptSource,
  member: ClassMember,
  wanted: string,
): Replacement[] {
  const name = memberName(member);
  const mentions = mentionsOfPrivate(source, member);
  const to = name.startsWith("#") ? wanted.replace(/^#?/, "#") : wanted;
  if (!name.startsWith("#") && to.startsWith("#")) refuse("a `#` would change how the member is looked up");
  if (name.startsWith("_") && !member.accessibility && !to.startsWith("_"))
    refuse(`without its \`_\` the method would be public. Call it \`_${to}\``);
  checkMemberName(source, to);
  for (const one of [name, to]) checkUnknownElsewhere(project, source, one);
  return [
    ...mentions.map((mention) => ({ ...spanOf(mention), text: to })),
    ...renameInComments(source, classOf(member), name.replace("#", ""), to.replace("#", "")),
  ];
}

const isExportedWhereDeclared = ({ declarations, kind }: Binding): boolean =>
  kind !== "parameter" &&
  declarations.some((one) =>
    is((is(one, "VariableDeclarator") ? one.parent : one)?.parent, "ExportNamedDeclaration"),
  );

/** Refuses the common cases of a name that the running program can read. The gate knows of more. */
function checkUnseen(
  source: JavaScriptSource,
  { kind, declarations: [declaration], references }: Binding,
): void {
  const value = is(declaration, "VariableDeclarator") ? declaration.init : undefined;
  if (kind === "class")
    refuse("the program can read a class's name, as `constructor.name`, and logs show it");
  if (kind === "self") refuse("it is the `name` of a function or a class, which the program can read");
  if (kind === "enum-member") refuse("the members of an enum are the keys of an object");
  const namesFunction = kind === "function" || (value && isAnonymousDefinition(value));
  const use = namesFunction && references.find(({ identifier }) => !isCallee(identifier));
  if (use) refuse(`${lineOf(source, use.identifier)} hands the function to code that can read its \`name\``);
}

export function rename(project: Project, { file, name, to, line }: Rename): Edit[] {
  const source = scriptToEdit(project, file);
  const declaration = declarationNamed(source, name, line);
  if (name === to) return [];
  if (isMember(declaration)) return editsTo(project, file, renameMember(project, source, declaration, to));
  if (declaration.isExported && isExportedWhereDeclared(declaration))
    refuse(`\`${name}\` is exported, so other files know it by this name`);
  const replacements = replacementsFor(source, declaration, to);
  checkUnseen(source, declaration);
  return editsTo(project, file, replacements);
}
