import { is, keyName, type Node } from "../../../../languages/javascript/ast.ts";
import type { UsageReader } from "./usage.ts";
import { Use } from "./use.ts";

/** Gives a value to a variable or a destructuring pattern. */
export function readPattern(reader: UsageReader, pattern: Node | null | undefined, value: Use): Use {
  if (!pattern) return value;
  reader.typed(value, () => reader.types.ofDeclared(reader.slice.source, pattern));
  if (is(pattern, "TSParameterProperty")) return readPattern(reader, pattern.parameter, value);
  if (is(pattern, "RestElement")) return readPattern(reader, pattern.argument, value);
  if (is(pattern, "AssignmentPattern")) {
    value.current.isTested = true;
    return readPattern(reader, pattern.left, value.merge(reader.read(pattern.right)));
  }
  if (is(pattern, "ArrayPattern")) {
    reader.demand(value, "iterated");
    for (const [index, element] of pattern.elements.entries())
      readPattern(
        reader,
        element,
        is(element, "RestElement") ? value : reader.demand(value, `.${index}`).field(`${index}`),
      );
  } else if (is(pattern, "ObjectPattern")) {
    value.current.hints.add("object");
    for (const property of pattern.properties) {
      const name = is(property, "Property") ? keyName(property.key, property.computed) : undefined;
      const part = name === undefined ? value : reader.demand(value, `.${name}`).field(name);
      readPattern(
        reader,
        is(property, "Property") ? property.value : property,
        is(property, "Property") && name === undefined ? new Use() : part,
      );
    }
  } else value.merge(reader.read(pattern));
  return value.current;
}
