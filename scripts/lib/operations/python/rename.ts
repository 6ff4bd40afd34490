import type { Rename } from "../../../../schemas/operations.ts";
import { otherWayTo } from "../../graph/python/private-names.ts";
import { ancestor, field, is, type Node, statementOf } from "../../languages/python/ast.ts";
import { calleesOf, classBehind, parameterCalled, spelled } from "../../languages/python/callers.ts";
import { argumentsOf } from "../../languages/python/calls.ts";
import { classOf } from "../../languages/python/definitions.ts";
import { isInAll, isNamedAsCode, isQuotedType, stringsNaming } from "../../languages/python/named-in-text.ts";
import { mayBeQueried } from "../../languages/python/queries.ts";
import { isOpenToReflection } from "../../languages/python/reflection.ts";
import { roleOf } from "../../languages/python/roles.ts";
import { type Binding, scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { contains, type Replacement, type Span } from "../../languages/text.ts";
import type { Project } from "../../workspace/project.ts";
import { refuse } from "../operator.ts";
import {
  checkMethodName,
  checkName,
  isMangled,
  nameOf,
  onLine,
  variableNamed,
  whyNotOnlyCalled,
} from "./names.ts";

const occurrencesOf = ({ sites, references }: Binding): Node[] => [
  ...new Set([...sites, ...references].map(({ identifier }) => identifier)),
];

/** The new name must neither hide another variable from its uses, nor be hidden from its own. */
function checkClashes(source: PythonSource, variable: Binding, to: string): void {
  const scopes = scopesOf(source);
  const own = occurrencesOf(variable);
  const clash = spelled(source, to).find((node) => {
    if (roleOf(node) === "label" || !contains(variable.scope.node, node)) return false;
    const home = scopes.bindingOf(node)?.scope;
    if (!home || contains(home.node, variable.scope.node))
      return contains(variable.scope.node, scopes.around(node).node) || home === variable.scope;
    return own.some((one) => scopes.lookUp(to, scopes.around(one))?.scope === home);
  });
  if (clash) refuse(`the name \`${to}\` is already in use ${onLine(source, clash)}`);
  const inClass = own.find((node) => ancestor(node, "class_definition"));
  if (inClass && isMangled(to) && variable.scope.kind === "module")
    refuse(`Python would add a class's name to \`${to}\` ${onLine(source, inClass)}`);
}

/** The keyword arguments that set a parameter. */
function keywordsFor({ index }: Project, source: PythonSource, { name, scope }: Binding, to: string): Node[] {
  const definition = scope.node;
  if (!parameterCalled(source, definition, name) && !parameterCalled(source, definition, to)) return [];
  if (!is(definition, "function_definition"))
    return refuse(`a caller of the lambda may pass \`${name}\` by name`);
  const because = (reason: string): never =>
    refuse(
      `a caller of \`${nameOf(source, definition)}\` may pass \`${name}\` by name, and not all can be seen: ${reason}`,
    );
  const reason = otherWayTo(index, source, nameOf(source, definition), statementOf(definition));
  const callees = reason
    ? because(reason)
    : (calleesOf(source, definition) ?? because(whyNotOnlyCalled(source, definition)));
  const given = callees.flatMap(({ parent }) => argumentsOf(parent as Node));
  const splat = given.find((one) => is(one, "dictionary_splat"));
  if (splat) because(`the call ${onLine(source, splat)} unpacks a dictionary`);
  const keywords = given.flatMap((one) => (is(one, "keyword_argument") ? (field(one, "name") as Node) : []));
  const clash = keywords.find((keyword) => source.textOf(keyword) === to);
  if (clash) refuse(`the call ${onLine(source, clash)} already passes \`${to}\``);
  return keywords.filter((keyword) => source.textOf(keyword) === name);
}

/** A method is renamed together with the others of its name in the file, which may override it. */
function mentionsOfMethod(project: Project, source: PythonSource, name: string, to: string): Node[] {
  checkMethodName(project, source, to);
  if (
    isMangled(name) !== isMangled(to) &&
    new Set(spelled(source, name).map((one) => ancestor(one, "class_definition"))).size > 1
  )
    refuse(
      `a name with two leading underscores means another method in each class, and several use \`${name}\``,
    );
  return spelled(source, name).map((mention) => {
    const parent = mention.parent as Node;
    if (is(parent, "function_definition") && classOf(parent)) {
      const reason = otherWayTo(project.index, source, name, statementOf(parent));
      return reason ? refuse(`not every use of \`${name}\` can be seen: ${reason}`) : mention;
    }
    const isOwn =
      mention.field === "attribute"
        ? classBehind(source, parent)
        : scopesOf(source).bindingOf(mention)?.scope.kind === "class";
    return isOwn
      ? mention
      : refuse(
          `the \`${name}\` ${onLine(source, mention)} may not be this method, as it is not taken from \`self\` or its class`,
        );
  });
}

/** Where quoted types and `__all__` have one of the module's names. */
function quotedMentions(source: PythonSource, name: string): Span[] {
  const strings = stringsNaming(source, name);
  const isReference = (text: Node): boolean =>
    isInAll(source, text) ||
    (isQuotedType(source, text) && !/\b(Literal|Annotated)\[/.test(source.textOf(ancestor(text, "type"))));
  const unclear = strings.find((text) => !isReference(text) && source.textOf(text) === name);
  const doctest = strings.find((text) => new RegExp(`>>>.*\\b${name}\\b`).test(source.textOf(text)));
  const word = new RegExp(`(?<![.\\p{XID_Continue}])${name}(?!\\p{XID_Continue})`, "gu");
  const mentions = strings.filter(isReference).flatMap((text) =>
    [...source.textOf(text).matchAll(word)].map(({ index }) => ({
      start: text.start + index,
      end: text.start + index + name.length,
    })),
  );
  const doubt =
    unclear ?? doctest ?? (mentions.length === 0 && isNamedAsCode(source, name) ? strings[0] : undefined);
  return doubt
    ? refuse(`the string ${onLine(source, doubt)} has the name \`${name}\`, and code may look it up by that`)
    : mentions;
}

function placesOf(project: Project, source: PythonSource, variable: Binding, { name, to }: Rename): Span[] {
  const { scope, sites } = variable;
  if (scope.kind === "class")
    return sites[0]?.kind === "function"
      ? mentionsOfMethod(project, source, name, to)
      : refuse(`\`${name}\` is an attribute of a class, whose uses cannot all be found`);
  if (sites.some(({ kind }) => kind === "import"))
    refuse(`\`${name}\` is imported. Rename it in the file that defines it`);
  if (isOpenToReflection(source, scope))
    refuse(`code such as \`locals()\`, \`globals()\` or \`eval\` can see the name \`${name}\``);
  checkClashes(source, variable, to);
  const own = occurrencesOf(variable);
  const shown = own.find((node) => ancestor(node, "interpolation")?.parts.some((part) => is(part, "=")));
  if (shown) refuse(`the f-string ${onLine(source, shown)} prints the name \`${name}\``);
  const borrowed = own.find((node) => scopesOf(source).bindingOf(node) !== variable);
  if (borrowed) refuse(`the class ${onLine(source, borrowed)} has an attribute of the same name`);
  if (scope.kind === "module") return [...own, ...quotedMentions(source, name)];
  if (mayBeQueried(source, variable))
    refuse(`a query or a template in the function may look \`${name}\` up by its name`);
  return sites[0]?.kind === "parameter" ? [...own, ...keywordsFor(project, source, variable, to)] : own;
}

export function rename(project: Project, source: PythonSource, request: Rename): Replacement[] {
  const { name, to, line } = request;
  checkName(to);
  if (to === name) refuse(`\`${name}\` already has that name`);
  if (/^__.+__$/.test(name)) refuse(`Python looks \`${name}\` up by its name`);
  const methods = source
    .nodes("function_definition")
    .filter((one) => classOf(one) && nameOf(source, one) === name);
  const variable = variableNamed(source, name, line ?? (methods[1] && source.lines.lineAt(methods[1].start)));
  return placesOf(project, source, variable, request).map(({ start, end }) => ({ start, end, text: to }));
}
