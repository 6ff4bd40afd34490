import { newestEdition } from "../../graph/javascript/edition.ts";
import { serialisedAround } from "../../graph/javascript/function-text.ts";
import { hasHiddenMembers, keepsItsInstances } from "../../graph/javascript/instances.ts";
import { whyNoNewMethod } from "../../graph/javascript/reflection.ts";
import {
  ancestorOf,
  type FunctionNode,
  hasNode,
  is,
  isCallee,
  isFunction,
  type Node,
} from "../../languages/javascript/ast.ts";
import { type Binding, type Scope, scopeChain } from "../../languages/javascript/bindings.ts";
import { hasComputedMembers } from "../../languages/javascript/private-members.ts";
import { type ClassMember, classOf } from "../../languages/javascript/receiver.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import type { Project } from "../../workspace/project.ts";
import { refuse } from "../operator.ts";
import { checkMemberName, checkUnknownElsewhere, checkVariableName, variableNamed } from "./names.ts";
import { checkCallStack, lineOf } from "./source.ts";

/** Where a new function or method goes. */
export interface Home {
  /** The statement or member that it follows. */
  after: Node;
  /** The scope whose names it sees. */
  scope: Scope;
  /** For a method, the member of the same class that calls it. */
  member?: ClassMember;
}

export const isVisibleIn = ({ scope }: Home, binding: Binding): boolean =>
  [...scopeChain(scope)].includes(binding.scope);

export const methodHome = (source: JavaScriptSource, member: ClassMember): Home => ({
  after: member,
  scope: scopesOf(source).scopeAt(classOf(member)),
  member,
});

/** A function that wraps a whole file, such as a UMD factory, which is its real top level. */
function isWrapper(node: FunctionNode): boolean {
  const { parent } = node;
  const isFactory = is(parent, "CallExpression") && isFunction(parent.callee);
  const isBound = is(parent, "MemberExpression") && isCallee(parent);
  return (isCallee(node) || isFactory || isBound) && !ancestorOf(node, isFunction);
}

/**
 * The places for a function that code at a node calls, from the top of the file inwards. At the top of a script it
 * would be a new global, and a function that is sent away as text must take it along.
 */
export function functionHomes({ index }: Project, source: JavaScriptSource, node: Node): Home[] {
  const scopes = scopesOf(source);
  const homes: Home[] = [];
  const sent = serialisedAround(index, source, node);
  for (let after = node; after.parent && after !== sent; after = after.parent) {
    const list = after.parent;
    const isTop = is(list, "Program") && scopes.topLevel !== "script";
    const owner = is(list, "BlockStatement") && isFunction(list.parent) ? list.parent : undefined;
    if (isTop || owner || is(list, "TSModuleBlock")) homes.unshift({ after, scope: scopes.scopeAt(list) });
    if (owner && isWrapper(owner) && homes.length > 1) break;
  }
  return homes;
}

export const hasHiddenName = (node: Node): boolean =>
  hasNode(node, (inner) => is(inner, "PrivateIdentifier"));

const EDITION_WITH_HIDDEN_METHODS = 2022;

/** Node 12 has fields, even `#` ones, but no `#` methods. */
const allowsHiddenMethods = ({ index }: Project, source: JavaScriptSource): boolean =>
  newestEdition.answer(index, source.path) >= EDITION_WITH_HIDDEN_METHODS ||
  hasNode(source.program, (node) => is(node, "MethodDefinition") && is(node.key, "PrivateIdentifier"));

/**
 * A `#` method fails on a proxy, and while a base class's constructor runs. So it is chosen where other `#` names show
 * that neither happens, or where `this[key]` could find any other method and the class's own uses show the same.
 */
function takesHiddenName(project: Project, source: JavaScriptSource, member: ClassMember): boolean {
  if (member.static || !allowsHiddenMethods(project, source)) return false;
  const owner = classOf(member);
  const { superClass, body } = owner;
  if (hasHiddenMembers(owner)) return !superClass || hasHiddenName(member);
  // Fields show that the file may have recent syntax, except in TypeScript, which compiles them even to ES5.
  const hasFields = !source.isTypeScript && body.body.some((one) => is(one, "PropertyDefinition"));
  return hasFields && hasComputedMembers(source) && keepsItsInstances(project.index, source, owner);
}

function privateName(project: Project, source: JavaScriptSource, member: ClassMember, name: string): string {
  if (/^[#_]/.test(name)) return name;
  if (takesHiddenName(project, source, member)) return `#${name}`;
  return source.isTypeScript ? name : `_${name}`;
}

/** Why a member cannot call a new private method of this name. */
export const whyNoMethod = (
  project: Project,
  source: JavaScriptSource,
  member: ClassMember,
  wanted: string,
): string | undefined =>
  whyNoNewMethod(project.index, source, member, privateName(project, source, member, wanted));

/** The name that a new function or private method gets in its home. Refuses one that is in use. */
export function nameIn(
  project: Project,
  source: JavaScriptSource,
  { member, scope }: Home,
  wanted: string,
): string {
  if (member) {
    const name = privateName(project, source, member, wanted);
    checkCallStack(source, name);
    checkMemberName(source, name);
    checkUnknownElsewhere(project, source, name);
    return name;
  }
  checkCallStack(source, wanted);
  checkVariableName(wanted);
  const taken = variableNamed(source, isFunction(scope.node.parent) ? scope.node.parent : scope.node, wanted);
  return taken ? refuse(`the name \`${wanted}\` is already used on ${lineOf(source, taken)}`) : wanted;
}
