import { filesMentioning } from "../../graph/mentions.ts";
import { is, keyName, type Node } from "../../languages/javascript/ast.ts";
import { type Binding, type Name, scopeChain } from "../../languages/javascript/bindings.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { contains, type Replacement, type Span, spanOf } from "../../languages/text.ts";
import type { Project } from "../../workspace/project.ts";
import { refuse } from "../operator.ts";

const IDENTIFIER = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;
const RESERVED = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends
  false finally for function if implements import in instanceof interface let new null package private protected
  public return static super switch this throw true try typeof undefined var void while with yield`.split(
    /\s+/,
  ),
);

export const isVariableName = (name: string): boolean => IDENTIFIER.test(name) && !RESERVED.has(name);

export function checkVariableName(name: string): void {
  if (!isVariableName(name)) refuse(`\`${name}\` cannot be the name of a variable or a function`);
}

/** Refuses a name for a member that is not valid, or that some object in the file has already. */
export function checkMemberName(source: JavaScriptSource, name: string): void {
  if (!IDENTIFIER.test(name.replace(/^#/, "")) || /^#?constructor$/.test(name))
    refuse(`\`${name}\` cannot be the name of a member`);
  const [taken] = memberMentions(source, name);
  if (taken)
    refuse(`a member called \`${name}\` is already used on line ${source.lines.lineAt(taken.start)}`);
}

/** Any file could reach, or override, a member that is private only by convention or by its type. */
export function checkUnknownElsewhere({ index }: Project, { path }: JavaScriptSource, name: string): void {
  const [other] = name.startsWith("#") ? [] : (index.ask(filesMentioning, path, [name]) ?? ["another file"]);
  if (!other) return;
  const has = index.isPartial() ? "may have" : "also has";
  refuse(`${other} ${has} the name \`${name}\`, and may mean the same member`);
}

/** The identifiers that name a member or a property so, on whatever object. */
export function memberMentions(source: JavaScriptSource, name: string): Node[] {
  const isMemberName = (node: Node): boolean => {
    const { parent } = node;
    if (is(node, "PrivateIdentifier")) return true;
    if (is(parent, "MemberExpression")) return parent.property === node && !parent.computed;
    if (parent && "key" in parent) return parent.key === node && !("computed" in parent && parent.computed);
    return [parent, parent?.parent].some((outer) => is(outer, "TSParameterProperty"));
  };
  return source
    .nodes("Identifier", "PrivateIdentifier")
    .filter((one) => keyName(one) === name && isMemberName(one));
}

/** `super`, `new.target` and `arguments`, which no other function can be given. */
export const belongsToCall = (source: JavaScriptSource, node: Node): boolean =>
  is(node, "Super") ||
  (is(node, "MetaProperty") && node.meta.name === "new") ||
  scopesOf(source).referenceOf(node)?.identifier.name === "arguments";

/** What a name would mean if it were written at a node. */
export function bindingAt(source: JavaScriptSource, place: Node, name: string): Binding | undefined {
  const chain = [...scopeChain(scopesOf(source).scopeAt(place))];
  return chain.map(({ bindings }) => bindings.get(name)).find(Boolean);
}

/** Where a span declares or uses a variable of this name. */
export function variableNamed(source: JavaScriptSource, span: Span, name: string): Name | undefined {
  const scopes = scopesOf(source);
  const declared = scopes.bindings.flatMap((binding) => (binding.name === name ? binding.identifiers : []));
  return declared.find((one) => contains(span, one)) ?? scopes.referencesIn(span, name)[0]?.identifier;
}

/** The first of the names that is free, or else the first with a number after it. */
export function freeName(isTaken: (name: string) => boolean, ...wanted: [string, ...string[]]): string {
  let name = wanted.find((one) => !isTaken(one));
  for (let number = 2; name === undefined; number += 1)
    if (!isTaken(wanted[0] + number)) name = wanted[0] + number;
  return name;
}

/** The property `{ name }` or `{ name = 1 }` in which an identifier is the value. */
function shorthandAround(identifier: Node): Node | undefined {
  const { parent } = identifier;
  const property = is(parent, "AssignmentPattern") && parent.left === identifier ? parent.parent : parent;
  const isShorthand = is(property, "Property") && property.shorthand && property.start === identifier.start;
  return isShorthand ? property : undefined;
}

/** Makes `{ name: value }` a shorthand, when this name takes the value's place. */
export function asShorthand(value: Node, name: string): Replacement | undefined {
  const { parent } = value;
  const isValue = is(parent, "Property") && parent.value === value && !parent.computed;
  const hasKey = isValue && is(parent.key, "Identifier") && parent.key.name === name && name !== "__proto__";
  return hasKey ? { ...spanOf(parent), text: name } : undefined;
}

/** Writes something else in the place of a variable's name. A shorthand property keeps its key. */
export function replaceName(identifier: Name, text: string): Replacement {
  const { name, start } = identifier;
  const key = shorthandAround(identifier) && text !== name ? `${name}: ` : "";
  // A type annotation is part of its identifier.
  return asShorthand(identifier, text) ?? { start, end: start + name.length, text: key + text };
}
