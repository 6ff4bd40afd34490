import { isTriedElsewhere } from "../../graph/python/import-reliance.ts";
import { fileFinding } from "../../graph/python/reflection.ts";
import { field, is, type Node, statementOf } from "../../languages/python/ast.ts";
import { classOf, decoratorsOf } from "../../languages/python/definitions.ts";
import { isInAll, stringsNaming } from "../../languages/python/named-in-text.ts";
import { hasPureSignature } from "../../languages/python/purity.ts";
import { removeItem, removeStatements, startWithComments } from "../../languages/python/removal.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import type { Span } from "../../languages/text.ts";
import { refuse } from "../operator.ts";
import type { Remover } from "../remove/remover.ts";
import { pythonSyntax } from "./move.ts";

const methodAt = (source: PythonSource, { start }: Span): Node | undefined =>
  source.nodes("function_definition").find((node) => field(node, "name")?.start === start);

export const pythonRemover: Remover<PythonSource> = {
  syntax: pythonSyntax,
  withoutMethod(source, name) {
    const method = methodAt(source, name);
    if (!method || !hasPureSignature(source, method)) return undefined;
    // Without its last abstract method, a class could be instantiated.
    if (decoratorsOf(source, method).some((one) => one.includes("abstract"))) return undefined;
    const statement = statementOf(method);
    return removeStatements(source, [statement], startWithComments(source, statement));
  },
  fileFinding(index, source, member) {
    const method = methodAt(source, member);
    return method && fileFinding(index, source, classOf(method), member.name);
  },
  isProbed: (index, path) => index.ask(isTriedElsewhere, path),
  withoutListing(source, name) {
    const item = stringsNaming(source, name).find((text) => isInAll(source, text))?.parent;
    if (!item) return undefined;
    const list = item.parent as Node;
    if (!is(list, "list", "tuple")) refuse(`\`__all__\` in ${source.path} is not a plain list`);
    const { start, end, children: items } = list;
    // Without its comma, the last item of a tuple would be a string.
    if (items.length <= 2 && is(list, "tuple")) {
      const kept = items.filter((other) => other !== item).map((other) => `${source.textOf(other)},`);
      return { start, end, text: `(${kept.join("")})` };
    }
    if (items.length === 1) return { start, end, text: "[]" };
    const hasOwnLine = source.lines.standsAlone({ start: item.start, end: item.end + 1 });
    return hasOwnLine ? { ...source.lines.around(item), text: "" } : removeItem(source, item, items);
  },
};
