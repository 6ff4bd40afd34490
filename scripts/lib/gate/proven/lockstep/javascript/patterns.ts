import { is, type Node, type NodeOf, withoutTypes } from "../../../../languages/javascript/ast.ts";
import { hidesName } from "../../../../languages/javascript/fingerprint.ts";
import { giveUp, type Operand } from "../code.ts";
import { UNDEFINED } from "../values.ts";
import type { Lowering, Store } from "./lowering.ts";
import { keyOf, readName, writeName } from "./names.ts";
import { REQUIRE_OBJECT } from "./objects.ts";
import { GET } from "./operators.ts";

/** A variable or member whose object and key have been worked out. */
interface Place {
  read(): Operand;
  write(value: Operand): void;
}

export function placeOf(lowering: Lowering, target: Node, store: Store = "write"): Place {
  const { code } = lowering;
  const node = withoutTypes(target);
  if (is(node, "Identifier"))
    return {
      read: () => readName(lowering, node),
      write: (value) => writeName(lowering, node, value, store),
    };
  if (!is(node, "MemberExpression")) return giveUp(`an assignment to ${node.type}`);
  const [object, key] = [lowering.value(node.object), keyOf(lowering, node.property, node.computed)];
  return {
    read: () => code.operate(GET, object, key),
    write: (value) => code.operate("set", object, key, value),
  };
}

/** The `name` that an anonymous function gets by being assigned, or by being a default. */
export function nameGivenBy(assignment: NodeOf<"AssignmentExpression" | "AssignmentPattern">): string {
  const target = withoutTypes(assignment.left);
  return is(target, "Identifier") && !hidesName(assignment) ? target.name : "";
}

function destructureObject(
  lowering: Lowering,
  pattern: NodeOf<"ObjectPattern">,
  object: Operand,
  store: Store,
): void {
  const { code } = lowering;
  const [first] = pattern.properties;
  // Reading a plain key throws for `null` just as the pattern does.
  const startsWithRead = is(first, "Property") && !first.computed && store === "initialise";
  if (!startsWithRead) code.operate(REQUIRE_OBJECT, object);
  const keys: Operand[] = [];
  for (const property of pattern.properties) {
    if (is(property, "RestElement")) {
      assign(lowering, property.argument, () => code.operate("other properties", object, ...keys), store);
      continue;
    }
    const written = keyOf(lowering, property.key, property.computed);
    const key = property.computed ? code.operate("to key", written) : written;
    keys.push(key);
    assign(lowering, property.value, () => code.operate(GET, object, key), store);
  }
}

function destructureArray(
  lowering: Lowering,
  pattern: NodeOf<"ArrayPattern">,
  array: Operand,
  store: Store,
): void {
  const { code } = lowering;
  const iterator = code.operate("start unpacking", array);
  for (const element of pattern.elements) {
    if (!element) code.operate("skip an element", iterator);
    else if (is(element, "RestElement"))
      assign(lowering, element.argument, () => code.operate("other elements", iterator), store);
    else assign(lowering, element, () => code.operate("next element", iterator), store);
  }
  code.operate("end unpacking", iterator);
}

/** A target is worked out before its value. */
export function assign(lowering: Lowering, pattern: Node, value: () => Operand, store: Store): void {
  const { code } = lowering;
  if (is(pattern, "ObjectPattern")) destructureObject(lowering, pattern, value(), store);
  else if (is(pattern, "ArrayPattern")) destructureArray(lowering, pattern, value(), store);
  else if (is(pattern, "AssignmentPattern")) {
    const orDefault = (): Operand => {
      const given = value();
      return code.choose(
        code.is(given, UNDEFINED),
        () => lowering.value(pattern.right, nameGivenBy(pattern)),
        () => given,
      );
    };
    assign(lowering, pattern.left, orDefault, store);
  } else placeOf(lowering, pattern, store).write(value());
}
