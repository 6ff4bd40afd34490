import { isMentioned } from "../../../../graph/mentions.ts";
import { otherWayTo } from "../../../../graph/python/private-names.ts";
import { field, is, type Node } from "../../../../languages/python/ast.ts";
import { spelled } from "../../../../languages/python/callers.ts";
import { hasCompilingDecorator } from "../../../../languages/python/compiled.ts";
import { isNeedlessGroup, significantParts, stringText } from "../../../../languages/python/fingerprint.ts";
import type { PythonSource } from "../../../../languages/python/source.ts";
import type { CrossFileIndex } from "../../../../workspace/index/cross-file.ts";
import { type Version, versionsAgree } from "../files.ts";
import { helpersOf } from "./helpers.ts";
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

export function pythonAgrees(index: CrossFileIndex, before: PythonSource, after: PythonSource): boolean {
  const isPrivate = (source: PythonSource, name: string, statement: Node): boolean =>
    !otherWayTo(index, source, name, statement, spelled(before, name).length === 0);
  const hasFinaliser = (name: string): boolean =>
    /^_?[A-Z]\w*$/.test(name) && index.ask(isMentioned, before.path, [name, "__del__"]);
  const versionOf = (source: PythonSource): Version<Node> => ({
    text: source.text,
    root: source.root,
    helpers: helpersOf(source, (name, statement) => isPrivate(source, name, statement)),
    partsOf: (node) => partsOf(source, node),
    inlining: (helpers) => ({
      headerOf: (node) => headerOf(new Locals(source, node, helpers, hasFinaliser), node),
      routineOf: (node) => routineOf(new Locals(source, node, helpers, hasFinaliser), node),
    }),
  });
  return before.encoding === after.encoding && versionsAgree(versionOf(before), versionOf(after));
}
