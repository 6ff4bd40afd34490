import {
  type FunctionNode,
  is,
  isCallee,
  isFunction,
  type Node,
  type NodeOf,
  nodesIn,
} from "../../../languages/javascript/ast.ts";
import { thisOwnerOf } from "../../../languages/javascript/receiver.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { routineAround } from "../../../languages/javascript/stability.ts";
import { byStart, contains, overlaps, type Replacement } from "../../../languages/text.ts";
import { refuse } from "../../operator.ts";
import { belongsToCall } from "../names.ts";
import {
  carryComments,
  commentsAbove,
  commentsBeside,
  removeDeclaration,
  statementAround,
} from "../removal.ts";
import { lineOf } from "../source.ts";
import { expand } from "./call.ts";
import { checkNamesAt, quoted } from "./effects.ts";
import { bodyOf } from "./site.ts";

/** Refuses a function whose body means something only in a call of its own. */
function checkBody(source: JavaScriptSource, helper: FunctionNode, isMethod: boolean): void {
  if (helper.generator) refuse("it is a generator");
  if (helper.async) refuse("it is `async`, and inlining it could change the order in which code runs");
  if (helper.params.some((one) => is(one, "RestElement"))) refuse("it takes any number of arguments");
  const scopes = scopesOf(source);
  const isBound = (node: Node): boolean => {
    const reference = scopes.referenceOf(node);
    if (reference?.binding?.scope === scopes.scopeAt(helper)) return reference.binding.kind !== "parameter";
    const needsCall = belongsToCall(source, node) || (is(node, "ThisExpression") && !isMethod);
    return needsCall && thisOwnerOf(node) === helper;
  };
  const [bound] = nodesIn(helper.body as Node, isBound);
  if (bound) refuse(`${quoted(source, bound)} would mean something else in another function`);
}

function callAt(source: JavaScriptSource, helper: FunctionNode, use: Node): NodeOf<"CallExpression"> {
  const [call, where] = [use.parent, lineOf(source, use)];
  if (contains(helper, use)) refuse(`it calls itself on ${where}`);
  if (!is(call, "CallExpression") || !isCallee(use))
    refuse(`${where} uses it as a value, and does not call it`);
  if (call.arguments.some((one) => is(one, "SpreadElement")))
    refuse(`the call on ${where} spreads its arguments`);
  if (!isFunction(routineAround(call)))
    refuse(`${where} calls it outside any function, where the gate cannot prove this`);
  checkNamesAt(source, helper, call);
  return call;
}

/** Puts a function's body in the place of each call, and deletes its declaration. */
export function inlineFunction(
  source: JavaScriptSource,
  helper: FunctionNode,
  declaration: Node,
  uses: Node[],
): Replacement[] {
  checkBody(source, helper, is(declaration, "MethodDefinition"));
  const calls = uses.map((use) => callAt(source, helper, use));
  const body = bodyOf(source, helper);
  const namesGiven = new Map<Node, Set<string>>();
  const expansions = calls.flatMap((call) => {
    const caller = routineAround(call) as FunctionNode;
    const taken = namesGiven.get(caller) ?? new Set<string>();
    namesGiven.set(caller, taken);
    return expand({ source, helper, body, call, caller, taken });
  });
  const nested = expansions
    .sort(byStart)
    .find((one, index) => index > 0 && overlaps(one, expansions[index - 1] as Replacement));
  if (nested) refuse(`${lineOf(source, nested)} has one call of it inside another`);
  const statement = statementAround(declaration);
  const isShared = is(statement, "VariableDeclaration") && statement.declarations.length > 1;
  const comments = isShared
    ? []
    : [...commentsAbove(source, statement), ...commentsBeside(source, statement)];
  return [
    removeDeclaration(source, declaration, comments),
    ...carryComments(source, comments, calls[0] as Node),
    ...expansions,
  ];
}
