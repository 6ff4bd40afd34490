import {
  ancestorOf,
  type FunctionNode,
  is,
  isFunction,
  type Node,
  namesIn,
} from "../../../languages/javascript/ast.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { contains } from "../../../languages/text.ts";
import { type Both, onBoth, SIDES } from "./both.ts";
import { type Definition, definitionOf, memberDefinition, memberMeantBy, mentionsOf } from "./definitions.ts";

export type Functions = Both<FunctionNode>;

/** A private definition, in the versions that have it. */
export type Helper = Partial<Both<Definition>>;

export const definitionOfHelper = ({ before, after }: Helper): Definition => (after ?? before) as Definition;

function definitionWith(source: JavaScriptSource, value: FunctionNode): Definition | undefined {
  const { parent } = value;
  const id = is(value, "FunctionDeclaration")
    ? value.id
    : is(parent, "VariableDeclarator")
      ? parent.id
      : undefined;
  return id ? definitionOf(source, scopesOf(source).bindingOf(id)) : memberDefinition(parent);
}

function isCallInFunction(source: JavaScriptSource, mention: Node): boolean {
  const { parent } = mention;
  const isCalled = is(parent, "CallExpression") && parent.callee === mention;
  const isCertain = !is(mention, "MemberExpression") || memberMeantBy(source, mention) !== undefined;
  return isCalled && isCertain && ancestorOf(mention, isFunction) !== undefined;
}

/** The function as a helper, if it is private and other functions only ever call it. */
export function asHelper(sources: Both<JavaScriptSource>, pair: Functions): Helper | undefined {
  const helper = onBoth((side) => {
    const source = sources[side];
    const definition = definitionWith(source, pair[side]);
    const mentions = definition?.isPrivate ? mentionsOf(source, definition) : [];
    return mentions.length > 0 && mentions.every((node) => isCallInFunction(source, node))
      ? definition
      : undefined;
  });
  return helper.before && helper.after && helper;
}

export function keepsParameters(pair: Functions): boolean {
  const { before, after } = onBoth((side) =>
    pair[side].params.map((one) => namesIn(one).map(({ name }) => name)),
  );
  return JSON.stringify(before) === JSON.stringify(after);
}

/** The outermost functions that use a helper, directly or by way of others among `helpers`. */
export function usersOf(
  helper: Helper,
  helpers: readonly Helper[],
  functions: readonly Functions[],
  sources: Both<JavaScriptSource>,
): { users: Set<Functions>; isUsedOutside: boolean } {
  const users = new Set<Functions>();
  let isUsedOutside = false;
  const reached = new Set([helper]);
  for (const used of reached) {
    for (const side of SIDES) {
      for (const mention of mentionsOf(sources[side], definitionOfHelper(used))) {
        const between = [helper, ...helpers].find(
          (other) => other[side] && contains(other[side].value, mention),
        );
        const user = functions.find((pair) => contains(pair[side], mention));
        if (between) reached.add(between);
        else if (user) users.add(user);
        else isUsedOutside = true;
      }
    }
  }
  return { users, isUsedOutside };
}
