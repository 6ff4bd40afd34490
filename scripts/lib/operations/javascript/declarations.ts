import { is, keyName, type Node } from "../../languages/javascript/ast.ts";
import type { Binding } from "../../languages/javascript/bindings.ts";
import { type ClassMember, classOf } from "../../languages/javascript/receiver.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { contains } from "../../languages/text.ts";
import { chooseDeclaration } from "../files.ts";
import { refuse } from "../operator.ts";
import { memberMentions } from "./names.ts";
import { lineOf } from "./source.ts";

/** A variable, function, class or type, or else a member of a class. */
export type Declaration = Binding | ClassMember;

export const isMember = (declaration: Declaration): declaration is ClassMember => "key" in declaration;

export const memberName = ({ key }: ClassMember): string => keyName(key) ?? "";

/** Everything of this name that a file declares. The `#` of a private name may be left out. */
export function declarationsNamed(source: JavaScriptSource, name: string): Declaration[] {
  const bindings = scopesOf(source).bindings.filter((binding) => binding.name === name);
  const members = source
    .nodes("MethodDefinition", "PropertyDefinition")
    .filter((member) => !member.computed && [name, `#${name}`].includes(memberName(member)));
  // In `var f = function f() {}`, the variable is meant.
  const outer = bindings.filter(({ kind }) => kind !== "self");
  return [...(outer.length > 0 ? outer : bindings), ...members];
}

export function declarationNamed(source: JavaScriptSource, name: string, line?: number): Declaration {
  const isOnLine = ({ start }: Node): boolean => source.lines.lineAt(start) === line;
  return chooseDeclaration(source, name, line, declarationsNamed(source, name), (one) =>
    isMember(one) ? one.key : (one.identifiers.find(isOnLine) ?? one.identifiers[0]),
  );
}

/** The places that name a private member, its declaration included. Refuses one that other code may reach. */
export function mentionsOfPrivate(source: JavaScriptSource, member: ClassMember): Node[] {
  const name = memberName(member);
  const mentions = memberMentions(source, name);
  if (is(member.key, "PrivateIdentifier")) return mentions.filter((one) => contains(classOf(member), one));
  if (!is(member, "MethodDefinition"))
    refuse(`\`${name}\` is a field, whose name shows in \`Object.keys\` and in JSON`);
  if (member.accessibility !== "private" && (member.accessibility || !name.startsWith("_")))
    refuse(`\`${name}\` is not private, so code that Tidyline cannot trace may call it`);
  const isOwn = ({ parent }: Node): boolean =>
    parent === member ||
    (is(parent, "MemberExpression") &&
      is(parent.object, "ThisExpression") &&
      contains(classOf(member), parent));
  const stranger = mentions.find((one) => !isOwn(one));
  if (stranger) refuse(`${lineOf(source, stranger)} has a \`${name}\` that may or may not be this one`);
  return mentions;
}
