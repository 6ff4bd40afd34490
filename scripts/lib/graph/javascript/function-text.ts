// Functions whose source text is read, or is run away from their file, where none of its other names exist.

import { type FunctionNode, is, isFunction, type Node } from "../../languages/javascript/ast.ts";
import { classOf } from "../../languages/javascript/receiver.ts";
import { isSentAway, isTurnedToText } from "../../languages/javascript/serialised.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import { mayFlowTo } from "./value-flow.ts";

const isInThrow = (node: Node | null | undefined): boolean =>
  node != null && !isFunction(node) && (is(node, "ThrowStatement") || isInThrow(node.parent));

/** Text that goes into an error's message is not run or parsed. */
const becomesText = (use: Node): boolean => isTurnedToText(use) && !isInThrow(use.parent);

/** The nearest function or class around a node that is turned into text, or that a tool lifts out of its file. */
export function serialisedAround(
  index: CrossFileIndex,
  source: JavaScriptSource,
  { parent }: Node,
): Node | undefined {
  if (!parent) return undefined;
  const isSerialised =
    (isFunction(parent) || is(parent, "ClassDeclaration", "ClassExpression")) &&
    mayFlowTo(index, source, parent, (use) => becomesText(use) || isSentAway(use));
  return isSerialised ? parent : serialisedAround(index, source, parent);
}

/** Whether code may read the names of a function's parameters from its text, as dependency injection does. */
export function showsParameters(
  index: CrossFileIndex,
  source: JavaScriptSource,
  node: FunctionNode,
): boolean {
  const { parent } = node;
  const isConstructor = is(parent, "MethodDefinition") && parent.kind === "constructor";
  return mayFlowTo(index, source, isConstructor ? classOf(parent) : node, becomesText);
}
