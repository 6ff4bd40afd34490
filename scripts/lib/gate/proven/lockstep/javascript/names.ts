import { is, keyName, type Node } from "../../../../languages/javascript/ast.ts";
import { scopeChain } from "../../../../languages/javascript/bindings.ts";
import { constantValueOf } from "../../../../languages/javascript/initialisation.ts";
import { classOf, thisOwnerOf } from "../../../../languages/javascript/receiver.ts";
import { scopesOf } from "../../../../languages/javascript/scopes.ts";
import { giveUp, type Operand } from "../code.ts";
import { constantNamed } from "../operations.ts";
import { stringConstant } from "../values.ts";
import type { Lowering, Store } from "./lowering.ts";
import { literalValue, undefinedValue } from "./operators.ts";
import { isOuterConstant, outerKeyOf } from "./outer-names.ts";

export function readName({ code, locals }: Lowering, identifier: Node): Operand {
  const { source } = locals;
  const helper = locals.helperUsedAt(identifier);
  if (helper) return literalValue(helper) ?? giveUp("a helper that is not called");
  const reference = scopesOf(source).referenceOf(identifier) ?? giveUp("a name that is no variable");
  const {
    binding,
    identifier: { name },
  } = reference;
  if (locals.has(binding)) return code.read(locals.variableFor(binding, reference));
  if (name === "arguments") giveUp("`arguments`");
  if (name === "undefined" && !binding) return undefinedValue;
  const places = locals.placesOf(reference);
  if (
    places.length === 0 ||
    !places.every((place) => isOuterConstant(source, place)) ||
    locals.isLiveImport(reference)
  )
    return code.operate(`read ${outerKeyOf(reference)}`);
  const value = constantValueOf(source, identifier);
  const isKnown = value && places.every((place) => place.identifier.start >= value.end);
  return (isKnown ? literalValue(value) : undefined) ?? code.operate(constantNamed(outerKeyOf(reference)));
}

export function writeName({ code, locals }: Lowering, identifier: Node, value: Operand, store: Store): void {
  const scopes = scopesOf(locals.source);
  const [binding, reference] = [scopes.bindingOf(identifier), scopes.referenceOf(identifier)];
  if (!locals.has(binding)) {
    code.operate(`write ${outerKeyOf(reference ?? giveUp("a name that is no variable"))}`, value);
    return;
  }
  if (store === "write") {
    if (binding.kind === "const" || binding.kind === "self") giveUp("an assignment to a constant");
    // An assignment in the temporal dead zone throws as a read does.
    if (!locals.isCell(binding)) code.read(binding);
  }
  code.write(binding, value, store);
  const copy = locals.copyOf(binding);
  if (copy) code.write(copy, value);
}

const isSuperCall = (statement: Node): boolean =>
  is(statement, "ExpressionStatement") &&
  is(statement.expression, "CallExpression") &&
  is(statement.expression.callee, "Super");

/** In the constructor of a subclass, `this` throws until `super()` has run. */
function mayPrecedeSuper(node: Node, owner: Node | undefined): boolean {
  const method = owner?.parent;
  if (!is(method, "MethodDefinition") || method.kind !== "constructor") return false;
  if (!classOf(method).superClass) return false;
  return !method.value.body?.body.some((statement) => isSuperCall(statement) && statement.end <= node.start);
}

export function readThis({ code, locals }: Lowering, node: Node): Operand {
  const owner = thisOwnerOf(node);
  if (mayPrecedeSuper(node, owner)) giveUp("`this` before `super()`");
  if (locals.has(owner)) return code.read(owner);
  const depth = owner ? [...scopeChain(scopesOf(locals.source).scopeAt(owner))].length : 0;
  return code.operate(constantNamed(`this ${depth}`));
}

/** The key of a member or a property. A private name has a key that no string has. */
export function keyOf(lowering: Lowering, key: Node, computed: boolean): Operand {
  if (computed) return lowering.value(key);
  const name = keyName(key) ?? giveUp("an unusual key");
  return is(key, "PrivateIdentifier") ? lowering.code.operate(constantNamed(name)) : stringConstant(name);
}
