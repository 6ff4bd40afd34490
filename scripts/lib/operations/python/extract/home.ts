// Where a new function goes, and how it is called from the passage's place.

import { hasPlainAncestry } from "../../../graph/python/bases.ts";
import { fileFinding, whyNoNewMethod } from "../../../graph/python/reflection.ts";
import { ancestor, is, type Node, statementOf } from "../../../languages/python/ast.ts";
import { runsAwayFromModule } from "../../../languages/python/compiled.ts";
import { classOf, methodAround, onlySiteOf, receiverOf } from "../../../languages/python/definitions.ts";
import { isOpenToReflection } from "../../../languages/python/reflection.ts";
import { type Binding, type Scope, scopesOf } from "../../../languages/python/scopes.ts";
import { contains } from "../../../languages/text.ts";
import type { Project } from "../../../workspace/project.ts";
import { refuse } from "../../operator.ts";
import { checkFunctionName, checkMethodName, isMangled, nameOf } from "../names.ts";
import { type Passage, within } from "./passage.ts";
import { isWrittenIn, variablesNamedIn } from "./variables.ts";

export interface Home {
  /** The definition that the new one stands next to. */
  neighbour: Node;
  side: "before" | "after";
  scope: Scope;
  /** For a method, the `self` or `cls` that it is called on. */
  receiver?: Binding;
  /** The variables of outer functions that it cannot see from there. */
  passed: Binding[];
}

const outermost = (node: Node): Node => (node.parent?.parent ? outermost(node.parent) : node);

export function homeOf(project: Project, passage: Passage, name: string, mayBeMethod: boolean): Home {
  const { source, owner } = passage;
  const scopes = scopesOf(source);
  const outer = variablesNamedIn(passage).filter(
    ({ scope }) => scope.kind !== "module" && scope.node !== owner,
  );
  if (outer.some(({ scope }) => scope.kind === "type-parameters")) refuse("the lines use a type parameter");
  const isSteady = (variable: Binding): boolean => {
    const site = onlySiteOf(variable);
    return (
      site !== undefined && (site.kind === "parameter" || statementOf(site.identifier).end <= owner.start)
    );
  };
  const changing = outer.find((variable) => !isSteady(variable) || isWrittenIn(passage, variable));
  const words = within(passage, "identifier").map((identifier) => source.textOf(identifier));
  const callsSuper = words.some((word) => word === "super" || word === "__class__");

  const method = methodAround(owner);
  const receiver = method && receiverOf(source, method);
  const isOwnerMethod = method === owner;
  if (changing && !isOwnerMethod && !callsSuper) {
    checkFunctionName(source, name);
    return {
      neighbour: statementOf(owner),
      side: "before",
      scope: scopes.around(statementOf(owner)),
      passed: [],
    };
  }
  if (runsAwayFromModule(source, passage.nodes[0]))
    refuse("its decorator runs the function in another process, where the new one would not exist");
  const needsClass =
    ancestor(owner, "class_definition") && (callsSuper || changing || [name, ...words].some(isMangled));
  const usesReceiver = receiver?.references.some(({ identifier }) => contains(passage, identifier));
  // A base from a library may have a private method of any name, and `getattr(self, key)` may ask for one.
  const isSafeName = (): boolean =>
    (isMangled(name) || hasPlainAncestry(project.index, source, classOf(method as Node) as Node)) &&
    !whyNoNewMethod(project.index, source, method as Node, name);
  const isModuleOpen = isOpenToReflection(source, scopes.module);
  if (mayBeMethod && method && receiver && (needsClass || ((usesReceiver || isModuleOpen) && isSafeName()))) {
    if (callsSuper && !isOwnerMethod) refuse("the lines use `super` in an inner function");
    checkMethodName(project, source, name);
    const objection = needsClass && whyNoNewMethod(project.index, source, method, name);
    if (objection) refuse(objection);
    const passed = outer.filter((variable) => variable !== receiver && contains(method, variable.scope.node));
    return {
      neighbour: statementOf(method),
      side: "after",
      scope: scopes.around(statementOf(method)),
      receiver,
      passed,
    };
  }
  if (needsClass) refuse("the lines only work inside their class, and have no `self` to call a method on");
  if (isModuleOpen)
    refuse("code such as `globals()` or `eval` can see the module's names, and would see the new one");
  const finder = fileFinding(project.index, source, undefined, name);
  if (finder) refuse(`${finder} may look through this module's functions, and would find the new one`);
  checkFunctionName(source, name);
  const top = outermost(owner);
  // A decorator or a class's body may call the code before the next statement runs.
  const mayFollow = is(top, "function_definition") && !words.includes(nameOf(source, top));
  return { neighbour: top, side: mayFollow ? "after" : "before", scope: scopes.module, passed: outer };
}
