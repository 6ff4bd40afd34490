import { otherWayTo } from "../../../../graph/python/private-names.ts";
import { fileBorrowing } from "../../../../graph/python/reflection.ts";
import { field, is, type Node } from "../../../../languages/python/ast.ts";
import { spelled } from "../../../../languages/python/callers.ts";
import { hasCompilingDecorator, runsAwayFromModule } from "../../../../languages/python/compiled.ts";
import { classOf, isInFunctionBody, methodAround } from "../../../../languages/python/definitions.ts";
import { isNeedlessGroup, significantParts, stringText } from "../../../../languages/python/fingerprint.ts";
import type { PythonSource } from "../../../../languages/python/source.ts";
import { once } from "../../../../system/collections.ts";
import type { CrossFileIndex } from "../../../../workspace/index/cross-file.ts";
import { type Version, versionsAgree } from "../files.ts";
import { type Found, helpersOf } from "./helpers.ts";
import { lifetimeNamesAround } from "./lifetimes.ts";
import { Locals } from "./locals.ts";
import { routineOf, traitsOf } from "./routine.ts";

function partsOf(source: PythonSource, node: Node): (Node | string)[] {
  if (is(node, "string"))
    return [stringText(node, source.text), ...node.children.filter((part) => is(part, "interpolation"))];
  if (node.parts.length === 0) return [source.textOf(node)];
  return isNeedlessGroup(node)
    ? partsOf(source, node.children[0] as Node)
    : [node.type, ...significantParts(node)];
}

function headerOf(locals: Locals, node: Node): (Node | string)[] | undefined {
  const { source } = locals;
  if (!is(node, "function_definition") || field(node, "type_parameters")) return undefined;
  if (hasCompilingDecorator(source, node)) return undefined;
  return [traitsOf(locals, node), ...significantParts(node).filter((part) => part.field !== "body")];
}

/** Whether the code that calls a helper may run where the helper does not exist. */
function mayMissHelper(index: CrossFileIndex, source: PythonSource, { statement, uses }: Found): boolean {
  if (isInFunctionBody(statement) && !classOf(statement)) return false;
  return uses.some((use) => {
    const caller = classOf(statement) && methodAround(use);
    return (caller && fileBorrowing(index, source, caller)) ?? runsAwayFromModule(source, use);
  });
}

export function pythonAgrees(index: CrossFileIndex, before: PythonSource, after: PythonSource): boolean {
  const isPrivate = (source: PythonSource, helper: Found): boolean =>
    !otherWayTo(index, source, helper.name, helper.statement, spelled(before, helper.name).length === 0) &&
    !mayMissHelper(index, source, helper);
  const lifetimeNames = once(() => lifetimeNamesAround(index, before));
  const versionOf = (source: PythonSource): Version<Node> => ({
    text: source.text,
    root: source.root,
    helpers: helpersOf(source, (helper) => isPrivate(source, helper)),
    partsOf: (node) => partsOf(source, node),
    inlining: (helpers) => ({
      headerOf: (node) => headerOf(new Locals(source, node, helpers, lifetimeNames), node),
      routineOf: (node) => routineOf(new Locals(source, node, helpers, lifetimeNames), node),
    }),
  });
  return before.encoding === after.encoding && versionsAgree(versionOf(before), versionOf(after));
}
