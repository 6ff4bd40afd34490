// The parameters that stand for what differs, and their names.
import { field, is, type Node, parameterName } from "../../../languages/python/ast.ts";
import { parametersOf, receiverOf } from "../../../languages/python/definitions.ts";
import { isBuiltinName } from "../../../languages/python/purity.ts";
import type { PythonSource } from "../../../languages/python/source.ts";
import { groupBy } from "../../../system/collections.ts";
import { freeName, isSpelledIn, isValidName } from "../names.ts";
import { definitionCalled } from "../types.ts";
import type { Difference } from "./differences.ts";

const snakeCase = (text: string): string =>
  text
    .replace(/(?<=[a-z])(?=[A-Z])/g, "_")
    .replace(/^\W*_*|\W+$/g, "")
    .toLowerCase();

/** The name of the parameter that a positional argument sets, if this file has the function. */
function parameterTaking(source: PythonSource, argument: Node): Node | undefined {
  const list = argument.parent as Node;
  const definition = is(list, "argument_list") ? definitionCalled(source, list.parent as Node) : undefined;
  if (!definition || !is(definition, "function_definition")) return undefined;
  const parameter =
    parametersOf(definition)[list.children.indexOf(argument) + (receiverOf(source, definition) ? 1 : 0)];
  return parameter && parameterName(parameter);
}

/** Names for what differs, from the code around it. The best comes first. */
function namesFor(source: PythonSource, { nodes, values, isText }: Difference): string[] {
  const [node] = nodes as [Node];
  const parent = node.parent as Node;
  if (isText) return ["label", "text"];
  const partner = is(parent, "keyword_argument", "pair", "assignment", "comparison_operator")
    ? parent.children.find((one) => one !== node)
    : parameterTaking(source, node);
  const word = partner && snakeCase(source.textOf(field(partner, "attribute") ?? partner));
  const named =
    word && isValidName(word)
      ? is(parent, "comparison_operator")
        ? [`${word}_${/[<>]/.test(parent.parts[1]?.type ?? "") ? "limit" : "wanted"}`]
        : [word, `${word}_value`]
      : [];
  if (node.field === "key" || node.field === "subscript") return ["key", "other_key"];
  if (is(node, "identifier")) {
    const [ending, ...others] = values.map((value) => snakeCase(value).split("_").at(-1) as string);
    const shared = ending && isValidName(ending) && others.every((one) => one === ending) ? [ending] : [];
    return [...named, ...shared, node.field === "function" ? "function" : "kind"];
  }
  if (!is(node, "string", "concatenated_string"))
    return [...named, is(node, "true", "false") ? "flag" : "value"];
  const isKey =
    /\.(get|pop|setdefault)$/.test(source.textOf(field(parent.parent, "function"))) &&
    parent.children[0] === node;
  if (isKey) return [...named, "key", "text"];
  return [...named, values.some((value) => /\w \w/.test(value)) ? "message" : "name", "text"];
}

export interface Parameter {
  name: string;
  /** The places that have the same values, and so share it. */
  places: [Difference, ...Difference[]];
}

export function parametersFor(
  source: PythonSource,
  first: Node,
  differences: readonly Difference[],
): Parameter[] {
  const taken = new Set<string>();
  const groups = groupBy(differences, ({ values }) =>
    values.map((value) => value.replaceAll("'", '"')).join("\n"),
  );
  return [...groups.values()].map((places) => {
    const names = places
      .toSorted((a, b) => Number(a.isText) - Number(b.isText))
      .flatMap((place) => namesFor(source, place));
    const name = freeName(
      names,
      (one) => taken.has(one) || isBuiltinName(one) || isSpelledIn(source, one, first),
    );
    taken.add(name);
    return { name, places: places as Parameter["places"] };
  });
}
